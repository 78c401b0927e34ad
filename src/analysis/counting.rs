//! Two ways to reach the same exact [`Tally`].

use super::arcs::overlay;
use super::flows::PairCounts;
use super::tally::Counter;
use super::{Roster, Tally, When};
use crate::keys::{KeyIndex, KeyPositions};
use crate::placement::{Placement, Ring};
use crate::work::{BATCH, Work};

/// For two rings under the same keys. It takes time by the points, however many keys there are.
pub async fn count_by_arcs(roster: &Roster, [before, after]: [&Ring; 2], keys: &KeyIndex, work: &Work) -> Tally {
    let mut counter = Counter::new(roster, work).await;
    let mut passed = 0;
    overlay([before, after], keys.source.space, work, &mut |end, [old, new]| {
        let rank = keys.rank(end);
        if rank > passed {
            counter.add(old, new, rank - passed);
            passed = rank;
        }
    })
    .await;
    counter.finish(work).await
}

/// For any two placements. A key that exists on one side only is a load there, and has not moved.
pub async fn count_by_keys(
    roster: &Roster,
    placements: [&Placement; 2],
    keys: [&KeyPositions; 2],
    work: &Work,
) -> Tally {
    let mut counter = Counter::new(roster, work).await;
    let widths = placements.map(Placement::width);
    // With one holder a side, keys with the same pair of owners are counted together afterwards.
    let mut owners = PairCounts::new(if widths == [1, 1] { roster.members.len() } else { 0 }, work).await;
    let (mut before, mut after) = (Vec::new(), Vec::new());
    work.in_batches(keys[0].count().max(keys[1].count()), BATCH, &mut |range| {
        let first = range.start;
        placements[0].place(Some(first as u32), keys[0].block(first), &mut before);
        placements[1].place(Some(first as u32), keys[1].block(first), &mut after);
        let shared = (before.len() / widths[0]).min(after.len() / widths[1]);
        if widths == [1, 1] {
            for key in 0..shared {
                owners.add(before[key], after[key], 1);
            }
        } else {
            for (old, new) in before.chunks(widths[0]).zip(after.chunks(widths[1])) {
                counter.add(old, new, 1);
            }
        }
        for (when, seats) in [(When::Before, &before), (When::After, &after)] {
            for holders in seats.chunks(widths[when as usize]).skip(shared) {
                counter.add_one_side(when, holders, 1);
            }
        }
    })
    .await;
    owners.each(work, &mut |pair| counter.add(&[pair.from], &[pair.to], pair.keys)).await;
    counter.finish(work).await
}
