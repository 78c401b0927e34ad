//! The counts of one change under one scheme.

use super::flows::PairCounts;
use super::{Flows, Member, Roster, Row, When};
use crate::ordinal::{InRoster, Seat};
use crate::work::Work;

/// What one copy of a key is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The first copy, on a failed node, with no other copy live.
    Lost,
    First,
    /// A further copy that serves its key, because those before it are down.
    StandIn,
    Further,
    /// Any other copy on a failed node.
    Offline,
}

impl Role {
    /// In the order that a pile stacks them.
    pub const ALL: [Self; 5] = [Self::Lost, Self::First, Self::StandIn, Self::Further, Self::Offline];

    /// The role of copy number `copy` of a key with these holders.
    pub fn of(roster: &Roster, when: When, holders: &[Row], copy: usize) -> Self {
        let is_down = roster.member(holders[copy]).is_down(when);
        match (copy, is_down) {
            (0, false) => Self::First,
            (0, true) if roster.server(when, holders).is_none() => Self::Lost,
            (_, true) => Self::Offline,
            _ if roster.server(when, &holders[..copy]).is_none() => Self::StandIn,
            _ => Self::Further,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Loads {
    copies: Vec<[u32; Role::ALL.len()]>,
    /// Keys that no live node holds.
    pub ownerless: u32,
}

impl Loads {
    pub fn with_role(&self, row: Row, role: Role) -> u32 {
        self.copies[row][role as usize]
    }

    /// The keys that a node answers for.
    pub fn served(&self, row: Row) -> u32 {
        self.with_role(row, Role::First) + self.with_role(row, Role::StandIn)
    }

    /// All the copies that a node stores.
    pub fn held(&self, row: Row) -> u32 {
        self.copies[row].iter().sum()
    }

    pub fn total(&self, role: Role) -> u32 {
        self.copies.iter().map(|copies| copies[role as usize]).sum()
    }

    fn add(&mut self, roster: &Roster, when: When, holders: &[Row], keys: u32) {
        for (copy, &row) in holders.iter().enumerate() {
            self.copies[row][Role::of(roster, when, holders, copy) as usize] += keys;
        }
        if roster.server(when, holders).is_none() {
            self.ownerless += keys;
        }
    }
}

#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    loads: [Loads; 2],
    /// Keys whose first holder changed. A failure moves none.
    pub moves: Flows,
    /// Copies made, from the node that sends each. From nobody where no live node had one.
    pub copies: Flows,
    /// Keys that moved between two nodes to which the change did nothing.
    pub bystanders: u32,
    /// Keys that gained a holder.
    pub regrouped: u32,
}

impl Tally {
    pub fn loads(&self, when: When) -> &Loads {
        &self.loads[when as usize]
    }

    /// Calls `send(from, to)` for each copy that a key's change of holders needs.
    ///
    /// A node that gives up its copy hands it over if it is up. Otherwise the first live holder sends one.
    pub fn transfers(roster: &Roster, before: &[Row], after: &[Row], send: &mut dyn FnMut(Option<Row>, Row)) {
        let gives_up = |row: &&Row| !after.contains(row) && !roster.member(**row).is_down(When::Before);
        let mut givers = before.iter().filter(gives_up).copied();
        for &to in after.iter().filter(|row| !before.contains(row)) {
            send(givers.next().or_else(|| roster.server(When::Before, before)), to);
        }
    }
}

/// A [`Tally`] being counted.
pub struct Counter<'a> {
    roster: &'a Roster,
    tally: Tally,
    moves: PairCounts<InRoster>,
    copies: PairCounts<InRoster>,
    rows: [Vec<Row>; 2],
    is_all_up: bool,
    /// For each seat before, its seat after, if that node is up on both sides.
    steady_seats: Vec<Option<Seat>>,
    /// For each seat after, the first and further copies that [`Counter::is_steady`] found.
    steady: Vec<[u32; 2]>,
}

impl<'a> Counter<'a> {
    pub fn new(roster: &'a Roster) -> Self {
        let rows = roster.members.len();
        let loads = Loads { copies: vec![[0; Role::ALL.len()]; rows], ownerless: 0 };
        let steady_seat = |member: &Member| {
            if member.is_down(When::Before) || member.is_down(When::After) { None } else { member.seat(When::After) }
        };
        let (moves, copies) = (Flows::default(), Flows::default());
        Self {
            roster,
            tally: Tally { loads: [loads.clone(), loads], moves, copies, bystanders: 0, regrouped: 0 },
            moves: PairCounts::new(rows),
            copies: PairCounts::new(rows),
            rows: [Vec::new(), Vec::new()],
            is_all_up: !roster.members.iter().any(|member| member.is_down(When::Before) || member.is_down(When::After)),
            steady_seats: roster.seated(When::Before).map(steady_seat).collect(),
            steady: vec![[0; 2]; rows],
        }
    }

