//! An answer in two halves, for a page with a worker. The worker has the keys, and sends what it counted. The page
//! places the nodes meanwhile, and puts the two together.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use super::counts::Counts;
use super::{Engine, Outcome, Placed, Question};
use crate::placement::{Admissions, Layout, Seat};
use crate::work::{BATCH, Work};

/// What the worker says about a question.
#[derive(Serialize, Deserialize)]
pub enum Reply<'a> {
    /// The fraction of the keys that are hashed.
    Hashing(f64),
    /// The fraction that is done of some later stage.
    Counting(f64),
    Counted(#[serde(borrow)] Counted<'a>),
}

#[derive(Serialize, Deserialize)]
pub struct Counted<'a> {
    /// How many of the generated keys the counts are for.
    keys: u32,
    counts: Counts,
    /// Under bounded loads, a key's node depends on all the keys before it. So each such placement comes with every
    /// key's seat, in two bytes.
    #[serde(borrow)]
    bounded: Vec<(Admissions, &'a Bytes)>,
}

impl<'a> Reply<'a> {
    /// `number` tells one question's replies from another's.
    pub fn encode(&self, number: u32) -> Vec<u8> {
        postcard::to_allocvec(&(number, self)).unwrap_or_default()
    }

    pub fn decode(bytes: &'a [u8]) -> Option<(u32, Self)> {
        postcard::from_bytes(bytes).ok()
    }
}

/// The worker's half: a question's counts, as an encoded [`Reply`].
pub async fn count(engine: &Engine, question: &Question, number: u32, work: &Work) -> Vec<u8> {
    let (placed, counts) = engine.place_and_count(question, work).await;
    let mut packed = Vec::new();
    for placement in placed.iter().flat_map(|placed| &placed.placements) {
        if let Layout::Bounded(bounded) = &placement.layout {
            let cells: Vec<_> = bounded.seats().iter().map(|&seat| (Seat::cell(seat) as u16).to_le_bytes()).collect();
            packed.push((&bounded.admissions, cells));
        }
    }
    let bounded = packed
        .iter()
        .map(|(admissions, cells)| (Admissions::clone(admissions), Bytes::new(cells.as_flattened())))
        .collect();
    let keys = question.keys[0].generated_count().max(question.keys[1].generated_count());
    Reply::Counted(Counted { keys, counts, bounded }).encode(number)
}

impl Counted<'_> {
    /// The page's half. `placed` is from [`Engine::place`], without keys.
    pub async fn into_outcome(self, question: &Question, mut placed: Vec<Placed>, work: &Work) -> Outcome {
        let (question, mut sent) = (question.about_first(self.keys), self.bounded.into_iter());
        for (placement, keys) in placed.iter_mut().flat_map(|placed| placed.placements.iter_mut().zip(&question.keys)) {
            if let Layout::Bounded(empty) = &placement.layout
                && let Some((admissions, bytes)) = sent.next()
            {
                let bounded = empty.with_keys(keys, unpack(bytes.as_chunks().0, work).await, admissions);
                *placement = Arc::new(placement.with_layout(Layout::Bounded(bounded)));
            }
        }
        Outcome::new(question, placed, self.counts)
    }
}

async fn unpack(cells: &[[u8; 2]], work: &Work) -> Vec<Option<Seat>> {
    let mut seats = work.filled(None, cells.len()).await;
    work.in_batches(cells.len(), BATCH * 4, &mut |range| {
        for (seat, &cell) in seats[range.clone()].iter_mut().zip(&cells[range]) {
            *seat = Seat::from_cell(u16::from_le_bytes(cell).into());
        }
    })
    .await;
    seats
}
