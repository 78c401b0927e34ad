//! A ring's owners in one table read, for programs that look up many keys one at a time.

use super::{Ring, Seat};
use crate::hash::Space;

/// A bucket with at most one point: where that is, and who owns each side of it.
#[derive(Clone, Copy)]
struct Bucket {
    /// The top 16 bits of the point's offset in the bucket.
    boundary: u16,
    owners: [Seat; 2],
}

/// Marks a side of a bucket that has to be searched.
const CROWDED: Seat = Seat::MAX - 1;

pub struct QuickRing {
    buckets: Vec<Bucket>,
    shift: u32,
}

impl QuickRing {
    pub fn new(ring: &Ring, space: Space) -> Self {
        let (shift, count) = space.buckets(ring.points().len() * 4);
        let mut quick = Self { buckets: Vec::with_capacity(count), shift };
        for first in (0..count as u64).map(|bucket| bucket << shift) {
            let (arc, last_arc) = (ring.successor(first), ring.successor(first | ((1 << shift) - 1)));
            let owner = |arc: usize| ring.arc_holders(arc)[0];
            let boundary = if arc == last_arc { u16::MAX } else { quick.offset(ring.arc_end(arc)) };
            quick.buckets.push(Bucket {
                boundary,
                owners: [owner(arc), if last_arc <= arc + 1 { owner(last_arc) } else { CROWDED }],
            });
        }
        quick
    }

    #[inline(always)]
    fn offset(&self, position: u64) -> u16 {
        (position.rotate_right(self.shift) >> 48) as u16 & !(u32::from(u16::MAX) >> self.shift.min(16)) as u16
    }

    /// `None` in the few places where the table is too coarse to say.
    #[inline(always)]
    pub fn owner(&self, position: u64) -> Option<Seat> {
        let (bucket, offset) = (&self.buckets[(position >> self.shift) as usize], self.offset(position));
        Some(bucket.owners[usize::from(offset > bucket.boundary)])
            .filter(|&seat| seat != CROWDED && offset != bucket.boundary)
    }
}
