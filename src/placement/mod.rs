//! Who holds a key. Each scheme with any state has a file, and [`Placement`] is the one way in.

mod bounded;
mod column;
mod jump;
mod maglev;
mod points;
mod rendezvous;
mod replicas;
mod ring;
mod slots;

use std::sync::Arc;

pub use bounded::{Bounded, Overflow};
use column::Column;
pub use jump::{Jump, Jumps};
pub use maglev::{Claimant, Maglev};
pub use points::{Point, point_label};
pub use rendezvous::Rendezvous;
pub use replicas::{ReplicaRule, Verdict};
pub use ring::Ring;
pub use slots::Slots;

use crate::keys::{Key, KeyPositions, KeySource, PositionCache};
use crate::scenario::{Node, Scheme, Setup};
use crate::work::{self, Work};

/// A node's index in its setup's list. It means nothing in another setup: compare nodes by id.
pub type Seat = u16;

/// Stands where there is no node.
pub const NOBODY: Seat = Seat::MAX;

/// One scheme, built for one setup. Failed nodes keep their place in it.
///
/// ```
/// use ringside::placement::Placement;
/// use ringside::scenario::{Scheme, link::Link};
///
/// let (link, _) = Link::read("#space=100&at=A:10,B:50");
/// let ring = Placement::new(Scheme::Ring, link.scenario.setup());
/// assert_eq!(ring.holders_at(25), [1]);
/// assert_eq!(ring.holders_at(95), [0]);
/// assert_eq!(ring.owner(b"alice").unwrap().name, "B");
/// ```
pub struct Placement {
    pub scheme: Scheme,
    pub setup: Arc<Setup>,
    pub layout: Layout,
}

/// What a scheme keeps in order to answer.
pub enum Layout {
    Ring(Ring),
    /// Hash mod N, over the nodes in joining order, keeps nothing.
    Modulo,
    Rendezvous(Rendezvous),
    Jump(Jump),
    Maglev(Maglev),
    Bounded(Bounded),
    Slots(Slots),
}

/// What to build.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub scheme: Scheme,
    pub setup: &'a Arc<Setup>,
    /// The setups that came before, oldest first. Slots depend on them.
    pub earlier: &'a [Arc<Setup>],
    /// Bounded loads depends on the keys, and the slower schemes keep their answers for them.
    pub keys: Option<&'a KeyPositions>,
    /// Passes over failed nodes when choosing replicas, to find where lost copies are remade.
    pub among_live: bool,
}

impl<'a> Plan<'a> {
    pub fn new(scheme: Scheme, setup: &'a Arc<Setup>) -> Self {
        Self { scheme, setup, earlier: &[], keys: None, among_live: false }
    }

    fn rule(self) -> ReplicaRule {
        ReplicaRule::new(self.setup, if self.scheme.has_replicas() { self.setup.replicas } else { 1 }, self.among_live)
    }

    /// Builds in slices. What `similar` has worked out is used again; the result is the same without it.
    pub async fn build(self, similar: Option<&Placement>, work: &Work) -> Placement {
        let Self { scheme, setup, keys, .. } = self;
        let similar_ring = similar.and_then(|similar| Some((&*similar.setup, similar.circle()?)));
        let similar = similar.map(|similar| (&similar.setup, &similar.layout));
        let layout = match scheme {
            Scheme::Ring | Scheme::Bounded => match Ring::build(setup, self.rule(), similar_ring, work).await {
                ring if scheme == Scheme::Ring => Layout::Ring(ring),
                ring => Layout::Bounded(Bounded::build(setup, ring, keys, work).await),
            },
            Scheme::Modulo => Layout::Modulo,
            Scheme::Rendezvous => {
                let similar =
                    if let Some((setup, Layout::Rendezvous(old))) = similar { Some((&**setup, old)) } else { None };
                Layout::Rendezvous(Rendezvous::build(setup, self.rule(), keys, similar, work).await)
            }
            Scheme::Jump => {
                let similar = if let Some((_, Layout::Jump(old))) = similar { Some(old) } else { None };
                Layout::Jump(Jump::build(setup.nodes.len(), keys, similar, work).await)
            }
            Scheme::Maglev => Layout::Maglev(Maglev::build(setup, work).await),
            Scheme::Slots => {
                let mut history: Vec<&Setup> = self.earlier.iter().chain([setup]).map(|setup| &**setup).collect();
                let mut known = None;
                if let Some((old_setup, Layout::Slots(old))) = similar
                    && let Some(step) = history.iter().position(|setup| std::ptr::eq(*setup, &**old_setup))
                {
                    known = Some((&**old_setup, old));
                    history.drain(..=step);
                }
                Layout::Slots(Slots::build(known, &history, self.rule(), work).await)
            }
        };
        Placement { scheme, setup: setup.clone(), layout }
    }
}

