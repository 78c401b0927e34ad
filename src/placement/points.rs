//! A setup's points in clockwise order.

use super::Seat;
use super::point_source::PointSource;
use crate::scenario::rules::Ties;
use crate::scenario::{Node, Setup};
use crate::work::{BATCH, Work};

/// Ordered as the ring is: by position, then node name, then index. Colliding points are all kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub position: u64,
    tie_rank: u16,
    /// Which of its node's points this is.
    pub index: u32,
    pub seat: Seat,
}

/// Only the points that `similar` lacks are hashed and sorted.
pub async fn sorted(setup: &Setup, similar: Option<(&Setup, &[Point])>, work: &Work) -> Vec<Point> {
    let ranks = tie_ranks(setup);
    let mut kept_counts = vec![0; setup.nodes.len()];
    let mut kept = Vec::new();
    // Where ties go by list order, a reordered list would leave the kept points unsorted.
    let is_in_order = |old: &Setup| {
        !ties_by_listing(setup) || old.nodes.iter().filter_map(|node| setup.seat_by_id(node.id)).is_sorted()
    };
    if let Some((old, old_points)) = similar.filter(|similar| is_in_order(similar.0)) {
        let seats: Vec<Option<Seat>> = old.nodes.iter().map(|node| unchanged_seat(old, node, setup)).collect();
        let counts = setup.point_counts();
        kept.reserve(old_points.len());
        work.in_batches(old_points.len(), BATCH, &mut |range| {
            for point in &old_points[range] {
                if let Some(seat) = seats[point.seat]
                    && u64::from(point.index) < counts[seat]
                {
                    kept_counts[seat] += 1;
                    kept.push(Point { seat, tie_rank: ranks[seat], ..*point });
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
fn unchanged_seat(old: &Setup, node: &Node, new: &Setup) -> Option<Seat> {
    new.seat_by_id(node.id).filter(|&seat| {
        let other = &new.nodes[seat];
        (old.space, old.system) == (new.space, new.system)
            && old.label(node) == new.label(other)
            && other.points == node.points
    })
}

fn ties_by_listing(setup: &Setup) -> bool {
    setup.rules().placing.ties == Ties::FirstListed
}

/// Each seat's place when a tie is settled: by label, unless the system has a rule of its own.
pub fn tie_ranks(setup: &Setup) -> Vec<u16> {
    let labels: Vec<String> =
        setup.nodes.iter().map(|node| if ties_by_listing(setup) { String::new() } else { setup.label(node) }).collect();
    let mut by_name: Vec<usize> = Vec::with_capacity(labels.len());
    for (seat, label) in labels.iter().enumerate() {
        by_name.insert(by_name.partition_point(|&other| labels[other] <= *label), seat);
    }
    if setup.rules().placing.ties == Ties::LastLabel {
        by_name.reverse();
    }
    let mut ranks = vec![0; by_name.len()];
    for (rank, seat) in (0..).zip(by_name) {
        ranks[seat] = rank;
    }
    ranks
}

/// The points that are not kept, as sorted runs short enough to make between pauses.
async fn hash_runs(setup: &Setup, ranks: &[u16], kept_counts: &[u32], work: &Work) -> Vec<Vec<Point>> {
    const RUN: usize = BATCH / 4;
    let (total, counts) = (setup.point_count() as usize, setup.point_counts());
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for (seat, node) in Seat::all().zip(&setup.nodes) {
        let mut source = PointSource::new(setup, node);
        for first in (kept_counts[seat]..counts[seat] as u32).step_by(RUN) {
            let positions = source.positions(first..(first + RUN as u32).min(counts[seat] as u32));
            run.extend((first..).zip(positions).map(|(index, position)| Point {
                position,
                tie_rank: ranks[seat],
                index,
                seat,
            }));
            if run.len() >= RUN {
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

async fn merge(mut left: &[Point], mut right: &[Point], work: &Work) -> Vec<Point> {
    let total = left.len() + right.len();
    let mut merged = Vec::with_capacity(total);
    work.in_batches(total, BATCH, &mut |range| {
        for _ in range {
            let side = match (left, right) {
                // Positions nearly always decide, and in a build for size, comparing whole points is a call.
                ([one, ..], [other, ..]) if one.position < other.position => &mut left,
                ([one, ..], [other, ..]) if one.position == other.position && one < other => &mut left,
                (_, []) => &mut left,
                _ => &mut right,
            };
            merged.push(side[0]);
            *side = &side[1..];
        }
    })
    .await;
    merged
}
