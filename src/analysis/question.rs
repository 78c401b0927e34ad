//! What the engine is asked: two states of a cluster, to be set against each other.

use std::sync::Arc;

use super::{Roster, When};
use crate::keys::{KeyPositions, KeySource};
use crate::placement::Plan;
use crate::scenario::link::{Link, Page};
use crate::scenario::{Change, OtherClient, Pin, Scenario, Scheme, Setup};

/// All of a scenario that its figures depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// For before and after, every setup that led to it, and then itself.
    histories: [Vec<Arc<Setup>>; 2],
    change: Option<Change>,
    pub keys: [KeySource; 2],
    /// How many keys there are on each side, including any that [`Question::about_first`] has left out.
    pub all_keys: [u32; 2],
    pub pins: Vec<Pin>,
    pub schemes: Vec<Scheme>,
    /// Unless this is `None`, "before" is that client's view of the same moment, and nothing really moves.
    pub client: OtherClient,
}

impl Question {
    /// About the change just before the cursor. At the start, and for a new cluster, before and after are the same.
    pub fn about(scenario: &Scenario) -> Self {
        let after = scenario.history();
        let (before, change) = match scenario.client {
            OtherClient::None => {
                (after[..(after.len() - 1).max(1)].to_vec(), scenario.steps()[scenario.cursor()].change.clone())
            }
            OtherClient::Process => (after.clone(), None),
            OtherClient::Stale => (stale(&after), None),
            OtherClient::Salted => {
                let mut salted = Setup::clone(scenario.setup());
                salted.salt.insert_str(0, "other:");
                ([after.clone(), vec![Arc::new(salted)]].concat(), None)
            }
        };
        // When the keys are replaced, it is the new ones that are followed through the change.
        let (mut histories, now) = ([before, after], scenario.setup());
        if let Some(old) =
            histories[0].last_mut().filter(|old| (&old.key_file, old.key_type) != (&now.key_file, now.key_type))
        {
            let old = Arc::make_mut(old);
            (old.key_file, old.key_type) = (now.key_file.clone(), now.key_type);
            (old.keys, old.traffic) = (now.keys, now.traffic.clone());
        }
        let pins = scenario.pins();
        let mut keys = [0, 1].map(|when| KeySource::new(&histories[when][histories[when].len() - 1], &pins));
        if scenario.client == OtherClient::Process {
            keys[0] = keys[0].clone().in_another_process();
        }
        let all_keys = keys.each_ref().map(KeySource::count);
        Self { keys, all_keys, histories, change, pins, schemes: scenario.schemes(), client: scenario.client }
    }

    /// What the page shows for a link. Start always sets the ring beside hash mod N.
    pub fn on_show(link: &Link) -> Self {
        let question = Self::about(&link.scenario);
        if link.page == Page::Start {
            Self { schemes: vec![Scheme::Ring, Scheme::Modulo], ..question }
        } else {
            question
        }
    }

    /// The same question about only the first keys, for figures to show while the rest are hashed.
    pub fn about_first(&self, keys: u32) -> Self {
        Self { keys: self.keys.each_ref().map(|source| source.first(keys)), ..self.clone() }
    }

    /// The most generated keys on either side.
    pub(super) fn generated_keys(&self) -> u32 {
        self.keys[0].generated_count().max(self.keys[1].generated_count())
    }

    pub(super) fn roster(&self) -> Roster {
        Roster::new(self.setup(When::Before), self.setup(When::After))
    }

    /// A rough measure of the work: the most keys, points or pairs of nodes on either side.
    pub fn size(&self) -> u64 {
        let size = |when| {
            let (setup, keys) = (self.setup(when), self.all_keys[when as usize].into());
            // Pairs are only added up, which is far less work.
            setup.point_count().max(keys).max((setup.nodes.len() as u64).pow(2) / 16)
        };
        size(When::Before).max(size(When::After))
    }

    /// Whether it may take a slow device more than a frame.
    pub fn is_heavy(&self) -> bool {
        self.size() > 2_500
    }

    /// Whether some keys have been left out.
    pub fn is_partial(&self) -> bool {
        self.keys.each_ref().map(KeySource::count) != self.all_keys
    }

    /// What `change` would do next, under one scheme.
    pub fn what_if(&self, change: Change, scheme: Scheme) -> Option<Self> {
        let [_, mut now] = self.histories.clone();
        // Schemes are compared in their plain forms, on the system's nodes.
        if self.setup(When::After).system.is_real() {
            now = vec![Arc::new(self.setup(When::After).plain())];
        }
        let next = [now.clone(), vec![Arc::new(change.applied_to(&now[now.len() - 1]).ok()?)]].concat();
        let (keys, pins) = ([(); 2].map(|()| KeySource::new(&now[now.len() - 1], &self.pins)), Vec::new());
        Some(Self {
            histories: [now, next],
            change: Some(change),
            all_keys: keys.each_ref().map(KeySource::count),
            keys,
            pins,
            schemes: vec![scheme],
            client: OtherClient::None,
        })
    }

    /// The same question as clients see it, who drop failed nodes from their lists.
    pub fn among_survivors(&self, schemes: &[Scheme]) -> Self {
        let survivors =
            |setup: &Arc<Setup>| if setup.has_failures() { Arc::new(setup.survivors()) } else { setup.clone() };
        let histories = [0, 1].map(|when| self.histories[when].iter().map(survivors).collect());
        Self { histories, schemes: schemes.to_vec(), ..self.clone() }
    }

    pub fn setup(&self, when: When) -> &Arc<Setup> {
        let history = &self.histories[when as usize];
        &history[history.len() - 1]
    }

    /// The setups before that one, oldest first.
    pub fn earlier(&self, when: When) -> &[Arc<Setup>] {
        let history = &self.histories[when as usize];
        &history[..history.len() - 1]
    }

    /// What to build for one of the schemes. A real system's own, shown a second time beside it, is the plain one.
    pub(super) fn plan<'a>(&'a self, index: usize, when: When, keys: Option<[&'a KeyPositions; 2]>) -> Plan<'a> {
        let plan = Plan::new(self.schemes[index], self.setup(when));
        let is_repeat = self.schemes[..index].contains(&plan.scheme);
        let is_beside = plan.is_beside || (is_repeat && plan.setup.system.is_real());
        Plan { earlier: self.earlier(when), keys: keys.map(|keys| keys[when as usize]), is_beside, ..plan }
    }

    pub fn change(&self) -> Option<&Change> {
        self.change.as_ref()
    }
}

/// The history up to the last join or leave, with today's settings. If there was none, the last node is missing.
fn stale(history: &[Arc<Setup>]) -> Vec<Arc<Setup>> {
    let now = &history[history.len() - 1];
    let has_other_members =
        |old: &Arc<Setup>| !old.nodes.iter().map(|node| node.id).eq(now.nodes.iter().map(|node| node.id));
    let step = history.iter().rposition(has_other_members);
    let mut stale = Setup::clone(now);
    if let Some(step) = step {
        stale.nodes = history[step].nodes.iter().map(|node| now.by_id(node.id).unwrap_or(node)).cloned().collect();
    }
    // The old members may not fit today's settings.
    let step = step.filter(|_| stale.check().is_ok());
    if step.is_none() {
        stale.nodes = now.nodes[..now.nodes.len().saturating_sub(1)].to_vec();
    }
    [&history[..step.map_or(history.len(), |step| step + 1)], &[Arc::new(stale)]].concat()
}
