//! Who holds a key. Each scheme has a file, and [`Placement`] is the one way in.

mod modulo;
mod points;
mod replicas;
mod ring;

use std::sync::Arc;

pub use points::{Point, point_label};
pub use replicas::{ReplicaRule, Verdict};
pub use ring::Ring;

use crate::keys::Key;
use crate::scenario::{Node, Scheme, Setup};
use crate::work::Work;

/// A node's index in its setup's list. It means nothing in another setup: compare nodes by id.
pub type Seat = u16;

/// Stands where there is no node.
pub const NOBODY: Seat = Seat::MAX;

/// One scheme, built for one setup.
///
/// ```
/// use ringside::placement::Placement;
/// use ringside::scenario::{Scheme, link::Link};
///
/// let (link, _) = Link::read("#space=100&at=A:10,B:50");
/// let ring = Placement::new(Scheme::Ring, link.scenario.setup());
/// assert_eq!(ring.holders_at(25), [1]);
/// assert_eq!(ring.holders_at(95), [0]);
/// assert_eq!(ring.owner(b"alice").unwrap().name, "A");
/// ```
pub struct Placement {
    pub scheme: Scheme,
    pub setup: Arc<Setup>,
    pub layout: Layout,
}

/// What a scheme keeps in order to answer.
pub enum Layout {
    Ring(Ring),
    Modulo,
}

impl Placement {
    pub fn new(scheme: Scheme, setup: &Arc<Setup>) -> Self {
        crate::work::finish(async |work| Self::build(scheme, setup, None, work).await)
    }

    /// Builds in slices. What `similar` has worked out is used again; the result is the same without it.
    pub async fn build(scheme: Scheme, setup: &Arc<Setup>, similar: Option<&Self>, work: &Work) -> Self {
        let layout = match scheme {
            Scheme::Ring => {
                let similar = similar.and_then(|similar| Some((&*similar.setup, similar.ring()?)));
                Layout::Ring(Ring::build(setup, ReplicaRule::of(setup), similar, work).await)
            }
            Scheme::Modulo => Layout::Modulo,
        };
        Self { scheme, setup: setup.clone(), layout }
    }

    /// How many holders each key has.
    pub fn width(&self) -> usize {
        match &self.layout {
            Layout::Ring(ring) => ring.width(),
            Layout::Modulo => 1,
        }
    }

    /// Writes [`Placement::width`] seats for each position, the owner's first.
    /// `first` is the id of the first key, if the keys are a run from the set.
    pub fn place(&self, _first: Option<u32>, positions: &[u64], seats: &mut Vec<Seat>) {
        seats.clear();
        seats.resize(positions.len() * self.width(), NOBODY);
        if self.setup.nodes.is_empty() {
            return;
        }
        match &self.layout {
            Layout::Ring(ring) => ring.place(positions, seats),
            Layout::Modulo => modulo::place(self.setup.nodes.len(), positions, seats),
        }
    }

    /// A key's holders, the owner first. There are none if there are no nodes.
    pub fn holders(&self, key: Key) -> Vec<Seat> {
        let mut seats = Vec::new();
        self.place(key.id, &[key.position], &mut seats);
        seats.retain(|&seat| seat != NOBODY);
        seats
    }

    /// The node that owns a key, or `None` if there are no nodes. It allocates nothing on a ring.
    #[inline]
    pub fn owner(&self, key: &[u8]) -> Option<&Node> {
        let position = self.setup.space.position(key);
        let seat = match self.ring() {
            Some(ring) => ring.owner(position),
            None => *self.holders_at(position).first()?,
        };
        self.setup.nodes.get(usize::from(seat)).map(|node| &**node)
    }

    pub fn holders_at(&self, position: u64) -> Vec<Seat> {
        self.holders(Key { id: None, position })
    }

    /// The number of positions after which the owners repeat, if each key has one and they do.
    pub fn period(&self) -> Option<usize> {
        match &self.layout {
            Layout::Modulo => Some(self.setup.nodes.len().max(1)),
            Layout::Ring(_) => None,
        }
    }

    /// The ring, where ownership goes by its arcs and can be counted that way.
    #[inline]
    pub fn ring(&self) -> Option<&Ring> {
        match &self.layout {
            Layout::Ring(ring) => Some(ring),
            Layout::Modulo => None,
        }
    }
}
