//! Counts the keys on any arc without visiting them.

use super::{KeyPositions, KeySource};
use crate::work::{BATCH, Work};

/// Positions grouped by their top bits. A group is small, so it is scanned and needs no sorting.
pub struct KeyIndex {
    pub source: KeySource,
    shift: u32,
    /// Where each group starts, and then the total.
    starts: Vec<u32>,
    grouped: Vec<u64>,
}

const KEYS_PER_GROUP: usize = 8;

impl KeyIndex {
    /// `spare` is an index no longer needed, whose memory is used again.
    pub async fn build(keys: &KeyPositions, spare: Option<Self>, work: &Work) -> Self {
        let (shift, groups) = keys.source.space.buckets(keys.count() / KEYS_PER_GROUP);
        let mut starts = work.filled(0u32, groups + 1).await;
        keys.scan(BATCH, work, &mut |_, positions| {
            for position in positions {
                starts[(position >> shift) as usize] += 1;
            }
        })
        .await;
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }

        let mut grouped = spare.map(|spare| spare.grouped).unwrap_or_default();
        if grouped.len() < keys.count() {
            drop(grouped);
            grouped = work.filled(0, keys.count()).await;
        }
        // Each entry counts down from its group's end to its start.
        keys.scan(BATCH, work, &mut |_, positions| {
            for &position in positions {
                let next = &mut starts[(position >> shift) as usize];
                *next -= 1;
                grouped[*next as usize] = position;
            }
        })
        .await;
        Self { source: keys.source.clone(), shift, starts, grouped }
    }

    /// How many keys are at or before a position.
    pub fn rank(&self, position: u64) -> u32 {
        let group = (position >> self.shift) as usize;
        let (start, end) = (self.starts[group], self.starts[group + 1]);
        if self.shift == 0 {
            return end;
        }
        let mut rank = start;
        for &key in &self.grouped[start as usize..end as usize] {
            rank += u32::from(key <= position);
        }
        rank
    }
}
