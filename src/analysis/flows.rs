//! Who gave how many keys to whom.

use super::Row;
use crate::placement::NOBODY;
use crate::work::{BATCH, Work};

/// Either end is [`NOBODY`] where keys had, or are left with, no node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    pub from: Row,
    pub to: Row,
    pub keys: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flows {
    pub total: u32,
    /// For each row.
    pub sent: Vec<u32>,
    pub received: Vec<u32>,
    /// The part of `received` that came from nobody.
    pub unsourced: Vec<u32>,
    /// How many pairs of nodes have a flow.
    pub pairs: u32,
    /// Largest first. One node's join or leave always fits whole.
    pub largest: Vec<Flow>,
    /// Evenly spaced keys from all flows, for drawing streams.
    pub sample: Vec<(Row, Row)>,
}

const MOST_LISTED: usize = 1_000;
const MOST_SAMPLED: u64 = 320;

/// Counts by pair. The last row and column stand for nobody.
pub struct PairCounts {
    side: usize,
    counts: Vec<u32>,
}

impl PairCounts {
    pub async fn new(rows: usize, work: &Work) -> Self {
        Self { side: rows + 1, counts: work.filled(0, (rows + 1) * (rows + 1)).await }
    }

    #[inline(always)]
    pub fn add(&mut self, from: Row, to: Row, keys: u32) {
        let nobody = self.side - 1;
        let (from, to) = (from as usize, to as usize);
        let (from, to) = (if from < nobody { from } else { nobody }, if to < nobody { to } else { nobody });
        self.counts[from * self.side + to] += keys;
    }

    /// Visits every pair that has keys.
    pub async fn each(&self, work: &Work, visit: &mut dyn FnMut(Flow)) {
        let row = |index: usize| if index == self.side - 1 { NOBODY } else { index as Row };
        work.in_batches(self.counts.len(), BATCH * 2, &mut |range| {
            for cell in range {
                let keys = self.counts[cell];
                if keys > 0 {
                    visit(Flow { from: row(cell / self.side), to: row(cell % self.side), keys });
                }
            }
        })
        .await;
    }

    /// `total` is the sum of all that was added.
    pub async fn summarise(&self, total: u32, work: &Work) -> Flows {
        let per_row = vec![0; self.side - 1];
        let mut flows =
            Flows { total, sent: per_row.clone(), received: per_row.clone(), unsourced: per_row, ..Flows::default() };
        if total == 0 {
            return flows;
        }
        let (samples, mut passed) = (MOST_SAMPLED.min(total.into()), 0);
        self.each(work, &mut |flow| {
            flows.record(flow);
            passed += u64::from(flow.keys);
            flows.sample.resize((passed * samples / u64::from(total)) as usize, (flow.from, flow.to));
        })
        .await;
        flows
    }
}

impl Flows {
    /// What a node received from other nodes.
    pub fn delivered(&self, row: Row) -> u32 {
        self.received[usize::from(row)] - self.unsourced[usize::from(row)]
    }

    /// All that some node sent.
    pub fn total_sent(&self) -> u32 {
        self.sent.iter().sum()
    }

    /// Leaves out what would have come from nobody.
    pub fn sourced(mut self) -> Self {
        self.largest.retain(|flow| flow.from != NOBODY);
        self.sample.retain(|flow| flow.0 != NOBODY);
        for (received, unsourced) in self.received.iter_mut().zip(&mut self.unsourced) {
            *received -= std::mem::take(unsourced);
        }
        Self { total: self.total_sent(), ..self }
    }

    fn record(&mut self, flow: Flow) {
        self.pairs += 1;
        let unsourced = if flow.from == NOBODY { flow.to } else { NOBODY };
        for (totals, row) in
            [(&mut self.sent, flow.from), (&mut self.received, flow.to), (&mut self.unsourced, unsourced)]
        {
            if let Some(total) = totals.get_mut(usize::from(row)) {
                *total += flow.keys;
            }
        }
        if self.largest.get(MOST_LISTED - 1).is_none_or(|least| least.keys < flow.keys) {
            self.largest.insert(self.largest.partition_point(|other| other.keys >= flow.keys), flow);
            self.largest.truncate(MOST_LISTED);
        }
    }
}
