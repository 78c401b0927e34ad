//! Bounded loads (Mirrokni, Thorup and Zadimoghaddam, 2016): a ring whose full nodes pass keys on.

use std::sync::Arc;

use super::column::Column;
use super::{Ring, Seat};
use crate::keys::KeyPositions;
use crate::scenario::{Decimal, Setup};
use crate::work::{BATCH, Work};

pub struct Bounded {
    pub ring: Arc<Ring>,
    pub admissions: Admissions,
    /// The keys that are not on the node that the ring gives them, in order of id.
    pub passed_on: Vec<(u32, Seat)>,
    pub(super) column: Option<Column>,
}

/// What came of placing the keys.
#[derive(Clone, Default)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Admissions {
    /// For each seat.
    pub caps: Vec<u32>,
    /// Whether each seat would take one key more than were placed.
    has_room: Vec<bool>,
    /// A few keys that were passed on: the key's position, and the index of the point that took it.
    pub walks: Vec<(u64, usize)>,
}

const MOST_WALKS: usize = 36;

/// `ceil(c × keys × w / W)` for each node, in integers: floats would make 1.1 × 100 / 10 more than 11.
fn caps(setup: &Setup, keys: usize) -> Vec<u32> {
    let total: u128 = setup.nodes.iter().map(|node| u128::from(node.weight.millionths())).sum();
    let (scaled, unit) = (u128::from(setup.cap.millionths()) * keys as u128, u128::from(Decimal::ONE.millionths()));
    setup
        .nodes
        .iter()
        .map(|node| (scaled * u128::from(node.weight.millionths())).div_ceil(total * unit) as u32)
        .collect()
}

impl Bounded {
    /// Keys are placed in their own order.
    pub async fn build(setup: &Setup, ring: Arc<Ring>, keys: Option<&KeyPositions>, work: &Work) -> Self {
        let count = keys.map_or(0, KeyPositions::count);
        let admissions = Admissions { caps: caps(setup, count), ..Admissions::default() };
        let mut bounded = Self { ring, admissions, passed_on: Vec::new(), column: None };
        let mut loads = vec![0; setup.nodes.len()];
        if let Some(keys) = keys.filter(|_| !setup.nodes.is_empty()) {
            let (mut column, mut overflow) = (Column::new(&keys.source, 1), Overflow::new(&bounded.ring, work).await);
            let mut seats = Vec::new();
            keys.scan(BATCH, work, &mut |first, positions| {
                seats.resize(positions.len(), None);
                bounded.ring.place(positions, &mut seats);
                bounded.admit(first as u32, positions, &mut seats, &mut loads, &mut overflow);
                column.seats.extend_from_slice(&seats);
            })
            .await;
            bounded.column = Some(column);
        }
        let has_room = loads.iter().zip(caps(setup, count + 1)).map(|(&load, cap)| load < cap);
        bounded.admissions.has_room = has_room.collect();
        bounded
    }

    /// The same ring, with keys that were placed elsewhere.
    pub fn with_keys(&self, admissions: Admissions, passed_on: Vec<(u32, Seat)>) -> Self {
        Self { ring: self.ring.clone(), admissions, passed_on, column: None }
    }

    /// Replaces each key's ring owner with the node that has room for it.
    fn admit(
        &mut self,
        first: u32,
        positions: &[u64],
        seats: &mut [Option<Seat>],
        loads: &mut [u32],
        overflow: &mut Overflow,
    ) {
        let Admissions { caps, walks, .. } = &mut self.admissions;
        for ((id, &position), seat) in (first..).zip(positions).zip(seats) {
            let Some(seat) = seat else { continue };
            if loads[*seat] >= caps[*seat] {
                // The caps add up to more than the keys, so some node has room.
                let has_room = |seat: Seat| loads[seat] < caps[seat];
                let Some(point) = overflow.first_with_room(&self.ring, position, &has_room) else { continue };
                *seat = self.ring.points()[point].seat;
                self.passed_on.push((id, *seat));
                if walks.len() < MOST_WALKS {
                    walks.push((position, point));
                }
            }
            loads[*seat] += 1;
        }
    }

    /// Where a run of the keys that were placed went.
    pub(super) fn place(&self, first: u32, positions: &[u64], seats: &mut [Option<Seat>]) {
        self.ring.place(positions, seats);
        let from_first = &self.passed_on[self.passed_on.partition_point(|key| key.0 < first)..];
        for &(id, seat) in from_first.iter().take_while(|key| key.0 - first < positions.len() as u32) {
            seats[(id - first) as usize] = Some(seat);
        }
    }

    /// Where a key outside the set would go if it came next.
    pub fn next_arrival(&self, position: u64) -> Option<Seat> {
        self.ring.walk(position).map(|point| point.seat).find(|&seat| self.admissions.has_room[seat])
    }
}

/// Walks past full nodes. A node never empties, so a stretch that was walked once is skipped thereafter.
pub struct Overflow {
    /// For each point, how many points on the search may resume.
    skips: Vec<u32>,
}

impl Overflow {
    pub async fn new(ring: &Ring, work: &Work) -> Self {
        Self { skips: work.filled(1, ring.points().len()).await }
    }

    /// The index of the first point, clockwise from a position, whose node has room.
    pub fn first_with_room(&mut self, ring: &Ring, position: u64, has_room: &dyn Fn(Seat) -> bool) -> Option<usize> {
        let (points, mut passed) = (ring.points(), 0);
        let start = ring.successor(position);
        while passed < points.len() {
            let point = (start + passed) % points.len();
            if has_room(points[point].seat) {
                return Some(point);
            }
            let next = (point + self.skips[point] as usize) % points.len();
            if !has_room(points[next].seat) {
                self.skips[point] = (self.skips[point] + self.skips[next]).min(points.len() as u32);
            }
            passed += self.skips[point] as usize;
        }
        None
    }
}
