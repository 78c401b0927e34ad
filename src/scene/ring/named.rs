//! Keys with names: the pinned, the one being traced, and all of them when there are few.

use super::labels::{self, Side};
use super::{Circle, band, walks};
use crate::analysis::{Outcome, PlacedKey, When};
use crate::placement::Ring;
use crate::report::inspect::Target;
use crate::scenario::{Pattern, Remedy};
use crate::scene::frame::Frame;
use crate::scene::geometry::{Rect, Xy, wrap, xy};
use crate::scene::text::{SMALLEST, bold_width, fitted, text_width};

const MOST_NAMED: u32 = 16;
/// The most room that a key's name gets, in ems.
const LONGEST_NAME: f64 = 8.0;

pub fn names_every_key(outcome: &Outcome) -> bool {
    let most = outcome.key_count(When::Before).max(outcome.key_count(When::After));
    let is_all_pinned = outcome.keys.space.whiteboard.is_some() && most as usize == outcome.question.pins.len();
    most <= MOST_NAMED || is_all_pinned
}

/// Once it is split, it has no one position.
fn hot_key(outcome: &Outcome) -> Option<&str> {
    let traffic = &outcome.setup(When::After).traffic;
    (traffic.pattern == Pattern::Hot && traffic.remedy != Remedy::Split).then_some(&traffic.hot_key)
}

