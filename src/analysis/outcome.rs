//! Everything known about one step, for sentences, tables and scenes to read.

use std::sync::Arc;

use super::{Arcs, Question, Roster, Row, Tally, When};
use crate::keys::{Key, KeyPositions};
use crate::numbers::ratio;
use crate::placement::{Placement, Seat};
use crate::scenario::{Scheme, Setup};

pub struct Outcome {
    pub question: Question,
    pub roster: Roster,
    /// The main scheme, then the one beside it, if any.
    pub sides: Vec<Side>,
    /// What hash mod N moves on the same keys and change.
    pub modulo_moved: u32,
    /// The keys as they are after the change.
    pub keys: KeyPositions,
}

/// One scheme's part of an [`Outcome`].
pub struct Side {
    pub placements: [Arc<Placement>; 2],
    pub tally: Tally,
    /// Present for a ring.
    pub arcs: Option<Arcs>,
    /// Every key by id, if there are few enough to draw one by one.
    pub each_key: Option<Vec<Whereabouts>>,
}

/// One key before and after the change.
#[derive(Clone, Debug, PartialEq)]
pub struct Whereabouts {
    pub keys: [Key; 2],
    holders: [Vec<Row>; 2],
}

impl Whereabouts {
    pub fn new(roster: &Roster, placements: &[Arc<Placement>; 2], keys: [Key; 2]) -> Self {
        let mut holders = [Vec::new(), Vec::new()];
        for when in [When::Before, When::After] {
            let side = when as usize;
            roster.translate(when, &placements[side].holders(keys[side]), &mut holders[side]);
        }
        Self { keys, holders }
    }

    pub fn key(&self, when: When) -> Key {
        self.keys[when as usize]
    }

    /// The owner first.
    pub fn holders(&self, when: When) -> &[Row] {
        &self.holders[when as usize]
    }

    pub fn owner(&self, when: When) -> Option<Row> {
        self.holders(when).first().copied()
    }

    /// A key that the change itself added or dropped has not moved.
    pub fn moved(&self) -> bool {
        self.keys[0].id.is_some() == self.keys[1].id.is_some() && self.owner(When::Before) != self.owner(When::After)
    }
}

impl Side {
    pub fn scheme(&self) -> Scheme {
        self.placements[1].scheme
    }

    pub fn placement(&self, when: When) -> &Placement {
        &self.placements[when as usize]
    }
}

impl Outcome {
    pub fn main(&self) -> &Side {
        &self.sides[0]
    }

    pub fn setup(&self, when: When) -> &Setup {
        self.question.setup(when)
    }

    pub fn key_count(&self, when: When) -> u32 {
        self.question.keys[when as usize].count()
    }

    /// The first side that is drawn as a ring.
    pub fn ring_side(&self) -> Option<&Side> {
        self.sides.iter().find(|side| side.arcs.is_some())
    }

    /// Where one of a node's points is after the change.
    pub fn point_position(&self, seat: Seat, index: u32) -> Option<u64> {
        let points = self.ring_side()?.placement(When::After).ring()?.points();
        points.iter().find(|point| point.seat == seat && point.index == index).map(|point| point.position)
    }

    /// Follows any text as a key.
    pub fn find(&self, side: &Side, text: &str) -> Whereabouts {
        let [before, after] = &self.question.keys;
        Whereabouts::new(&self.roster, &side.placements, [before.find(text), after.find(text)])
    }

    /// The rows of the nodes that the change was about.
    pub fn changed_rows(&self) -> Vec<Row> {
        self.roster.rows_where(&|member| member.changed)
    }

    /// Each row's fair part of `total`, by weight. `cap` is the most that one node can take, as with
    /// replicas: what a heavy node cannot hold falls to the others.
    pub fn fair_shares(&self, when: When, total: f64, cap: f64, live_only: bool) -> Vec<f64> {
        let setup = self.setup(when);
        let weight = |member: &super::Member| {
            let seat = member.seat(when).filter(|_| !(live_only && member.is_down(when)));
            seat.map_or(0.0, |seat| setup.nodes[usize::from(seat)].weight.to_f64())
        };
        let weights: Vec<f64> = self.roster.members.iter().map(weight).collect();
        let mut per_weight = 0.0;
        // Each round caps at least one more node, and no more nodes than copies can be capped.
        for _ in 0..=setup.copies() {
            let (mut rest, mut free_weight) = (total, 0.0);
            for weight in &weights {
                if weight * per_weight > cap {
                    rest -= cap;
                } else {
                    free_weight += weight;
                }
            }
            per_weight = ratio(rest, free_weight).max(per_weight);
        }
        weights.iter().map(|weight| (weight * per_weight).min(cap)).collect()
    }

    /// Each row's fair number of stored copies.
    pub fn fair_copies(&self, side: &Side, when: When) -> Vec<f64> {
        let keys = f64::from(self.key_count(when));
        self.fair_shares(when, keys * side.placement(when).width() as f64, keys, false)
    }

    /// The node furthest above its fair share of copies, and its load over that share.
    pub fn peak(&self, side: &Side, when: When) -> (Option<Row>, f64) {
        let mut peak = (None, 0.0);
        for (row, fair) in (0..).zip(self.fair_copies(side, when)) {
            let load = ratio(side.tally.loads(when).held(row), fair);
            if load > peak.1 {
                peak = (Some(row), load);
            }
        }
        peak
    }

    /// Each row's fair number of keys to answer for.
    pub fn fair_served(&self, side: &Side) -> Vec<f64> {
        let keys = f64::from(self.key_count(When::After) - side.tally.loads(When::After).ownerless);
        self.fair_shares(When::After, keys, keys, true)
    }
}
