//! The ring's picture. Outside: where keys hash. The ring: who owns what. Inside: where keys are stored.

mod arcs;
mod band;
mod dial;
mod labels;
mod markers;
mod middle;
mod named;
mod walks;

use std::f64::consts::TAU;

pub use walks::SHORTEST_ARROW;

use super::frame::Frame;
use super::geometry::{Rect, Xy, within};
use super::shape::{CHIP_HEIGHT, Dial};
use super::text::SMALLEST;
use crate::analysis::When;
use crate::placement::Ring;

/// The ring's measurements.
#[derive(Clone, Copy)]
struct Circle {
    area: Rect,
    centre: Xy,
    radius: f64,
    thickness: f64,
    /// The inner and outer radius of the band of keys.
    band: (f64, f64),
    /// The sizes of ordinary text, and of the letters on markers.
    text: f64,
    marker_text: f64,
    /// The radius inside which the markers leave everything clear.
    room: f64,
}

impl Circle {
    fn new(frame: &Frame<'_>, area: Rect, text: f64) -> Self {
        let is_whiteboard = frame.outcome.keys.space.whiteboard.is_some();
        let half = area.width.min(area.height) / 2.0;
        let marker_text = within(half / 10.0, SMALLEST, text * if is_whiteboard { 1.35 } else { 0.92 });
        let marker = marker_text * CHIP_HEIGHT / 2.0;
        // A long name makes a wide marker, which reaches further in and out at the ring's sides.
        let reach = markers::widest(frame, marker_text) / 2.0;
        let (outer, depth, gap) = if named::names_every_key(frame.outcome) {
            let beside = named::margin(frame, area, text).min(area.width * 0.16);
            ((area.width / 2.0 - beside).min(area.height / 2.0 - text * 1.9), text, reach.min(marker * 1.6) + 2.0)
        } else {
            (half - 2.0, half * 0.125, marker + 1.5)
        };
        let radius = (outer - depth - gap).max(10.0);
        Self {
            area,
            centre: area.centre(),
            radius,
            thickness: within(radius / if is_whiteboard { 13.0 } else { 15.5 }, 5.0, marker * 1.05),
            band: (radius + gap, radius + gap + depth),
            text,
            marker_text,
            room: (radius - reach.min(marker * 2.0) - 2.0).max(1.0),
        }
    }

    fn at(&self, radius: f64, turn: f64) -> Xy {
        self.centre.polar(radius, turn)
    }

    /// How many turns a length along the ring is.
    fn turns(&self, pixels: f64) -> f64 {
        pixels / (TAU * self.radius)
    }

    /// Its corners touch the clear circle.
    fn pile_area(&self) -> Rect {
        Rect::around(self.centre, self.room * 1.46, self.room * 1.36)
    }
}

fn rings<'a>(frame: &Frame<'a>) -> Option<[&'a Ring; 2]> {
    let ring = |when| frame.result.placement(when).underlying_ring();
    Some([ring(When::Before)?, ring(When::After)?])
}

/// Where the piles stand inside a ring that fills `area`.
pub fn pile_area(frame: &Frame<'_>, area: Rect, text: f64) -> Rect {
    Circle::new(frame, area, text).pile_area()
}

pub fn draw(frame: &mut Frame<'_>, area: Rect, text: f64) {
    let Some(rings @ [_, after]) = rings(frame) else { return };
    let (circle, space) = (Circle::new(frame, area, text), frame.outcome.keys.space);
    let (inner, outer) = (circle.radius - circle.thickness * 2.0, circle.band.1);
    frame.scene.dials.push(Dial { result: frame.index, centre: circle.centre, inner, outer, space });

    // Labels that come later keep clear of those before them.
    dial::lens(frame, &circle);
    arcs::draw(frame, &circle, after);
    band::draw(frame, &circle);
    dial::ticks(frame, &circle);
    let markers = markers::Markers::new(frame, &circle, rings);
    markers.draw(frame, &circle);
    middle::draw(frame, &circle);
    markers.draw_positions(frame, &circle);
    dial::zero(frame, &circle);
    named::draw(frame, &circle, after);
}

/// The arcs, the keys and a dot for each of a few points, with no text.
pub fn thumbnail(frame: &mut Frame<'_>, area: Rect) {
    let Some([_, ring]) = rings(frame) else { return };
    let half = area.width.min(area.height) / 2.0;
    let (radius, thickness) = (half * 0.66, half * 0.105);
    let band = (radius + thickness * 1.15, half - 1.0);
    let text = half / 6.0;
    let circle = Circle { area, centre: area.centre(), radius, thickness, band, text, marker_text: 0.0, room: 0.0 };
    arcs::draw(frame, &circle, ring);
    band::draw_sample(frame, &circle);
    if ring.points().len() <= 8 {
        for point in ring.points() {
            let at = circle.at(radius, frame.outcome.keys.space.turn(point.position));
            frame.scene.dot(at, thickness * 1.3, frame.view.palette.paper);
            frame.scene.dot(at, thickness, frame.colour(frame.outcome.roster.row(When::After, point.seat)));
        }
    }
}