impl Placement {
    /// Slots are dealt afresh. Bounded loads starts with the setup's generated keys in place.
    pub fn new(scheme: Scheme, setup: &Arc<Setup>) -> Self {
        work::finish(async |work| {
            let mut keys = None;
            if scheme == Scheme::Bounded {
                keys = Some(PositionCache::default().get(&KeySource::new(setup, &[]), work).await);
            }
            Plan { keys: keys.as_ref(), ..Plan::new(scheme, setup) }.build(None, work).await
        })
    }

    /// The rule for choosing replicas, under a scheme that has them.
    pub fn rule(&self) -> Option<&ReplicaRule> {
        match &self.layout {
            Layout::Ring(ring) => Some(ring.rule()),
            Layout::Rendezvous(rendezvous) => Some(&rendezvous.rule),
            Layout::Slots(slots) => Some(&slots.rule),
            _ => None,
        }
    }

    /// How many holders each key has.
    pub fn width(&self) -> usize {
        self.rule().map_or(1, |rule| rule.width)
    }

    fn column(&self) -> Option<&Column> {
        match &self.layout {
            Layout::Rendezvous(Rendezvous { column, .. })
            | Layout::Jump(Jump { column, .. })
            | Layout::Bounded(Bounded { column, .. }) => column.as_ref(),
            _ => None,
        }
    }

    /// Whether it may be asked about these keys by id.
    pub fn suits(&self, keys: &KeySource) -> bool {
        self.column().is_none_or(|column| column.source == *keys)
    }

    /// Writes [`Placement::width`] seats for each position, the owner's first.
    /// `first` is the id of the first key, if the keys are a run from the set.
    pub fn place(&self, first: Option<u32>, positions: &[u64], seats: &mut Vec<Seat>) {
        let (width, is_empty) = (self.width(), self.setup.nodes.is_empty());
        seats.resize(positions.len() * width, NOBODY);
        let kept = self.column().zip(first).and_then(|(column, first)| column.run(first as usize, positions.len()));
        match (&self.layout, kept) {
            _ if is_empty => seats.fill(NOBODY),
            (_, Some(kept)) => seats.copy_from_slice(kept),
            (Layout::Ring(ring), _) => ring.place(positions, seats),
            (Layout::Rendezvous(rendezvous), _) => rendezvous.place(positions, seats),
            (Layout::Slots(slots), _) => {
                positions
                    .iter()
                    .zip(seats.chunks_mut(width))
                    .for_each(|(&key, seats)| seats.copy_from_slice(slots.holders(key)));
            }
            _ => (0..positions.len()).for_each(|key| seats[key] = self.owner_at(positions[key])),
        }
    }

    /// There must be a node.
    #[inline(always)]
    fn owner_at(&self, position: u64) -> Seat {
        match &self.layout {
            Layout::Ring(ring) => ring.owner(position),
            Layout::Modulo => (position % self.setup.nodes.len() as u64) as Seat,
            Layout::Rendezvous(rendezvous) => rendezvous.owner(position),
            Layout::Jump(jump) => jump.owner(position),
            Layout::Maglev(maglev) => maglev.table[Maglev::entry(position)],
            Layout::Bounded(bounded) => bounded.next_arrival(position),
            Layout::Slots(slots) => slots.table[Slots::slot(position)],
        }
    }

    /// The node that owns a key, or `None` if there are no nodes. Under bounded loads, the key arrives next.
    #[inline]
    pub fn owner(&self, key: &[u8]) -> Option<&Node> {
        self.setup.nodes.first()?;
        Some(&self.setup.nodes[usize::from(self.owner_at(self.setup.space.position(key)))])
    }

    /// A key's holders, the owner first. There are none if there are no nodes.
    pub fn holders(&self, key: Key) -> Vec<Seat> {
        let mut seats = Vec::new();
        self.place(key.id, &[key.position], &mut seats);
        seats.retain(|&seat| seat != NOBODY);
        seats
    }

    pub fn holders_at(&self, position: u64) -> Vec<Seat> {
        self.holders(Key { id: None, position })
    }

    /// The number of positions after which the holders repeat, if they do.
    pub fn period(&self) -> Option<usize> {
        match &self.layout {
            Layout::Modulo => Some(self.setup.nodes.len().max(1)),
            Layout::Maglev(maglev) => Some(maglev.table.len()),
            Layout::Slots(slots) => Some(slots.table.len()),
            _ => None,
        }
    }

    /// The ring, where ownership goes by its arcs and can be counted that way.
    pub fn ring(&self) -> Option<&Ring> {
        self.circle().filter(|_| self.scheme == Scheme::Ring)
    }

    /// The points, under any scheme that has them.
    pub fn circle(&self) -> Option<&Ring> {
        match &self.layout {
            Layout::Ring(ring) | Layout::Bounded(Bounded { ring, .. }) => Some(ring),
            _ => None,
        }
    }
}
