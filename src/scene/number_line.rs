//! A whiteboard unrolled into a number line, and every shape between that and the ring.

use std::f64::consts::TAU;

use super::beats::ease;
use super::frame::Frame;
use super::geometry::{Rect, Xy, lerp, within, xy};
use super::shape::{CHIP_HEIGHT, chip_rect};
use super::text::{bold_width, fitted, text_width};
use super::{Scene, View, spread};
use crate::analysis::{Arcs, Outcome, Row, When};
use crate::placement::Ring;
use crate::report::inspect::Target;
use crate::scene::palette::Colour;

const MOST_POINTS: usize = 24;

/// A line that is `bend` of a whole circle. Its two ends rise, and meet at the top.
struct Curve {
    middle: Xy,
    length: f64,
    bend: f64,
    /// The size of ordinary text.
    size: f64,
    area: Rect,
}

impl Curve {
    /// `outward` is above the straight line, and becomes the outside of the ring.
    fn at(&self, turn: f64, outward: f64) -> Xy {
        let radius = self.length / (TAU * self.bend);
        // The line arches, so that left to right becomes clockwise. It then rolls half a turn to put zero on top.
        let (centre, roll) = (self.middle.plus(0.0, radius), 0.5 * ease(self.bend * 3.0 - 2.0));
        let angle = (turn - 0.5) * self.bend + roll;
        if self.bend < 0.01 {
            self.middle.plus((turn - 0.5) * self.length, -outward)
        } else {
            centre.polar(radius + outward, angle)
        }
    }

    fn trace(&self, from: f64, to: f64) -> Vec<Xy> {
        (0..=48).map(|step| self.at(lerp(from, to, f64::from(step) / 48.0), 0.0)).collect()
    }

    /// The nearest free place for a label that starts `outward` from the curve, which may be inward.
    fn place(&self, scene: &Scene, turn: f64, outward: f64, extent: Xy) -> Option<Rect> {
        let (foot, head) = (self.at(turn, 0.0), self.at(turn, 1.0));
        let reach = ((head.x - foot.x).abs() * extent.x + (head.y - foot.y).abs() * extent.y) / 2.0;
        let place = |step: u32| {
            let further = reach + f64::from(step / 3) * (extent.y + 2.0);
            let aside = [0.0, 0.5, -0.5][step as usize % 3] * extent.x / self.length;
            Rect::around(self.at(turn + aside, outward + further.copysign(outward)), extent.x, extent.y)
                .kept_in(self.area)
        };
        (0..18).map(place).find(|rect| scene.is_free(rect.inset(-2.0, 0.0)))
    }
}

/// `bend` runs from 0, straight, to 1, a circle.
pub fn draw(outcome: &Outcome, view: &View, bend: f64) -> Scene {
    let mut scene = Scene::default();
    let mut frame = Frame::new(outcome, 0, view, &mut scene);
    let (area, result) = (Rect::sized(view.width, view.height), outcome.main());
    let (Some(arcs), Some(ring)) = (&result.arcs, result.placement(When::After).owning_ring()) else { return scene };
    let (bend, size) = (ease(bend), frame.text_size(area));
    let radius = (view.width / 2.0 - size * 5.5).min(view.height / 2.0 - size * 4.5).max(10.0);
    let length = lerp(view.width - size * 4.0, TAU * radius, bend * bend);
    let middle = area.centre().plus(0.0, -radius * bend);
    // How far the ends hang down, in radii. By the time that it rolls, the whole circle needs room.
    let drop = 1.0 + Xy::default().polar(1.0, (bend * 0.75).min(0.5)).y;
    let longest = (area.bottom() - size * 2.0 - middle.y).max(20.0) / drop * TAU * bend;
    let curve = Curve { middle, length: if drop > 0.0 { length.min(longest) } else { length }, bend, size, area };
    stretches(&mut frame, &curve, arcs);
    markers(&mut frame, &curve, ring);
    keys(&mut frame, &curve, ring);
    scene
}

/// An owner's colour. What lies past the last node has none until the line has closed into a ring.
fn owner_colour(frame: &Frame<'_>, curve: &Curve, [from, to]: [Option<Row>; 2], is_past_the_end: bool) -> Colour {
    let greyness = if frame.view.hides_owners { 1.0 } else { f64::from(is_past_the_end) * (1.0 - curve.bend) };
    frame.changing(from, to, frame.beats.sweep).towards(frame.view.palette.grey, greyness)
}

