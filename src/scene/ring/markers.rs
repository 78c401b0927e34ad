//! Points: a lettered marker on the ring for each, or for those in focus, as far as they fit.

use std::f64::consts::TAU;

use super::Circle;
use super::labels::{self, Side};
use crate::analysis::{Arcs, Row, When};
use crate::placement::{Point, Ring};
use crate::report::inspect::Target;
use crate::scene::frame::Frame;
use crate::scene::geometry::{Rect, Xy, lerp_turn, wrap, xy};
use crate::scene::shape::{CHIP_HEIGHT, chip_rect};
use crate::scene::spread;
use crate::scene::text::{SMALLEST, text_width};

/// No ring has room for more markers than this.
const MOST_MARKED: usize = 64;
/// The paper that shows round a marker.
const RIM: f64 = 1.75;

/// A point on one side of the change.
struct Placed {
    row: Row,
    index: u32,
    position: u64,
    turn: f64,
    /// The angle of its marker, which may have made way for a neighbour.
    marker: Option<f64>,
}

pub struct Markers {
    sides: [Vec<Placed>; 2],
    size: f64,
}

/// The width of the widest marker that the ring may have.
pub fn widest(frame: &Frame<'_>, size: f64) -> f64 {
    let roster = &frame.outcome.roster;
    let rows = roster.rows().take(MOST_MARKED);
    rows.map(|row| width(frame, row, size)).fold(size * CHIP_HEIGHT, f64::max)
}

fn width(frame: &Frame<'_>, row: Row, size: f64) -> f64 {
    chip_rect(Xy::default(), frame.outcome.roster.short_name(row), size).width
}

impl Markers {
    pub fn new(frame: &Frame<'_>, circle: &Circle, rings: [&Ring; 2]) -> Self {
        let mut markers = Self { sides: [Vec::new(), Vec::new()], size: circle.marker_text };
        if rings.iter().any(|ring| ring.points().len() > Arcs::MOST_EXACT) {
            return markers;
        }
        markers.sides = [When::Before, When::After].map(|when| {
            let (roster, space) = (&frame.outcome.roster, frame.outcome.setup(when).space);
            let placed = |point: &Point| Placed {
                row: roster.row(when, point.seat),
                index: point.index,
                position: point.position,
                turn: space.turn(point.position),
                marker: None,
            };
            rings[when as usize].points().iter().map(placed).collect()
        });
        // A whiteboard is there to be read. A hashed ring needs its arcs to show between the markers.
        let cover = if frame.outcome.keys.space.whiteboard.is_some() { 0.85 } else { 0.6 };
        let named = frame.named_rows();
        let choices: [(&dyn Fn(Row) -> bool, f64); 2] =
            [(&|_| true, cover), (&|row| named.contains(&row), cover * 0.45)];
        for (is_marked, cover) in choices {
            if let Some(size) = markers.fitting_size(frame, circle, is_marked, cover) {
                markers.size = size;
                markers.sides.iter_mut().for_each(|side| arrange(frame, circle, side, is_marked, size));
                break;
            }
        }
        markers
    }

    /// The largest lettering at which the markers take no more than `cover` of the ring.
    fn fitting_size(
        &self,
        frame: &Frame<'_>,
        circle: &Circle,
        is_marked: &dyn Fn(Row) -> bool,
        cover: f64,
    ) -> Option<f64> {
        let mut size = circle.marker_text;
        for side in &self.sides {
            let marked = side.iter().filter(|point| is_marked(point.row));
            let count = marked.clone().count();
            if count > MOST_MARKED {
                return None;
            }
            let ems: f64 = marked.map(|point| width(frame, point.row, 1.0)).sum();
            size = size.min((cover * TAU * circle.radius - count as f64 * RIM) / ems.max(1.0));
        }
        (size >= SMALLEST).then_some(size)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, circle: &Circle) {
        let [before, after] = &self.sides;
        let land = frame.beats.land;
        let is_shown = |point: &&Placed| point.marker.is_some() || after.len() <= 2 * MOST_MARKED;
        let twin = |side: &[Placed], point: &Placed| {
            side.iter().position(|other| (other.row, other.index) == (point.row, point.index))
        };
        // Each point before and after, and how far it is there.
        let mut points: Vec<(&Placed, &Placed, f64)> = Vec::new();
        for new in after.iter().filter(is_shown) {
            let old = if frame.beats.sweep < 1.0 { twin(before, new).map(|at| &before[at]) } else { Some(new) };
            points.push((old.unwrap_or(new), new, if old.is_some() { 1.0 } else { land }));
            if old.is_none() && new.marker.is_some() && land >= 1.0 {
                self.ripple(frame, circle, new);
            }
        }
        if land < 1.0 {
            let gone = before.iter().filter(|point| is_shown(point) && twin(after, point).is_none());
            points.extend(gone.map(|old| (old, old, 1.0 - land)));
        }
        for is_marked in [false, true] {
            for &(old, new, present) in points.iter().filter(|point| point.1.marker.is_some() == is_marked) {
                self.draw_one(frame, circle, old, new, present);
            }
        }
    }

