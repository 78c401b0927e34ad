//! Choosing a key's holders from nodes met in some order.

use super::{NOBODY, Seat};
use crate::scenario::Setup;
use crate::work::{BATCH, Work};

/// The first `width` distinct nodes. When spreading, each new zone's first node comes before the rest.
#[derive(Clone, PartialEq)]
pub struct ReplicaRule {
    pub width: usize,
    /// For each seat, a number shared by the nodes that count as one place.
    places: Vec<Seat>,
    /// How many holders can be in different places.
    distinct: usize,
    /// The seats that may hold nothing.
    barred: Vec<bool>,
}

/// What a walk makes of a node that it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It holds this copy, counted from 0.
    Holds(usize),
    SameNode,
    SameZone,
}

impl ReplicaRule {
    pub fn of(setup: &Setup) -> Self {
        Self::barring(setup, vec![false; setup.nodes.len()])
    }

    /// The rule that passes over failed nodes, which says where lost copies are remade.
    pub fn among_live(setup: &Setup) -> Self {
        Self::barring(setup, setup.nodes.iter().map(|node| node.down).collect())
    }

    fn barring(setup: &Setup, barred: Vec<bool>) -> Self {
        let (zones, nodes) = (setup.zones(), setup.nodes.len());
        // A node with no zone shares its fate with no other.
        let place = |seat: usize| {
            let zone = zones.iter().position(|zone| setup.spread && *zone == setup.nodes[seat].zone);
            zone.map_or(seat, |zone| nodes + zone) as Seat
        };
        let places: Vec<Seat> = (0..nodes).map(place).collect();
        let mut is_used = vec![false; nodes + zones.len()];
        let mut allowed = 0;
        for seat in (0..nodes).filter(|&seat| !barred[seat]) {
            is_used[usize::from(places[seat])] = true;
            allowed += 1;
        }
        let width = setup.copies().min(allowed).max(1);
        let distinct = is_used.iter().filter(|&&used| used).count().min(width);
        Self { width, places, distinct, barred }
    }

    pub fn allows(&self, seat: Seat) -> bool {
        !self.barred[usize::from(seat)]
    }

    fn place(&self, seat: Seat) -> Seat {
        self.places[usize::from(seat)]
    }

    /// Why each node of a walk was taken or passed, up to the last one that it needed.
    pub fn explain(&self, walk: &mut dyn Iterator<Item = Seat>, holders: &[Seat]) -> Vec<Verdict> {
        let (mut verdicts, mut taken) = (Vec::new(), Vec::new());
        for seat in walk {
            if taken.len() == holders.len() {
                break;
            }
            verdicts.push(match holders.iter().position(|&holder| holder == seat) {
                Some(_) if taken.contains(&seat) => Verdict::SameNode,
                Some(copy) => {
                    taken.push(seat);
                    Verdict::Holds(copy)
                }
                None => Verdict::SameZone,
            });
        }
        verdicts
    }

    /// The holders for a walk from every stop of a circle, `width` to a stop.
    ///
    /// Going backwards, each stop's answer is the next stop's with one node put in front, so this
    /// is linear even where a walk would be long.
    pub async fn table(&self, stops: &[Seat], work: &Work) -> Vec<Seat> {
        if self.width == 1 && !self.barred.contains(&true) {
            return stops.to_vec();
        }
        let mut table = work.filled(NOBODY, stops.len() * self.width).await;
        let mut shortlist = Shortlist::default();
        // The first lap only finds what lies past zero.
        work.in_batches(stops.len() * 2, BATCH, &mut |range| {
            for step in range {
                let stop = stops.len() - 1 - step % stops.len();
                shortlist.put_first(self, stops[stop]);
                if step >= stops.len() {
                    shortlist.choose(&mut table[stop * self.width..][..self.width]);
                }
            }
        })
        .await;
        table
    }
}

/// The front of an order of nodes: all that the rule needs to see.
#[derive(Default)]
pub struct Shortlist {
    nodes: Vec<Seat>,
    /// The first node of each of the first places.
    leaders: Vec<Seat>,
}

impl Shortlist {
    pub fn put_first(&mut self, rule: &ReplicaRule, seat: Seat) {
        if rule.allows(seat) {
            put_in_front(&mut self.nodes, rule.width, seat, |other| other == seat);
            put_in_front(&mut self.leaders, rule.distinct, seat, |other| rule.place(other) == rule.place(seat));
        }
    }

    pub fn choose(&self, holders: &mut [Seat]) {
        let others = self.nodes.iter().filter(|seat| !self.leaders.contains(seat));
        for (holder, &seat) in holders.iter_mut().zip(self.leaders.iter().chain(others)) {
            *holder = seat;
        }
    }
}

/// Shifts the list along until `replaces` drops an entry, or one falls off the end.
fn put_in_front(list: &mut Vec<Seat>, most: usize, mut seat: Seat, replaces: impl Fn(Seat) -> bool) {
    for entry in list.iter_mut() {
        seat = std::mem::replace(entry, seat);
        if replaces(seat) {
            return;
        }
    }
    if list.len() < most {
        list.push(seat);
    }
}
