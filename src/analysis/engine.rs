//! Answers a [`Question`], working out only what it has not kept.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::counting::is_quicker_by_remainders;
use super::counts::{Counts, Task};
use super::moved_requests::moved_requests;
use super::{Outcome, Question, Requests, Roster, Row, When};
use crate::keys::{IndexCache, KeyIndex, KeyPositions, KeySource, PositionCache, RemainderCache};
use crate::placement::{Placement, Plan};
use crate::scenario::Scheme;
use crate::scenario::scheme::SharedState;
use crate::work::{BATCH, Work};

type HoldersVisitor<'a> = dyn FnMut(u32, u64, Option<&[Row]>, &[Row]) + 'a;
type Counted = (Weak<Placement>, KeySource, Rc<Requests>);

/// The caches. An answer may be dropped at any pause, so they only ever hold finished things.
#[derive(Default)]
pub struct Engine {
    positions: Rc<PositionCache>,
    pub(super) indexes: IndexCache,
    pub(super) remainders: RemainderCache,
    /// Two for each scheme in use, the latest first.
    placements: RefCell<Vec<Arc<Placement>>>,
    /// Counted on some of those, since one change's after is the next one's before.
    requests: RefCell<Vec<Counted>>,
}

/// Where one scheme puts keys, before and after.
pub struct Placed {
    pub(super) placements: [Arc<Placement>; 2],
    /// Where copies are remade, while a node is down and there are replicas.
    pub(super) mended: Option<Placement>,
}

impl Engine {
    /// An engine for side questions. It starts from what this one knows, and displaces none of its placements.
    pub fn fork(&self) -> Self {
        Self {
            positions: self.positions.clone(),
            indexes: self.indexes.clone(),
            placements: self.placements.clone(),
            ..Self::default()
        }
    }

    /// Hashes and sorts a question's keys, a segment at a time, until `is_time_up`.
    /// Returns the same question about the keys that are ready by then, which is quick to answer.
    pub async fn prepare(&self, question: &Question, is_time_up: &dyn Fn() -> bool, work: &Work) -> Question {
        let total = question.generated_keys();
        // Progress is counted over all the keys, and not within each segment.
        let within_segment = &Work::default();
        for ready in (0..total).step_by(KeyIndex::SEGMENT).skip(1) {
            let part = question.about_first(ready);
            work.report(Work::HASHING, ready as usize, total as usize);
            self.positions.get(&part.keys[0], within_segment).await;
            let after = self.positions.get(&part.keys[1], within_segment).await;
            if question.schemes.contains(&Scheme::Ring) {
                self.indexes.get(&after, within_segment).await;
            }
            // Near the end, stopping to count would only delay the exact figures.
            if is_time_up() && ready < total / 8 * 7 {
                return part;
            }
        }
        question.clone()
    }

    /// A join is the likeliest next change. With many keys, most of its time would go on comparing with hash mod N.
    pub async fn prepare_for_join(&self, question: &Question, work: &Work) {
        let (keys, nodes) = (&question.keys[When::After as usize], question.setup(When::After).nodes.len());
        let period = nodes * (nodes + 1);
        if period > 0 && is_quicker_by_remainders(period, keys.count() as usize) {
            self.remainders.get(&self.positions.get(keys, work).await, period, work).await;
        }
    }

    pub async fn answer(&self, question: Question, work: &Work) -> Outcome {
        let roster = question.roster();
        let (placed, counts) = self.place_and_count(&question, &roster, work).await;
        let mut outcome = Outcome::new(question, roster, placed, counts);
        outcome.moved_requests = moved_requests(self, &outcome, work).await;
        outcome
    }

    pub(super) async fn place_and_count(
        &self,
        question: &Question,
        roster: &Roster,
        work: &Work,
    ) -> (Vec<Placed>, Counts) {
        let [before, after] = self.keys(question, work).await;
        let placed = self.place(question, Some([&before, &after]), work).await;
        let counts = Task { engine: self, question, roster, keys: [&before, &after], work }.counts(&placed).await;
        (placed, counts)
    }

    /// Each scheme's placements. Without keys, this takes time only by the nodes and points.
    pub async fn place(&self, question: &Question, keys: Option<[&KeyPositions; 2]>, work: &Work) -> Vec<Placed> {
        self.placements.borrow_mut().retain(|placement| question.schemes.contains(&placement.scheme));
        work.begin("Placing nodes").await;
        let mut placed = Vec::new();
        for index in 0..question.schemes.len() {
            let placements = self.both_sides(question, index, keys, work).await;
            let (after, mut mended) = (&placements[1], None);
            if after.width() > 1 && after.setup.has_failures() && after.setup.nodes.iter().any(|node| !node.down) {
                let plan = Plan { among_live: true, ..question.plan(index, When::After, keys) };
                mended = Some(plan.build(Some(after), work).await);
            }
            placed.push(Placed { placements, mended });
        }
        placed
    }

