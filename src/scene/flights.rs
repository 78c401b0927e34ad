//! The keys in the piles, and those on their way between them.

use super::beats::ease;
use super::contents::{Kind, MOVED, STILL, token};
use super::frame::Frame;
use super::geometry::{Rect, Xy, lerp, scatter, within, xy};
use super::piles::Piles;
use crate::analysis::{Flows, PlacedKey, Role, Row, Tally, When};
use crate::report::inspect::Target;

pub fn draw(frame: &mut Frame<'_>, piles: &Piles) {
    let result = frame.result;
    let flows = result.transfers(&frame.outcome.roster);
    match result.each_key.as_ref().filter(|_| piles.per_line.is_some()) {
        Some(keys) => dots(frame, piles, keys),
        None => {
            ribbons(frame, piles, flows);
            streams(frame, piles, flows);
        }
    }
}

/// A point on the arch from one place to another.
fn along(piles: &Piles, from: Xy, to: Xy, t: f64) -> Xy {
    let lift = within((from.x - to.x).abs() * 0.7, 14.0, piles.area.height * 0.55);
    let apex = xy((from.x + to.x) / 2.0, from.y.min(to.y) - lift);
    from.towards(apex, t).towards(apex.towards(to, t), t)
}

/// One key's progress. They leave in turn, and each is in the air for half of the beat.
fn flight(frame: &Frame<'_>, order: f64) -> f64 {
    ease(frame.beats.fly * 2.0 - order)
}

/// Where keys enter and leave a pile. Keys with no node come from, and go to, above the piles.
fn mouth(piles: &Piles, row: impl Into<Option<Row>>) -> Xy {
    let Some(row) = row.into() else { return piles.area.at(0.5, -0.1) };
    let held = |when| piles.height(row, when, piles.contents(row, when).total());
    piles.layer(row, 0.0, (held(When::Before) + held(When::After)) / 2.0).at(0.5, 0.0)
}

fn is_shown(frame: &Frame<'_>, from: Option<Row>, to: Option<Row>) -> bool {
    frame.selected.is_none() || frame.selected == from || frame.selected == to
}

fn ribbons(frame: &mut Frame<'_>, piles: &Piles, flows: &Flows) {
    let strength = frame.beats.airborne();
    if strength <= 0.0 || flows.pairs > 30 {
        return;
    }
    for flow in flows.largest.iter().filter(|flow| flow.from.is_some()) {
        if is_shown(frame, flow.from, flow.to) {
            let (from, to) = (mouth(piles, flow.from), mouth(piles, flow.to));
            let points: Vec<Xy> = (0..=16).map(|step| along(piles, from, to, f64::from(step) / 16.0)).collect();
            let width = 1.0 + 18.0 * f64::from(flow.keys) / f64::from(flows.total).max(12.0);
            frame.scene.line(&points, width, frame.own_colour(flow.from).faded(0.14 * strength));
        }
    }
}

fn streams(frame: &mut Frame<'_>, piles: &Piles, flows: &Flows) {
    let radius = within(piles.area.width / 130.0, 1.5, 3.0);
    for (index, &(from, to)) in flows.sample.iter().enumerate() {
        let t = flight(frame, scatter(index));
        if t > 0.0 && t < 1.0 && from.is_some() && is_shown(frame, from, to) {
            let spray = (scatter(index * 7 + 3) - 0.5) * piles.wells.first().map_or(0.0, |well| well.width);
            let at = along(piles, mouth(piles, from).plus(spray, 0.0), mouth(piles, to).plus(-spray, 0.0), t);
            flying_dot(frame, at, radius, from, to, t);
        }
    }
}

/// The holders that a key really has: none on a side of the change where it does not exist.
fn stored(key: &PlacedKey, when: When) -> &[Row] {
    if key.key(when).id.is_some() { key.holders(when) } else { &[] }
}

