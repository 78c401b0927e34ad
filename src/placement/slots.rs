//! Fixed slots: a key's slot never changes, and a stored table says who has each slot.

use super::{NOBODY, ReplicaRule, Seat};
use crate::scenario::Setup;
use crate::work::Work;

pub struct Slots {
    /// Each slot's owner. It depends on the history, not only on who the members are.
    pub table: Vec<Seat>,
    pub rule: ReplicaRule,
    holders: Vec<Seat>,
}

impl Slots {
    /// Enough for the most nodes allowed, and few enough to draw each.
    pub const COUNT: usize = 1_024;

    /// Plans each setup of `history` in turn, starting from a known table or from nothing.
    pub async fn build(known: Option<(&Setup, &Self)>, history: &[&Setup], rule: ReplicaRule, work: &Work) -> Self {
        let mut previous = known.map(|known| known.0);
        let mut table = known.map_or_else(|| vec![NOBODY; Self::COUNT], |known| known.1.table.clone());
        for (step, &setup) in history.iter().enumerate() {
            for owner in table.iter_mut().filter(|owner| **owner != NOBODY) {
                let seat = previous.and_then(|old| setup.seat_by_id(old.nodes[usize::from(*owner)].id));
                *owner = seat.map_or(NOBODY, |seat| seat as Seat);
            }
            rebalance(&mut table, setup);
            previous = Some(setup);
            work.pause(step, history.len()).await;
        }
        // A node too light for even one slot holds no replicas either.
        let rule = previous.map_or(rule.clone(), |setup| rule.among(setup, &table));
        let holders = if table.contains(&NOBODY) { table.clone() } else { rule.table(&table, work).await };
        Self { table, rule, holders }
    }

    #[inline]
    pub fn slot(position: u64) -> usize {
        (position % Self::COUNT as u64) as usize
    }

    /// The slot's owner, then the owners of the slots after it, by the replica rule.
    pub fn holders(&self, position: u64) -> &[Seat] {
        &self.holders[Self::slot(position) * self.rule.width..][..self.rule.width]
    }
}

/// Moves as few slots as it can: only those that are free, or above their owner's quota.
fn rebalance(table: &mut [Seat], setup: &Setup) {
    let mut held = vec![0; setup.nodes.len()];
    table.iter().filter(|&&owner| owner != NOBODY).for_each(|&owner| held[usize::from(owner)] += 1);
    let quotas = quotas(setup, &held);
    let mut taker = 0;
    for owner in table {
        if *owner != NOBODY && held[usize::from(*owner)] <= quotas[usize::from(*owner)] {
            continue;
        }
        let Some(next) = (taker..quotas.len()).find(|&seat| held[seat] < quotas[seat]) else { return };
        if *owner != NOBODY {
            held[usize::from(*owner)] -= 1;
        }
        (taker, *owner) = (next, next as Seat);
        held[taker] += 1;
    }
}

/// Each node's share of the slots, rounded down. The spare ones stay where they are, or go to the nearest miss.
fn quotas(setup: &Setup, held: &[u64]) -> Vec<u64> {
    let total: u64 = setup.nodes.iter().map(|node| node.weight.millionths()).sum();
    let mut quotas = Vec::new();
    let mut claims: Vec<(u64, usize)> = Vec::new();
    for (seat, node) in setup.nodes.iter().enumerate() {
        let scaled = Slots::COUNT as u64 * node.weight.millionths();
        quotas.push(scaled / total);
        let claim = scaled % total + if held[seat] > quotas[seat] && !scaled.is_multiple_of(total) { total } else { 0 };
        claims.insert(claims.partition_point(|other| other.0 >= claim), (claim, seat));
    }
    let spare = Slots::COUNT - quotas.iter().sum::<u64>() as usize;
    claims.iter().take(spare).for_each(|claim| quotas[claim.1] += 1);
    quotas
}
