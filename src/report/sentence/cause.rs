//! Why a change had the effect that it had, or none, where that would otherwise puzzle.

use super::phrases::{agreeing, name, typed};
use super::{balance, outage, traffic, whiteboard};
use crate::analysis::{Outcome, SchemeResult, When};
use crate::numbers::counted;
use crate::placement::{Layout, Ring};
use crate::report::{Rich, quirks};
use crate::rich;
use crate::scenario::{Change, Scheme};

/// Says so if a scheme has no use for the setting that changed.
pub fn ignored(result: &SchemeResult, change: &Change) -> Option<Rich> {
    let scheme = result.scheme();
    let fact = match change {
        Change::VirtualNodes(_) if !scheme.has_points() => "there are no virtual nodes",
        Change::MovePoint { .. } | Change::Place { .. } if !scheme.has_points() => "nodes have no points on a ring",
        Change::Weight { .. } if !scheme.has_weights() => "weights are ignored",
        Change::Replicas(_) | Change::Spread(_) if !scheme.has_replicas() => "each key has one copy",
        Change::Rename { .. } | Change::Salt(_) if !scheme.hashes_names() => "the nodes’ names are not hashed",
        _ => return None,
    };
    Some(rich!["This has no effect under ", name(result), ", where ", fact, "."])
}

pub fn cause(outcome: &Outcome, change: &Change) -> Rich {
    let (result, after) = (outcome.main(), outcome.setup(When::After));
    if let Some(ignored) = ignored(result, change) {
        return ignored;
    }
    let (has_points, has_moves) = (result.scheme().has_points(), result.tally.moves.total > 0);
    let changed = outcome.changed_rows();
    let all_are_typed = has_points && after.nodes.iter().all(|node| node.is_typed());
    let changed_is_typed = has_points && changed.first().is_some_and(|&row| outcome.roster.node(row).is_typed());
    let was_down = changed.first().is_some_and(|&row| outcome.roster.member(row).is_down(When::Before));
    match change {
        Change::Import(import) if import.nodes.is_empty() => balance::fullest(outcome),
        Change::PlaceKey(pin) => whiteboard::successor(outcome, &pin.key),
        _ if outcome.setup(When::Before) == after => Rich::default(),
        Change::Remove(_)
            if was_down
                && !has_moves
                && outage::reroutes(outcome)
                && result.tally.loads(When::Before).ownerless == 0 =>
        {
            rich!["It was down, so its keys had already gone to other nodes."]
        }
        Change::VirtualNodes(_) | Change::Salt(_) | Change::Weight { .. } | Change::Hash(_) | Change::Rename { .. }
            if after.nodes.len() == 1 =>
        {
            rich!["With one node, a key has nowhere else to go."]
        }
        Change::VirtualNodes(_) | Change::Salt(_) if all_are_typed => {
            rich!["Every node’s positions were typed, so they stay where they are."]
        }
        Change::Rename { .. } | Change::Weight { .. } if changed_is_typed => {
            rich!["Its positions were typed, so they stay where they are."]
        }
        Change::Rename { .. } if has_moves => rich!["The name is what gets hashed, so a rename moves keys."],
        Change::Salt(_) => rich![
            "The nodes’ names are now hashed with ",
            if after.salt.is_empty() { rich!["no salt"] } else { rich!["the salt ", typed(&after.salt)] },
            ", so they are placed afresh."
        ],
        Change::Add { .. } | Change::MovePoint { .. } if has_points && collides(outcome) => {
            rich!["When two points share a position, the node whose name sorts first owns the arc."]
        }
        Change::Hash(_) if has_moves => rich!["A new hash function places the keys afresh."],
        Change::Keys(_) if result.scheme() == Scheme::Bounded => {
            rich!["Under bounded loads, a key’s place depends on the caps, and those depend on the number of keys."]
        }
        Change::Keys(_) => rich!["A key’s place does not depend on the other keys."],
        Change::KeyType(_) => rich!["The type decides which bytes are hashed, so these count as new keys."],
        Change::Spread(_) if !quirks::mode(outcome).is_empty() => quirks::mode(outcome),
        Change::Replicas(_) => replica_count(outcome),
        Change::Spread(true) if result.placement(When::After).width() == 1 => {
            rich!["Each key has one copy, so there is nothing to spread yet."]
        }
        Change::Spread(true) if after.zones().len() < 2 => {
            rich!["It has no effect until there are at least two zones."]
        }
        Change::Cap(_) => overflow(outcome),
        Change::Skew(_) | Change::HotPercent(_) | Change::Parts(_) | Change::Remedy(_) => {
            traffic::note(outcome, change)
        }
        _ => Rich::default(),
    }
}

/// Where keys have fewer copies than were asked for.
fn replica_count(outcome: &Outcome) -> Rich {
    let (setup, width) = (outcome.setup(When::After), outcome.main().placement(When::After).width() as u32);
    if width == setup.replicas || width as usize != setup.nodes.len() {
        return Rich::default();
    }
    rich!["With only ", counted(width, "node"), ", each key has ", agreeing(width, "copy", "copies"), "."]
}

fn overflow(outcome: &Outcome) -> Rich {
    let overflowed = outcome.results.iter().find_map(|result| match &result.placement(When::After).layout {
        Layout::Bounded(bounded) => Some(bounded.passed_on.len() as u32),
        _ => None,
    });
    match overflowed {
        Some(0) => rich!["Under bounded loads, no key has to pass a full node."],
        Some(keys) => rich!["Under bounded loads, ", agreeing(keys, "key passes", "keys pass"), " a full node."],
        None if outcome.results.iter().any(traffic::is_bounded) => Rich::default(),
        None => rich!["It applies only to bounded loads, which are not in use."],
    }
}

/// Whether a node that changed was put where another's point is.
fn collides(outcome: &Outcome) -> bool {
    let Some(points) = outcome.main().placement(When::After).underlying_ring().map(Ring::points) else { return false };
    let is_shared = |at: u64| {
        points.get(points.partition_point(|point| point.position < at) + 1).is_some_and(|next| next.position == at)
    };
    outcome.changed_rows().into_iter().flat_map(|row| outcome.roster.node(row).points.chosen()).any(is_shared)
}
