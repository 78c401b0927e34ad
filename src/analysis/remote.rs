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
    /// Under bounded loads, a key's node depends on all the keys before it. So each such placement comes with the
    /// keys that were passed on. They may be millions, and are packed so that the page can read them in slices.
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
    let (placed, counts) = engine.place_and_count(question, &question.roster(), work).await;
    let mut packed = Vec::new();
    for placement in placed.iter().flat_map(|placed| &placed.placements) {
        if let Layout::Bounded(bounded) = &placement.layout {
            packed.push((&bounded.admissions, bounded.passed_on.iter().map(pack).collect::<Vec<_>>()));
        }
    }
    let bounded = packed
        .iter()
        .map(|(admissions, keys)| (Admissions::clone(admissions), Bytes::new(keys.as_flattened())))
        .collect();
    Reply::Counted(Counted { keys: question.generated_keys(), counts, bounded }).encode(number)
}

impl Counted<'_> {
    /// The page's half. `placed` is from [`Engine::place`], without keys.
    pub async fn into_outcome(self, question: &Question, mut placed: Vec<Placed>, work: &Work) -> Outcome {
        let (question, mut sent) = (question.about_first(self.keys), self.bounded.into_iter());
        for placement in placed.iter_mut().flat_map(|placed| &mut placed.placements) {
            if let Layout::Bounded(empty) = &placement.layout
                && let Some((admissions, bytes)) = sent.next()
            {
                let bounded = empty.with_keys(admissions, unpack(bytes.as_chunks().0, work).await);
                *placement = Arc::new(placement.with_layout(Layout::Bounded(bounded)));
            }
        }
        let roster = question.roster();
        Outcome::new(question, roster, placed, self.counts)
    }
}

fn pack(&(id, seat): &(u32, Seat)) -> [u8; 6] {
    let ([a, b, c, d], [low, high]) = (id.to_le_bytes(), (seat.index() as u16).to_le_bytes());
    [a, b, c, d, low, high]
}

async fn unpack(packed: &[[u8; 6]], work: &Work) -> Vec<(u32, Seat)> {
    let mut keys = Vec::with_capacity(packed.len());
    work.in_batches(packed.len(), BATCH * 4, &mut |range| {
        for &[a, b, c, d, low, high] in &packed[range] {
            keys.push((u32::from_le_bytes([a, b, c, d]), Seat::new(u16::from_le_bytes([low, high]).into())));
        }
    })
    .await;
    keys
}
