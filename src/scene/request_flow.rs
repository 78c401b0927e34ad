//! Requests flowing to each scheme's caches, and the misses going on to the backend.

use super::geometry::{Rect, scatter, wrap};
use super::shape::{Align, chip_rect, fitted};
use super::{Scene, View};
use crate::analysis::CacheRun;
use crate::named::Named;

const TEXT: f64 = 11.5;
const DOTS: usize = 60;
/// How far along its lane a request meets the cache.
const CACHE: f64 = 0.42;

/// `time` runs from 0 to 1 over the run.
pub fn draw(run: &CacheRun, time: f64, view: &View) -> Scene {
    let (mut scene, palette) = (Scene::default(), view.palette);
    let tick = ((time * CacheRun::TICKS as f64) as usize).min(CacheRun::TICKS - 1);
    for (index, lane) in run.lanes.iter().enumerate() {
        let mut area = Rect::sized(view.width, view.height).row(index, run.lanes.len()).inset(0.0, 4.0);
        let name = area.take_left(TEXT * 6.6);
        scene.aligned(
            name.at(0.0, 0.5),
            &fitted(lane.scheme.title(), TEXT, name.width * 1.15),
            TEXT,
            Align::Left,
            palette.ink,
        );
        for dot in 0..DOTS {
            let along = wrap(dot as f64 / DOTS as f64 + time * 6.0) * 0.82;
            let is_miss = scatter(dot) >= lane.hit_rates[tick];
            if along < CACHE || is_miss {
                let colour = if along < CACHE { palette.node(index as u8) } else { palette.danger };
                scene.dot(area.at(along, 0.15 + 0.7 * scatter(dot * 7)), 2.0, colour);
            }
        }
        for (across, text) in [(CACHE, "caches"), (1.0, "backend")] {
            scene.chip(chip_rect(area.at(across, 0.5), text, TEXT).kept_in(area), text, TEXT, palette.muted);
        }
    }
    scene
}
