//! The nodes of both sides of a change, matched by identity.

use std::sync::{Arc, OnceLock};

use super::short_names;
use crate::ordinal::{Row, Seat};
use crate::scenario::{Node, Setup};

/// One side of a change. Pairs of things are arrays indexed by `when as usize`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Before,
    After,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// As it is after the change, or as it was if it left.
    pub node: Arc<Node>,
    seats: [Option<Seat>; 2],
    down: [bool; 2],
    /// Whether the change did anything to this node itself.
    pub changed: bool,
}

impl Member {
    pub fn seat(&self, when: When) -> Option<Seat> {
        self.seats[when as usize]
    }

    pub fn is_in(&self, when: When) -> bool {
        self.seat(when).is_some()
    }

    pub fn is_down(&self, when: When) -> bool {
        self.down[when as usize]
    }
}

#[derive(Debug)]
pub struct Roster {
    /// In joining order.
    pub members: Vec<Member>,
    rows: [Vec<Row>; 2],
    /// Worked out when a picture first asks.
    short_names: OnceLock<Vec<String>>,
}

impl Roster {
    pub fn new(before: &Setup, after: &Setup) -> Self {
        // Leavers keep their places among those that stay, as far as the order allows.
        let mut nodes: Vec<&Arc<Node>> = after.nodes.iter().collect();
        let mut place = 0;
        for node in &before.nodes {
            match after.by_id(node.id) {
                Some(_) => {
                    place = nodes[place..]
                        .iter()
                        .position(|other| other.id == node.id)
                        .map_or(place, |ahead| place + ahead + 1)
                }
                None => {
                    nodes.insert(place, node);
                    place += 1;
                }
            }
        }
        let mut roster = Self {
            short_names: OnceLock::new(),
            members: Vec::new(),
            rows: [before, after].map(|setup| vec![Row::FIRST; setup.nodes.len()]),
        };
        let setups = [before, after];
        for (row, node) in Row::all().zip(nodes) {
            let seats = setups.map(|setup| setup.seat_by_id(node.id));
            let states = [0, 1].map(|when| seats[when].map(|seat| &setups[when].nodes[seat]));
            (0..2).filter_map(|when| Some((when, seats[when]?))).for_each(|(when, seat)| roster.rows[when][seat] = row);
            let down = states.map(|node| node.is_some_and(|node| node.down));
            let changed = match states {
                // Handing a listing's slots over to the planner does nothing to the node itself.
                [Some(old), Some(new)] if !old.slots.is_empty() && !after.has_listed_slots() => {
                    **new != Node { slots: Vec::new(), ..Node::clone(old) }
                }
                [old, new] => old != new,
            };

            roster.members.push(Member { node: node.clone(), seats, down, changed });
        }
        roster
    }

    /// The members on one side, by seat.
    pub fn seated(&self, when: When) -> impl Iterator<Item = &Member> {
        self.rows[when as usize].iter().map(|&row| self.member(row))
    }

    /// The same rows, with both sides as things are after the change.
    pub fn as_after(&self) -> Self {
        let after =
            |member: &Member| Member { seats: [member.seats[1]; 2], down: [member.down[1]; 2], ..member.clone() };
        Self {
            short_names: OnceLock::new(),
            members: self.members.iter().map(after).collect(),
            rows: [self.rows[1].clone(), self.rows[1].clone()],
        }
    }

    /// Whether any node joined or left.
    pub fn is_resized(&self) -> bool {
        self.members.iter().any(|member| member.is_in(When::Before) != member.is_in(When::After))
    }

    /// Whether a node that stays has failed or recovered.
    pub fn has_health_change(&self) -> bool {
        self.members.iter().any(|member| member.seats.iter().all(Option::is_some) && member.down[0] != member.down[1])
    }

    pub fn row(&self, when: When, seat: Seat) -> Row {
        self.rows[when as usize][seat]
    }

    /// The row of a table's entry, which may name no node.
    pub fn row_if_any(&self, when: When, seat: Option<Seat>) -> Option<Row> {
        seat.map(|seat| self.row(when, seat))
    }

    /// Every row, in joining order.
    pub fn rows(&self) -> impl Iterator<Item = Row> + Clone + use<> {
        Row::all().take(self.members.len())
    }

    /// Replaces the contents of `rows` with the rows of the seats that are somebody.
    pub fn translate(&self, when: When, seats: &[Option<Seat>], rows: &mut Vec<Row>) {
        rows.clear();
        for &seat in seats {
            if let Some(seat) = seat {
                rows.push(self.row(when, seat));
            }
        }
    }

    /// The rows of a key's holders.
    pub fn rows_of(&self, when: When, seats: &[Seat]) -> Vec<Row> {
        seats.iter().map(|&seat| self.row(when, seat)).collect()
    }

    pub fn member(&self, row: Row) -> &Member {
        &self.members[row]
    }

    pub fn node(&self, row: Row) -> &Node {
        &self.member(row).node
    }

    /// For a picture's small labels: `10.0.0.3:8080` among its like is `3`.
    pub fn short_name(&self, row: Row) -> &str {
        let shorten = || short_names(&self.members.iter().map(|member| &*member.node.name).collect::<Vec<_>>());
        &self.short_names.get_or_init(shorten)[row]
    }

    pub fn row_of(&self, id: u32) -> Option<Row> {
        self.members.iter().position(|member| member.node.id == id).map(Row::new)
    }

    pub fn rows_where(&self, wanted: &dyn Fn(&Member) -> bool) -> Vec<Row> {
        Row::all().zip(&self.members).filter(|(_, member)| wanted(member)).map(|(row, _)| row).collect()
    }

    /// The first holder that is up.
    pub fn server(&self, when: When, holders: &[Row]) -> Option<Row> {
        holders.iter().copied().find(|&row| !self.member(row).is_down(when))
    }
}
