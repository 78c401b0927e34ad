//! Labels round a circle, nudged apart until none covers another.

use super::Circle;
use crate::scene::geometry::{Rect, Xy, wrap};

/// A label's width and height.
pub type Size = (f64, f64);

/// Half of a label's reach away from the centre, and half of its reach along the circle.
fn reach((width, height): Size, turn: f64) -> (f64, f64) {
    // Labels have round ends, so only their straight middle depends on the angle.
    let (direction, straight) = (Xy::default().polar(1.0, turn), (width - height).max(0.0));
    ((height + straight * direction.x.abs()) / 2.0, (height + straight * direction.y.abs()) / 2.0)
}

/// A label that touches the circle of this radius, from outside if `way` is 1 and inside if it is −1.
pub fn touching(circle: &Circle, radius: f64, turn: f64, size: Size, way: f64) -> Rect {
    Rect::around(circle.at(radius + way * reach(size, turn).0, turn), size.0, size.1)
}

/// Whether labels of these sizes leave enough of the circle free to be told apart.
pub fn fit(sizes: &[Size], radius: f64) -> bool {
    sizes.iter().map(|size| size.0 + GAP).sum::<f64>() < 0.85 * std::f64::consts::TAU * radius
}

const GAP: f64 = 2.5;

/// The angles at which to put labels wanted at these angles, which are in clockwise order.
pub fn spread(labels: &[(f64, Size)], radius: f64) -> Vec<f64> {
    let mut turns: Vec<f64> = labels.iter().map(|label| wrap(label.0)).collect();
    let circumference = std::f64::consts::TAU * radius.max(1.0);
    let mut halves = vec![0.0; labels.len()];
    for round in 0..240 {
        if round % 30 == 0 {
            for (index, label) in labels.iter().enumerate() {
                halves[index] = (reach(label.1, turns[index]).1 + GAP / 2.0) / circumference;
            }
        }
        for index in 0..turns.len() {
            let next = (index + 1) % turns.len();
            let overlap = halves[index] + halves[next] - (turns[next] + f64::from(next == 0) - turns[index]);
            if overlap > 0.0 {
                turns[index] -= overlap * 0.6;
                turns[next] += overlap * 0.6;
            }
        }
    }
    turns
}
