//! Where a node's points are.

use std::ops::Range;

use crate::hash::Batch;
use crate::scenario::rules::PointRule;
use crate::scenario::{Node, Points, Setup};

const FEWEST_IN_A_BATCH: usize = 16;

/// Gives one node's positions.
pub struct PointSource<'a> {
    setup: &'a Setup,
    node: &'a Node,
    rule: &'static PointRule,
    /// The node's label, which is `stem` bytes long, and then the latest point's suffix.
    text: Vec<u8>,
    stem: usize,
    /// The index after the latest point that was hashed, and that point's position.
    next: u32,
    previous: u64,
}

impl<'a> PointSource<'a> {
    pub fn new(setup: &'a Setup, node: &'a Node) -> Self {
        let text = setup.label(node).into_bytes();
        Self { setup, node, rule: &setup.rules().placing.points, stem: text.len(), text, next: 0, previous: 0 }
    }

    /// Indices must be asked for in rising order.
    pub fn position(&mut self, index: u32) -> u64 {
        let chosen = match &self.node.points {
            Points::Typed(positions) => positions.get(index as usize).copied(),
            Points::Hashed { dragged } => dragged.iter().find(|point| point.0 == index).map(|point| point.1),
        };
        chosen.unwrap_or_else(|| self.hash(index))
    }

    /// As [`PointSource::position`] for each index. Plain hashes are worked out several at a time.
    pub fn positions(&mut self, indices: Range<u32>) -> Vec<u64> {
        let is_plain = self.rule.position.is_none() && !self.rule.is_chained && self.setup.space.whiteboard.is_none();
        if !is_plain || self.node.points != Points::at(&[]) || indices.len() < FEWEST_IN_A_BATCH {
            return indices.map(|index| self.position(index)).collect();
        }
        let mut batch = Batch::new(self.setup.space.hash, indices.len());
        for index in indices {
            self.write(index);
            batch.push(&mut self.text, 1);
        }
        batch.finish()
    }

    fn write(&mut self, index: u32) {
        self.text.truncate(self.stem);
        (self.rule.suffix)(&mut self.text, index, self.previous);
    }

    fn hash(&mut self, index: u32) -> u64 {
        for index in if self.rule.is_chained { self.next } else { index }..index + 1 {
            self.write(index);
            let own = self.rule.position.map(|position| position(&self.text, index));
            (self.next, self.previous) = (index + 1, own.unwrap_or_else(|| self.setup.space.position(&self.text)));
        }
        self.previous
    }
}

pub fn first_position(setup: &Setup, node: &Node) -> u64 {
    PointSource::new(setup, node).position(0)
}

/// The text whose hash places a point.
pub fn point_label(setup: &Setup, node: &Node, index: u32) -> String {
    let mut source = PointSource::new(setup, node);
    source.hash(index);
    String::from_utf8_lossy(&source.text).into_owned()
}
