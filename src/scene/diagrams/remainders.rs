//! Hash mod N: a row of numbers, with the remainder of each before and after the change.

use crate::analysis::When;
use crate::scene::frame::Frame;
use crate::scene::geometry::{Rect, within};
use crate::scene::shape::{Align, fitted, text_width};

struct Column {
    cell: Rect,
    /// Empty for a number that is no key's.
    name: String,
    /// The hash before and after the change.
    hashes: [u64; 2],
}

pub fn draw(frame: &mut Frame<'_>, mut area: Rect, size: f64) {
    let (outcome, palette) = (frame.outcome, frame.view.palette);
    let headings =
        area.take_left(text_width(&format!("mod {}", outcome.roster.members.len()), size).max(size * 4.0) + 8.0);
    let heading = |frame: &mut Frame<'_>, line: usize, text: &str| {
        frame.scene.aligned(
            headings.row(line, 4).at(1.0, 0.5).plus(-6.0, 0.0),
            text,
            size,
            Align::Right,
            palette.muted,
        );
    };
    heading(frame, 1, if outcome.keys.space.whiteboard.is_some() { "position" } else { "hash" });
    let columns = columns(frame, area, size);
    for Column { cell, name, hashes } in &columns {
        if !name.is_empty() {
            frame.scene.bold(cell.row(0, 4).centre(), &fitted(name, size, cell.width), size, palette.ink);
        }
        let dividend = frame.result.placement(When::After).dividend(hashes[1]).to_string();
        frame.scene.text(cell.row(1, 4).centre(), &fitted(&dividend, size * 0.9, cell.width), size * 0.9, palette.ink);
    }

    let is_resized = outcome.roster.is_resized();
    let whens: &[When] = if is_resized { &[When::Before, When::After] } else { &[When::After] };
    for (line, &when) in (2..).zip(whens) {
        heading(frame, line, &format!("mod {}", outcome.setup(when).nodes.len()));
        for (index, column) in columns.iter().enumerate() {
            let seat =
                |when: When| frame.result.placement(when).holders_at(column.hashes[when as usize]).first().copied();
            let row = |when: When| outcome.roster.row_if_any(when, seat(when));
            let Some(remainder) = seat(when) else { continue };
            let sweep = within(frame.beats.sweep * columns.len() as f64 - index as f64, 0.0, 1.0);
            let stays = is_resized && row(When::Before) == row(When::After);
            let colour = frame.dimmed(frame.own_colour(row(when)), if stays { 0.7 } else { 0.0 });
            let colour = colour.faded(if line == 3 { sweep } else { 1.0 });
            let cell = column.cell.row(line, 4).inset(1.0, 1.5);
            frame.scene.rect(cell, size * 0.3, colour);
            frame.scene.bold(cell.centre(), &remainder.to_string(), size * 0.85, colour.lettering());
        }
    }
    if let Some(Column { cell, .. }) = frame.traced().and(columns.first()) {
        let height = cell.height * (2 + whens.len()) as f64 / 4.0;
        frame.scene.rounded_outline(Rect { height, ..*cell }.inset(-2.0, -1.5), size * 0.45, 1.5, palette.ink);
    }
}

/// The key being traced, then a whiteboard's keys or else a run of small numbers.
fn columns(frame: &Frame<'_>, mut area: Rect, size: f64) -> Vec<Column> {
    let outcome = frame.outcome;
    let key = |cell: Rect, name: &str| Column {
        cell,
        name: name.into(),
        hashes: outcome.question.keys.each_ref().map(|keys| keys.find(name).position),
    };
    let mut columns = Vec::new();
    if let Some(text) = frame.traced() {
        columns.push(key(area.take_left((size * 7.0).min(area.width / 2.0)), text));
        area.take_left(size * 0.5);
    }
    if outcome.keys.space.whiteboard.is_some() && !outcome.question.pins.is_empty() {
        let pins: Vec<_> =
            outcome.question.pins.iter().filter(|pin| Some(pin.key.as_str()) != frame.traced()).collect();
        let count = pins.len().min((area.width / (size * 3.6)) as usize);
        columns.extend((0..count).map(|index| key(area.column(index, count), &pins[index].key)));
    } else {
        let digits = outcome.roster.members.len().max(10).to_string().len() as f64;
        let count = ((area.width / (size * (0.7 + 0.6 * digits))) as usize).min(20);
        // Numbers below the node count are their own remainders, so many nodes need a later run to show anything.
        let most_nodes = outcome.roster.members.len();
        let first = if most_nodes > 10 { most_nodes.saturating_sub(count / 2) } else { 0 };
        let number = |index| Column {
            cell: area.column(index, count),
            name: String::new(),
            hashes: [(first + index) as u64; 2],
        };
        columns.extend((0..count).map(number));
    }
    columns
}
