//! How to read the picture, including wherever it aggregates or samples.

use super::frame::focus;
use super::ring::SHORTEST_ARROW;
use crate::analysis::{Outcome, Role, SchemeResult, When};
use crate::placement::Layout;
use crate::report::{Rich, strong};
use crate::rich;
use crate::scenario::OtherClient;

pub fn legend(outcome: &Outcome, selected: Option<u32>) -> Vec<Rich> {
    let (roster, result) = (&outcome.roster, outcome.pointed_result().unwrap_or(outcome.main()));
    let in_focus = focus(outcome, result, selected);
    let who = Rich::rows(roster, &in_focus, 3);
    let is_selected = selected.is_some_and(|id| roster.row_of(id).is_some());
    let has_piles =
        outcome.keys.space.whiteboard.is_none() || outcome.results.iter().any(|result| !result.scheme().has_points());
    let mut lines = Vec::new();
    if result.scheme().has_points() {
        lines.push(rich![strong("Outside:"), outside(result)]);
    }
    if let Some(result) = outcome.ring_result() {
        lines.push(rich![strong("Ring:"), ring(result, (!in_focus.is_empty()).then_some(&who), is_selected)]);
    }
    lines.extend(outcome.results.iter().find_map(overflow));
    if has_piles {
        lines.push(rich![strong("Piles:"), piles(result)]);
    }
    if !is_selected && in_focus.first().is_some_and(|&row| !roster.member(row).changed) {
        lines.push(rich![who, " is the busiest node."]);
    }
    if let Some(row) = roster.rows().find(|&row| roster.short_name(row) != roster.node(row).name) {
        lines.push(rich!["Long names are shortened, so “", roster.short_name(row), "” is ", roster.node(row), "."]);
    }
    if outcome.setup(When::After).has_failures() && result.requests.is_none() {
        lines.push(rich![strong("Failures:"), failure(outcome)]);
    }
    if result.tally.moves.total > 0 && !is_selected {
        let is_dispute = outcome.question.client != OtherClient::None;
        lines.push(rich![if is_dispute {
            "Strong colours mark the keys that the clients disagree about."
        } else {
            "Strong colours mark the keys that moved, and pale ones those that stayed."
        }]);
    }
    let copies = result.transfers(roster);
    let is_sampled = result.each_key.is_none() && copies.total as usize > copies.sample.len();
    if is_sampled && has_piles && outcome.question.change().is_some() {
        let each = copies.total.div_ceil(copies.sample.len().max(1) as u32);
        lines.push(rich!["Each flying dot stands for up to ", each, " keys."]);
    }
    lines
}

/// The least that a picture shown without its legend has to say.
pub fn sampling(outcome: &Outcome) -> &'static str {
    let is_exact =
        |result: &SchemeResult| result.each_key.is_some() && !result.arcs.as_ref().is_some_and(|arcs| arcs.is_sampled);
    if outcome.results.iter().all(is_exact) {
        ""
    } else {
        "Not every key or point is drawn. The counts include them all."
    }
}

fn outside(result: &SchemeResult) -> &'static str {
    match (&result.each_key, &result.arcs) {
        (Some(_), _) => " each dot is a key, at the position that it hashes to.",
        (None, Some(_)) => " there are too many keys for dots, so the band shows their density.",
        (None, None) => " there are too many keys to draw.",
    }
}

/// `who` names the nodes in focus, if there are any.
fn ring(result: &SchemeResult, who: Option<&Rich>, is_selected: bool) -> Rich {
    match (result.arcs.as_ref().filter(|arcs| arcs.is_sampled), who) {
        (_, Some(who)) if is_selected && result.placement(When::After).width() > 1 => {
            rich![" ", who, " holds a copy of every shaded range, and the first copy where the arc is thick."]
        }
        (Some(arcs), None) => {
            rich![" the owners are sampled at ", arcs.all.len(), " places. Magnify the ring to see every point."]
        }
        (Some(_), Some(who)) => rich![" the arcs of ", who, " are widened so that they can be seen."],
        (None, _) => rich![" each point owns the arc from its predecessor up to itself."],
    }
}

fn overflow(result: &SchemeResult) -> Option<Rich> {
    let Layout::Bounded(bounded) = &result.placement(When::After).layout else { return None };
    let arrows = match bounded.admissions.walks.len() {
        0 => rich![" no key had to pass a full node."],
        drawn if drawn < bounded.passed_on.len() => {
            rich![" the arrows follow ", drawn, " of the ", bounded.passed_on.len(), " keys that passed a full node."]
        }
        _ => rich![" each arrow follows a key that passed a full node."],
    };
    let space = result.placement(When::After).setup.space;
    let is_short = |&(from, point): &(u64, usize)| {
        space.turn(space.distance(from, bounded.ring.points()[point].position)) < SHORTEST_ARROW
    };
    let lengthened = if bounded.admissions.walks.iter().any(is_short) { " Short ones are lengthened." } else { "" };
    Some(rich![strong("Bounded loads:"), arrows, lengthened, " The bar over a pile is its cap."])
}

fn piles(result: &SchemeResult) -> Rich {
    let what = match (&result.requests, result.placement(When::After).width()) {
        (Some(_), _) => " each shows the requests that a node answers, with those for the hottest key on top.",
        (None, 1) => " each shows the keys that a node stores.",
        (None, _) => " first copies are solid, and the other replicas are hollow or lighter.",
    };
    rich![what, " The dashed line is a fair share."]
}

fn failure(outcome: &Outcome) -> Rich {
    let any = |has: fn(&SchemeResult) -> bool| outcome.results.iter().any(has);
    let mut text = rich![" a node that is down is grey, with a hollow marker."];
    if any(|result| result.tally.loads(When::After).total(Role::StandIn) > 0) {
        text.then(rich!["A dot with a centre, or a darker layer, is a key that another replica now serves."]);
    }
    if any(|result| result.repair.as_ref().is_some_and(|repair| repair.copies.total > 0)) {
        text.then(rich!["Boxes are the copies that removing the failed nodes would rebuild."]);
    }
    if any(|result| result.tally.loads(When::After).ownerless > 0) {
        text.then(rich!["Red marks the keys that have no live copy."]);
    }
    text
}
