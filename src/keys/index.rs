//! Counts the keys on any arc without visiting them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::{KeyPositions, KeySource};
use crate::work::{self, BATCH, Work};

/// Keys are indexed in segments of consecutive ids, which key sets of different sizes share.
pub struct KeyIndex {
    pub source: KeySource,
    segments: Vec<Rc<Segment>>,
    last_sweep: Rc<RefCell<Ranks>>,
}

/// Positions in rising order, each with its rank among the keys of the first so many segments.
#[derive(Default)]
struct Ranks {
    segments: usize,
    by_position: Vec<(u64, u32)>,
}

impl KeyIndex {
    /// How many keys a segment holds, unless it is the last.
    pub const SEGMENT: usize = 500_000;

    /// How many keys are at or before a position.
    pub fn rank(&self, position: u64) -> u32 {
        rank(&self.segments, position)
    }

    pub fn sweep(&self) -> Sweep<'_> {
        let (full, last) = (self.source.count() as usize / Self::SEGMENT, self.last_sweep.take());
        let known = if last.segments <= full { last } else { Ranks::default() };
        Sweep { index: self, known, passed: 0, found: Ranks { segments: full, by_position: Vec::new() } }
    }
}

fn rank(segments: &[Rc<Segment>], position: u64) -> u32 {
    segments.iter().map(|segment| segment.rank(position)).sum()
}

/// Ranks positions in rising order. Most points and keys outlast a change, so it starts from the last sweep's ranks.
pub struct Sweep<'a> {
    index: &'a KeyIndex,
    known: Ranks,
    /// How many of the known positions lie behind.
    passed: usize,
    found: Ranks,
}

impl Sweep<'_> {
    pub fn rank(&mut self, position: u64) -> u32 {
        let (full, short) = self.index.segments.split_at(self.found.segments);
        if full.is_empty() {
            return rank(short, position);
        }
        let known = &self.known.by_position;
        while self.passed < known.len() && known[self.passed].0 < position {
            self.passed += 1;
        }
        let in_full = match known.get(self.passed) {
            Some(&(at, known)) if at == position => known + rank(&full[self.known.segments..], position),
            _ => rank(full, position),
        };
        self.found.by_position.push((position, in_full));
        in_full + rank(short, position)
    }

    /// Keeps what was found for the next sweep.
    pub fn finish(self) {
        self.index.last_sweep.replace(self.found);
    }
}

/// Keeps the segments of the latest key set, so that a change in its size sorts only the keys at its end.
#[derive(Clone, Default)]
pub struct IndexCache {
    source: RefCell<Option<KeySource>>,
    /// The most recently used come last.
    segments: RefCell<Vec<Rc<Segment>>>,
    /// Shared by the indexes of keys that agree.
    last_sweep: RefCell<Rc<RefCell<Ranks>>>,
}

impl IndexCache {
    pub async fn get(&self, keys: &KeyPositions, work: &Work) -> KeyIndex {
        if !self.source.replace(Some(keys.source.clone())).is_some_and(|old| old.agrees_with(&keys.source)) {
            self.last_sweep.take();
            self.segments.take();
        }
        let mut segments = Vec::new();
        for first in (0..keys.count()).step_by(KeyIndex::SEGMENT) {
            let ids = first..keys.count().min(first + KeyIndex::SEGMENT);
            let kept = self.segments.borrow().iter().find(|kept| kept.ids == ids).cloned();
            let segment = match kept {
                Some(kept) => kept,
                None => Rc::new(Segment::build(keys, ids, work).await),
            };
            self.keep(&segment);
            segments.push(segment);
        }
        KeyIndex { source: keys.source.clone(), segments, last_sweep: self.last_sweep.borrow().clone() }
    }

    /// Every full segment is kept, and the last three short ones: a change's before, its after, and the after
    /// that a drag has just left behind.
    fn keep(&self, segment: &Rc<Segment>) {
        let mut segments = self.segments.borrow_mut();
        segments.retain(|kept| kept.ids != segment.ids);
        segments.push(segment.clone());
        let short: Vec<usize> = (0..segments.len()).filter(|&at| segments[at].ids.len() < KeyIndex::SEGMENT).collect();
        if let [oldest, _, _, _] = short[..] {
            segments.remove(oldest);
        }
    }
}

/// Positions grouped by their top bits. A group is small, so it is scanned and needs no sorting.
struct Segment {
    ids: Range<usize>,
    shift: u32,
    /// Where each group starts, and then the total.
    starts: Vec<u32>,
    /// The 32 bits of each position that follow its group's, which is half the memory of the whole.
    grouped: Vec<u32>,
    /// Settles the rare tie in those bits.
    keys: KeyPositions,
}

const KEYS_PER_GROUP: usize = 8;

impl Segment {
    async fn build(keys: &KeyPositions, ids: Range<usize>, work: &Work) -> Self {
        let (shift, groups) = keys.source.space.buckets(ids.len() / KEYS_PER_GROUP);
        let mut starts = vec![0u32; groups + 1];
        keys.scan_among(ids.clone(), BATCH, work, &mut |_, positions| {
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

        // Each entry counts down from its group's end to its start.
        let mut grouped = vec![0; ids.len()];
        keys.scan_among(ids.clone(), BATCH, work, &mut |_, positions| {
            for &position in positions {
                let next = &mut starts[(position >> shift) as usize];
                *next -= 1;
                grouped[*next as usize] = middle_bits(position, shift);
            }
        })
        .await;
        Self { ids, shift, starts, grouped, keys: keys.clone() }
    }

    fn rank(&self, position: u64) -> u32 {
        let group = (position >> self.shift) as usize;
        let (start, end) = (self.starts[group], self.starts[group + 1]);
        if self.shift == 0 {
            return end;
        }
        let (group, bits) = (&self.grouped[start as usize..end as usize], middle_bits(position, self.shift));
        let (below, tied) =
            group.iter().fold((0, 0), |sum, &key| (sum.0 + u32::from(key < bits), sum.1 + u32::from(key == bits)));
        if tied > 0 && self.shift > u32::BITS { self.rank_by_scan(position) } else { start + below + tied }
    }

    fn rank_by_scan(&self, position: u64) -> u32 {
        let mut rank = 0;
        let mut count = |_, keys: &[u64]| rank += keys.iter().filter(|&&key| key <= position).count() as u32;
        work::finish(async |work| self.keys.scan_among(self.ids.clone(), BATCH, work, &mut count).await);
        rank
    }
}

fn middle_bits(position: u64, shift: u32) -> u32 {
    (position >> shift.saturating_sub(u32::BITS)) as u32
}
