//! How each scheme gets from a key's position to its nodes.

use super::trace::{Line, point};
use super::{Rich, code};
use crate::analysis::{Outcome, PlacedKey, SchemeResult, When};
use crate::keys::Key;
use crate::numbers::{counted, fixed};
use crate::placement::{Bounded, Layout, Placement, Point, ReplicaRule, Ring, Seat, Verdict};
use crate::rich;
use crate::scenario::rules::Failover;
use crate::scenario::scheme::Diagram;

const MOST_STOPS: usize = 14;
const MOST_SCORES: usize = 4;

struct Route<'a> {
    outcome: &'a Outcome,
    placement: &'a Placement,
    key: &'a Key,
    position: u64,
    holders: Vec<Seat>,
}

/// There must be a node.
pub fn route(outcome: &Outcome, result: &SchemeResult, key: &PlacedKey) -> Vec<Line> {
    let (placement, key) = (result.placement(When::After), key.key(When::After));
    let route = Route { outcome, placement, key, position: key.position, holders: placement.holders(key) };
    let facts = result.scheme().facts();
    let lines = match facts.diagram {
        Diagram::Ring => route.ring(),
        Diagram::Remainders => {
            let nodes = placement.setup.nodes.len();
            Some(route.line(remainder(placement.dividend(key.position), nodes, "bucket ")))
        }
        Diagram::Scores => route.scores(),
        Diagram::Jumps => route.jumps(),
        Diagram::Entries => route.entry(),
        Diagram::Slots => route.slot(),
        Diagram::Formula => None,
    };
    lines.unwrap_or_else(|| route.line(rich![code(facts.formula)]))
}

fn remainder(dividend: u64, divisor: usize, noun: &str) -> Rich {
    rich![dividend.to_string(), " mod ", divisor, " = ", noun, dividend % divisor as u64]
}

