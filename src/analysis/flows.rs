//! Who gave how many keys to whom.

use std::marker::PhantomData;

use crate::ordinal::{InRoster, Ordinal, Row};
use crate::work::{BATCH, Work};

/// Either end is `None` where keys had, or are left with, no node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Flow {
    pub from: Option<Row>,
    pub to: Option<Row>,
    pub keys: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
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
    pub sample: Vec<(Option<Row>, Option<Row>)>,
}

const MOST_LISTED: usize = 1_000;
const MOST_SAMPLED: u64 = 320;

type PairVisitor<'a, List> = dyn FnMut(Option<Ordinal<List>>, Option<Ordinal<List>>, u32) + 'a;

/// Counts by pair of seats or rows. The first line and column are for no node.
pub struct PairCounts<List> {
    /// A line stays empty until it has a count, since most changes take keys from few nodes.
    lines: Vec<Vec<u32>>,
    list: PhantomData<List>,
}

impl<List> PairCounts<List> {
    pub fn new(nodes: usize) -> Self {
        Self { lines: vec![Vec::new(); nodes + 1], list: PhantomData }
    }

    pub fn add(&mut self, from: Option<Ordinal<List>>, to: Option<Ordinal<List>>, keys: u32) {
        let side = self.lines.len();
        let line = &mut self.lines[Ordinal::cell(from)];
        if line.is_empty() {
            *line = vec![0; side];
        }
        line[Ordinal::cell(to)] += keys;
    }

    /// Calls `visit(from, to, keys)` for every pair that has keys.
    pub async fn each(&self, work: &Work, visit: &mut PairVisitor<'_, List>) {
        work.in_batches(self.lines.len(), BATCH / self.lines.len(), &mut |range| {
            for from in range {
                for (to, &keys) in self.lines[from].iter().enumerate() {
                    if keys > 0 {
                        visit(Ordinal::from_cell(from), Ordinal::from_cell(to), keys);
                    }
                }
            }
        })
        .await;
    }
}

impl PairCounts<InRoster> {
    /// `total` is the sum of all that was added.
    pub async fn summarise(&self, total: u32, work: &Work) -> Flows {
        let per_row = vec![0; self.lines.len() - 1];
        let mut flows =
            Flows { total, sent: per_row.clone(), received: per_row.clone(), unsourced: per_row, ..Flows::default() };
        if total == 0 {
            return flows;
        }
        let (samples, mut passed) = (MOST_SAMPLED.min(total.into()), 0);
        self.each(work, &mut |from, to, keys| {
            flows.record(Flow { from, to, keys });
            passed += u64::from(keys);
            while (flows.sample.len() as u64 + 1) * u64::from(total) <= passed * samples {
                flows.sample.push((from, to));
            }
        })
        .await;
        flows
    }
}

impl Flows {
    /// What a node received from other nodes.
    pub fn delivered(&self, row: Row) -> u32 {
        self.received[row] - self.unsourced[row]
    }

    /// All that some node sent.
    pub fn total_sent(&self) -> u32 {
        self.sent.iter().sum()
    }

    /// Leaves out what would have come from nobody.
    pub fn sourced(mut self) -> Self {
        self.largest.retain(|flow| flow.from.is_some());
        self.sample.retain(|flow| flow.0.is_some());
        for (received, unsourced) in self.received.iter_mut().zip(&mut self.unsourced) {
            *received -= std::mem::take(unsourced);
        }
        Self { total: self.total_sent(), ..self }
    }

    fn record(&mut self, flow: Flow) {
        self.pairs += 1;
        match (flow.from, flow.to) {
            (Some(from), _) => self.sent[from] += flow.keys,
            (None, Some(to)) => self.unsourced[to] += flow.keys,
            (None, None) => {}
        }
        if let Some(to) = flow.to {
            self.received[to] += flow.keys;
        }
        if self.largest.get(MOST_LISTED - 1).is_none_or(|least| least.keys < flow.keys) {
            self.largest.insert(self.largest.partition_point(|other| other.keys >= flow.keys), flow);
            self.largest.truncate(MOST_LISTED);
        }
    }
}
