//! Who holds a key. Each scheme with any state has a file, and [`Placement`] is the one way in.

mod bounded;
mod column;
mod jump;
mod maglev;
mod planners;
mod point_source;
mod points;
mod quick_ring;
mod rendezvous;
mod replicas;
mod ring;
mod slots;

use std::sync::Arc;

pub use bounded::{Admissions, Bounded, Overflow};
use column::Column;
pub use jump::{Jump, Jumps};
pub use maglev::{Claimant, Maglev};
pub use point_source::{first_position, point_label};
pub use points::Point;
pub use quick_ring::QuickRing;
pub use rendezvous::Rendezvous;
pub use replicas::{ReplicaRule, Verdict};
pub use ring::Ring;
pub use slots::Slots;

use crate::keys::{Key, KeyPositions, KeySource, PositionCache};
pub use crate::ordinal::Seat;
use crate::scenario::rules::{Failover, Placing};
use crate::scenario::scheme::SharedState;
use crate::scenario::{Scheme, Setup};
use crate::work::{self, Work};

/// One scheme, built for one setup. Failed nodes keep their place in it.
///
/// ```
/// use ringside::placement::{Placement, Seat};
/// use ringside::scenario::{Scheme, link::Link};
///
/// let (link, _) = Link::read("#space=100&at=A:10,B:50");
/// let ring = Placement::new(Scheme::Ring, link.scenario.setup());
/// assert_eq!(ring.holders_at(25), [Seat::new(1)]);
/// assert_eq!(ring.holders_at(95), [Seat::new(0)]);
/// ```
pub struct Placement {
    pub scheme: Scheme,
    /// The setup as this scheme sees it. Beside a real system, that is without the system.
    pub setup: Arc<Setup>,
    /// The setup that it was asked for.
    pub given: Arc<Setup>,
    pub layout: Layout,
    placing: &'static Placing,
}

/// What a scheme keeps in order to answer.
pub enum Layout {
    Ring(Arc<Ring>),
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
    /// Gives the scheme the plain rules in place of those of the setup's real system.
    pub is_beside: bool,
}

impl<'a> Plan<'a> {
    pub fn new(scheme: Scheme, setup: &'a Arc<Setup>) -> Self {
        let is_beside = setup.system.is_real() && !setup.system.schemes().contains(&scheme);
        Self { scheme, setup, earlier: &[], keys: None, among_live: false, is_beside }
    }

    /// Builds in slices. What `similar` has worked out is used again; the result is the same without it.
    pub async fn build(self, similar: Option<&Placement>, work: &Work) -> Placement {
        let Self { scheme, setup: given, keys, .. } = self;
        let setup = &if self.is_beside { Arc::new(given.without_system()) } else { given.clone() };
        let placing = &setup.rules().placing;
        let rule = || {
            let replicas = if scheme.has_replicas() { setup.replicas } else { 1 };
            ReplicaRule::new(setup, replicas, self.among_live || placing.failover == Failover::RunnerUp)
        };
        let similar = similar.filter(|similar| similar.setup.system == setup.system);
        let similar_given = similar.map(|similar| &similar.given);
        let similar_ring = similar.and_then(|similar| Some((&*similar.setup, similar.shared_ring()?)));
        let similar = similar.map(|similar| (&similar.setup, &similar.layout));
        let layout = match scheme {
            Scheme::Ring | Scheme::Bounded => match Ring::build(setup, rule(), similar_ring, work).await {
                ring if scheme == Scheme::Ring => Layout::Ring(ring),
                ring => Layout::Bounded(Bounded::build(setup, ring, keys, work).await),
            },
            Scheme::Modulo => Layout::Modulo,
            Scheme::Rendezvous => {
                let similar =
                    if let Some((setup, Layout::Rendezvous(old))) = similar { Some((&**setup, old)) } else { None };
                Layout::Rendezvous(Rendezvous::build(setup, rule(), keys, similar, work).await)
            }
            Scheme::Jump => {
                let similar = if let Some((_, Layout::Jump(old))) = similar { Some(old) } else { None };
                Layout::Jump(Jump::build(setup, keys, similar, work).await)
            }
            Scheme::Maglev => Layout::Maglev(Maglev::build(setup, work).await),
            Scheme::Slots => {
                let mut history: Vec<&Setup> = self.earlier.iter().chain([given]).map(|setup| &**setup).collect();
                let mut known = None;
                if let (Some(old_setup), Some((_, Layout::Slots(old)))) = (similar_given, similar)
                    && let Some(step) = history.iter().position(|setup| std::ptr::eq(*setup, &**old_setup))
                {
                    known = Some((&**old_setup, old));
                    history.drain(..=step);
                }
                Layout::Slots(Slots::build(setup, known, &history, rule(), work).await)
            }
        };
        Placement { scheme, setup: setup.clone(), given: given.clone(), layout, placing }
    }
}

