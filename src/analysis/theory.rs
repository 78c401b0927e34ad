//! What an ideal hash would do on average. `docs/placement.md` derives these.

use super::{Member, Roster, When};
use crate::numbers::{gcd, ratio};
use crate::scenario::{Scheme, Setup};

/// The fraction of keys expected to move, and how far chance carries it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expected {
    pub fraction: f64,
    /// The variance that comes from where the points happened to fall.
    pub layout_variance: f64,
}

impl Expected {
    /// The variance that comes from counting only this many keys.
    pub fn sampling_variance(self, keys: u32) -> f64 {
        ratio(self.fraction * (1.0 - self.fraction), keys)
    }

    /// The standard deviation of the fraction moved among this many keys.
    pub fn deviation(self, keys: u32) -> f64 {
        (self.layout_variance * (1.0 - ratio(1, keys)) + self.sampling_variance(keys)).sqrt()
    }
}

pub fn expected_moves(scheme: Scheme, roster: &Roster, setups: [&Setup; 2]) -> Expected {
    let [before, after] = setups;
    let exactly = |fraction| Expected { fraction, layout_variance: 0.0 };
    if before.nodes.is_empty() || after.nodes.is_empty() {
        return exactly(f64::from(before.nodes.len() != after.nodes.len()));
    }
    match scheme {
        Scheme::Ring => {
            let fraction = lottery(roster, setups, &|setup, seat| setup.nodes[seat].point_count(setup.vnodes) as f64);
            let points = before.point_count().max(after.point_count()) as f64;
            Expected { fraction, layout_variance: fraction * (1.0 - fraction) / (points + 1.0) }
        }
        Scheme::Modulo if before.space != after.space => exactly(1.0 - ratio(1, after.nodes.len() as u32)),
        Scheme::Modulo => {
            // Buckets i and j share keys only if they agree modulo the common divisor.
            let (old, new) = (before.nodes.len(), after.nodes.len());
            let divisor = gcd(old, new);
            let together = divisor as f64 / (old * new) as f64;
            exactly(renumbered(roster, &|i, j| if i % divisor == j % divisor { together } else { 0.0 }))
        }
    }
}

/// Each node holds tickets, and a key goes to the one drawn first. A key moves when the first of all
/// tickets is one that only one side has, and the other side's winner is a different node.
fn lottery(roster: &Roster, setups: [&Setup; 2], tickets: &dyn Fn(&Setup, usize) -> f64) -> f64 {
    let [before, after] = setups;
    let held = |member: &Member| {
        let [old, new] = [When::Before, When::After].map(|when| member.seat(when).map(usize::from));
        let is_redrawn = before.space != after.space
            || before.salt != after.salt
            || old.is_some_and(|seat| before.nodes[seat].name != member.node.name);
        let old = old.map_or(0.0, |seat| tickets(before, seat));
        let new = new.map_or(0.0, |seat| tickets(after, seat));
        (old, new, if is_redrawn { 0.0 } else { old.min(new) })
    };
    let (mut all_old, mut all_new, mut all_kept) = (0.0, 0.0, 0.0);
    for (old, new, kept) in roster.members.iter().map(held) {
        all_old += old;
        all_new += new;
        all_kept += kept;
    }
    let moving =
        |(old, new, kept): (f64, f64, f64)| (old - kept) * (1.0 - new / all_new) + (new - kept) * (1.0 - old / all_old);
    roster.members.iter().map(held).map(moving).sum::<f64>() / (all_old + all_new - all_kept)
}

/// For numbered buckets: `chance(i, j)` that a key is in bucket `i` before and `j` after.
fn renumbered(roster: &Roster, chance: &dyn Fn(usize, usize) -> f64) -> f64 {
    let stays = |member: &Member| Some(chance(member.seat(When::Before)?.into(), member.seat(When::After)?.into()));
    (1.0 - roster.members.iter().filter_map(stays).sum::<f64>()).max(0.0)
}