    /// Counts keys that exist on only one side of the change.
    pub fn add_one_side(&mut self, when: When, seats: &[Option<Seat>], keys: u32) {
        let rows = &mut self.rows[when as usize];
        self.roster.translate(when, seats, rows);
        self.tally.loads[when as usize].add(self.roster, when, rows, keys);
    }

    /// Counts keys of which one side of the change may have more than the other.
    pub fn add_unequal(&mut self, before: &[Option<Seat>], after: &[Option<Seat>], [old, new]: [u32; 2]) {
        if old > 0 && new > 0 {
            self.add(before, after, old.min(new));
        }
        if old > new {
            self.add_one_side(When::Before, before, old - new);
        } else if new > old {
            self.add_one_side(When::After, after, new - old);
        }
    }

    /// Counts keys with these holders' seats before and after.
    pub fn add(&mut self, before: &[Option<Seat>], after: &[Option<Seat>], keys: u32) {
        if self.is_steady(before, after) {
            for (copy, &seat) in after.iter().flatten().enumerate() {
                self.steady[seat][usize::from(copy > 0)] += keys;
            }
        } else if let ([Some(old)], [Some(new)]) = (before, after)
            && self.is_all_up
        {
            self.add_move(self.roster.row(When::Before, *old), self.roster.row(When::After, *new), keys);
        } else {
            self.add_in_full(before, after, keys);
        }
    }

    /// Most keys have the same holders on both sides, all of them up.
    fn is_steady(&self, before: &[Option<Seat>], after: &[Option<Seat>]) -> bool {
        let stays = |(old, new): (&Option<Seat>, &Option<Seat>)| {
            new.is_some() && old.and_then(|old| self.steady_seats[old]) == *new
        };
        before.len() == after.len() && before.iter().zip(after).all(stays)
    }

    /// What [`Counter::add_in_full`] comes to for keys with one copy, which moves between nodes that are up.
    fn add_move(&mut self, from: Row, to: Row, keys: u32) {
        let tally = &mut self.tally;
        tally.loads[When::Before as usize].copies[from][Role::First as usize] += keys;
        tally.loads[When::After as usize].copies[to][Role::First as usize] += keys;
        tally.copies.total += keys;
        tally.regrouped += keys;
        self.copies.add(Some(from), Some(to), keys);
        self.change_owner(Some(from), Some(to), keys);
    }

    fn change_owner(&mut self, from: Option<Row>, to: Option<Row>, keys: u32) {
        self.tally.moves.total += keys;
        self.moves.add(from, to, keys);
        let is_bystander = |row: Option<Row>| row.is_some_and(|row| !self.roster.member(row).changed);
        if is_bystander(from) && is_bystander(to) {
            self.tally.bystanders += keys;
        }
    }

    fn add_in_full(&mut self, before: &[Option<Seat>], after: &[Option<Seat>], keys: u32) {
        self.add_one_side(When::Before, before, keys);
        self.add_one_side(When::After, after, keys);
        let [before, after] = &self.rows;
        if before == after {
            return;
        }
        let (from, to, mut made) = (before.first().copied(), after.first().copied(), 0);
        Tally::transfers(self.roster, before, after, &mut |from, to| {
            made += keys;
            self.copies.add(from, Some(to), keys);
        });
        if from != to {
            self.change_owner(from, to, keys);
        }
        self.tally.copies.total += made;
        self.tally.regrouped += made.min(keys);
    }

    pub async fn finish(mut self, work: &Work) -> Tally {
        for (seat, &[first, further]) in Seat::all().zip(&self.steady).filter(|(_, copies)| **copies != [0; 2]) {
            for loads in &mut self.tally.loads {
                let copies = &mut loads.copies[self.roster.row(When::After, seat)];
                copies[Role::First as usize] += first;
                copies[Role::Further as usize] += further;
            }
        }
        self.tally.moves = self.moves.summarise(self.tally.moves.total, work).await;
        self.tally.copies = self.copies.summarise(self.tally.copies.total, work).await;
        self.tally
    }
}
