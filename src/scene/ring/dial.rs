//! What makes the circle readable: zero, the way round, a whiteboard's numbers, the magnified slice.

use super::Circle;
use crate::scene::frame::Frame;
use crate::scene::geometry::Rect;
use crate::scene::palette::Colour;
use crate::scene::shape::text_width;

pub fn zero(frame: &mut Frame<'_>, circle: &Circle) {
    let palette = frame.view.palette;
    // Named keys need the room outside, so zero goes inside and the arrow on the ring itself.
    if super::named::names_every_key(frame.outcome) {
        let [inner, outer] = [-1.0, 1.0].map(|across| circle.at(circle.radius + across * circle.thickness, 0.0));
        frame.scene.line(&[inner, outer], 1.5, palette.ink);
        frame.scene.bold(inner.plus(0.0, circle.text * 0.7), "0", circle.text, palette.ink);
        return arrow(
            frame,
            circle,
            circle.radius,
            (circle.turns(4.0), circle.turns(circle.text * 2.6)),
            1.5,
            palette.ink,
        );
    }
    let top = circle.band.1 + circle.text * 0.65;
    frame.scene.line(
        &[circle.at(circle.radius - circle.thickness * 0.9, 0.0), circle.at(circle.band.1, 0.0)],
        1.0,
        palette.ink,
    );
    frame.scene.bold(circle.at(top, 0.0), "0", circle.text, palette.ink);
    arrow(frame, circle, top, (circle.turns(circle.text * 0.7), circle.turns(circle.text * 3.4)), 1.25, palette.muted);
}

/// A clockwise arrow whose tip is at the end of the span.
pub fn arrow(
    frame: &mut Frame<'_>,
    circle: &Circle,
    radius: f64,
    (start, end): (f64, f64),
    width: f64,
    colour: Colour,
) {
    let head = 2.0 + width * 1.5;
    let neck = end - circle.turns(head * 1.6);
    frame.scene.arc(circle.centre, radius, (start, neck), width, colour);
    if neck > start {
        frame.scene.polygon(
            vec![circle.at(radius, end), circle.at(radius - head, neck), circle.at(radius + head, neck)],
            colour,
        );
    }
}

/// Ticks at round positions, numbered unless a marker is in the way.
pub fn numbers(frame: &mut Frame<'_>, circle: &Circle, markers: &[Rect]) {
    let (space, muted) = (frame.outcome.keys.source.space, frame.view.palette.muted);
    let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| space.last() / step < 16).unwrap_or(1);
    let edge = circle.radius - circle.thickness / 2.0;
    for position in (1..=space.last() / step).map(|tick| tick * step) {
        let (turn, text) = (space.turn(position), position.to_string());
        frame.scene.line(&[circle.at(edge, turn), circle.at(edge - 5.0, turn)], 1.0, muted);
        let rect =
            super::labels::touching(circle, edge - 8.0, turn, (text_width(&text, circle.text), circle.text), -1.0);
        if !markers.iter().any(|marker| marker.overlaps(rect)) {
            frame.scene.text(rect.centre(), &text, circle.text, muted);
        }
    }
}

pub fn lens(frame: &mut Frame<'_>, circle: &Circle) {
    let Some((centre, width)) = frame.view.lens else { return };
    let half = width.max(circle.turns(5.0)) / 2.0;
    let (inner, outer, ink) = (circle.radius - circle.thickness * 1.6, circle.band.1 + 5.0, frame.view.palette.ink);
    let span = (centre - half, centre + half);
    frame.scene.arc(circle.centre, (inner + outer) / 2.0, span, outer - inner, ink.faded(0.18));
    for radius in [inner, outer] {
        frame.scene.arc(circle.centre, radius, span, 4.0, ink);
    }
}