    /// Spreads from a point that has just landed.
    fn ripple(&self, frame: &mut Frame<'_>, circle: &Circle, point: &Placed) {
        let (at, sweep) = (circle.at(circle.radius, point.marker.unwrap_or(point.turn)), frame.beats.sweep);
        let colour = frame.colour(point.row).faded((sweep * 4.0).min(0.6) * (1.0 - sweep));
        frame.scene.circle(at, self.size * CHIP_HEIGHT * (0.45 + 0.8 * sweep), 2.0, colour);
    }

    /// A point that is not fully `present` hangs outside the ring, on its way in or out.
    fn draw_one(&self, frame: &mut Frame<'_>, circle: &Circle, old: &Placed, new: &Placed, present: f64) {
        let (paper, land, row) = (frame.view.palette.paper.faded(present), frame.beats.land, new.row);
        let turn = lerp_turn(old.turn, new.turn, land);
        let radius = circle.radius + (1.0 - present) * (circle.band.1 - circle.radius) * 0.7;
        let target = Target::Point { row, index: new.index };
        let Some(marker) = new.marker else {
            // With no room for a marker, a point is a break in the ring.
            let ends = [-0.75, 0.75].map(|across| circle.at(radius + across * circle.thickness, turn));
            frame.scene.line(&ends, 1.0, paper);
            if present >= 1.0 {
                frame.hit(Rect::around(circle.at(radius, turn), 4.0, 4.0), target);
            }
            return;
        };
        let at = circle.at(radius, lerp_turn(old.marker.unwrap_or(old.turn), marker, land));
        let rect = chip_rect(at, frame.outcome.roster.short_name(row), self.size);
        if at.distance(circle.at(radius, turn)) > rect.height * 0.5 {
            // A marker that has made way points to its true position.
            let tick = [0.62, 0.85].map(|inward| circle.at(radius - rect.height * inward, turn));
            frame.scene.line(&tick, 1.5, frame.colour(row).faded(present));
        }
        frame.scene.pill(rect.inset(-RIM, -RIM), paper);
        if frame.view.handle.as_ref() == Some(&target) {
            frame.handle(at, rect.width / 2.0, frame.own_colour(row), target.clone());
        }
        frame.node_chip(at, self.size, row, present);
        if present >= 1.0 {
            frame.hit(rect, target);
        }
    }

    /// On a whiteboard, each marker's position is written just inside it.
    pub fn draw_positions(&self, frame: &mut Frame<'_>, circle: &Circle) {
        if frame.outcome.keys.space.whiteboard.is_none() || !frame.view.shows_positions {
            return;
        }
        let (size, muted, land) = (circle.text, frame.view.palette.muted, frame.beats.land);
        for point in &self.sides[usize::from(land >= 0.5)] {
            let Some(turn) = point.marker else { continue };
            let (text, sideways) = (point.position.to_string(), Xy::default().polar(1.0, turn).x.abs());
            let (height, width) = (self.size * CHIP_HEIGHT, width(frame, point.row, self.size));
            let side = Side::Inside(circle.radius - (height + (width - height) * sideways) / 2.0 - 5.0);
            let label = xy(text_width(&text, size), size);
            let Some((rect, is_far)) = labels::place(frame.scene, circle, &[side], turn, label) else { continue };
            if is_far {
                let from = circle.at(circle.radius - height / 2.0 - RIM, turn);
                frame.scene.line(&[from, rect.inset(-1.0, -1.0).nearest(from)], 1.0, frame.view.palette.grey);
            }
            frame.scene.text(rect.centre(), &text, size, muted);
        }
    }
}

/// Gives the marked points' markers their angles.
fn arrange(frame: &Frame<'_>, circle: &Circle, side: &mut [Placed], is_marked: &dyn Fn(Row) -> bool, size: f64) {
    let mut marked: Vec<&mut Placed> = side.iter_mut().filter(|point| is_marked(point.row)).collect();
    let height = size * CHIP_HEIGHT + RIM;
    let mut wanted: Vec<(f64, f64)> = marked.iter().map(|point| (wrap(point.turn), 0.0)).collect();
    let mut turns: Vec<f64> = wanted.iter().map(|label| label.0).collect();
    // Wide markers stack at the ring's sides and queue at its top, so the room that one needs changes as it moves.
    for _ in 0..4 {
        for ((label, point), &turn) in wanted.iter_mut().zip(&marked).zip(&turns) {
            let straight = width(frame, point.row, size) + RIM - height;
            let across = Xy::default().polar(1.0, turn).y.abs();
            label.1 = label.1.max(circle.turns(height + straight * (across * 1.3).min(1.0)) * 1.02);
        }
        turns = spread::round(&wanted);
    }
    marked.iter_mut().zip(turns).for_each(|(point, turn)| point.marker = Some(turn));
}
