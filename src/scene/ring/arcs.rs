//! The ring itself: each arc in its owner's colour, ending at that owner's point.

use super::{Circle, walks};
use crate::analysis::{Arcs, Row, Stretch, When};
use crate::placement::{Ring, Seat};
use crate::scene::frame::{Frame, is_crowded};
use crate::scene::geometry::{lerp, wrap};

pub fn draw(frame: &mut Frame<'_>, circle: &Circle, ring: &Ring) {
    let Some(arcs) = &frame.result.arcs else { return walks::overflow(frame, circle) };
    let track = frame.dimmed(frame.view.palette.grey, 0.5);
    if frame.view.hides_owners {
        return frame.scene.circle(circle.centre, circle.radius, circle.thickness, track);
    }
    let has_spikes = arcs.is_sampled && !frame.focus.is_empty();
    if has_spikes && is_crowded(frame.outcome) {
        frame.scene.circle(circle.centre, circle.radius, circle.thickness, track);
    } else {
        owned(frame, circle, arcs, has_spikes);
    }
    if let Some(row) = frame.selected.filter(|_| ring.width() > 1) {
        replica_ranges(frame, circle, ring, row);
    } else if has_spikes {
        spikes(frame, circle, arcs, ring);
    }
}

/// `is_backdrop` draws every arc pale, for spikes to stand on.
fn owned(frame: &mut Frame<'_>, circle: &Circle, arcs: &Arcs, is_backdrop: bool) {
    let is_local = arcs.changed.is_some() && !arcs.is_sampled;
    // A hair of overlap hides the seam between neighbours.
    let hair = circle.turns(0.4);
    for stretch in &arcs.all {
        let span = (stretch.start, stretch.end + hair);
        if stretch.from == stretch.to || is_backdrop {
            let owner = if frame.when() == When::Before { stretch.from } else { stretch.to };
            // A down node's arc is thin as well as grey.
            let width = circle.thickness * owner.map_or(1.0, |row| 1.0 - 0.6 * frame.downness(row));
            let colour =
                if is_backdrop { frame.dimmed(frame.own_colour(owner), 0.62) } else { frame.still_by(owner, 0.5) };
            frame.scene.arc(circle.centre, circle.radius, span, width, colour);
            continue;
        }
        let width = circle.thickness * if is_local { 1.0 + 0.45 * frame.beats.land } else { 1.0 };
        let edge = edge(frame, stretch);
        let (old, new) = if takes_from_end(frame, stretch) {
            ((span.0, edge), (edge, span.1))
        } else {
            ((edge, span.1), (span.0, edge))
        };
        if frame.beats.sweep < 1.0 {
            frame.scene.arc(circle.centre, circle.radius, old, width, frame.moved(stretch.from));
        }
        if frame.beats.sweep > 0.0 {
            frame.scene.arc(circle.centre, circle.radius, new, width, frame.moved(stretch.to));
        }
    }
}

/// A newcomer's colour spreads back from its point. After a leave, keys pass on clockwise.
fn takes_from_end(frame: &Frame<'_>, stretch: &Stretch) -> bool {
    stretch.from.is_none_or(|giver| frame.outcome.roster.member(giver).is_in(When::After))
}

fn edge(frame: &Frame<'_>, stretch: &Stretch) -> f64 {
    let sweep = frame.beats.sweep;
    lerp(stretch.start, stretch.end, if takes_from_end(frame, stretch) { 1.0 - sweep } else { sweep })
}

