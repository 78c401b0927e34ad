//! The part of an answer that takes the keys to work out. It is small, however many they are.

use std::sync::Arc;

use super::{Arcs, Engine, Flows, Placed, Question, Requests, Roster, Tally, When, count, count_by_arcs};
use crate::keys::KeyPositions;
use crate::placement::{Placement, Plan};
use crate::scenario::{Pattern, Scheme};
use crate::work::{BATCH, Work};

const MOST_EXAMPLES: usize = 20;

/// [`Outcome`](super::Outcome) and [`SchemeResult`](super::SchemeResult) describe the fields.
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Counts {
    pub schemes: Vec<SchemeCounts>,
    pub modulo: Flows,
}

#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct SchemeCounts {
    pub tally: Tally,
    pub repairs: Option<Flows>,
    pub requests: Option<[Requests; 2]>,
    pub examples: Vec<u32>,
    pub arcs: Option<Arcs>,
}

/// What every scheme's counting shares.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub engine: &'a Engine,
    pub question: &'a Question,
    pub roster: &'a Roster,
    pub keys: [&'a KeyPositions; 2],
    pub work: &'a Work,
}

impl Task<'_> {
    pub async fn counts(&self, placed: &[Placed]) -> Counts {
        let mut schemes = Vec::new();
        for placed in placed {
            schemes.push(self.scheme_counts(placed).await);
        }
        let modulo = match self.question.schemes.iter().position(|&scheme| scheme == Scheme::Modulo) {
            Some(index) => schemes[index].tally.moves.clone(),
            None => self.modulo_moves().await,
        };
        Counts { schemes, modulo }
    }

    async fn scheme_counts(&self, Placed { placements, mended }: &Placed) -> SchemeCounts {
        let (Self { engine, roster, keys, work, .. }, [before, after]) = (*self, placements);
        let mut arcs = None;
        if let (Some(old), Some(new)) = (before.owning_ring(), after.owning_ring()) {
            work.begin("Sorting keys").await;
            let index = engine.indexes.get(keys[1], work).await;
            work.begin("Drawing").await;
            arcs = Some(Arcs::new(roster, [old, new], before.setup.space, &index, work).await);
        }

        work.begin(Work::COUNTING).await;
        let tally = self.tally(roster, [before, after], keys).await;
        let examples = self.examples(placements, tally.moves.total as usize).await;
        let mut repairs = None;
        if let Some(mended) = mended {
            repairs = Some(self.tally(&roster.as_after(), [after, mended], [keys[1]; 2]).await.copies.sourced());
        }

        let mut requests = Vec::new();
        if after.setup.traffic.pattern != Pattern::Keys {
            work.begin("Counting requests").await;
            for when in [When::Before, When::After] {
                let counted = engine.requests(&placements[when as usize], keys[when as usize], work).await;
                requests.push(counted.by_row(roster, when));
            }
        }
        SchemeCounts { tally, repairs, requests: requests.try_into().ok(), examples, arcs }
    }

    async fn tally(&self, roster: &Roster, placements: [&Placement; 2], keys: [&KeyPositions; 2]) -> Tally {
        let Self { engine, work, .. } = *self;
        match (placements[0].owning_ring(), placements[1].owning_ring()) {
            (Some(old), Some(new)) if keys[0].source.agrees_with(&keys[1].source) => {
                let before = engine.indexes.get(keys[0], work).await;
                let after = engine.indexes.get(keys[1], work).await;
                count_by_arcs(roster, [old, new], [&before, &after], work).await
            }
            _ => count(roster, placements, keys, &engine.remainders, work).await,
        }
    }

    /// The ids of the first few keys that moved.
    async fn examples(&self, placements: &[Arc<Placement>; 2], moved: usize) -> Vec<u32> {
        let (mut ids, mut seats, mut first) = (Vec::new(), [Vec::new(), Vec::new()], 0);
        let (wanted, shared) = (moved.min(MOST_EXAMPLES), self.keys[0].count().min(self.keys[1].count()));
        while ids.len() < wanted && first < shared {
            let length = (shared - first).min(BATCH / 8);
            for when in 0..2 {
                placements[when].place(Some(first as u32), self.keys[when].run(first, length), &mut seats[when]);
            }
            let owner = |when: When, key: usize| {
                self.roster.row_if_any(when, seats[when as usize][key * placements[when as usize].width()])
            };
            ids.extend(
                (0..length)
                    .filter(|&key| owner(When::Before, key) != owner(When::After, key))
                    .map(|key| (first + key) as u32),
            );
            first += length;
            self.work.pause(first, shared).await;
        }
        ids.truncate(wanted);
        ids
    }

    async fn modulo_moves(&self) -> Flows {
        let is_reordered =
            self.roster.members.iter().any(|member| member.seat(When::Before) != member.seat(When::After));
        if !is_reordered && self.keys[0].source.agrees_with(&self.keys[1].source) {
            return Flows::default();
        }
        self.work.begin("Comparing with hash mod N").await;
        let before = Plan::new(Scheme::Modulo, self.question.setup(When::Before)).build(None, self.work).await;
        let after = Plan::new(Scheme::Modulo, self.question.setup(When::After)).build(None, self.work).await;
        count(self.roster, [&before, &after], self.keys, &self.engine.remainders, self.work).await.moves
    }
}
