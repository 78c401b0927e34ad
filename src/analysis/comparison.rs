//! Every scheme put through the same join and the same leave.

use super::{Engine, Question, When};
use crate::numbers::ratio;
use crate::scenario::{Change, Scheme};
use crate::work::Work;

/// The fraction of keys that a change moved, and the least that any balanced scheme could.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    pub moved: f64,
    pub least: f64,
    /// The part of `moved` that went between nodes that did not change.
    pub needless: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub scheme: Scheme,
    /// `None` where the change cannot be made, or there are no keys.
    pub join: Option<Movement>,
    pub leave: Option<Movement>,
    /// The fullest node's load over its fair share, as things stand.
    pub peak: f64,
}

/// The node that leaves is from the middle of the list, since the last is the easy case.
pub fn leaver(question: &Question) -> Option<&crate::scenario::Node> {
    let nodes = &question.setup(When::After).nodes;
    nodes.get(nodes.len().saturating_sub(1) / 2).map(|node| &**node)
}

pub async fn trial(engine: &Engine, question: &Question, scheme: Scheme, work: &Work) -> Trial {
    let (mut movements, mut peak) = ([None, None], 0.0);
    let changes = [Some(Change::JOIN), leaver(question).map(|node| Change::Remove(node.name.clone()))];
    for (movement, change) in movements.iter_mut().zip(changes) {
        let Some(question) = change.and_then(|change| question.what_if(change, scheme)) else { continue };
        let outcome = engine.answer(question, work).await;
        let keys = outcome.key_count(When::After);
        let moved = ratio(outcome.main().tally.moves.total, keys);
        *movement = (keys > 0).then(|| Movement {
            moved,
            least: outcome.least_moves(),
            needless: ratio(outcome.main().tally.bystanders, keys),
        });
        peak = outcome.peak(outcome.main(), When::Before).1;
    }
    Trial { scheme, join: movements[0], leave: movements[1], peak }
}
