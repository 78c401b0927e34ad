//! Load counted in requests: each key's exact share of them, summed by the node that answers.

use super::popularity::Popularity;
use super::{Roster, When};
use crate::keys::{Key, KeyPositions};
use crate::numbers::ratio;
use crate::placement::{Overflow, Placement, Ring, Seat};
use crate::scenario::{Pattern, Remedy};
use crate::work::{BATCH, Work};

/// Fractions of all requests.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub struct Requests {
    /// For each seat as counted, and for each row after [`Requests::by_row`].
    pub answered: Vec<f64>,
    /// The part of that which is for the hottest key.
    pub hot: Vec<f64>,
    /// For keys with no live copy.
    pub unanswered: f64,
    pub hottest_key: String,
    pub hottest_share: f64,
    /// The remedy in effect, which is none if the chosen one cannot work under this placement.
    pub remedy: Remedy,
}

/// Bounded loads on requests: what a node cannot take goes on clockwise.
struct Limiter<'a> {
    ring: &'a Ring,
    overflow: Overflow,
    /// For each seat.
    room: Vec<f64>,
}

/// Sums weights, which become fractions once their total is known.
struct Router<'a> {
    is_live: Vec<bool>,
    reads_replicas: bool,
    limiter: Option<Limiter<'a>>,
    answered: Vec<f64>,
    unanswered: f64,
}

impl Requests {
    pub async fn count(placement: &Placement, keys: &KeyPositions, work: &Work) -> Self {
        let setup = &placement.setup;
        let remedy = if setup.traffic.pattern == Pattern::Keys { Remedy::None } else { setup.traffic.remedy };
        let popularity = Popularity::new(&setup.traffic, &keys.source);

        let unbounded = Self::route(placement, keys, &popularity, remedy, None, work).await;
        let (Some(ring), Remedy::Bounded) = (placement.ring_for_bounding(), remedy) else {
            return unbounded.in_fractions();
        };
        // Caps and fair shares have one basis: the requests that can be answered, among the nodes that are up.
        let weights: Vec<f64> =
            setup.nodes.iter().map(|node| if node.down { 0.0 } else { node.weight.to_f64() }).collect();
        let per_weight =
            ratio(setup.cap.to_f64() * unbounded.answered.iter().sum::<f64>(), weights.iter().sum::<f64>());
        let room = weights.iter().map(|weight| weight * per_weight).collect();
        let limiter = Limiter { ring, overflow: Overflow::new(ring, work).await, room };
        Self::route(placement, keys, &popularity, remedy, Some(limiter), work).await.in_fractions()
    }

    /// Sums the keys' weights by the node that answers.
    async fn route(
        placement: &Placement,
        keys: &KeyPositions,
        popularity: &Popularity<'_>,
        remedy: Remedy,
        limiter: Option<Limiter<'_>>,
        work: &Work,
    ) -> Self {
        let setup = &placement.setup;
        let mut router = Router {
            is_live: setup.nodes.iter().map(|node| !node.down).collect(),
            reads_replicas: remedy == Remedy::Replicas,
            limiter,
            answered: vec![0.0; setup.nodes.len()],
            unanswered: 0.0,
        };

        let has_effect = match remedy {
            Remedy::Replicas => placement.width() > 1,
            Remedy::Bounded => router.limiter.is_some(),
            Remedy::None | Remedy::Split => true,
        };
        let mut requests = Self { remedy: if has_effect { remedy } else { Remedy::None }, ..Self::default() };
        if let Some((text, key, weight)) = &popularity.hottest {
            let part = |number| keys.source.find(&format!("{text}#{number}"));
            let parts: Vec<Key> =
                if remedy == Remedy::Split { (0..setup.traffic.parts).map(part).collect() } else { vec![key.clone()] };
            for part in &parts {
                let holders: Vec<_> = placement.holders(part).into_iter().map(Some).collect();
                router.send(part.position, &holders, weight / parts.len() as f64);
            }
            (requests.hottest_key, requests.hottest_share) = (text.clone(), *weight);
        }
        requests.hot = router.answered.clone();

        let (mut seats, width) = (Vec::new(), placement.width());
        keys.scan(BATCH / 2, work, &mut |first, positions| {
            placement.place(Some(first as u32), positions, &mut seats);
            router.send_all(positions, &seats, width, &popularity.weights(first..first + positions.len()));
        })
        .await;
        (requests.answered, requests.unanswered) = (router.answered, router.unanswered);
        requests
    }

    fn in_fractions(mut self) -> Self {
        let total = self.answered.iter().sum::<f64>() + self.unanswered;
        let singles = [&mut self.unanswered, &mut self.hottest_share];
        self.answered.iter_mut().chain(&mut self.hot).chain(singles).for_each(|weight| *weight = ratio(*weight, total));
        self
    }

    pub fn by_row(&self, roster: &Roster, when: When) -> Self {
        let rows = |seats: &[f64]| {
            roster.members.iter().map(|member| member.seat(when).map_or(0.0, |seat| seats[seat])).collect()
        };
        Self { answered: rows(&self.answered), hot: rows(&self.hot), ..self.clone() }
    }
}

impl Router<'_> {
    fn send_all(&mut self, positions: &[u64], seats: &[Option<Seat>], width: usize, weights: &[f64]) {
        let is_direct = self.limiter.is_none() && !self.reads_replicas;
        for ((&position, holders), &weight) in positions.iter().zip(seats.chunks_exact(width)).zip(weights) {
            match holders[0] {
                Some(owner) if is_direct && self.is_live[owner] => self.answered[owner] += weight,
                _ => self.send(position, holders, weight),
            }
        }
    }

    fn send(&mut self, position: u64, holders: &[Option<Seat>], mut weight: f64) {
        let live = holders.iter().flatten().filter(|&&seat| self.is_live[seat]).count();
        if live == 0 {
            self.unanswered += weight;
        } else if let Some(Limiter { ring, overflow, room }) = &mut self.limiter {
            while weight > 0.0 {
                let Some(point) = overflow.first_with_room(ring, position, &|seat| room[seat] > 0.0) else {
                    self.unanswered += weight;
                    break;
                };
                let seat = ring.points()[point].seat;
                let taken = weight.min(room[seat]);
                self.answered[seat] += taken;
                room[seat] -= taken;
                weight -= taken;
            }
        } else {
            let (readers, mut served) = (if self.reads_replicas { live } else { 1 }, 0);
            for &seat in holders.iter().flatten() {
                if served < readers && self.is_live[seat] {
                    self.answered[seat] += weight / readers as f64;
                    served += 1;
                }
            }
        }
    }
}