impl Plan<'_> {
    /// Builds with nothing kept and no keys given. Bounded loads starts with the setup's own keys in place.
    pub async fn build_alone(self, work: &Work) -> Placement {
        let mut keys = None;
        if self.scheme.facts().needs == SharedState::Loads {
            keys = Some(PositionCache::default().get(&KeySource::new(self.setup, &[]), work).await);
        }
        Plan { keys: keys.as_ref(), ..self }.build(None, work).await
    }
}

impl Placement {
    pub fn new(scheme: Scheme, setup: &Arc<Setup>) -> Self {
        work::finish(async |work| Plan::new(scheme, setup).build_alone(work).await)
    }

    /// Whether it has the plain rules although its scenario has a real system.
    pub fn is_beside(&self) -> bool {
        self.setup.system != self.given.system
    }

    /// The name of its real system, if it follows one, or else of its scheme.
    pub fn title(&self) -> &'static str {
        let rules = self.setup.rules();
        match rules.schemes.iter().position(|&scheme| scheme == self.scheme) {
            Some(index) => rules.words.scheme_titles.get(index).unwrap_or(&rules.title),
            None => self.scheme.facts().title,
        }
    }

    /// The ring along which excess requests can be passed on. Real systems have their own ways, which are not modelled.
    pub fn ring_for_bounding(&self) -> Option<&Ring> {
        if self.setup.system.is_real() { None } else { self.underlying_ring() }
    }

    /// The number that hash mod N divides.
    #[inline]
    pub fn dividend(&self, position: u64) -> u64 {
        position & self.placing.dividend_mask
    }

    /// The rule for choosing replicas, under a scheme that has them.
    pub fn rule(&self) -> Option<&ReplicaRule> {
        match &self.layout {
            Layout::Ring(ring) => Some(ring.rule()),
            Layout::Rendezvous(rendezvous) => Some(&rendezvous.rule),
            Layout::Slots(slots) => Some(&slots.rule),
            Layout::Modulo | Layout::Jump(_) | Layout::Maglev(_) | Layout::Bounded(_) => None,
        }
    }

    /// How many holders each key has.
    pub fn width(&self) -> usize {
        self.rule().map_or(1, |rule| rule.width)
    }

    /// `None` under a scheme that never keeps its answers for the keys.
    fn column(&self) -> Option<&Option<Column>> {
        match &self.layout {
            Layout::Rendezvous(Rendezvous { column, .. })
            | Layout::Jump(Jump { column, .. })
            | Layout::Bounded(Bounded { column, .. }) => Some(column),
            Layout::Ring(_) | Layout::Modulo | Layout::Maglev(_) | Layout::Slots(_) => None,
        }
    }

    /// Whether it is what building for these keys, or for none, would give.
    pub fn suits(&self, keys: Option<&KeySource>) -> bool {
        self.column().is_none_or(|column| column.as_ref().map(|column| &column.source) == keys)
    }

    /// The same scheme and setup, laid out afresh.
    pub fn with_layout(&self, layout: Layout) -> Self {
        Self { layout, setup: self.setup.clone(), given: self.given.clone(), ..*self }
    }

    /// Writes [`Placement::width`] seats for each position, the owner's first.
    /// `first` is the id of the first key, if the keys are a run from the set.
    pub fn place(&self, first: Option<u32>, positions: &[u64], seats: &mut Vec<Option<Seat>>) {
        let (width, is_empty) = (self.width(), self.setup.nodes.is_empty());
        seats.resize(positions.len() * width, None);
        let kept =
            self.column().zip(first).and_then(|(column, first)| column.as_ref()?.run(first as usize, positions.len()));
        match (&self.layout, kept, first) {
            _ if is_empty => seats.fill(None),
            (_, Some(kept), _) => seats.copy_from_slice(kept),
            (Layout::Ring(ring), ..) => ring.place(positions, seats),
            (Layout::Rendezvous(rendezvous), ..) => rendezvous.place(positions, seats),
            (Layout::Bounded(bounded), _, Some(first)) => bounded.place(first, positions, seats),
            (Layout::Slots(slots), ..) => {
                positions
                    .iter()
                    .zip(seats.chunks_mut(width))
                    .for_each(|(&key, seats)| seats.copy_from_slice(slots.holders(key)));
            }
            _ => seats.iter_mut().zip(positions).for_each(|(seat, &position)| *seat = self.owner_at(position)),
        }
    }

    /// There must be a node.
    #[inline]
    fn owner_at(&self, position: u64) -> Option<Seat> {
        match &self.layout {
            Layout::Ring(ring) => ring.owner(position),
            Layout::Modulo => Some(Seat::new((self.dividend(position) % self.setup.nodes.len() as u64) as usize)),
            Layout::Rendezvous(rendezvous) => Some(rendezvous.owner(position)),
            Layout::Jump(jump) => Some(jump.owner(position)),
            Layout::Maglev(maglev) => maglev.table[maglev.entry(position)],
            Layout::Bounded(bounded) => bounded.next_arrival(position),
            Layout::Slots(slots) => slots.table[slots.slot(position)],
        }
    }

    /// The answer of a system that looks at a key's text and not only at its position.
    /// It is `None` where the position decides.
    #[inline]
    fn owner_by_text(&self, key: &[u8]) -> Option<Option<Seat>> {
        match &self.layout {
            Layout::Rendezvous(rendezvous) => rendezvous.owner_by_text(key),
            _ => (key.is_empty() && self.placing.round_robins_empty_keys).then(|| ring::round_robin(&self.setup)),
        }
    }

    /// The owner of a key outside the set. Under bounded loads, the key arrives next.
    pub fn owner_of(&self, key: &[u8]) -> Option<Seat> {
        if self.setup.nodes.is_empty() {
            return None;
        }
        self.owner_by_text(key).unwrap_or_else(|| self.owner_at(self.setup.space.position(key)))
    }

    /// A key's holders, the owner first. There may be none.
    pub fn holders(&self, key: &Key) -> Vec<Seat> {
        let mut seats: Vec<Option<Seat>> = self.owner_by_text(&key.bytes).into_iter().collect();
        if seats.is_empty() {
            self.place(key.id, &[key.position], &mut seats);
        }
        seats.into_iter().flatten().collect()
    }

    /// The holders of a position, under a scheme that needs no more.
    pub fn holders_at(&self, position: u64) -> Vec<Seat> {
        self.holders(&Key { id: None, position, bytes: Arc::new([0]) })
    }

    /// The number of positions after which the holders repeat, if they do.
    pub fn period(&self) -> Option<usize> {
        match &self.layout {
            Layout::Modulo if self.placing.dividend_mask == u64::MAX => Some(self.setup.nodes.len().max(1)),
            Layout::Maglev(maglev) => Some(maglev.table.len()),
            Layout::Slots(slots) if !slots.is_by_range() => Some(slots.table.len()),
            _ => None,
        }
    }

    /// The ring, where ownership goes by its arcs and can be counted that way.
    pub fn owning_ring(&self) -> Option<&Ring> {
        if let Layout::Ring(ring) = &self.layout { Some(ring) } else { None }
    }

    /// The ring under any scheme that has points, even if its arcs do not decide ownership.
    pub fn underlying_ring(&self) -> Option<&Ring> {
        self.shared_ring().map(|ring| &**ring)
    }

    fn shared_ring(&self) -> Option<&Arc<Ring>> {
        match &self.layout {
            Layout::Ring(ring) | Layout::Bounded(Bounded { ring, .. }) => Some(ring),
            _ => None,
        }
    }
}