    pub async fn positions(&self, keys: &KeySource, work: &Work) -> KeyPositions {
        self.positions.get(keys, work).await
    }

    /// The keys' positions before and after.
    async fn keys(&self, question: &Question, work: &Work) -> [KeyPositions; 2] {
        work.report(Work::HASHING, 0, 1);
        [self.positions(&question.keys[0], work).await, self.positions(&question.keys[1], work).await]
    }

    /// Calls `visit(id, position, before, after)` with every key's holders under one of an outcome's schemes, in order.
    /// A new key has none before.
    pub async fn each_holders(&self, outcome: &Outcome, scheme: usize, work: &Work, visit: &mut HoldersVisitor<'_>) {
        let stage = work.progress().0;
        let [old_keys, keys] = &self.keys(&outcome.question, work).await;
        // The outcome's own placements may have been built without the keys.
        let [before, after] = self.both_sides(&outcome.question, scheme, Some([old_keys, keys]), work).await;
        let (mut old_seats, mut new_seats, mut old_rows, mut new_rows) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        work.begin(stage).await;
        keys.scan(BATCH / 4, work, &mut |first, positions| {
            before.place(Some(first as u32), old_keys.run(first, positions.len()), &mut old_seats);
            after.place(Some(first as u32), positions, &mut new_seats);
            let mut old_holders = old_seats.chunks(before.width());
            for ((id, &position), holders) in (first as u32..).zip(positions).zip(new_seats.chunks(after.width())) {
                outcome.roster.translate(When::After, holders, &mut new_rows);
                let old =
                    old_holders.next().map(|holders| outcome.roster.translate(When::Before, holders, &mut old_rows));
                visit(id, position, old.map(|()| &old_rows[..]), &new_rows);
            }
        })
        .await;
    }

    async fn both_sides(
        &self,
        question: &Question,
        scheme: usize,
        keys: Option<[&KeyPositions; 2]>,
        work: &Work,
    ) -> [Arc<Placement>; 2] {
        let before = self.placement(question.plan(scheme, When::Before, keys), work).await;
        [before, self.placement(question.plan(scheme, When::After, keys), work).await]
    }

    pub(super) async fn requests(&self, placement: &Arc<Placement>, keys: &KeyPositions, work: &Work) -> Rc<Requests> {
        let wanted = Arc::downgrade(placement);
        self.requests.borrow_mut().retain(|kept| kept.0.strong_count() > 0 && kept.1 == keys.source);
        if let Some(kept) = self.requests.borrow().iter().find(|kept| kept.0.ptr_eq(&wanted)) {
            return kept.2.clone();
        }
        let requests = Rc::new(Requests::count(placement, keys, work).await);
        self.requests.borrow_mut().push((wanted, keys.source.clone(), requests.clone()));
        requests
    }

    async fn placement(&self, plan: Plan<'_>, work: &Work) -> Arc<Placement> {
        let is_alike = |kept: &Placement| (kept.scheme, kept.is_beside()) == (plan.scheme, plan.is_beside);
        let kept: Vec<_> = self.placements.borrow().iter().filter(|kept| is_alike(kept)).cloned().collect();
        let is_same = |kept: &&Arc<Placement>| {
            // Equal setups can have different histories, and so different slots.
            let is_equal = plan.scheme.facts().needs != SharedState::Table && kept.given == *plan.setup;
            (is_equal || Arc::ptr_eq(&kept.given, plan.setup)) && kept.suits(plan.keys.map(|keys| &keys.source))
        };
        let placement = match kept.iter().find(is_same) {
            Some(same) => same.clone(),
            None => Arc::new(plan.build(most_similar(&kept, plan), work).await),
        };
        let runner_up = kept.into_iter().find(|kept| !Arc::ptr_eq(kept, &placement));
        let mut placements = self.placements.borrow_mut();
        placements.retain(|kept| !is_alike(kept));
        placements.push(placement.clone());
        placements.extend(runner_up);
        placement
    }
}

/// The placement from which a plan is quickest to build. In a drag, that is the one from a moment ago.
fn most_similar<'a>(kept: &'a [Arc<Placement>], plan: Plan<'_>) -> Option<&'a Placement> {
    let distance = |kept: &&Arc<Placement>| {
        let (old, new) = (&kept.given, plan.setup);
        let is_rehashed = (&old.salt, old.space) != (&new.salt, new.space);
        (
            is_rehashed,
            old.nodes.len().abs_diff(new.nodes.len()),
            old.vnodes.abs_diff(new.vnodes),
            old.keys.abs_diff(new.keys),
        )
    };
    // A table can only be built on from an earlier step's, which is the one that was used last.
    let is_table = plan.scheme.facts().needs == SharedState::Table;
    if is_table { kept.first() } else { kept.iter().min_by_key(distance) }.map(|similar| &**similar)
}
