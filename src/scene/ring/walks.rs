//! Walks round the ring: the traced key's, and those of keys that passed a full node.

use super::{Circle, dial, named};
use crate::analysis::{PlacedKey, When};
use crate::placement::{Layout, Ring, Verdict};
use crate::scene::frame::Frame;
use crate::scene::geometry::scatter;
use crate::scene::shape::chip_rect;
use crate::scene::text::SMALLEST;

const MOST_STOPS: usize = 60;

/// In turns. Among thousands of points, a key's walk is shorter than a pixel.
pub const SHORTEST_ARROW: f64 = 0.012;

/// The angles at which a clockwise walk between two positions starts and ends.
fn span(frame: &Frame<'_>, from: u64, to: u64) -> (f64, f64) {
    let space = frame.outcome.keys.space;
    (space.turn(from), space.turn(from) + space.distance(from, to) as f64 / space.size())
}

/// From a key to its last holder. With replicas, each stop gets its copy's number, or a cross if it is passed.
pub fn trace(frame: &mut Frame<'_>, circle: &Circle, ring: &Ring, key: &PlacedKey, radius: f64) {
    let (key, palette) = (key.key(When::After), frame.view.palette);
    let holders = frame.result.placement(When::After).holders(key);
    let verdicts = ring.rule().explain(&mut ring.walk(key.position).take(MOST_STOPS).map(|point| point.seat), &holders);
    let ends: Vec<f64> =
        ring.walk(key.position).take(verdicts.len()).map(|point| span(frame, key.position, point.position).1).collect();
    let Some(&last) = ends.last() else { return };
    let start = span(frame, key.position, key.position).0;
    let end = start + (last - start) * frame.beats.sweep;
    let ink = palette.ink.faded(frame.beats.land);
    let span = (start + circle.turns(circle.text * 0.7), end);
    if named::names_every_key(frame.outcome) {
        let neck = dial::arrowhead(frame, circle, radius, span, circle.text * 0.34, ink);
        // Counted back from the head, so that the dots hold still while the key is dragged.
        let step = circle.turns(circle.text * 0.38);
        for dot in 1..=((neck - span.0) / step) as u32 {
            frame.scene.dot(circle.at(radius, neck - f64::from(dot) * step), circle.text * 0.08, ink);
        }
    } else {
        frame.scene.arc(circle.centre, radius, span, 6.0, palette.paper);
        dial::arrow(frame, circle, radius, span, 1.75, ink);
    }

    // On a dense ring the stops would cover each other; the trace in words still has them.
    let size = (circle.text * 0.8).max(SMALLEST);
    if verdicts.len() > 1 && last - start > circle.turns(size) * verdicts.len() as f64 {
        for (verdict, &turn) in verdicts.iter().zip(&ends).filter(|stop| *stop.1 <= end + 1e-9) {
            let (text, colour) = if let Verdict::Holds(copy) = verdict {
                ((copy + 1).to_string(), ink)
            } else {
                ("×".into(), palette.grey)
            };
            let place = |step: u32| {
                let at = circle.at(radius + size * 0.4, turn + circle.turns(size * 0.6) * f64::from(step));
                chip_rect(at, &text, size).kept_in(circle.area)
            };
            if let Some(rect) = (0..8).map(place).find(|&rect| frame.scene.is_free(rect)) {
                frame.scene.chip(rect, &text, size, colour);
            }
        }
    }
}

/// Under bounded loads nobody owns an arc, so the circle is plain, and arrows show keys passing full nodes.
pub fn overflow(frame: &mut Frame<'_>, circle: &Circle) {
    frame.scene.circle(circle.centre, circle.radius, 2.0, frame.view.palette.grey);
    let Layout::Bounded(bounded) = &frame.result.placement(When::After).layout else { return };
    for (index, &(position, point)) in bounded.admissions.walks.iter().enumerate() {
        let point = bounded.ring.points()[point];
        let (start, end) = span(frame, position, point.position);
        let start = start.min(end - SHORTEST_ARROW);
        let radius = circle.radius + circle.thickness * (scatter(index) * 1.8 - 0.7);
        let colour = frame.colour(frame.outcome.roster.row(When::After, point.seat));
        dial::arrow(frame, circle, radius, (start, start + (end - start) * frame.beats.sweep), 1.2, colour);
    }
}
