//! How much of the real traffic a change sends to another node.

use super::popularity::Popularity;
use super::{Engine, Outcome, When};
use crate::numbers::ratio;
use crate::scenario::Pattern;
use crate::work::Work;

/// The fraction of all requests that are for keys which moved under the main scheme.
/// It takes a pass over the keys, so it is worked out only for imported counts, and only if a key moved.
pub async fn moved_requests(engine: &Engine, outcome: &Outcome, work: &Work) -> Option<f64> {
    let traffic = &outcome.setup(When::After).traffic;
    if traffic.pattern != Pattern::Imported || outcome.main().tally.moves.total == 0 {
        return None;
    }
    work.begin("Counting requests").await;
    let popularity = Popularity::new(traffic, &outcome.keys);
    let (_, hottest, hottest_weight) = popularity.hottest.as_ref()?;
    let (mut moved, mut total) = (0.0, 0.0);
    engine
        .each_holders(outcome, 0, work, &mut |id, _, before, after| {
            let weight = if hottest.id == Some(id) { *hottest_weight } else { popularity.weight(id as usize) };
            total += weight;
            if before.is_some_and(|before| before.first() != after.first()) {
                moved += weight;
            }
        })
        .await;
    Some(ratio(moved, total))
}