fn stretches(frame: &mut Frame<'_>, curve: &Curve, arcs: &Arcs) {
    let (space, width) = (frame.outcome.keys.space, curve.size * 0.75);
    for stretch in &arcs.all {
        let colour = |is_past_the_end| owner_colour(frame, curve, [stretch.from, stretch.to], is_past_the_end);
        let (colour, wrapped) = (colour(false), colour(true));
        frame.scene.line(&curve.trace(stretch.start.max(0.0), stretch.end), width, colour);
        if stretch.start < 0.0 {
            let end = lerp(space.turn(space.last()), 1.0, curve.bend);
            frame.scene.line(&curve.trace(stretch.start + 1.0, end), width, wrapped);
        }
    }
}

/// The nodes' markers on the line, and the positions of them and of its ends below it.
fn markers(frame: &mut Frame<'_>, curve: &Curve, ring: &Ring) {
    let (roster, space, palette) = (&frame.outcome.roster, frame.outcome.keys.space, frame.view.palette);
    let points = &ring.points()[..ring.points().len().min(MOST_POINTS)];
    let size = within(curve.length / points.len() as f64 / 2.5, super::SMALLEST, curve.size * 1.25);
    let chip = |at: Xy, row: Row| chip_rect(at, roster.short_name(row), size);
    let rows: Vec<Row> = points.iter().map(|point| roster.row(When::After, point.seat)).collect();
    let room = |row: Row| (chip(Xy::default(), row).width + 2.0) / curve.length;
    let wanted: Vec<_> =
        points.iter().zip(&rows).map(|(point, &row)| (space.turn(point.position), room(row))).collect();
    let overhang = (1.0 - curve.bend) * size / curve.length;
    let turns = spread::along(&wanted, (-overhang, 1.0 + overhang));
    let mut figures = Vec::new();
    for ((point, &row), &turn) in points.iter().zip(&rows).zip(&turns) {
        let (rect, presence) = (chip(curve.at(turn, 0.0), row), frame.presence(row));
        frame.scene.pill(rect.inset(-2.0, -2.0), palette.paper.faded(presence));
        frame.node_chip(rect.centre(), size, row, presence);
        frame.hit(rect, Target::Point { row, index: point.index });
        figures.push((turn, point.position, presence));
    }
    let ends = [(0.0, 0, 1.0), (space.turn(space.last()), space.last(), 1.0 - curve.bend)];
    figures.extend(ends.into_iter().filter(|end| points.iter().all(|point| point.position != end.1)));
    for (turn, position, shown) in figures.into_iter().filter(|_| frame.view.shows_positions) {
        let text = position.to_string();
        let extent = xy(text_width(&text, curve.size), curve.size);
        if let Some(rect) = curve.place(frame.scene, turn, -size * CHIP_HEIGHT / 2.0 - 6.0, extent) {
            frame.scene.text(rect.centre(), &text, curve.size, palette.muted.faded(shown));
        }
    }
}

/// Each named key as a dot above the line, under its name and position.
fn keys(frame: &mut Frame<'_>, curve: &Curve, ring: &Ring) {
    let (outcome, palette, size) = (frame.outcome, frame.view.palette, curve.size);
    let mut dots = Vec::new();
    for pin in &outcome.question.pins {
        let key = outcome.find(frame.result, &pin.key);
        let (position, owners) =
            (key.key(When::After).position, [When::Before, When::After].map(|when| key.owner(when)));
        let turn = outcome.keys.space.turn(position);
        let (at, is_past_the_end) = (curve.at(turn, size * 1.7), ring.successor(position) == ring.points().len());
        frame.scene.dot(at, size * 0.4, owner_colour(frame, curve, owners, is_past_the_end));
        frame.scene.reserve(Rect::around(at, size * 0.8, size * 0.8));
        dots.push((pin, position, turn, at));
    }
    for (pin, position, turn, at) in dots {
        let name = fitted(&pin.key, size, size * 6.0);
        let figure = if frame.view.shows_positions { position.to_string() } else { String::new() };
        let lines = if figure.is_empty() { 1 } else { 2 };
        let extent = xy(bold_width(&name, size).max(text_width(&figure, size)), size * 1.15 * lines as f64);
        let Some(rect) = curve.place(frame.scene, turn, size * 2.3, extent) else { continue };
        if rect.distance(at) > size * 1.3 {
            frame.scene.line(&[at, rect.nearest(at)], 1.0, palette.edge);
        }
        frame.scene.bold(rect.row(0, lines).centre(), &name, size, palette.ink);
        frame.scene.text(rect.row(1, lines).centre(), &figure, size, palette.muted);
        frame.scene.reserve(rect);
        frame.hit(rect.inset(-3.0, -2.0), Target::Key(pin.key.clone()));
    }
}
