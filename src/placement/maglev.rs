//! Maglev (Eisenbud and others, 2016): nodes take turns to claim entries of a table.

use super::points::name_ranks;
use super::{NOBODY, Seat};
use crate::hash::mix;
use crate::scenario::Setup;
use crate::work::{BATCH, Work};

/// A node wants the entries `offset`, `offset + skip`, `offset + 2 × skip` and so on, wrapping.
#[derive(Clone, Copy, Debug)]
pub struct Claimant {
    pub seat: Seat,
    pub offset: u32,
    pub skip: u32,
    pub weight: u64,
}

pub struct Maglev {
    pub table: Vec<Seat>,
    /// For each entry, how many were claimed before it.
    pub claimed_at: Vec<u32>,
    claimants: Vec<Claimant>,
}

impl Maglev {
    /// A prime, and the paper's default.
    pub const SIZE: u32 = 65_537;

    /// Turns go by name, so the order of joining does not matter.
    pub async fn build(setup: &Setup, work: &Work) -> Self {
        let blank = Claimant { seat: NOBODY, offset: 0, skip: 1, weight: 0 };
        let mut claimants = vec![blank; setup.nodes.len()];
        for ((seat, node), rank) in (0..).zip(&setup.nodes).zip(name_ranks(setup)) {
            let (seed, size) = (setup.seed(node), u64::from(Self::SIZE));
            let (offset, skip) = ((seed % size) as u32, (mix(seed) % (size - 1)) as u32 + 1);
            claimants[usize::from(rank)] = Claimant { seat, offset, skip, weight: node.weight.millionths() };
        }
        Self::fill(claimants, Self::SIZE, work).await
    }

    /// Fills a table whose size is prime. A lighter node sits turns out until its credit reaches the heaviest's weight.
    pub async fn fill(claimants: Vec<Claimant>, size: u32, work: &Work) -> Self {
        let mut maglev = Self { table: vec![NOBODY; size as usize], claimed_at: vec![0; size as usize], claimants };
        let heaviest = maglev.claimants.iter().map(|claimant| claimant.weight).max().unwrap_or_default();
        let mut cursors: Vec<(u32, u64)> = maglev.claimants.iter().map(|claimant| (claimant.offset, 0)).collect();
        let mut claimed = if cursors.is_empty() { size } else { 0 };
        while claimed < size {
            claimed = maglev.take_turns(&mut cursors, heaviest, claimed);
            work.pause(claimed as usize, size as usize).await;
        }
        maglev
    }

    /// Plays whole rounds for a while. `cursors` holds each claimant's next wish and its credit.
    fn take_turns(&mut self, cursors: &mut [(u32, u64)], heaviest: u64, mut claimed: u32) -> u32 {
        let (table, mut effort) = (&mut self.table[..], 0);
        let size = table.len() as u32;
        while effort < BATCH * 8 {
            for (claimant, (entry, credit)) in self.claimants.iter().zip(&mut *cursors) {
                effort += 1;
                *credit += claimant.weight;
                if *credit < heaviest {
                    continue;
                }
                *credit -= heaviest;
                while table[*entry as usize] != NOBODY {
                    *entry += claimant.skip;
                    *entry -= if *entry >= size { size } else { 0 };
                    effort += 1;
                }
                (table[*entry as usize], self.claimed_at[*entry as usize]) = (claimant.seat, claimed);
                claimed += 1;
                if claimed == size {
                    return claimed;
                }
            }
        }
        claimed
    }

    #[inline]
    pub fn entry(position: u64) -> usize {
        (position % u64::from(Self::SIZE)) as usize
    }

    /// An entry's claimant, and which of its wishes the entry was, from 1.
    pub fn claim(&self, entry: usize) -> Option<(Claimant, u32)> {
        let claimant = *self.claimants.iter().find(|claimant| claimant.seat == self.table[entry])?;
        let (mut wish, mut number) = (claimant.offset, 1);
        while wish as usize != entry {
            (wish, number) = ((wish + claimant.skip) % self.table.len() as u32, number + 1);
        }
        Some((claimant, number))
    }
}
