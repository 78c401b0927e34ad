//! The ring: a key belongs to the first point at or after it, wrapping past zero.

use std::sync::Arc;

use super::points::{self, Point};
use super::{ReplicaRule, Seat};
use crate::scenario::Setup;
use crate::scenario::rules::Failover;
use crate::work::{BATCH, Work};

pub struct Ring {
    points: Vec<Point>,
    /// The points' positions alone, which is kinder to the cache, then a stop for the search.
    positions: Vec<u64>,
    /// For each run of positions with the same top bits, the first point not before it.
    starts: Vec<u32>,
    shift: u32,
    rule: ReplicaRule,
    /// The holders of each point's arc, then of the arc past the last point.
    holders: Vec<Option<Seat>>,
}

/// Enough that the search seldom takes more than its first step.
const BUCKETS_PER_POINT: usize = 4;
/// A larger table outgrows the processor's cache, so past this there is only one for each point.
const MANY_BUCKETS: usize = 1 << 17;

impl Ring {
    pub async fn build(
        setup: &Setup,
        rule: ReplicaRule,
        similar: Option<(&Setup, &Arc<Self>)>,
        work: &Work,
    ) -> Arc<Self> {
        if let Some((old, ring)) = similar
            && ring.rule == rule
            && old.differs_only_in_keys(setup)
        {
            return ring.clone();
        }
        let points = points::sorted(setup, similar.map(|(setup, ring)| (setup, ring.points())), work).await;
        let placing = &setup.rules().placing;
        let (shift, buckets) =
            setup.space.buckets((points.len() * BUCKETS_PER_POINT).min(points.len().max(MANY_BUCKETS)));
        let mut starts = work.filled(0u32, buckets + 1).await;
        let (mut positions, mut seats) = (Vec::with_capacity(points.len() + 1), Vec::with_capacity(points.len()));
        work.in_batches(points.len(), BATCH, &mut |range| {
            for point in &points[range] {
                // Where a key takes the point strictly after it, each arc ends one short.
                let end = point.position.saturating_sub(u64::from(placing.takes_strictly_after));
                starts[(end >> shift) as usize + 1] += 1;
                positions.push(end);
                seats.push(Some(point.seat));
            }
        })
        .await;
        positions.push(u64::MAX);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }

        if let Failover::WalkOn { tries } = placing.failover
            && setup.has_failures()
        {
            seats = past_down_servers(setup, &points, tries, work).await;
        }
        let holders = rule.table(&seats, work).await;
        Arc::new(Self { points, positions, starts, shift, rule, holders })
    }

    /// In clockwise order from zero.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn rule(&self) -> &ReplicaRule {
        &self.rule
    }

    pub fn width(&self) -> usize {
        self.rule.width
    }

    /// The index of the first point at or after a position, or the number of points if it wraps.
    #[inline]
    pub fn successor(&self, position: u64) -> usize {
        let mut index = self.starts[(position >> self.shift) as usize] as usize;
        // Taking the first step without a branch saves most mispredictions.
        index += usize::from(self.positions[index] < position);
        while self.positions[index] < position {
            index += 1;
        }
        index
    }

    /// Where the arc of a [`Ring::successor`] index ends. The arc past the last point ends at `u64::MAX`.
    #[inline]
    pub fn arc_end(&self, index: usize) -> u64 {
        self.positions[index]
    }

    /// The holders of the arc with a [`Ring::successor`] index.
    #[inline]
    pub fn arc_holders(&self, index: usize) -> &[Option<Seat>] {
        &self.holders[index * self.rule.width..][..self.rule.width]
    }

    #[inline]
    pub fn owner(&self, position: u64) -> Option<Seat> {
        self.holders[self.successor(position) * self.rule.width]
    }

    /// One lap of points, clockwise from a position.
    pub fn walk(&self, position: u64) -> impl Iterator<Item = &Point> {
        let (behind, ahead) = self.points.split_at(self.successor(position));
        ahead.iter().chain(behind)
    }

    pub(super) fn place(&self, positions: &[u64], seats: &mut [Option<Seat>]) {
        if self.width() == 1 {
            return seats.iter_mut().zip(positions).for_each(|(seat, &position)| *seat = self.owner(position));
        }
        for (seats, &position) in seats.chunks_exact_mut(self.width()).zip(positions) {
            seats.iter_mut().zip(self.arc_holders(self.successor(position))).for_each(|(seat, holder)| *seat = *holder);
        }
    }
}

/// The only live node, which is all that round robin could choose, or else nobody.
pub fn round_robin(setup: &Setup) -> Option<Seat> {
    let mut live = Seat::all().zip(&setup.nodes).filter(|(_, node)| !node.down);
    live.next().filter(|_| live.next().is_none()).map(|only| only.0)
}

/// Each arc's node, where a key tries so many points and then goes by round robin. Colliding points count as one.
async fn past_down_servers(setup: &Setup, points: &[Point], most_tries: usize, work: &Work) -> Vec<Option<Seat>> {
    let (mut seats, fallback) = (work.filled(None, points.len()).await, round_robin(setup));
    let (mut live, mut tries) = (None, usize::MAX / 2);
    // Backwards, twice round, since the first lap only finds what lies past zero.
    work.in_batches(2 * points.len(), BATCH * 4, &mut |steps| {
        for index in steps.map(|step| points.len() - 1 - step % points.len()) {
            if index == 0 || points[index - 1].position != points[index].position {
                (live, tries) = if setup.nodes[points[index].seat].down {
                    (live, tries + 1)
                } else {
                    (Some(points[index].seat), 1)
                };
            }
            seats[index] = if tries <= most_tries { live } else { fallback };
        }
    })
    .await;
    seats
}
