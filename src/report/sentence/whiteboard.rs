//! A change on a whiteboard, told in the positions that a person would write there.

use super::phrases::typed;
use crate::analysis::{Outcome, Row, When};
use crate::numbers::short_percent;
use crate::placement::Ring;
use crate::report::Rich;
use crate::rich;

/// More arcs or keys than this are not worth listing.
const MOST_LISTED: usize = 3;
/// A ring with more points is read from its picture.
const MOST_POINTS: usize = 200;

/// The positions in `(after, last]`, with their owner before and after the change.
struct Arc {
    after: u64,
    last: u64,
    owners: [Option<Row>; 2],
}

/// `R takes (10, 18] from Q, 20% of the ring.` It is empty unless a few arcs of a whiteboard's ring changed owner.
pub fn handovers(outcome: &Outcome) -> Rich {
    let (result, space) = (outcome.main(), outcome.setup(When::After).space);
    let rings = [When::Before, When::After].map(|when| result.placement(when).owning_ring());
    let ([Some(old), Some(new)], Some(overlay), Some(_)) = (rings, &result.arcs, space.whiteboard) else {
        return Rich::default();
    };
    let is_readable = |ring: &Ring| (1..=MOST_POINTS).contains(&ring.points().len());
    if let ([node], true) = (&outcome.setup(When::After).nodes[..], old.points().is_empty()) {
        return rich![**node, " is the only node, so it owns the whole ring."];
    }
    if outcome.setup(When::Before).space != space || !is_readable(old) || !is_readable(new) {
        return Rich::default();
    }
    let arcs = changed_arcs(outcome, [old, new]);
    if !(1..=MOST_LISTED).contains(&arcs.len()) {
        return Rich::default();
    }
    let clause = |(index, arc): (usize, &Arc)| {
        let [from, to] = arc.owners.map(|row| Rich::row(&outcome.roster, row));
        let has_same_taker = index > 0 && arcs[index - 1].owners[1] == arc.owners[1];
        let taker = if has_same_taker { Rich::default() } else { rich![to, " takes "] };
        rich![taker, format!("({}, {}]", arc.after, arc.last), " from ", from]
    };
    let clauses: Vec<Rich> = arcs.iter().enumerate().map(clause).collect();
    let ending = if arcs.len() == 1 { " of the ring." } else { " of the ring in all." };
    rich![Rich::list(&clauses), ", ", short_percent(overlay.moved_share), ending]
}

/// The longest arcs that go from one node to one other.
fn changed_arcs(outcome: &Outcome, rings: [&Ring; 2]) -> Vec<Arc> {
    let mut ends: Vec<u64> = rings.iter().flat_map(|ring| ring.points()).map(|point| point.position).collect();
    ends.sort_unstable();
    ends.dedup();
    let (mut arcs, mut after) = (Vec::<Arc>::new(), ends[ends.len() - 1]);
    for last in ends {
        let owners =
            [When::Before, When::After].map(|when| outcome.roster.row_if_any(when, rings[when as usize].owner(last)));
        match arcs.last_mut() {
            Some(arc) if arc.owners == owners => arc.last = last,
            _ => arcs.push(Arc { after, last, owners }),
        }
        after = last;
    }
    // The last arc and the first meet past zero.
    if let [first, .., last] = &mut arcs[..]
        && first.owners == last.owners
    {
        first.after = last.after;
        arcs.pop();
    }
    arcs.retain(|arc| arc.owners[0] != arc.owners[1]);
    arcs
}

/// The keys that moved, by name, if they are few.
pub fn moved_keys(outcome: &Outcome) -> Rich {
    let result = outcome.main();
    let names: Vec<Rich> = result.examples.iter().map(|&id| rich![typed(&outcome.keys.text(id))]).collect();
    match result.tally.moves.total as usize {
        1 => rich!["The key that moved is ", Rich::list(&names), "."],
        2..=MOST_LISTED => rich!["The keys that moved are ", Rich::list(&names), "."],
        _ => Rich::default(),
    }
}

/// Where a key that was just placed is, and which node owns it.
pub fn placed_key(outcome: &Outcome, text: &str) -> Rich {
    let key = outcome.find(outcome.main(), text);
    let place = rich![typed(text), " is at ", key.key(When::After).position.to_string()];
    match key.owner(When::After) {
        Some(owner) => rich![place, ", and belongs to ", outcome.roster.node(owner)],
        None => rich![place, ", and has no owner yet"],
    }
}

/// Why that node owns it, on a ring.
pub fn successor(outcome: &Outcome, text: &str) -> Rich {
    let position = outcome.find(outcome.main(), text).key(When::After).position;
    let ring = outcome.main().placement(When::After).owning_ring();
    let Some(point) = ring.and_then(|ring| ring.walk(position).next()) else { return Rich::default() };
    let node = outcome.roster.node(outcome.roster.row(When::After, point.seat));
    if point.position == position {
        return rich!["It is exactly on ", node, "’s point, and a key belongs to the first node at or after it."];
    }
    let way = if point.position < position { ", past zero." } else { "." };
    rich!["Its successor, the first node clockwise, is ", node, " at ", point.position.to_string(), way]
}
