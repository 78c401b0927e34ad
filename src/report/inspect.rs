//! What to say about a thing that is pointed at.

use super::trace::{self, short_position};
use super::{Rich, code};
use crate::analysis::{Outcome, Role, Row, SchemeResult, When};
use crate::limits::shortened;

use crate::numbers::{counted, fixed, off_fair, percent};
use crate::placement::Ring;
use crate::rich;

/// A part of a picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Key(String),
    Point {
        row: Row,
        index: u32,
    },
    /// The arc that holds this position.
    Arc(u64),
    Pile(Row),
    /// One of a chart's stops along its x axis.
    Stop(usize),
}

/// The picture for someone who cannot see it. On a whiteboard it gives every position and no owner.
pub fn in_words(outcome: &Outcome) -> String {
    let (result, space) = (outcome.main(), outcome.keys.space);
    let members = Row::all().zip(&outcome.roster.members).take(24);
    if space.whiteboard.is_none() {
        let loads = members
            .map(|(row, member)| format!("{} holds {}", member.node.name, result.tally.loads(When::After).held(row)));
        return format!("{}. {}.", result.title(), loads.collect::<Vec<_>>().join(", "));
    }
    let at = |positions: Vec<u64>| positions.iter().map(u64::to_string).collect::<Vec<_>>().join(" and ");
    let nodes: Vec<String> =
        members.map(|(_, member)| format!("{} at {}", member.node.name, at(member.node.points.chosen()))).collect();
    let keys: Vec<String> = outcome
        .question
        .pins
        .iter()
        .map(|pin| format!("{} at {}", pin.key, outcome.keys.find(&pin.key).position))
        .collect();
    format!("Positions 0 to {}. Nodes: {}. Keys: {}.", space.last(), nodes.join(", "), keys.join(", "))
}

pub fn describe(outcome: &Outcome, result: &SchemeResult, target: &Target) -> Rich {
    let ring = result.placement(When::After).underlying_ring().filter(|ring| !ring.points().is_empty());
    match (target, ring) {
        // The picture may be a step behind the figures.
        (Target::Pile(row) | Target::Point { row, .. }, _) if usize::from(*row) >= outcome.roster.members.len() => {
            Rich::default()
        }
        (Target::Arc(position), _) if *position > outcome.keys.space.last() => Rich::default(),
        (Target::Key(text), _) => {
            let key = outcome.find(result, text);
            let position = short_position(outcome, key.key(When::After).position);
            let place = if ring.is_some() { format!(" at {position}") } else { String::new() };
            rich![code(&shortened(text, 40)), place, " belongs to ", trace::owner(outcome, &key), "."]
        }
        (Target::Pile(row), _) => pile(outcome, result, *row),
        (Target::Arc(position), Some(ring)) => {
            arc(outcome, result, ring, ring.successor(*position) % ring.points().len())
        }
        (Target::Point { row, index }, Some(ring)) => {
            let seat = outcome.roster.member(*row).seat(When::After);
            let found = ring.points().iter().position(|point| Some(point.seat) == seat && point.index == *index);
            let Some(at) = found else { return Rich::default() };
            let (placement, point) = (result.placement(When::After), &ring.points()[at]);
            let place = short_position(outcome, point.position);
            rich![trace::point(placement, point), " is at ", place, ". ", arc(outcome, result, ring, at)]
        }
        _ => rich!["No node owns this."],
    }
}

/// The arc that ends at the point at this place in the ring's order.
fn arc(outcome: &Outcome, result: &SchemeResult, ring: &Ring, at: usize) -> Rich {
    let (space, points) = (outcome.keys.space, ring.points());
    let placement = result.placement(When::After);
    let (point, previous) = (&points[at], &points[(at + points.len() - 1) % points.len()]);
    let (start, end) = (short_position(outcome, previous.position), short_position(outcome, point.position));
    let verb = if result.arcs.is_some() { " owns " } else { " is tried first for " };
    let owner = rich![*placement.setup.nodes[point.seat], verb];
    if point.position == previous.position {
        let winner = rich![trace::point(placement, previous), " is at the same position and wins the tie."];
        return if at == 0 { rich![owner, "the whole ring."] } else { rich![owner, "nothing here, because ", winner] };
    }
    let share = percent(space.distance(previous.position, point.position) as f64 / space.size());
    let range = if space.whiteboard.is_some() { format!(", ({start}, {end}]") } else { String::new() };
    rich![owner, "this arc", range, ": ", share, " of the ring."]
}

pub fn pile(outcome: &Outcome, result: &SchemeResult, row: Row) -> Rich {
    let (member, index) = (outcome.roster.member(row), usize::from(row));
    let (held, fair) = (result.tally.loads(When::After).held(row), outcome.fair_copies(result, When::After)[index]);
    let mut text = if !member.is_in(When::After) {
        rich![*member.node, " has left."]
    } else if fair > 0.0 {
        let share = fixed(fair, u32::from(fair < 100.0));
        rich![
            *member.node,
            " holds ",
            counted(held, "key"),
            ", ",
            off_fair(held.into(), fair),
            " from its fair share of ",
            share,
            "."
        ]
    } else {
        rich![*member.node, " holds no keys."]
    };
    let loads = result.tally.loads(When::After);
    if member.is_down(When::After) {
        text.then(rich!["It is down."]);
    } else if held > loads.with_role(row, Role::First) {
        text.then(rich!["It is the first replica for ", loads.with_role(row, Role::First), " of them."]);
    }
    if let Some([_, requests]) = &result.requests {
        text.then(rich!["It answers ", percent(requests.answered[index]), " of requests."]);
    }
    let (received, sent) = (result.tally.copies.received[index], result.tally.copies.sent[index]);
    if received + sent > 0 && outcome.question.change().is_some() {
        text.then(rich!["In this step it received ", counted(received, "key"), " and sent ", sent, "."]);
    }
    text
}