impl Route<'_> {
    fn line(&self, text: Rich) -> Vec<Line> {
        vec![(self.placement.title().into(), text)]
    }

    fn ring(&self) -> Option<Vec<Line>> {
        let ring = self.placement.underlying_ring()?;
        let rest = if let Layout::Bounded(bounded) = &self.placement.layout {
            self.overflow(bounded, self.key.id.is_some())
        } else {
            let stops = ring.walk(self.position).take(MOST_STOPS).map(|stop| (stop.seat, point(self.placement, stop)));
            self.replicas(ring.rule(), &stops.collect::<Vec<_>>())
        };
        Some([self.walk(ring), rest].concat())
    }

    fn scores(&self) -> Option<Vec<Line>> {
        let Layout::Rendezvous(scheme) = &self.placement.layout else { return None };
        let ranking = scheme.ranking(self.key, MOST_STOPS);
        let score = |&seat: &Seat| rich![self.node(seat), " ", fixed(scheme.score(seat, self.key), 3)];
        let best: Vec<Rich> = ranking.iter().take(MOST_SCORES).map(score).collect();
        let stops: Vec<_> = ranking.iter().map(|seat| (*seat, score(seat))).collect();
        let scores =
            rich!["The best of ", counted(self.placement.setup.nodes.len() as u32, "score"), ": ", Rich::list(&best)];
        Some([self.line(scores), self.replicas(&scheme.rule, &stops)].concat())
    }

    fn jumps(&self) -> Option<Vec<Line>> {
        let Layout::Jump(jump) = &self.placement.layout else { return None };
        let path: Vec<String> = jump.path(self.position).iter().map(u64::to_string).collect();
        let ((beyond, inside), last) = (path.split_last()?, self.placement.setup.nodes.len() - 1);
        Some(self.line(rich![
            "Bucket ",
            inside.join(" → "),
            ". The next jump, to ",
            beyond,
            ", is past the last bucket, ",
            last
        ]))
    }

    fn entry(&self) -> Option<Vec<Line>> {
        let Layout::Maglev(maglev) = &self.placement.layout else { return None };
        let claim = maglev.claim(maglev.entry(self.position)).map(|(claimant, wish)| {
            let order = rich![" (from ", claimant.offset, " in steps of ", claimant.skip, ")"];
            rich![". It was still free when ", self.node(claimant.seat), " came to its choice number ", wish, order]
        });
        Some(self.line(rich![remainder(self.position, maglev.table.len(), "entry "), claim.unwrap_or_default()]))
    }

    fn slot(&self) -> Option<Vec<Line>> {
        let Layout::Slots(slots) = &self.placement.layout else { return None };
        let mut stops: Vec<(Seat, Rich)> = Vec::new();
        for (slot, seat) in slots.walk(self.position) {
            if stops.len() < MOST_STOPS && (slots.rule.allows_repeats || stops.last().is_none_or(|last| last.0 != seat))
            {
                stops.push((seat, rich![self.node(seat), " from slot ", slot]));
            }
        }
        let how = if slots.is_by_range() {
            rich![
                "The walk starts at partition ",
                slots.slot(self.position),
                " of ",
                slots.table.len(),
                " equal ranges"
            ]
        } else if self.holders.len() > 1 {
            rich![
                remainder(self.position, slots.table.len(), "slot "),
                ". Replicas come from other slots, in a fixed shuffled order"
            ]
        } else {
            remainder(self.position, slots.table.len(), "slot ")
        };
        Some([self.line(how), self.replicas(&slots.rule, &stops)].concat())
    }

    fn node(&self, seat: Seat) -> Rich {
        rich![*self.placement.setup.nodes[seat]]
    }

    fn walk(&self, ring: &Ring) -> Vec<Line> {
        let describe = |first: &Point| {
            let way = match first.position {
                same if same == self.position => "Exactly on ",
                behind if behind < self.position => "Clockwise, wrapping past zero, to ",
                _ => "Clockwise to ",
            };
            let place = code(&self.outcome.keys.space.show(first.position));
            ("Walk".into(), rich![way, point(self.placement, first), " at ", place])
        };
        let mut lines: Vec<Line> = ring.walk(self.position).take(1).map(describe).collect();
        let first = ring.walk(self.position).next().map(|point| point.seat);
        let rules = self.placement.setup.rules();
        if let Failover::WalkOn { tries } = rules.placing.failover
            && first != self.holders.first().copied()
        {
            lines.push((
                "Skip".into(),
                rich![
                    "That server is down, so ",
                    rules.words.product,
                    " walks on, for up to ",
                    tries - 1,
                    " more points"
                ],
            ));
        }
        lines
    }

    /// Each stop, with why it was taken or passed.
    fn replicas(&self, rule: &ReplicaRule, stops: &[(Seat, Rich)]) -> Vec<Line> {
        if self.holders.len() < 2 {
            return Vec::new();
        }
        let nodes = &self.placement.setup.nodes;
        let verdicts = rule.explain(&mut stops.iter().map(|stop| stop.0), &self.holders);
        let line = |(verdict, (seat, stop)): (&Verdict, &(Seat, Rich))| {
            let node = &nodes[*seat];
            let zone = if node.zone.is_empty() { String::new() } else { format!(" in {}", node.zone) };
            match verdict {
                Verdict::Holds(copy) => {
                    (format!("Copy {}", copy + 1), rich![stop, zone, if node.down { " (down)" } else { "" }])
                }
                Verdict::SameNode => ("Skip".into(), rich![stop, ": that node has a copy"]),
                Verdict::SameZone if !rule.allows(*seat) || !node.data_centre.is_empty() => {
                    ("Skip".into(), rich![stop, ": its rack or data centre needs no more"])
                }
                Verdict::SameZone => ("Skip".into(), rich![stop, ": there is a copy", zone]),
            }
        };
        let mut lines: Vec<Line> = verdicts.iter().zip(stops).map(line).collect();
        if verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Holds(_))).count() < self.holders.len() {
            lines.push(("And on".into(), rich!["until ", self.holders.len(), " nodes have a copy"]));
        }
        lines
    }

    fn overflow(&self, bounded: &Bounded, is_in_set: bool) -> Vec<Line> {
        let Some(&owner) = self.holders.first() else { return Vec::new() };
        let mut full: Vec<Seat> = Vec::new();
        for seat in
            bounded.ring.walk(self.position).map(|point| point.seat).take_while(|&seat| seat != owner).take(MOST_STOPS)
        {
            if !full.contains(&seat) {
                full.push(seat);
            }
        }
        let passed = |&seat: &Seat| {
            ("Full".into(), rich![self.node(seat), " had reached its cap of ", bounded.admissions.caps[seat]])
        };
        let when = if is_in_set { " had room when this key came" } else { " would have room if this key came next" };
        full.iter().map(passed).chain([("Room".into(), rich![self.node(owner), when])]).collect()
    }
}
