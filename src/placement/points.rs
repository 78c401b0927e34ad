//! A setup's points in clockwise order.

use super::{NOBODY, Seat};
use crate::scenario::{Node, Points, Setup};
use crate::work::{BATCH, Work};

/// Ordered as the ring is: by position, then node name, then index. Colliding points are all kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub position: u64,
    name_rank: u16,
    /// Which of its node's points this is.
    pub index: u32,
    pub seat: Seat,
}

/// The text whose hash places a point. The `#` keeps `member` + `10` apart from `member1` + `0`.
pub fn point_label(setup: &Setup, node: &Node, index: u32) -> String {
    format!("{}#{index}", setup.label(node))
}

/// Only the points that `similar` lacks are hashed and sorted.
pub async fn sorted(setup: &Setup, similar: Option<(&Setup, &[Point])>, work: &Work) -> Vec<Point> {
    let ranks = name_ranks(setup);
    let mut kept_counts = vec![0; setup.nodes.len()];
    let mut kept = Vec::new();
    if let Some((old, old_points)) = similar {
        let seats: Vec<Seat> = old.nodes.iter().map(|node| unchanged_seat(old, node, setup)).collect();
        let counts: Vec<u32> = setup.nodes.iter().map(|node| node.point_count(setup.vnodes) as u32).collect();
        kept.reserve(old_points.len());
        work.in_batches(old_points.len(), BATCH * 4, &mut |range| {
            for point in &old_points[range] {
                let seat = seats[usize::from(point.seat)];
                if seat != NOBODY && point.index < counts[usize::from(seat)] {
                    kept_counts[usize::from(seat)] += 1;
                    kept.push(Point { seat, name_rank: ranks[usize::from(seat)], ..*point });
                }
            }
        })
        .await;
    }

    let mut runs = hash_runs(setup, &ranks, &kept_counts, work).await;
    while runs.len() > 1 {
        let (left, right) = (runs.remove(0), runs.remove(0));
        runs.push(merge(&left, &right, work).await);
    }
    merge(&kept, &runs.pop().unwrap_or_default(), work).await
}

/// The seat in `new` of a node whose points are placed as they were in `old`.
fn unchanged_seat(old: &Setup, node: &Node, new: &Setup) -> Seat {
    let seat = new.seat_by_id(node.id).filter(|&seat| {
        let other = &new.nodes[seat];
        old.space == new.space && old.salt == new.salt && other.name == node.name && other.points == node.points
    });
    seat.map_or(NOBODY, |seat| seat as Seat)
}

/// Each seat's place among the names in byte order, which settles every tie.
pub fn name_ranks(setup: &Setup) -> Vec<u16> {
    let mut by_name: Vec<usize> = Vec::with_capacity(setup.nodes.len());
    for (seat, node) in setup.nodes.iter().enumerate() {
        by_name.insert(by_name.partition_point(|&other| setup.nodes[other].name < node.name), seat);
    }
    let mut ranks = vec![0; by_name.len()];
    for (rank, seat) in (0..).zip(by_name) {
        ranks[seat] = rank;
    }
    ranks
}

/// The points that are not kept, as sorted runs short enough to make between pauses.
async fn hash_runs(setup: &Setup, ranks: &[u16], kept_counts: &[u32], work: &Work) -> Vec<Vec<Point>> {
    const RUN: usize = BATCH / 2;
    let total = setup.point_count() as usize;
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for (seat, node) in setup.nodes.iter().enumerate() {
        let mut label = setup.label(node).into_bytes();
        label.push(b'#');
        let stem = label.len();
        for index in kept_counts[seat]..node.point_count(setup.vnodes) as u32 {
            let position = chosen_position(node, index).unwrap_or_else(|| {
                label.truncate(stem);
                label.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
                setup.space.position(&label)
            });
            run.push(Point { position, name_rank: ranks[seat], index, seat: seat as Seat });
            if run.len() == RUN {
                run.sort_unstable();
                runs.push(std::mem::take(&mut run));
                work.pause(runs.len() * RUN, total).await;
            }
        }
    }
    run.sort_unstable();
    runs.push(run);
    runs
}

fn chosen_position(node: &Node, index: u32) -> Option<u64> {
    match &node.points {
        Points::Typed(positions) => positions.get(index as usize).copied(),
        Points::Hashed { dragged } => dragged.iter().find(|point| point.0 == index).map(|point| point.1),
    }
}

async fn merge(mut left: &[Point], mut right: &[Point], work: &Work) -> Vec<Point> {
    let total = left.len() + right.len();
    let mut merged = Vec::with_capacity(total);
    work.in_batches(total, BATCH * 4, &mut |range| {
        for _ in range {
            let take_left = right.is_empty() || (!left.is_empty() && left[0] < right[0]);
            let side = if take_left { &mut left } else { &mut right };
            merged.push(side[0]);
            *side = &side[1..];
        }
    })
    .await;
    merged
}
