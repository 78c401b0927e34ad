//! Turns a step of a scenario into an [`Outcome`], working out only what it has not kept.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Arcs, Outcome, Roster, Side, Tally, When, Whereabouts, count, count_by_arcs};
use crate::keys::{KeyIndex, KeyPositions, KeySource, PositionCache};
use crate::placement::Placement;
use crate::scenario::{Change, Pin, Scenario, Scheme, Setup, Step};
use crate::work::Work;

/// With more copies than this, a picture cannot show each one.
const MOST_DRAWN_COPIES: usize = 2_000;

/// All of a scenario that its figures depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// Every step up to the one asked about.
    pub history: Vec<Arc<Step>>,
    pub keys: [KeySource; 2],
    pub pins: Vec<Pin>,
    pub schemes: Vec<Scheme>,
}

impl Question {
    /// About the change just before the cursor. At the start, before and after are the same.
    pub fn about(scenario: &Scenario) -> Self {
        let history = scenario.steps()[..=scenario.cursor()].to_vec();
        let steps = [scenario.cursor().saturating_sub(1), scenario.cursor()];
        Self {
            keys: steps.map(|step| KeySource::new(&history[step].setup, scenario.pins())),
            history,
            pins: scenario.pins().to_vec(),
            schemes: [scenario.scheme].into_iter().chain(scenario.versus).collect(),
        }
    }

    /// How many changes are in effect.
    pub fn step(&self) -> usize {
        self.history.len() - 1
    }

    fn history_to(&self, when: When) -> &[Arc<Step>] {
        &self.history[..=self.step().saturating_sub(usize::from(when == When::Before))]
    }

    pub fn setup(&self, when: When) -> &Arc<Setup> {
        let history = self.history_to(when);
        &history[history.len() - 1].setup
    }

    pub fn change(&self) -> Option<&Change> {
        self.history[self.step()].change.as_ref()
    }
}

/// The caches. An answer may be dropped at any pause, so they only ever hold finished things.
#[derive(Default)]
pub struct Engine {
    positions: PositionCache,
    index: RefCell<Option<Rc<KeyIndex>>>,
    /// Latest first.
    placements: RefCell<Vec<Arc<Placement>>>,
}

impl Engine {
    pub async fn answer(&self, question: Question, work: &Work) -> Outcome {
        self.placements.borrow_mut().retain(|placement| question.schemes.contains(&placement.scheme));
        work.begin("Hashing keys").await;
        let before = self.positions.get(&question.keys[0], work).await;
        let after = self.positions.get(&question.keys[1], work).await;
        let keys = [&before, &after];
        let roster = Roster::new(question.setup(When::Before), question.setup(When::After));

        let mut sides = Vec::new();
        for &scheme in &question.schemes {
            sides.push(self.side(&question, scheme, &roster, keys, work).await);
        }
        let modulo_moved = match sides.iter().find(|side| side.scheme() == Scheme::Modulo) {
            Some(side) => side.tally.moves.total,
            None => modulo_moved(&question, &roster, keys, work).await,
        };
        Outcome { question, roster, sides, modulo_moved, keys: after }
    }

    async fn side(
        &self,
        question: &Question,
        scheme: Scheme,
        roster: &Roster,
        keys: [&KeyPositions; 2],
        work: &Work,
    ) -> Side {
        let index = if scheme == Scheme::Ring { Some(self.index(keys[1], work).await) } else { None };
        work.begin("Placing nodes").await;
        let before = self.placement(scheme, question.setup(When::Before), work).await;
        let after = self.placement(scheme, question.setup(When::After), work).await;

        work.begin("Counting keys").await;
        let rings = before.ring().zip(after.ring()).map(<[_; 2]>::from).zip(index.as_deref());
        let tally: Tally = match rings.filter(|_| keys[0].source == keys[1].source) {
            Some((rings, index)) => count_by_arcs(roster, rings, index, work).await,
            None => count(roster, [&before, &after], keys, work).await,
        };

        work.begin("Drawing").await;
        let mut arcs = None;
        if let Some((rings, index)) = rings {
            arcs = Some(Arcs::new(roster, rings, before.setup.space, index, work).await);
        }
        let most_keys = keys[0].count().max(keys[1].count());
        let is_drawn = most_keys * before.width().max(after.width()) <= MOST_DRAWN_COPIES;
        let placements = [before, after];
        let follow = |id| Whereabouts::new(roster, &placements, keys.map(|keys| keys.source.key(id)));
        let each_key = is_drawn.then(|| (0..most_keys as u32).map(follow).collect());
        Side { placements, tally, arcs, each_key }
    }

    async fn index(&self, keys: &KeyPositions, work: &Work) -> Rc<KeyIndex> {
        let index = match self.index.take() {
            Some(index) if index.source == keys.source => index,
            old => {
                work.begin("Sorting keys").await;
                Rc::new(KeyIndex::build(keys, old.and_then(Rc::into_inner), work).await)
            }
        };
        self.index.replace(Some(index.clone()));
        index
    }

    async fn placement(&self, scheme: Scheme, setup: &Arc<Setup>, work: &Work) -> Arc<Placement> {
        let kept: Vec<_> = self.placements.borrow().iter().filter(|kept| kept.scheme == scheme).cloned().collect();
        let placement = match kept.iter().find(|kept| kept.setup == *setup) {
            Some(same) => same.clone(),
            None => Arc::new(Placement::build(scheme, setup, kept.first().map(|similar| &**similar), work).await),
        };
        let runner_up = kept.into_iter().find(|kept| !Arc::ptr_eq(kept, &placement));
        let mut placements = self.placements.borrow_mut();
        placements.retain(|kept| kept.scheme != scheme);
        placements.push(placement.clone());
        placements.extend(runner_up);
        placement
    }
}

async fn modulo_moved(question: &Question, roster: &Roster, keys: [&KeyPositions; 2], work: &Work) -> u32 {
    let has_same_nodes = roster.members.iter().all(|member| member.is_in(When::Before) && member.is_in(When::After));
    if has_same_nodes && keys[0].source.agrees_with(&keys[1].source) {
        return 0;
    }
    work.begin("Comparing with hash mod N").await;
    let before = Placement::build(Scheme::Modulo, question.setup(When::Before), None, work).await;
    let after = Placement::build(Scheme::Modulo, question.setup(When::After), None, work).await;
    count(roster, [&before, &after], keys, work).await.moves.total
}
