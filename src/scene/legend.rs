//! How to read the picture, including wherever it aggregates or samples.

use super::frame::{focus, is_crowded};
use crate::analysis::{Outcome, When};
use crate::numbers::count;
use crate::report::{Rich, strong};
use crate::rich;

pub fn legend(outcome: &Outcome, selected: Option<u32>) -> Vec<Rich> {
    let side = outcome.ring_side().unwrap_or(outcome.main());
    let is_whiteboard = outcome.keys.source.space.whiteboard.is_some();
    let in_focus = focus(outcome, side, selected);
    let who = Rich::rows(&outcome.roster, &in_focus, 3);
    let mut lines = Vec::new();
    if let Some(arcs) = &side.arcs {
        let keys = if side.each_key.is_some() {
            " keys, where they hash."
        } else {
            " the density of keys; too many for dots."
        };
        lines.push(rich![
            strong("Outside:"),
            if is_whiteboard && side.each_key.is_some() { " keys at their positions." } else { keys }
        ]);
        lines.push(match (arcs.is_sampled, in_focus.is_empty()) {
            (false, _) => rich![strong("Ring:"), " each point (virtual node) owns the arc behind it."],
            (true, true) => {
                rich![strong("Ring:"), " owners sampled at ", arcs.all.len(), " places. Magnify to see every point."]
            }
            (true, false) => rich![strong("Ring:"), " only the arcs of ", who, ", widened to be seen."],
        });
    }
    if !is_whiteboard || side.arcs.is_none() {
        let place = if side.arcs.is_some() { "Inside:" } else { "Piles:" };
        lines.push(rich![strong(place), " what each node stores. The outline is a fair share."]);
    }
    if is_crowded(outcome) && selected.is_none() && !in_focus.iter().any(|&row| outcome.roster.member(row).changed) {
        lines.extend(in_focus.first().map(|_| rich![who, " is the busiest node."]));
    }
    let copies = &side.tally.copies;
    if side.each_key.is_some() && side.tally.moves.total > 0 {
        lines.push(rich!["Keys with a rim have just moved."]);
    } else if copies.total as usize > copies.sample.len() && outcome.key_count(When::After) > 0 && !is_whiteboard {
        let each = count(copies.total.div_ceil(copies.sample.len().max(1) as u32)).to_string();
        lines.push(rich!["A flying dot stands for up to ", each, " keys."]);
    }
    lines
}
