//! Inside the ring: the piles or, on a whiteboard, a few words or the keys that moved.

use super::{Circle, named};
use crate::analysis::{Row, When};
use crate::scenario::OtherClient;
use crate::scene::frame::Frame;
use crate::scene::geometry::{Rect, Xy};
use crate::scene::piles::{self, Piles};
use crate::scene::shape::{Align, CHIP_HEIGHT, chip_rect};
use crate::scene::text::{SMALLEST, bold_width, fitted, text_width};

pub fn draw(frame: &mut Frame<'_>, circle: &Circle) {
    let outcome = frame.outcome;
    if outcome.setup(When::After).nodes.is_empty() && frame.beats.settle > 0.0 {
        let line = Rect::around(circle.centre, circle.room * 1.9, circle.text);
        frame.scene.fit_text(
            line,
            "There are no nodes",
            circle.text,
            frame.view.palette.muted.faded(frame.beats.settle),
        );
    } else if outcome.keys.space.whiteboard.is_none() {
        let piles = piles::draw(frame, circle.pile_area(), circle.text, 0.0);
        name_fair_share(frame, circle, &piles);
        key(frame, circle);
    } else if frame.view.notes.iter().any(|note| !note.is_empty()) {
        notes(frame, circle);
    } else {
        moves(frame, circle);
    }
}

fn is_inside(circle: &Circle, rect: Rect) -> bool {
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)];
    corners.iter().all(|&(across, down)| rect.at(across, down).distance(circle.centre) <= circle.room + 3.0)
}

fn name_fair_share(frame: &mut Frame<'_>, circle: &Circle, piles: &Piles) {
    let Some(row) = frame.outcome.roster.rows().filter(|&row| frame.presence(row) >= 0.5).last() else { return };
    let (size, well) = ((circle.text * 0.8).max(SMALLEST), piles.wells[row]);
    let at = Xy { x: well.right() + well.width * 0.11 + 4.0, y: piles.fair_mark(frame, row).y };
    let rect = Rect { x: at.x, y: at.y - size, width: text_width("share", size), height: size * 2.1 };
    if is_inside(circle, rect) && frame.scene.is_free(rect) && rect.bottom() < well.bottom() {
        for (word, down) in [("fair", -0.55), ("share", 0.55)] {
            frame.scene.aligned(at.plus(0.0, size * down), word, size, Align::Left, frame.view.palette.muted);
        }
    }
}

/// Under the piles: what strong and pale mean after a change, or else what the piles count.
fn key(frame: &mut Frame<'_>, circle: &Circle) {
    let (result, muted, size) = (frame.result, frame.view.palette.muted, (circle.text * 0.88).max(SMALLEST));
    let at = circle.pile_area().at(0.5, 1.0).plus(0.0, size * 0.95);
    let has_room = |frame: &Frame<'_>, width: f64| {
        let rect = Rect::around(at, width, size);
        is_inside(circle, rect) && frame.scene.is_free(rect)
    };
    if result.requests.is_none() && result.tally.moves.total > 0 && frame.selected.is_none() {
        let is_dispute = frame.outcome.question.client != OtherClient::None;
        let words = if is_dispute { ["disputed", "agreed"] } else { ["moved", "stayed"] };
        let width = text_width(&words.concat(), size) + size * 2.9;
        if has_room(frame, width) {
            let (mut left, shown) = (at.plus(-width / 2.0, 0.0), frame.beats.hush);
            for (word, paleness) in words.into_iter().zip([0.0, 0.75]) {
                let colour = frame.dimmed(frame.view.palette.ink, paleness).faded(shown);
                frame.scene.dot(left.plus(size * 0.3, 0.0), size * (0.3 - 0.06 * paleness), colour);
                frame.scene.aligned(left.plus(size * 0.95, 0.0), word, size, Align::Left, muted.faded(shown));
                left.x += text_width(word, size) + size * 1.95;
            }
        }
        return;
    }
    let caption = match (&result.requests, result.placement(When::After).width()) {
        (Some(_), _) => "Requests per node",
        (None, 1) => "Keys per node",
        (None, _) => "Copies per node",
    };
    if has_room(frame, text_width(caption, size)) {
        frame.scene.text(at, caption, size, muted);
    }
}

/// The room that the positions beside the markers leave.
fn clear_radius(frame: &Frame<'_>, circle: &Circle) -> f64 {
    let longest = frame.outcome.keys.space.last().to_string();
    circle.room - if frame.view.shows_positions { text_width(&longest, circle.text) + 8.0 } else { 4.0 }
}

fn notes(frame: &mut Frame<'_>, circle: &Circle) {
    let ([bold, quiet], palette, size) = (&frame.view.notes, frame.view.palette, circle.text);
    let line = |down: f64| Rect::around(circle.centre.plus(0.0, size * down), clear_radius(frame, circle) * 1.9, size);
    let [upper, lower] = if bold.is_empty() || quiet.is_empty() { [0.0; 2] } else { [-0.7, 1.0] }.map(line);
    frame.scene.fit_bold(upper, bold, size * 1.35, palette.ink);
    frame.scene.fit_text(lower, quiet, size * 1.05, palette.muted);
}

/// A whiteboard has no piles, so the middle lists the named keys that moved.
fn moves(frame: &mut Frame<'_>, circle: &Circle) {
    let (roster, palette, room) = (&frame.outcome.roster, frame.view.palette, clear_radius(frame, circle));
    let shown = frame.beats.fly.min(0.5) * 2.0;
    let moved: Vec<_> = named::keys(frame).into_iter().filter(|key| key.1.moved()).collect();
    let chip = |row: Row| chip_rect(circle.centre, roster.short_name(row), 1.0).width;
    let owners = moved.iter().flat_map(|key| [key.1.owner(When::Before), key.1.owner(When::After)]);
    // These widths are in ems.
    let chips = owners.flatten().map(chip).fold(CHIP_HEIGHT, f64::max);
    let names = moved.iter().map(|key| bold_width(&key.0, 1.0)).fold(0.0, f64::max).min(6.0);
    let width = names + 2.0 * chips + 2.3;
    let size = circle.text.min(room * 1.7 / width);
    if size < SMALLEST || shown <= 0.0 {
        return;
    }
    let (line, half_width) = (size * 2.1, width * size / 2.0);
    let listed = moved.len().min((2.0 * (room * room - half_width * half_width).sqrt() / line) as usize);
    for (index, (name, key)) in moved.iter().take(listed).enumerate() {
        let middle = circle.centre.plus(0.0, (index as f64 - (listed - 1) as f64 / 2.0) * line);
        if index + 1 == listed && listed < moved.len() {
            let rest = format!("{} {}", moved.len() - index, if index == 0 { "moved" } else { "more" });
            return frame.scene.text(middle, &rest, size, palette.muted.faded(shown));
        }
        let at = |ems: f64| middle.plus((names + ems) * size - half_width, 0.0);
        let name = fitted(name, size, names * size + 0.1);
        frame.scene.aligned(at(0.0), &name, size, Align::Right, palette.ink.faded(shown));
        frame.scene.text(at(1.5 + chips), "→", size, palette.muted.faded(shown));
        for (when, ems) in [(When::Before, 0.7 + chips / 2.0), (When::After, 2.3 + chips * 1.5)] {
            match key.owner(when) {
                Some(row) => frame.node_chip(at(ems), size, row, shown),
                None => frame.scene.text(at(ems), "–", size, palette.muted.faded(shown)),
            }
        }
    }
}
