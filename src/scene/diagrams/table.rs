//! Maglev's table and the fixed slots: a grid of cells in their owners' colours.

use super::heading;
use crate::analysis::When;
use crate::numbers::count;
use crate::placement::{Layout, Seat, Slots};
use crate::scene::frame::Frame;
use crate::scene::geometry::{Rect, scatter};

const COLUMNS: usize = 64;
const CELLS: usize = Slots::COUNT;

fn table(layout: &Layout) -> &[Option<Seat>] {
    match layout {
        Layout::Maglev(maglev) => &maglev.table,
        Layout::Slots(slots) => &slots.table,
        _ => &[],
    }
}

pub fn draw(frame: &mut Frame<'_>, mut area: Rect, size: f64) {
    let (roster, result, beats) = (&frame.outcome.roster, frame.result, frame.beats);
    let [before, after] = [When::Before, When::After].map(|when| table(&result.placement(when).layout));
    if after.is_empty() {
        return;
    }
    let maglev = if let Layout::Maglev(maglev) = &result.placement(When::After).layout { Some(maglev) } else { None };
    let traced = frame.traced().map(|text| frame.outcome.keys.find(text).position).map(|position| {
        match &result.placement(When::After).layout {
            Layout::Slots(slots) => slots.slot(position),
            _ => (position % after.len().max(1) as u64) as usize,
        }
    });
    // Slots are in runs, so a large table is sampled evenly. Maglev's are not, so one page of it is shown.
    let stride = if maglev.is_some() { 1 } else { after.len().div_ceil(CELLS).max(1) };
    let first = traced.filter(|_| stride == 1).map_or(0, |cell| cell / CELLS * CELLS);
    let cells = first..after.len().min(first + CELLS * stride);
    let [from, to, all] = [cells.start, cells.end - 1, after.len()].map(|cell| count(cell as u32));
    let title = match stride {
        _ if maglev.is_some() => format!("Entries {from} to {to} of the lookup table’s {all}"),
        1 => format!("All {all} slots, each in its owner’s colour"),
        _ => format!("One in {stride} of the {all} slots, in its owner’s colour"),
    };
    heading(frame, &mut area, &title, size);

    let columns = if cells.len() <= 4 * COLUMNS { COLUMNS / 4 } else { COLUMNS };
    let rows = (cells.len() / stride).div_ceil(columns);
    let side_length = (area.width / columns as f64).min(area.height / rows as f64);
    let grid = Rect::around(area.centre(), side_length * columns as f64, side_length * rows as f64);
    let rect = |cell: usize| grid.row((cell - first) / stride / columns, rows).column(cell / stride % columns, columns);
    // Maglev keeps nothing: its whole table is filled again, in the order shown.
    let refilled = maglev
        .filter(|_| before != after)
        .map(|maglev| (maglev, (beats.land + beats.sweep) / 2.0 * after.len() as f64));
    for cell in cells.step_by(stride) {
        let (old, new) = (roster.row_if_any(When::Before, before[cell]), roster.row_if_any(When::After, after[cell]));
        let colour = match refilled {
            Some((maglev, claimed)) if f64::from(maglev.claimed_at[cell]) >= claimed => {
                frame.dimmed(frame.colour(old), 0.88)
            }
            _ if old == new && new.is_some() => frame.still(new),
            Some(_) => frame.moved(new),
            None => frame.moved(if scatter(cell) < beats.sweep { new } else { old }),
        };
        frame.scene.rect(rect(cell).inset(0.4, 0.4), 0.0, colour);
    }
    if let Some(cell) = traced {
        frame.scene.rounded_outline(rect(cell).inset(-2.0, -2.0), 3.0, 2.0, frame.view.palette.ink);
    }
}
