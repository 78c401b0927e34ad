//! Pictures as lists of shapes: a pure function of an outcome, a moment and a viewport.

mod beats;
mod buckets;
mod flights;
mod frame;
mod geometry;
mod grid;
pub mod legend;
pub mod lens;
pub mod palette;
mod piles;
mod ring;
mod shape;

pub use beats::Beats;
pub use frame::View;
pub use geometry::{Rect, Xy};
pub use ring::names_every_key;
pub use shape::{Align, Hit, Scene, Shape, text_width};

use crate::analysis::{Outcome, When};
use crate::named::Named;
use crate::numbers::{percent, ratio};
use crate::scenario::Scheme;
use frame::Frame;

pub fn draw(outcome: &Outcome, view: &View) -> Scene {
    let mut scene = Scene::default();
    let whole = Rect::sized(view.width, view.height);
    for (index, side) in outcome.sides.iter().enumerate() {
        let mut frame = Frame::new(outcome, index, view, &mut scene);
        let mut area = whole;
        if outcome.sides.len() > 1 {
            area = if view.width >= view.height * 1.1 { whole.column(index, 2) } else { whole.row(index, 2) };
            let share = percent(ratio(side.tally.moves.total, outcome.key_count(When::After)));
            let moved = outcome.question.change().map(|_| format!(": {share} moved")).unwrap_or_default();
            let (title, size) =
                (area.take_top(if area.height > 360.0 { 30.0 } else { 20.0 }), frame.text_size(area) + 3.0);
            frame.scene.bold(title.centre(), &[side.scheme().title(), &moved].concat(), size, view.palette.ink);
        }
        match side.scheme() {
            Scheme::Ring => ring::draw(&mut frame, area),
            Scheme::Modulo => buckets::draw(&mut frame, area),
        }
    }
    scene
}
