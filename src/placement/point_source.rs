//! Where a node's points are, under the plain rule or a real system's.

use crate::hash::ketama_points;
use crate::scenario::{Node, Points, Setup, System};

/// Gives one node's positions.
pub struct PointSource<'a> {
    setup: &'a Setup,
    node: &'a Node,
    label: Vec<u8>,
    stem: usize,
    /// How many links of nginx's chain have been made, and the last of them.
    chain: (u32, u32),
}

impl<'a> PointSource<'a> {
    pub fn new(setup: &'a Setup, node: &'a Node) -> Self {
        let label = setup.label(node).into_bytes();
        Self { setup, node, stem: label.len(), label, chain: (0, 0) }
    }

    /// The text whose hash places a point. A separator keeps `member` + `10` apart from `member1` + `0`.
    pub fn label(&mut self, index: u32) -> &[u8] {
        let (separator, number) = match self.setup.system {
            System::TextbookSingle | System::Nginx => return &self.label[..self.stem],
            System::Libmemcached => (b'-', index / 4),
            System::EnvoyRing => (b'_', index),
            _ => (b'#', index),
        };
        self.label.truncate(self.stem);
        self.label.push(separator);
        self.label.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        &self.label
    }

    /// Indices must be asked for in rising order.
    pub fn position(&mut self, index: u32) -> u64 {
        let space = self.setup.space;
        let chosen = match &self.node.points {
            Points::Typed(positions) => positions.get(index as usize).copied(),
            Points::Hashed { dragged } => dragged.iter().find(|point| point.0 == index).map(|point| point.1),
        };
        match (chosen, self.setup.system) {
            (Some(position), _) => position,
            (_, System::Libmemcached) => ketama_points(self.label(index))[index as usize % 4],
            (_, System::Nginx) => {
                while self.chain.0 <= index {
                    self.label.truncate(self.stem);
                    self.label.extend_from_slice(&self.chain.1.to_le_bytes());
                    self.chain = (self.chain.0 + 1, space.position(&self.label) as u32);
                }
                self.chain.1.into()
            }
            _ => space.position(self.label(index)),
        }
    }
}

pub fn point_label(setup: &Setup, node: &Node, index: u32) -> String {
    String::from_utf8_lossy(PointSource::new(setup, node).label(index)).into_owned()
}
