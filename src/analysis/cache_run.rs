//! A stream of requests through a change, read as a cache and as a load balancer.
//!
//! Requests pick keys at random, by popularity. Every figure is the expected value, so no two runs differ.

use super::popularity::Popularity;
use super::{Engine, Outcome, Question, Roster, Row, When};
use crate::numbers::ratio;
use crate::scenario::Scheme;
use crate::work::Work;

/// Keys that each cost something once, at their first request after the change.
#[derive(Clone, Debug, Default)]
pub struct Pending(Vec<Group>);

/// Keys that are about equally popular.
#[derive(Clone, Debug)]
struct Group {
    level: u64,
    keys: u32,
    /// Their fraction of all requests.
    share: f64,
}

impl Pending {
    fn add(&mut self, weight: f64) {
        // The exponent and the first two binary places, so that a group's keys differ by at most a quarter.
        let level = weight.to_bits() >> 50;
        match self.0.iter_mut().rfind(|group| group.level == level) {
            Some(group) => (group.keys, group.share) = (group.keys + 1, group.share + weight),
            None => self.0.push(Group { level, keys: 1, share: weight }),
        }
    }

    /// The fraction of all requests that are for keys still not asked for after this many.
    fn share(&self, requests: f64) -> f64 {
        let unasked = |group: &Group| libm::pow((1.0 - ratio(group.share, group.keys)).max(0.0), requests);
        self.0.iter().map(|group| group.share * unasked(group)).sum()
    }
}

/// What one node is sent.
#[derive(Clone, Debug, Default)]
pub struct Served {
    /// Its fraction of the requests, before and after.
    pub shares: [f64; 2],
    /// The keys that it has no copy of.
    cold: Pending,
    /// The keys that used to go elsewhere.
    rerouted: Pending,
}

/// What a request can fail to find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Entry,
    Session,
}

/// One scheme's part of a run.
#[derive(Debug)]
pub struct Lane {
    pub scheme: Scheme,
    pub title: &'static str,
    /// The hit rate at the instant of the change, before any entry has been fetched again.
    pub first_hit_rate: f64,
    /// For each row.
    pub nodes: Vec<Served>,
    /// The sessions, one a key, whose node is no longer the same.
    pub broken: u32,
}

impl Lane {
    /// The fraction of these nodes' requests that find what they want, this many requests after the change.
    /// `None` is before the change.
    pub fn success(&self, wanted: Wanted, rows: impl Iterator<Item = Row>, requests: Option<f64>) -> f64 {
        let (mut all, mut failing) = (0.0, 0.0);
        for node in rows.map(|row| &self.nodes[row]) {
            all += node.shares[usize::from(requests.is_some())];
            let pending = if wanted == Wanted::Entry { &node.cold } else { &node.rerouted };
            failing += requests.map_or(0.0, |requests| pending.share(requests));
        }
        ratio(all - failing, all).max(0.0) * if wanted == Wanted::Entry { CacheRun::WARM } else { 1.0 }
    }

    /// As [`Lane::success`], over every node.
    pub fn overall(&self, wanted: Wanted, requests: Option<f64>) -> f64 {
        self.success(wanted, Row::all().take(self.nodes.len()), requests)
    }
}

#[derive(Debug)]
pub struct CacheRun {
    /// The scenario's scheme, then hash mod N.
    pub lanes: Vec<Lane>,
    pub roster: Roster,
    pub requests_per_tick: u32,
    pub sessions: u32,
    pub has_change: bool,
}

impl CacheRun {
    pub const TICKS: usize = 60;
    /// The first tick after the change.
    pub const CHANGE_AT: usize = 10;
    /// The hit rate of a warm cache: this many requests find an entry that has not expired.
    pub const WARM: f64 = 0.95;

    /// The backend's load at a hit rate, as a multiple of its load behind a warm cache.
    pub fn backend_load(hit_rate: f64) -> f64 {
        (1.0 - hit_rate) / (1.0 - Self::WARM)
    }

    /// The requests between the change and a tick. Before the change they are negative.
    pub fn requests_at(&self, tick: f64) -> f64 {
        (tick - Self::CHANGE_AT as f64) * f64::from(self.requests_per_tick)
    }

    /// Caches start warm, never evict, and copy nothing. Clients drop failed nodes from their lists.
    pub async fn simulate(engine: &Engine, question: &Question, work: &Work) -> Self {
        let scheme = question.schemes.iter().copied().find(|&scheme| scheme != Scheme::Modulo).unwrap_or_default();
        let outcome = engine.answer(question.among_survivors(&[scheme, Scheme::Modulo]), work).await;
        work.begin("Following requests").await;
        let mut lanes = Vec::new();
        for scheme in 0..outcome.results.len() {
            lanes.push(lane(engine, &outcome, scheme, work).await);
        }
        let sessions = outcome.key_count(When::After);
        Self {
            has_change: question.change().is_some() || lanes.iter().any(|lane| lane.broken > 0),
            lanes,
            roster: outcome.roster,
            requests_per_tick: (sessions / 10).max(1),
            sessions,
        }
    }
}

async fn lane(engine: &Engine, outcome: &Outcome, scheme: usize, work: &Work) -> Lane {
    let result = &outcome.results[scheme];
    let popularity = Popularity::new(&outcome.setup(When::After).traffic, &outcome.keys);
    let (mut nodes, mut total, mut broken) = (vec![Served::default(); outcome.roster.members.len()], 0.0, 0);
    // A key is cold if its new node had no copy.
    let mut send = |weight: f64, old: &[Row], new: &[Row]| {
        total += weight;
        if let Some(&row) = old.first() {
            nodes[row].shares[0] += weight;
        }
        let Some(&row) = new.first() else { return };
        nodes[row].shares[1] += weight;
        if old.first() != Some(&row) {
            nodes[row].rerouted.add(weight);
        }
        if !old.contains(&row) {
            nodes[row].cold.add(weight);
        }
    };
    engine
        .each_holders(outcome, scheme, work, &mut |id, _, old, new| {
            let old = old.unwrap_or(new);
            broken += u32::from(old.first() != new.first());
            send(popularity.weight(id as usize), old, new);
        })
        .await;
    if let Some((text, _, weight)) = &popularity.hottest {
        let hottest = outcome.find(result, text);
        send(*weight, hottest.holders(When::Before), hottest.holders(When::After));
    }
    for node in &mut nodes {
        let groups = node.cold.0.iter_mut().chain(&mut node.rerouted.0).map(|group| &mut group.share);
        groups.chain(&mut node.shares).for_each(|share| *share = ratio(*share, total));
    }
    let mut lane = Lane { scheme: result.scheme(), title: result.title(), first_hit_rate: 0.0, nodes, broken };
    lane.first_hit_rate = lane.overall(Wanted::Entry, Some(0.0));
    lane
}
