//! Choosing a key's holders from nodes met in some order.

use super::Seat;
use crate::scenario::rules::Replication;
use crate::scenario::{Node, Setup};
use crate::work::{BATCH, Work};

/// The first `width` distinct nodes. When spreading, each new zone's first node comes before the rest.
#[derive(Clone, PartialEq)]
pub struct ReplicaRule {
    pub width: usize,
    /// For each seat, a number shared by the nodes that count as one place.
    places: Vec<u16>,
    /// How many holders can be in different places.
    distinct: usize,
    /// The seats that may hold nothing.
    barred: Vec<bool>,
    /// Whether the next slots are taken even if one node has several of them.
    pub allows_repeats: bool,
    /// Where each data centre is filled by a rule of its own, those rules, which then stand for this one.
    pub data_centres: Vec<Self>,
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
    /// With `among_live`, failed nodes are passed over.
    pub fn new(setup: &Setup, replicas: u32, among_live: bool) -> Self {
        let replication = setup.rules().placing.replicas;
        let barring = |replicas, is_allowed: &dyn Fn(&Node) -> bool| {
            Self::barring(
                setup,
                replicas,
                setup.nodes.iter().map(|node| (among_live && node.down) || !is_allowed(node)).collect(),
            )
        };
        let mut rule =
            Self { allows_repeats: replication == Replication::ConsecutiveSlots, ..barring(replicas, &|_| true) };
        if replication == Replication::ByDataCentre && setup.spread {
            let mut centres = setup.tuning.data_centres.clone();
            if centres.is_empty() {
                centres.extend(setup.data_centres().into_iter().map(|name| (name.to_owned(), replicas)));
            }
            let rules = centres.iter().map(|(name, replicas)| barring(*replicas, &|node| node.data_centre == *name));
            rule.data_centres = rules.filter(|rule| rule.barred.contains(&false)).collect();
            rule.width = rule.data_centres.iter().map(|rule| rule.width).sum::<usize>().max(1);
            rule.barred =
                (0..setup.nodes.len()).map(|seat| rule.data_centres.iter().all(|rule| rule.barred[seat])).collect();
        }
        if rule.allows_repeats && !setup.nodes.is_empty() {
            rule.width = replicas as usize;
        }
        rule
    }

    /// The same rule among only the nodes that a walk over these stops can meet.
    pub fn among(&self, setup: &Setup, stops: &[Option<Seat>]) -> Self {
        let mut barred = vec![true; self.barred.len()];
        stops.iter().flatten().for_each(|&seat| barred[seat] = !self.allows(seat));
        if self.allows_repeats { self.clone() } else { Self::barring(setup, self.width as u32, barred) }
    }

    fn barring(setup: &Setup, replicas: u32, barred: Vec<bool>) -> Self {
        let (mut zones, nodes) = (setup.zones(), setup.nodes.len());
        // Within data centres, nodes with no rack share a default one.
        zones.extend((setup.rules().placing.replicas == Replication::ByDataCentre).then_some(""));
        // Otherwise a node with no zone shares its fate with no other.
        let place = |seat: usize| {
            let zone = zones.iter().position(|zone| setup.spread && *zone == setup.nodes[seat].zone);
            zone.map_or(seat, |zone| nodes + zone) as u16
        };
        let places: Vec<u16> = (0..nodes).map(place).collect();
        let mut is_used = vec![false; nodes + zones.len()];
        let mut allowed = 0;
        for seat in (0..nodes).filter(|&seat| !barred[seat]) {
            is_used[usize::from(places[seat])] = true;
            allowed += 1;
        }
        let width = (replicas as usize).min(allowed).max(1);
        let distinct = is_used.iter().filter(|&&used| used).count().min(width);
        Self { width, places, distinct, barred, allows_repeats: false, data_centres: Vec::new() }
    }

    pub fn allows(&self, seat: Seat) -> bool {
        !self.barred[seat]
    }

    fn place(&self, seat: Seat) -> u16 {
        self.places[seat]
    }

