//! Hash mod N, over the nodes in joining order.

use super::Seat;

pub fn place(nodes: usize, positions: &[u64], seats: &mut [Seat]) {
    for index in 0..positions.len().min(seats.len()) {
        seats[index] = (positions[index] % nodes as u64) as Seat;
    }
}