/// The traced key first, since it has first choice of a place for its label.
fn names(frame: &Frame<'_>) -> Vec<String> {
    let outcome = frame.outcome;
    let all = if names_every_key(outcome) { outcome.key_count(When::After) } else { 0 };
    let pins = outcome.question.pins.iter().map(|pin| pin.key.clone());
    let hot = hot_key(outcome).map(str::to_owned);
    let rest = (0..all).map(|id| outcome.keys.text(id));
    let mut names: Vec<String> = Vec::new();
    for name in frame.traced().map(str::to_owned).into_iter().chain(hot).chain(pins).chain(rest) {
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

pub fn keys(frame: &Frame<'_>) -> Vec<(String, PlacedKey)> {
    let placed = |name: String| {
        let key = frame.outcome.find(frame.result, &name);
        (name, key)
    };
    names(frame).into_iter().map(placed).collect()
}

/// A key's name in bold, with its position beside it or, in a narrow picture, under it.
struct Label {
    name: String,
    position: String,
    size: f64,
    is_stacked: bool,
}

impl Label {
    fn new(frame: &Frame<'_>, area: Rect, name: &str, position: u64, size: f64) -> Self {
        let shows_position = frame.outcome.keys.space.whiteboard.is_some() && frame.view.shows_positions;
        let position = if shows_position { position.to_string() } else { String::new() };
        let is_stacked = shows_position && area.width < area.height * 1.15;
        Self { name: fitted(name, size, size * LONGEST_NAME), position, size, is_stacked }
    }

    fn widths(&self) -> (f64, f64) {
        (bold_width(&self.name, self.size), text_width(&self.position, self.size))
    }

    fn extent(&self) -> Xy {
        let (name, position) = self.widths();
        match (self.is_stacked, self.position.is_empty()) {
            (true, _) => xy(name.max(position), self.size * 2.2),
            (false, true) => xy(name, self.size * 1.1),
            (false, false) => xy(name + self.size * 0.35 + position, self.size * 1.1),
        }
    }

    fn draw(&self, frame: &mut Frame<'_>, rect: Rect) {
        let ((name, position), palette) = (self.widths(), frame.view.palette);
        let [first, second] = if self.is_stacked {
            [rect.at(0.5, 0.25), rect.at(0.5, 0.75)]
        } else {
            [rect.at(0.0, 0.5).plus(name / 2.0, 0.0), rect.at(1.0, 0.5).plus(-position / 2.0, 0.0)]
        };
        frame.scene.bold(first, &self.name, self.size, palette.ink);
        frame.scene.text(second, &self.position, self.size, palette.muted);
        frame.scene.reserve(rect);
    }
}

/// The room that labels need beside the ring. It does not depend on where the keys are, so a drag resizes nothing.
pub fn margin(frame: &Frame<'_>, area: Rect, size: f64) -> f64 {
    let (last, names) = (frame.outcome.keys.space.last(), names(frame));
    let widest = names.iter().map(|name| Label::new(frame, area, name, last, size).extent().x).fold(0.0, f64::max);
    widest + size * 0.9
}

pub fn draw(frame: &mut Frame<'_>, circle: &Circle, ring: &Ring) {
    let (keys, palette, is_roomy) = (keys(frame), frame.view.palette, names_every_key(frame.outcome));
    let (dot, orbit) = (circle.text * 0.42, circle.band.0 + circle.text * 0.5);
    let place = |frame: &Frame<'_>, key: &PlacedKey| circle.at(orbit, band::turn(frame, key));
    if let Some((_, key)) = keys.iter().find(|key| key.0 == frame.view.find) {
        walks::trace(frame, circle, ring, key, orbit);
    }
    for (name, key) in &keys {
        let (at, target) = (place(frame, key), Target::Key(name.clone()));
        let is_handle = frame.view.handle.as_ref() == Some(&target);
        let radius = if is_handle { dot * 1.3 } else { dot };
        frame.scene.dot(at, radius + 1.5, palette.paper);
        if is_handle {
            frame.handle(at, radius, frame.own_colour(key.owner(frame.when())), target.clone());
        }
        band::key_dot(frame, key, at, radius * 2.4);
        if Some(&**name) == hot_key(frame.outcome) {
            frame.scene.dot(at, radius, frame.own_colour(key.owner(frame.when())));
        }
        // In a band of many keys, a plain dot would be lost.
        if (Some(&**name) == frame.traced() || frame.result.each_key.is_none()) && !is_handle {
            frame.scene.circle(at, radius + 1.5, 1.5, palette.ink);
        }
        frame.scene.reserve(Rect::around(at, radius * 2.0, radius * 2.0));
        frame.hit(Rect::around(at, 10.0, 10.0), target);
    }

    // Many labels get smaller type.
    let size = (circle.text * (circle.radius / keys.len().max(1) as f64 / 6.0).min(1.0)).max(SMALLEST);
    for (name, key) in &keys {
        let (at, target) = (place(frame, key), Target::Key(name.clone()));
        let label = Label::new(frame, circle.area, name, key.key(When::After).position, size);
        let clearance = if frame.view.handle.as_ref() == Some(&target) { dot * 1.3 + 10.0 } else { dot + 4.0 };
        let sides = [Side::Outside(orbit + clearance), Side::Inside(circle.room - 2.0)];
        // Among other keys' dots, a label needs a patch of paper to stand on.
        let padding = if is_roomy { xy(0.0, 0.0) } else { xy(size * 0.45, size * 0.25) };
        let extent = label.extent().plus(2.0 * padding.x, 2.0 * padding.y);
        let turn = wrap(band::turn(frame, key));
        let Some((rect, is_far)) = labels::place(frame.scene, circle, &sides, turn, extent) else { continue };
        if is_far || !is_roomy {
            let end = rect.inset(-1.0, -1.0).nearest(at);
            frame.scene.line(&[at.towards(end, (dot + 1.0) / at.distance(end).max(dot + 1.0)), end], 1.0, palette.edge);
        }
        if !is_roomy {
            frame.scene.rect(rect, size * 0.5, palette.edge);
            frame.scene.rect(rect.inset(1.0, 1.0), size * 0.5 - 1.0, palette.panel);
            frame.scene.reserve(rect);
        }
        label.draw(frame, rect.inset(padding.x, padding.y));
        frame.hit(Rect::around(rect.centre(), rect.width + 6.0, (rect.height + 4.0).max(16.0)), target);
    }
}
