//! The points that two textbook lookups compare a key with, for lessons to show.

use crate::placement::Point;

/// From the first point on, until one is at or after the position.
pub fn scan(points: &[Point], position: u64) -> Vec<usize> {
    (0..points.len().min(points.iter().take_while(|point| point.position < position).count() + 1)).collect()
}

/// As Python's `bisect_left` does.
pub fn bisect(points: &[Point], position: u64) -> Vec<usize> {
    let (mut probes, mut low, mut high) = (Vec::new(), 0, points.len());
    while low < high {
        let middle = (low + high) / 2;
        probes.push(middle);
        if points[middle].position < position { low = middle + 1 } else { high = middle }
    }
    probes
}
