//! The story on Start: a lesson file in which each step has a figure with one thing to touch.

use super::{Card, Script, Step, Touchable};
use crate::limits::{Refusal, quoted};
use crate::report::Rich;
use crate::scenario::link::Link;
use crate::scene::Xy;

/// Each figure is drawn at this size, and scaled to fit.
pub const FIGURE: Xy = Xy { x: 420.0, y: 420.0 };
const STORY: &str = include_str!("../../lessons/start/story.txt");

pub struct Section {
    pub title: String,
    pub paragraphs: Vec<Rich>,
    pub figure: Touchable,
}

pub fn sections() -> Result<Vec<Section>, Refusal> {
    Script::read(STORY)?.steps.into_iter().map(Section::new).collect()
}

impl Section {
    fn new(step: Step) -> Result<Self, Refusal> {
        let touch = step.touch.clone().ok_or_else(|| Refusal(format!("{} needs a @touch.", quoted(&step.title))))?;
        let figure = Touchable::new(touch, Link::read(&step.show).0);
        let card = Card::new(step)?;
        Ok(Self { title: card.step.title, paragraphs: card.body, figure })
    }
}
