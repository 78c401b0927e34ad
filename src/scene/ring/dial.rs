//! What makes the circle readable: zero, the way round, a whiteboard's scale, and the magnified slice.

use std::f64::consts::TAU;

use super::Circle;
use crate::scene::frame::Frame;
use crate::scene::geometry::Rect;
use crate::scene::palette::Colour;
use crate::scene::text::SMALLEST;

/// A 0 and a clockwise arrow, just inside the top of the ring and clear of any marker there.
pub fn zero(frame: &mut Frame<'_>, circle: &Circle) {
    let (muted, size) = (frame.view.palette.muted, (circle.text * 0.92).max(SMALLEST));
    let top = circle.radius - circle.thickness / 2.0 - 5.0 - size * 0.65;
    let is_free = |radius: f64, across: f64, width: f64| {
        frame.scene.is_free(Rect::around(circle.at(radius, 0.0).plus(across, 0.0), width, size))
    };
    let radii = (0..12).map(|step| top - f64::from(step) * size * 0.3);
    let with_arrow = radii.clone().take(5).find(|&radius| is_free(radius, size * 1.2, size * 3.4));
    let Some(radius) = with_arrow.or_else(|| radii.clone().find(|&radius| is_free(radius, 0.0, size))) else { return };
    frame.scene.text(circle.at(radius, 0.0), "0", size, muted);
    if with_arrow.is_some() {
        let turns = |ems: f64| size * ems / (TAU * radius.max(1.0));
        arrow(frame, circle, radius, (turns(0.7), turns(2.8)), 1.1, muted);
    }
}

/// The notch at zero and, on a whiteboard, smaller ones at round positions.
pub fn ticks(frame: &mut Frame<'_>, circle: &Circle) {
    let (space, palette) = (frame.outcome.keys.space, frame.view.palette);
    let edge = circle.radius - circle.thickness / 2.0;
    frame.scene.line(&[circle.at(edge + circle.thickness + 2.0, 0.0), circle.at(edge - 3.5, 0.0)], 1.25, palette.muted);
    if space.whiteboard.is_some() && frame.view.shows_positions {
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|step| space.last() / step < 16).unwrap_or(u64::MAX);
        for turn in (1..=space.last() / step).map(|tick| space.turn(tick * step)) {
            frame.scene.line(&[circle.at(edge - 2.0, turn), circle.at(edge - 5.0, turn)], 1.0, palette.grey);
        }
    }
}

/// A clockwise arrow whose tip is at the end of the span.
pub fn arrow(frame: &mut Frame<'_>, circle: &Circle, radius: f64, span: (f64, f64), width: f64, colour: Colour) {
    let neck = arrowhead(frame, circle, radius, span, 1.5 + width * 1.4, colour);
    frame.scene.arc(circle.centre, radius, (span.0, neck), width, colour);
}

/// Draws a head `half` as wide as it is long, if the span has room for one, and returns where the shaft ends.
pub fn arrowhead(
    frame: &mut Frame<'_>,
    circle: &Circle,
    radius: f64,
    span: (f64, f64),
    half: f64,
    colour: Colour,
) -> f64 {
    let neck = span.1 - half * 1.9 / (TAU * radius.max(1.0));
    if neck > span.0 {
        let corners = vec![circle.at(radius, span.1), circle.at(radius - half, neck), circle.at(radius + half, neck)];
        frame.scene.polygon(corners, colour);
    }
    neck
}

pub fn lens(frame: &mut Frame<'_>, circle: &Circle) {
    let Some((centre, width)) = frame.view.lens else { return };
    let half = width.max(circle.turns(5.0)) / 2.0;
    let (inner, outer, ink) = (circle.radius - circle.thickness * 1.6, circle.band.1, frame.view.palette.ink);
    let span = (centre - half, centre + half);
    frame.scene.arc(circle.centre, (inner + outer) / 2.0, span, outer - inner, ink.faded(0.18));
    for radius in [inner, outer] {
        frame.scene.arc(circle.centre, radius, span, 4.0, ink);
    }
}
