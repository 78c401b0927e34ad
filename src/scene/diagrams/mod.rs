//! Each scheme's picture. One that has no ring gets a diagram of how it chooses, above the usual piles.

mod jumps;
mod remainders;
mod scores;
mod table;

use super::frame::Frame;
use super::geometry::Rect;
use super::piles::{self, Piles};
use super::text::{SMALLEST, bold_width, text_width, wrapped};
use crate::analysis::{PlacedKey, When};
use crate::scenario::scheme::Diagram;

/// Draws a diagram in a strip, with text of a given size.
type Strip = fn(&mut Frame<'_>, Rect, f64);

pub fn draw(frame: &mut Frame<'_>, area: Rect) {
    let (draw_strip, lines): (Strip, f64) = match frame.result.scheme().facts().diagram {
        Diagram::Ring => return super::ring::draw(frame, area, frame.text_size(area)),
        Diagram::Remainders => (remainders::draw, 7.6),
        Diagram::Scores => (scores::draw, 11.0),
        Diagram::Jumps => (jumps::draw, 9.0),
        Diagram::Entries | Diagram::Slots => (table::draw, 13.0),
        Diagram::Formula => (formula, 2.0),
    };
    let size = frame.text_size(area);
    let mut area =
        Rect::around(area.centre(), area.width.min(area.height * 1.5), area.height).inset(area.width * 0.05, 4.0);
    if frame.outcome.setup(When::After).nodes.is_empty() && frame.beats.settle > 0.0 {
        let muted = frame.view.palette.muted.faded(frame.beats.settle);
        return frame.scene.fit_text(area, "There are no nodes", size, muted);
    }
    // In a short picture the piles matter more than the diagram.
    if area.height >= size * 17.0 {
        draw_strip(frame, area.take_top((size * lines).min(area.height * 0.42)), size);
    }
    let is_numbered = frame.result.scheme().is_numbered();
    area.take_top(size * 0.6);
    let piles = piles::draw(frame, area, size, if is_numbered { size * 2.0 } else { 0.0 });
    if piles.has_headroom {
        number_buckets(frame, &piles, size);
    }
}

fn formula(frame: &mut Frame<'_>, mut area: Rect, size: f64) {
    heading(frame, &mut area, frame.result.scheme().facts().formula, size);
}

/// Writes each node's number at the top of its bucket, with the old one too if the change renumbered it.
fn number_buckets(frame: &mut Frame<'_>, piles: &Piles, size: f64) {
    let (muted, roster) = (frame.view.palette.muted, &frame.outcome.roster);
    let Some(width) = piles.wells.first().map(|well| well.width) else { return };
    let text_size = (size * 0.9).min(width / bold_width(&roster.members.len().to_string(), 1.0)).max(SMALLEST);
    for (row, well) in roster.rows().zip(&piles.wells) {
        let [old, new] = [When::Before, When::After].map(|when| roster.member(row).seat(when));
        let mut number = new.or(old).map_or_else(String::new, |seat| seat.to_string());
        if let Some(old) = old.filter(|&old| new.is_some_and(|new| new != old)) {
            let both = format!("{old}→{number}");
            if bold_width(&both, text_size) <= width {
                number = both;
            }
        }
        frame.scene.bold(
            well.at(0.5, 0.0).plus(0.0, -size),
            &number,
            text_size,
            muted.faded(frame.caption_presence(row)),
        );
    }
}

/// The key that a diagram is about: the one being traced, else one that moved, else the first.
fn example(frame: &Frame<'_>) -> (String, PlacedKey) {
    let moved = frame.result.examples.first().copied().unwrap_or_default();
    let text = frame.traced().map_or_else(|| frame.outcome.keys.text(moved), str::to_owned);
    let key = frame.outcome.find(frame.result, &text);
    (crate::limits::shortened(&text, 14), key)
}

/// Writes a sentence across the top of a strip, on two lines if need be, and takes that room from it.
fn heading(frame: &mut Frame<'_>, area: &mut Rect, text: &str, size: f64) {
    let muted = frame.view.palette.muted;
    if text_width(text, size * 0.9) <= area.width {
        return frame.scene.fit_text(area.take_top(size * 1.9), text, size, muted);
    }
    let size = (size * 0.85).max(SMALLEST);
    let lines = wrapped(text, size, area.width);
    for line in [lines[0].clone(), lines[1..].join(" ")] {
        frame.scene.fit_text(area.take_top(size * 1.3), &line, size, muted);
    }
    area.take_top(size * 0.3);
}
