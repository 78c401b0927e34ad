//! Two rings laid over each other: which stretches change hands.

use super::{Roster, Row, When};
use crate::hash::Space;
use crate::keys::KeyIndex;
use crate::placement::{Ring, Seat};
use crate::work::{BATCH, Work};

type StretchVisitor<'a> = dyn FnMut(u64, [&[Option<Seat>]; 2]) + 'a;

/// Visits every stretch between neighbouring points of either ring, clockwise from zero,
/// with its last position and its holders on each ring.
pub async fn overlay(rings: [&Ring; 2], space: Space, work: &Work, visit: &mut StretchVisitor<'_>) {
    let ([before, after], last) = (rings, space.last());
    let (mut old, mut new, mut finished) = (0, 0, false);
    while !finished {
        for _ in 0..BATCH / 8 {
            let end = before.arc_end(old).min(after.arc_end(new)).min(last);
            visit(end, [before.arc_holders(old), after.arc_holders(new)]);
            finished = end == last;
            if finished {
                break;
            }
            while before.arc_end(old) <= end {
                old += 1;
            }
            while after.arc_end(new) <= end {
                new += 1;
            }
        }
        work.pause(new, after.points().len()).await;
    }
}

/// Part of the circle, in turns, with its owner before and after.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Stretch {
    pub start: f64,
    pub end: f64,
    pub from: Option<Row>,
    pub to: Option<Row>,
}

/// What there is to draw of a ring and its change.
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Arcs {
    /// The whole circle: exactly, or sampled at even steps if [`Arcs::is_sampled`].
    pub all: Vec<Stretch>,
    pub is_sampled: bool,
    /// Exactly the stretches that change hands, if there are few enough to draw.
    pub changed: Option<Vec<Stretch>>,
    /// The fraction of all positions that change hands.
    pub moved_share: f64,
    /// The keys in each of [`Arcs::BINS`] equal parts of the circle.
    pub density: Vec<u32>,
}

impl Arcs {
    pub const BINS: usize = 180;
    /// Past this many points, arcs are thinner than a pixel or two.
    pub const MOST_EXACT: usize = 720;
    const MOST_CHANGED: usize = 1_100;

    /// Rings of different sizes have no positions in common, so they are compared by angle.
    pub async fn new(roster: &Roster, rings: [&Ring; 2], old_space: Space, keys: &KeyIndex, work: &Work) -> Self {
        let space = keys.source.space;
        let is_comparable = old_space.last() == space.last();
        let is_sampled = rings.iter().any(|ring| ring.points().len() > Self::MOST_EXACT);
        let (mut all, mut changed, mut moved, mut previous) = (Vec::new(), Vec::new(), 0.0, None);
        if is_comparable {
            overlay(rings, space, work, &mut |last, [old, new]| {
                let (from, to) = (roster.row_if_any(When::Before, old[0]), roster.row_if_any(When::After, new[0]));
                let before = previous.replace(last);
                if from == to && is_sampled {
                    return;
                }
                let (start, end) = (before.map_or(0.0, |before| space.turn(before)), space.turn(last));
                let stretch = Stretch { start, end, from, to };
                if from != to {
                    moved += before.map_or(last as f64 + 1.0, |before| (last - before) as f64);
                    if changed.len() <= Self::MOST_CHANGED {
                        changed.push(stretch);
                    }
                }
                if !is_sampled {
                    all.push(stretch);
                }
            })
            .await;
            join_across_zero(&mut all, space);
            join_across_zero(&mut changed, space);
        }
        if is_sampled || !is_comparable {
            all = by_angle(roster, rings, [old_space, space], is_sampled);
        }
        let changed = (is_comparable && changed.len() <= Self::MOST_CHANGED).then_some(changed);
        Self { all, is_sampled, changed, moved_share: moved / space.size(), density: density(keys) }
    }
}

/// An arc that passes zero is one arc, and sweeps as one. It then starts below zero.
fn join_across_zero(stretches: &mut Vec<Stretch>, space: Space) {
    let (Some(&first), Some(&last)) = (stretches.first(), stretches.last()) else { return };
    let top = space.turn(space.last());
    if first.start > 0.0 {
        return;
    }
    stretches[0].start = top - 1.0;
    if stretches.len() > 1 && last.end >= top && (first.from, first.to) == (last.from, last.to) {
        stretches[0].start = last.start - 1.0;
        stretches.pop();
    }
}

/// Cuts the circle evenly, or else at the new ring's points, and asks both rings about each part.
fn by_angle(roster: &Roster, rings: [&Ring; 2], spaces: [Space; 2], evenly: bool) -> Vec<Stretch> {
    let ends: Vec<f64> = if evenly {
        (1..=Arcs::MOST_EXACT).map(|step| step as f64 / Arcs::MOST_EXACT as f64).collect()
    } else {
        rings[1].points().iter().map(|point| spaces[1].turn(point.position)).collect()
    };
    let mut start = ends.last().map_or(0.0, |last| last - 1.0);
    let stretch = |end: f64| {
        let start = std::mem::replace(&mut start, end);
        let owner = |when: When, turn: f64| {
            let (ring, space) = (rings[when as usize], spaces[when as usize]);
            let position = space.at_turn(turn + 0.25 / space.size());
            roster.row_if_any(when, ring.arc_holders(ring.successor(position))[0])
        };
        let middle = (start + end) / 2.0;
        Stretch { start, end, from: owner(When::Before, middle), to: owner(When::After, middle) }
    };
    ends.into_iter().map(stretch).collect()
}

fn density(keys: &KeyIndex) -> Vec<u32> {
    let (space, mut passed) = (keys.source.space, 0);
    let bin = |bin: usize| {
        let end = (bin as f64 / Arcs::BINS as f64 * space.size()).ceil() - 1.0;
        let rank = keys.rank((end as u64).min(space.last()));
        rank - std::mem::replace(&mut passed, rank)
    };
    (1..=Arcs::BINS).map(bin).collect()
}
