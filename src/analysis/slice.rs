//! A short stretch of the ring, in full detail, for the magnifier.

use super::{Engine, Outcome, PlacedKey, Row, When};
use crate::work::{BATCH, Work};

/// A point, and the arc behind it. Offsets run from 0 to 1 across the slice.
#[derive(Debug)]
pub struct SlicePoint {
    pub offset: f64,
    pub row: Row,
    pub index: u32,
}

#[derive(Debug)]
pub struct Slice {
    pub first: u64,
    pub last: u64,
    /// How many positions follow the first.
    reach: u64,
    /// Exact, however few are listed.
    pub key_count: u32,
    pub point_count: u32,
    /// The first keys by id, which is a fair sample, with their offsets.
    pub keys: Vec<(f64, PlacedKey)>,
    /// The points inside and then the next one, or none if there are too many to draw.
    pub points: Vec<SlicePoint>,
}

impl Slice {
    const MOST_LISTED: usize = 600;

    /// The slice `width` turns wide around `centre`, or `None` if no scheme shown is a ring.
    pub async fn of(engine: &Engine, outcome: &Outcome, centre: f64, width: f64, work: &Work) -> Option<Self> {
        let result = outcome.ring_result()?;
        let ring = result.placement(When::After).owning_ring()?;
        let space = outcome.keys.space;
        let (first, last) = (space.at_turn(centre - width / 2.0), space.at_turn(centre + width / 2.0));
        let reach = space.distance(first, last);
        let mut slice = Self { first, last, reach, key_count: 0, point_count: 0, keys: Vec::new(), points: Vec::new() };

        let mut ids = Vec::new();
        let keys = engine.positions(&outcome.keys, work).await;
        keys.scan(BATCH, work, &mut |first_id, positions| {
            for (index, &position) in positions.iter().enumerate() {
                if space.distance(first, position) <= reach {
                    slice.key_count += 1;
                    if ids.len() < Self::MOST_LISTED {
                        ids.push((first_id + index) as u32);
                    }
                }
            }
        })
        .await;
        let [before, after] = &outcome.question.keys;
        for id in ids {
            let key = PlacedKey::new(&outcome.roster, &result.placements, [before.key(id), after.key(id)]);
            slice.keys.push((slice.offset(space.distance(first, key.key(When::After).position)), key));
        }

        let inside = ring.walk(first).take_while(|point| space.distance(first, point.position) <= reach).count();
        slice.point_count = inside as u32;
        if inside <= Self::MOST_LISTED {
            for (number, point) in ring.walk(first).chain(ring.walk(first)).take(inside + 1).enumerate() {
                let offset = if number < inside { slice.offset(space.distance(first, point.position)) } else { 2.0 };
                let row = outcome.roster.row(When::After, point.seat);
                slice.points.push(SlicePoint { offset, row, index: point.index });
            }
        }
        Some(slice)
    }

    /// The offset of a position this far past the first.
    pub fn offset(&self, distance: u64) -> f64 {
        distance as f64 / self.reach.max(1) as f64
    }
}