    /// Why each node of a walk was taken or passed, up to the last one that it needed.
    pub fn explain(&self, walk: &mut dyn Iterator<Item = Seat>, holders: &[Seat]) -> Vec<Verdict> {
        let (mut verdicts, mut taken) = (Vec::new(), Vec::new());
        for seat in walk {
            if taken.len() == holders.len() {
                break;
            }
            verdicts.push(match holders.iter().position(|&holder| holder == seat) {
                Some(_) if self.allows_repeats => {
                    taken.push(seat);
                    Verdict::Holds(taken.len() - 1)
                }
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

    /// The holders for a walk from every stop of a circle, `width` to a stop, and then the first stop's again.
    ///
    /// Going backwards, each stop's answer is the next stop's with one node put in front, so this
    /// is linear even where a walk would be long.
    pub async fn table(&self, stops: &[Option<Seat>], work: &Work) -> Vec<Option<Seat>> {
        let mut table = work.filled(None, (stops.len() + 1) * self.width).await;
        let rules = if self.data_centres.is_empty() { std::slice::from_ref(self) } else { &self.data_centres };
        let mut shortlists: Vec<Shortlist> = rules.iter().map(|_| Shortlist::default()).collect();
        let is_plain = self.width == 1 && !self.barred.contains(&true);
        if is_plain {
            table[..stops.len()].copy_from_slice(stops);
        }
        // The first lap only finds what lies past zero.
        work.in_batches(if is_plain { 0 } else { stops.len() * 2 }, BATCH / self.width, &mut |range| {
            for step in range {
                let stop = stops.len() - 1 - step % stops.len();
                let (row, mut filled, mut owner) = (&mut table[stop * self.width..][..self.width], 0, (0, 0));
                for (rule, shortlist) in rules.iter().zip(&mut shortlists) {
                    if let Some(seat) = stops[stop] {
                        shortlist.offer(rule, step as u64 + 1, seat);
                    }
                    if step >= stops.len() {
                        shortlist.choose(&mut row[filled..][..rule.width]);
                        owner = owner.max((shortlist.nodes.first().map_or(0, |best| best.0), filled));
                        filled += rule.width;
                    }
                }
                // The node that the walk meets first is the owner, whichever data centre it is in.
                row.swap(0, owner.1);
            }
        })
        .await;
        table.copy_within(..self.width, stops.len() * self.width);
        table
    }
}

/// The best nodes offered so far, by standing: all that the rule needs to see.
#[derive(Default)]
pub struct Shortlist {
    nodes: Vec<(u64, Seat)>,
    /// The best node of each of the best places.
    leaders: Vec<(u64, Seat)>,
    /// An offer no higher than this would change nothing.
    pub floor: u64,
}

impl Shortlist {
    pub fn offer(&mut self, rule: &ReplicaRule, standing: u64, seat: Seat) {
        if rule.allows(seat) {
            let nodes =
                insert(&mut self.nodes, rule.width, (standing, seat), |other| other == seat && !rule.allows_repeats);
            let leaders = insert(
                &mut self.leaders,
                if rule.allows_repeats { 1 } else { rule.distinct },
                (standing, seat),
                |other| rule.place(other) == rule.place(seat),
            );
            self.floor = nodes.min(leaders);
        }
    }

    pub fn choose(&self, holders: &mut [Option<Seat>]) {
        let others = self.nodes.iter().filter(|node| !self.leaders.contains(node));
        for (holder, node) in holders.iter_mut().zip(self.leaders.iter().chain(others)) {
            *holder = Some(node.1);
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.leaders.clear();
        self.floor = 0;
    }
}

/// Keeps a list sorted, short, and with only the best of any rivals. Returns its last standing once it is full.
fn insert(list: &mut Vec<(u64, Seat)>, most: usize, mut carried: (u64, Seat), is_rival: impl Fn(Seat) -> bool) -> u64 {
    let mut has_met_rival = false;
    for entry in list.iter_mut() {
        has_met_rival = is_rival(entry.1);
        if entry.0 < carried.0 {
            std::mem::swap(entry, &mut carried);
        }
        if has_met_rival {
            break;
        }
    }
    if !has_met_rival && list.len() < most {
        list.push(carried);
    }
    list.get(most - 1).map_or(0, |last| last.0)
}
