//! The nodes of both sides of a change, matched by identity.

use std::sync::Arc;

use crate::placement::{NOBODY, Seat};
use crate::scenario::{Node, Setup};

/// An index into a [`Roster`]. Unlike a seat, it means the same node before and after.
pub type Row = u16;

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
}

impl Roster {
    pub fn new(before: &Setup, after: &Setup) -> Self {
        let mut roster = Self { members: Vec::new(), rows: [Vec::new(), Vec::new()] };
        loop {
            let next = [before.nodes.get(roster.rows[0].len()), after.nodes.get(roster.rows[1].len())];
            let id = next.iter().flatten().map(|node| node.id).min();
            let sides = next.map(|node| node.filter(|node| Some(node.id) == id));
            let Some(node) = sides[1].or(sides[0]) else { return roster };
            let mut seats = [None; 2];
            for when in (0..2).filter(|&when| sides[when].is_some()) {
                seats[when] = Some(roster.rows[when].len() as Seat);
                roster.rows[when].push(roster.members.len() as Row);
            }
            let down = sides.map(|node| node.is_some_and(|node| node.down));
            roster.members.push(Member { node: node.clone(), seats, down, changed: sides[0] != sides[1] });
        }
    }

    /// The same rows, with both sides as things are after the change.
    pub fn as_after(&self) -> Self {
        let after =
            |member: &Member| Member { seats: [member.seats[1]; 2], down: [member.down[1]; 2], ..member.clone() };
        Self { members: self.members.iter().map(after).collect(), rows: [self.rows[1].clone(), self.rows[1].clone()] }
    }

    /// Whether any node joined or left.
    pub fn is_resized(&self) -> bool {
        self.members.iter().any(|member| member.is_in(When::Before) != member.is_in(When::After))
    }

    /// Whether a node that stays has failed or recovered.
    pub fn has_health_change(&self) -> bool {
        self.members.iter().any(|member| member.seats.iter().all(Option::is_some) && member.down[0] != member.down[1])
    }

    /// The row of a seat. [`NOBODY`] stays nobody.
    #[inline(always)]
    pub fn row(&self, when: When, seat: Seat) -> Row {
        *self.rows[when as usize].get(usize::from(seat)).unwrap_or(&NOBODY)
    }

    /// Replaces the contents of `rows` with the rows of the seats that are somebody.
    pub fn translate(&self, when: When, seats: &[Seat], rows: &mut Vec<Row>) {
        rows.clear();
        for &seat in seats {
            if seat != NOBODY {
                rows.push(self.row(when, seat));
            }
        }
    }

    pub fn member(&self, row: Row) -> &Member {
        &self.members[usize::from(row)]
    }

    pub fn node(&self, row: Row) -> &Node {
        &self.member(row).node
    }

    pub fn row_of(&self, id: u32) -> Option<Row> {
        self.members.iter().position(|member| member.node.id == id).map(|row| row as Row)
    }

    pub fn rows_where(&self, wanted: &dyn Fn(&Member) -> bool) -> Vec<Row> {
        (0..).zip(&self.members).filter(|(_, member)| wanted(member)).map(|(row, _)| row).collect()
    }

    /// The first holder that is up.
    pub fn server(&self, when: When, holders: &[Row]) -> Option<Row> {
        holders.iter().copied().find(|&row| !self.member(row).is_down(when))
    }
}
