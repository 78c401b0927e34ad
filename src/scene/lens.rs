//! The magnifier: a slice of the ring, unrolled from left to right.

use super::frame::Frame;
use super::geometry::{Rect, lerp, scatter, xy};
use super::shape::{chip_rect, fitted, text_width};
use super::{Scene, View};
use crate::analysis::{Outcome, Slice, When};
use crate::report::inspect::Target;

const TEXT: f64 = 11.0;

pub fn draw(outcome: &Outcome, slice: &Slice, view: &View) -> Scene {
    let mut scene = Scene::default();
    let result = outcome.results.iter().position(|result| result.arcs.is_some()).unwrap_or_default();
    let view = View { progress: 1.0, ..view.clone() };
    let mut frame = Frame::new(outcome, result, &view, &mut scene);
    let mut area = Rect::sized(view.width, view.height).inset(14.0, 2.0);
    let above = area.take_top(area.height - 38.0);
    points(&mut frame, slice, area);
    let chip = traced_chip(&frame, slice, above);
    keys(&mut frame, slice, above, chip.as_ref().map(|chip| chip.rect));
    if let Some(Chip { name, rect, offset }) = chip {
        let ink = view.palette.ink;
        frame.scene.line(&[above.at(offset, 0.1), above.at(offset, 1.0)], 2.0, ink);
        frame.scene.chip(rect, &name, TEXT, ink);
    }
    scene
}

/// The label of the key that is being followed.
struct Chip {
    name: String,
    rect: Rect,
    offset: f64,
}

fn traced_chip(frame: &Frame<'_>, slice: &Slice, area: Rect) -> Option<Chip> {
    let (keys, text) = (&frame.outcome.keys, frame.traced()?);
    let (name, offset) =
        (fitted(text, TEXT, 120.0), slice.offset(keys.space.distance(slice.first, keys.find(text).position)));
    (offset <= 1.0).then(|| Chip { rect: chip_rect(area.at(offset, 0.0), &name, TEXT).kept_in(area), name, offset })
}

fn points(frame: &mut Frame<'_>, slice: &Slice, mut area: Rect) {
    let (bar, palette) = (area.take_top(10.0), frame.view.palette);
    frame.scene.rect(bar, 0.0, palette.grey);
    let (mut start, mut free_from) = (bar.x, 0.0);
    for point in &slice.points {
        let (end, colour) = (bar.at(point.offset.min(1.0), 0.0).x, frame.own_colour(point.row));
        frame.scene.rect(Rect { x: start, width: end - start, ..bar }, 0.0, colour);
        start = end;
        if point.offset > 1.0 {
            break;
        }
        let text = format!("{}#{}", frame.outcome.roster.short_name(point.row), point.index);
        let rect = chip_rect(xy(end, area.centre().y + 2.0), &text, TEXT).kept_in(area.inset(-14.0, 0.0));
        let has_room = rect.x > free_from;
        frame.scene.line(
            &[xy(end, bar.y - 3.0), xy(end, if has_room { rect.y } else { bar.bottom() + 3.0 })],
            1.5,
            colour,
        );
        if has_room {
            frame.scene.chip(rect, &text, TEXT, colour);
            frame.hit(rect, Target::Point { row: point.row, index: point.index });
            free_from = rect.right() + 2.0;
        }
    }
}

fn keys(frame: &mut Frame<'_>, slice: &Slice, area: Rect, chip: Option<Rect>) {
    let is_few = slice.keys.len() <= 24;
    let (radius, mut taken) = (if is_few { 4.5 } else { 2.6 }, Vec::from_iter(chip));
    for (index, (offset, key)) in slice.keys.iter().enumerate() {
        let down = if is_few { (index % 3) as f64 / 2.0 } else { scatter(index) };
        let at = xy(area.at(*offset, 0.0).x, lerp(area.y + 8.0, area.bottom() - 10.0, down));
        let owner = key.owner(When::After);
        let name = frame.outcome.keys.text(key.key(When::After).id.unwrap_or_default());
        if key.moved() {
            frame.scene.dot(at, radius * 1.2, frame.own_colour(owner));
        } else {
            frame.scene.dot(at, radius, frame.dimmed(frame.own_colour(owner), 0.55 * frame.beats.hush));
        }
        let short = fitted(&name, TEXT, 90.0);
        let width = text_width(&short, TEXT);
        let side = if at.x + 7.0 + width > area.right() { -1.0 } else { 1.0 };
        let rect = Rect::around(at.plus((width / 2.0 + 7.0) * side, 0.0), width, TEXT);
        if is_few && frame.traced() != Some(&name) && !taken.iter().any(|other| rect.overlaps(*other)) {
            frame.scene.text(rect.centre(), &short, TEXT, frame.view.palette.muted);
            taken.push(rect);
        }
        frame.hit(Rect::around(at, 4.0, 4.0), Target::Key(name));
    }
}
