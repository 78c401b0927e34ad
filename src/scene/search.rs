//! The sorted points twice over, with a scan racing a binary search for the traced key.

use super::geometry::Rect;
use super::{SMALLEST, Scene, View, bold_width};
use crate::analysis::{Outcome, When, search};
use crate::numbers::counted;

pub fn draw(outcome: &Outcome, view: &View) -> Scene {
    let (mut scene, palette) = (Scene::default(), view.palette);
    let Some(ring) = outcome.main().placement(When::After).owning_ring() else { return scene };
    let (points, position) = (ring.points(), outcome.keys.find(&view.find).position);
    let races = [("Scan", search::scan(points, position)), ("Binary search", search::bisect(points, position))];
    // Both make one comparison a tick.
    let ticks =
        if view.find.is_empty() { 0 } else { (view.progress * races[0].1.len().max(races[1].1.len()) as f64) as usize };
    let columns = ((points.len() as f64 * 4.0).sqrt().ceil() as usize).max(1);
    let rows = points.len().div_ceil(columns).max(1);
    for (index, (name, probes)) in races.iter().enumerate() {
        let mut area = Rect::sized(view.width, view.height).row(index, 2).inset(14.0, 6.0);
        let made = &probes[..ticks.min(probes.len())];
        let title = format!("{name}: {}", counted(made.len() as u32, "comparison"));
        scene.fit_bold(area.take_top(26.0), &title, 15.0, palette.ink);
        let side = (area.width / columns as f64).min(area.height / rows as f64);
        let grid = Rect::around(area.centre(), side * columns as f64, side * rows as f64);
        for (at, point) in points.iter().enumerate() {
            let cell = grid.row(at / columns, rows).column(at % columns, columns).inset(1.0, 1.0);
            let (order, colour) = (
                made.iter().position(|&probe| probe == at),
                palette.node(outcome.setup(When::After).nodes[point.seat].colour),
            );
            scene.rect(cell, side * 0.2, colour.towards(palette.paper, if order.is_some() { 0.0 } else { 0.75 }));
            let (number, size) =
                (order.map_or(String::new(), |order| (order + 1).to_string()), (side * 0.42).max(SMALLEST));
            if bold_width(&number, size).max(size) <= side {
                scene.bold(cell.centre(), &number, size, colour.lettering());
            }
            if made.len() == probes.len() && at == ring.successor(position) % points.len() {
                scene.rounded_outline(cell.inset(-1.5, -1.5), side * 0.25, 2.0, palette.ink);
            }
        }
    }
    scene
}
