//! Three ways to reach the same exact [`Tally`].

use super::arcs::overlay;
use super::flows::PairCounts;
use super::tally::Counter;
use super::{Roster, Tally, When};
use crate::keys::{KeyIndex, KeyPositions, RemainderCache};
use crate::numbers::gcd;
use crate::placement::{Placement, Ring};
use crate::work::{BATCH, Work};

/// For two rings under keys that agree. It takes time by the points, however many keys there are.
pub async fn count_by_arcs(roster: &Roster, rings: [&Ring; 2], keys: [&KeyIndex; 2], work: &Work) -> Tally {
    let mut counter = Counter::new(roster);
    let (is_resized, mut passed) = (keys[0].source.count() != keys[1].source.count(), [0; 2]);
    let mut sweep = keys[1].sweep();
    overlay(rings, keys[1].source.space, work, &mut |end, [old, new]| {
        let after = sweep.rank(end);
        let before = if is_resized { keys[0].rank(end) } else { after };
        counter.add_unequal(old, new, [before - passed[0], after - passed[1]]);
        passed = [before, after];
    })
    .await;
    sweep.finish();
    counter.finish(work).await
}

/// For two placements that repeat, as hash mod N does, given the keys that leave each remainder on each side.
async fn count_by_remainders(roster: &Roster, placements: [&Placement; 2], keys: [&[u32]; 2], work: &Work) -> Tally {
    let mut counter = Counter::new(roster);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let [old, new] = placements.map(Placement::width);
    work.in_batches(keys[0].len(), BATCH / 4, &mut |range| {
        let remainders: Vec<u64> = (range.start as u64..range.end as u64).collect();
        placements[0].place(None, &remainders, &mut before);
        placements[1].place(None, &remainders, &mut after);
        for (index, remainder) in range.enumerate() {
            let keys = [keys[0][remainder], keys[1][remainder]];
            counter.add_unequal(&before[index * old..][..old], &after[index * new..][..new], keys);
        }
    })
    .await;
    counter.finish(work).await
}

pub fn is_quicker_by_remainders(period: usize, keys: usize) -> bool {
    period * 4 < keys
}

/// Counts by remainders where that is possible and quicker, and otherwise by keys.
pub async fn count(
    roster: &Roster,
    placements: [&Placement; 2],
    keys: [&KeyPositions; 2],
    remainders: &RemainderCache,
    work: &Work,
) -> Tally {
    if let (Some(old), Some(new)) = (placements[0].period(), placements[1].period())
        && let period = old / gcd(old, new) * new
        && is_quicker_by_remainders(period, keys[0].count().max(keys[1].count()))
        && keys[0].source.agrees_with(&keys[1].source)
    {
        let before = remainders.get(keys[0], period, work).await;
        let after = remainders.get(keys[1], period, work).await;
        return count_by_remainders(roster, placements, [&before, &after], work).await;
    }
    count_by_keys(roster, placements, keys, work).await
}

/// For any two placements. A key that exists on one side only is a load there, and has not moved.
pub async fn count_by_keys(
    roster: &Roster,
    placements: [&Placement; 2],
    keys: [&KeyPositions; 2],
    work: &Work,
) -> Tally {
    let mut counter = Counter::new(roster);
    let widths = placements.map(Placement::width);
    // With one holder a side, keys with the same pair of owners are counted together afterwards.
    let mut owners = PairCounts::new(roster.members.len());
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let batch = if widths == [1, 1] { BATCH } else { BATCH / 4 };
    work.in_batches(keys[0].count().max(keys[1].count()), batch, &mut |range| {
        placements[0].place(Some(range.start as u32), keys[0].run(range.start, batch), &mut before);
        placements[1].place(Some(range.start as u32), keys[1].run(range.start, batch), &mut after);
        let shared = (before.len() / widths[0]).min(after.len() / widths[1]);
        if widths == [1, 1] {
            before.iter().zip(&after).for_each(|(&old, &new)| owners.add(old, new, 1));
        } else {
            before.chunks(widths[0]).zip(after.chunks(widths[1])).for_each(|(old, new)| counter.add(old, new, 1));
        }
        for (when, seats) in [(When::Before, &before), (When::After, &after)] {
            for holders in seats.chunks(widths[when as usize]).skip(shared) {
                counter.add_one_side(when, holders, 1);
            }
        }
    })
    .await;
    owners.each(work, &mut |from, to, keys| counter.add(&[from], &[to], keys)).await;
    counter.finish(work).await
}
