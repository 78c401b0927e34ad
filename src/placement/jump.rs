//! Jump hash (Lamping and Veach, 2014), over the nodes in joining order.

use super::Seat;
use super::column::Column;
use crate::keys::KeyPositions;
use crate::scenario::Setup;
use crate::work::{BATCH, Work};

/// The buckets that a key visits as the number of buckets grows. It starts in bucket 0.
#[derive(Clone, Copy)]
pub struct Jumps {
    state: u64,
    bucket: u64,
    /// Dividing in the other order, as Guava does, overflows on one draw in two billion.
    divides_first: bool,
}

impl Jumps {
    pub fn of(key: u64, divides_first: bool) -> Self {
        Self { state: key, bucket: 0, divides_first }
    }

    /// Moves on to the next bucket, and returns it.
    #[inline]
    pub fn advance(&mut self) -> u64 {
        self.state = self.state.wrapping_mul(2_862_933_555_777_941_757).wrapping_add(1);
        let (draw, next, span) =
            (((self.state >> 33) as i64 + 1) as f64, (self.bucket as i64 + 1) as f64, (1u64 << 31) as f64);
        self.bucket = match self.divides_first {
            false => (next * (span / draw)) as i64 as u64,
            true if draw == span => u64::from(u32::MAX),
            true => (next / (draw / span)) as i64 as u64,
        };
        self.bucket
    }

    /// The key's bucket among `buckets`, and the one that it would jump to next.
    #[inline]
    pub fn settle(mut self, buckets: u64) -> (u64, u64) {
        loop {
            let (bucket, next) = (self.bucket, self.advance());
            if next >= buckets {
                return (bucket, next);
            }
        }
    }
}

pub struct Jump {
    buckets: u64,
    divides_first: bool,
    pub(super) column: Option<Column>,
    /// Where each key goes next. A resize leaves a key alone unless it reaches that, or drops its bucket.
    next: Vec<u16>,
}

impl Jump {
    pub async fn build(setup: &Setup, keys: Option<&KeyPositions>, similar: Option<&Self>, work: &Work) -> Self {
        let (buckets, divides_first) = (setup.nodes.len(), setup.rules().placing.jump_divides_first);
        let mut jump = Self { buckets: buckets as u64, divides_first, column: None, next: Vec::new() };
        let Some(keys) = keys else { return jump };
        let old = similar
            .and_then(|old| Some((old.column.as_ref().filter(|old| old.source.agrees_with(&keys.source))?, &old.next)));
        let (mut column, mut next) = (Column::new(&keys.source, 1), Vec::with_capacity(keys.count()));
        keys.scan(BATCH, work, &mut |first, positions| {
            let end = first + positions.len();
            if let Some((old, old_next)) = old.filter(|old| old.1.len() >= end) {
                column.seats.extend_from_slice(&old.seats[first..end]);
                next.extend_from_slice(&old_next[first..end]);
            }
            column.seats.resize(end, None);
            next.resize(end, 0);
            for ((&position, seat), next) in positions.iter().zip(&mut column.seats[first..]).zip(&mut next[first..]) {
                if Seat::cell(*seat) > buckets || usize::from(*next) < buckets {
                    let (bucket, beyond) = Jumps::of(position, divides_first).settle(jump.buckets);
                    (*seat, *next) = (Some(Seat::new(bucket as usize)), beyond.min(u16::MAX.into()) as u16);
                }
            }
        })
        .await;
        (jump.column, jump.next) = (Some(column), next);
        jump
    }

    #[inline]
    pub fn owner(&self, position: u64) -> Seat {
        Seat::new(Jumps::of(position, self.divides_first).settle(self.buckets).0 as usize)
    }

    /// Every bucket that a key lands in, and last the one past the end that stops it.
    pub fn path(&self, position: u64) -> Vec<u64> {
        let (mut jumps, mut path) = (Jumps::of(position, self.divides_first), vec![0]);
        while jumps.bucket < self.buckets {
            path.push(jumps.advance());
        }
        path
    }
}