fn dots(frame: &mut Frame<'_>, piles: &Piles, keys: &[PlacedKey]) {
    // Copies that stay fill each pile from the bottom, so they hold still. The rest come and go on top.
    let mut next = vec![0; piles.wells.len()];
    let take = |next: &mut [usize], row: Row| {
        next[row] += 1;
        piles.slot(row, next[row] - 1)
    };
    let (roster, when) = (&frame.outcome.roster, frame.when());
    let role = |key: &PlacedKey, when: When, row: Row| {
        let copy = key.holders(when).iter().position(|&holder| holder == row).unwrap_or_default();
        Role::of(roster, when, key.holders(when), copy)
    };
    let mut layers = Role::ALL.map(|_| Vec::new());
    for (id, key) in keys.iter().enumerate() {
        for &row in stored(key, When::After).iter().filter(|row| stored(key, When::Before).contains(row)) {
            layers[role(key, When::After, row) as usize].push((id, row));
        }
    }
    for (id, row) in layers.into_iter().flatten() {
        let at = take(&mut next, row);
        token(frame, at, piles.pitch, Kind::Copy(role(&keys[id], when, row)), row);
        point_at(frame, id, at);
    }

    // Copies leave from the top of one pile, and fill another from the bottom.
    let (mut leaving, mut arriving) = (next.clone(), next);
    let travellers: Vec<_> = keys.iter().enumerate().filter(|(_, key)| is_on_the_move(key)).collect();
    for (_, key) in &travellers {
        given_up(key).for_each(|row| leaving[row] += 1);
    }
    let (pitch, mut airborne) = (piles.pitch, Vec::new());
    for (order, &(id, key)) in travellers.iter().enumerate() {
        let (before, after) = (stored(key, When::Before), stored(key, When::After));
        let t = flight(frame, (order as f64 + 0.5) / travellers.len() as f64);
        let mut starts = Vec::new();
        for row in given_up(key) {
            leaving[row] -= 1;
            let at = piles.slot(row, leaving[row]);
            starts.push((row, at));
            // A faint trace shows where a key was, until the piles settle.
            let trace = if t > 0.0 && !after.is_empty() { 0.1 * (1.0 - frame.beats.settle) } else { 1.0 - t };
            let radius = pitch * lerp(STILL, MOVED, frame.beats.hush);
            frame.scene.dot(at, radius, frame.moved(row).faded(trace * frame.presence(row)));
        }
        Tally::transfers(&frame.outcome.roster, before, after, &mut |from, to| {
            let end = take(&mut arriving, to);
            let start = starts.iter().find(|start| Some(start.0) == from).map(|start| start.1);
            let start = if from.is_none() { end.plus(0.0, -20.0) } else { start.unwrap_or_else(|| mouth(piles, from)) };
            airborne.push((id, from, to, along(piles, start, end, t), t, !before.is_empty()));
        });
    }
    for (id, from, to, at, t, has_moved) in airborne.into_iter().filter(|copy| copy.4 > 0.0) {
        let is_owner = keys[id].owner(When::After) == Some(to);
        if !has_moved && is_owner {
            frame.scene.dot(at, pitch * STILL, frame.colour(to).faded(t));
        } else if t < 1.0 {
            if is_shown(frame, from, Some(to)) {
                flying_dot(frame, at, pitch * MOVED, from, Some(to), t);
            }
        } else if is_owner {
            frame.scene.dot(at, pitch * MOVED, frame.moved(to));
        } else {
            frame.scene.circle(at, pitch * MOVED * 0.75, pitch * MOVED * 0.5, frame.moved(to));
        }
        point_at(frame, id, at);
    }
    owed(frame, piles, keys, &mut arriving);
}

/// The nodes that held a key before the change and do not after it.
fn given_up(key: &PlacedKey) -> impl Iterator<Item = Row> {
    stored(key, When::Before).iter().copied().filter(|row| !stored(key, When::After).contains(row))
}

fn is_on_the_move(key: &PlacedKey) -> bool {
    given_up(key).next().is_some() || stored(key, When::Before).len() != stored(key, When::After).len()
}

/// A key in the air swells a little, and takes its new node's colour as it comes down.
fn flying_dot(frame: &mut Frame<'_>, at: Xy, radius: f64, from: Option<Row>, to: Option<Row>, t: f64) {
    let lift = 4.0 * t * (1.0 - t);
    let radius = lerp(radius, radius.max(2.2) * 1.2, lift);
    frame.scene.dot(at, radius + lift, frame.view.palette.paper);
    frame.scene.dot(at, radius, frame.own_colour(from).towards(frame.own_colour(to), ease(t * 3.0 - 2.0)));
}

/// The copies to be remade, on top of the piles. `next` is each pile's next free slot.
fn owed(frame: &mut Frame<'_>, piles: &Piles, keys: &[PlacedKey], next: &mut [usize]) {
    let (Some(repair), is_new) = (&frame.result.repair, frame.outcome.roster.has_health_change()) else { return };
    for (id, key) in keys.iter().enumerate().filter(|(_, key)| key.key(When::After).id.is_some()) {
        let t = if is_new { flight(frame, scatter(id)) } else { 1.0 };
        repair.transfers(key, &mut |from, to| {
            let at = along(piles, mouth(piles, from), piles.slot(to, next[to]), t);
            next[to] += 1;
            if t > 0.0 && is_shown(frame, Some(from), Some(to)) {
                token(frame, at, piles.pitch, Kind::Owed, if t < 0.9 { from } else { to });
                point_at(frame, id, at);
            }
        });
    }
}

pub fn point_at(frame: &mut Frame<'_>, id: usize, at: Xy) {
    if !frame.view.is_playing {
        frame.hit(Rect::around(at, 4.0, 4.0), Target::Key(frame.outcome.keys.text(id as u32)));
    }
}