/// Every range of which a node holds a copy, shaded out through the keys, with its first copies stronger.
fn replica_ranges(frame: &mut Frame<'_>, circle: &Circle, ring: &Ring, row: Row) {
    let Some(seat) = frame.outcome.roster.member(row).seat(When::After) else { return };
    let (colour, (inner, outer)) = (frame.own_colour(row), (circle.radius, circle.band.1 + 1.0));
    for span in ranges(frame, ring, &|holders| holders.contains(&Some(seat))) {
        frame.scene.arc(circle.centre, (inner + outer) / 2.0, span, outer - inner, colour.faded(0.13));
        frame.scene.arc(circle.centre, circle.radius, span, circle.thickness, frame.dimmed(colour, 0.42));
    }
    for (start, end) in ranges(frame, ring, &|holders| holders[0] == Some(seat)) {
        let span = (start.min(end - circle.turns(1.0)), end);
        frame.scene.arc(circle.centre, circle.radius, span, circle.thickness * 1.45, colour);
    }
}

/// On a dense ring, the arcs in focus stand out, each about a pixel wide at least.
fn spikes(frame: &mut Frame<'_>, circle: &Circle, arcs: &Arcs, ring: &Ring) {
    let beats = frame.beats;
    let changed = arcs.changed.as_ref().filter(|changed| !changed.is_empty() && frame.selected.is_none());
    let owned = changed.is_none().then(|| owned_by_focus(frame, ring));
    let stretches = changed.or(owned.as_ref()).map_or(&[][..], Vec::as_slice);
    // Widened, a thousand arcs would seem to cover the ring, so the more there are the fainter each is.
    let strength = (circle.radius * 1.2 / stretches.len().max(1) as f64).min(1.0);
    // Only a few reach out through the keys, since many would seem to hold more of them than they do.
    let is_tall = frame.result.each_key.is_none() && (stretches.len() as f64) < circle.radius * 0.9;
    for stretch in stretches {
        let row = if frame.is_in_focus(stretch.to) { stretch.to } else { stretch.from };
        let is_given_up = row != stretch.to;
        let colour = frame.own_colour(row).faded(if is_given_up { 1.0 - 0.25 * beats.sweep } else { 1.0 });
        let (landed, swept) =
            if stretch.from == stretch.to || is_given_up { (1.0, 1.0) } else { (beats.land, beats.sweep) };
        let span = (stretch.start.min(stretch.end - circle.turns(0.9)), stretch.end);
        let inner = circle.radius - circle.thickness * 0.75;
        let outer = lerp(circle.radius + circle.thickness * 0.75, circle.band.1, if is_tall { swept } else { 0.0 });
        frame.scene.arc(circle.centre, (inner + outer) / 2.0, span, outer - inner, colour.faded(landed * strength));
    }
}

fn owned_by_focus(frame: &Frame<'_>, ring: &Ring) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for &row in &frame.focus {
        let Some(seat) = frame.outcome.roster.member(row).seat(When::After) else { continue };
        let owned = ranges(frame, ring, &|holders| holders[0] == Some(seat));
        stretches.extend(owned.into_iter().map(|(start, end)| Stretch { start, end, from: Some(row), to: Some(row) }));
    }
    stretches
}

/// Past this many points, ranges are found among an even sample of them, so that a frame's cost has a bound.
const MOST_SEARCHED: usize = 50_000;

/// The spans of the arcs whose holders are wanted.
fn ranges(frame: &Frame<'_>, ring: &Ring, is_wanted: &dyn Fn(&[Option<Seat>]) -> bool) -> Vec<(f64, f64)> {
    let (space, points) = (frame.outcome.keys.space, ring.points());
    let mut spans: Vec<(f64, f64)> = Vec::new();
    let searched = (0..points.len()).step_by(points.len() / MOST_SEARCHED + 1);
    for index in searched.filter(|&index| is_wanted(ring.arc_holders(index))) {
        let (end, previous) = (space.turn(points[index].position), index.checked_sub(1).unwrap_or(points.len() - 1));
        let start = end - if points.len() == 1 { 1.0 } else { wrap(end - space.turn(points[previous].position)) };
        // Arcs closer than a pixel would be drawn as one anyway.
        match spans.last_mut().filter(|last| start - last.1 < 0.000_4) {
            Some(last) => last.1 = end,
            None => spans.push((start, end)),
        }
    }
    spans
}
