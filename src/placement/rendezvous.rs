//! Rendezvous hashing: every node scores the key, and the highest scores win.

use super::column::Column;
use super::points::tie_ranks;
use super::replicas::Shortlist;
use super::{ReplicaRule, Seat};
use crate::hash::{HashFn, mix};
use crate::keys::{Key, KeyPositions};
use crate::scenario::Setup;
use crate::scenario::rules::TextScore;
use crate::work::{BATCH, Work};

/// A score's low bits hold the tie-break, so that one comparison settles everything.
const TIE_BITS: u32 = 12;

pub struct Rendezvous {
    contenders: Vec<Contender>,
    is_weighted: bool,
    /// Set where a key's text is scored. The plain scheme scores its position.
    by_text: Option<TextScorer>,
    pub rule: ReplicaRule,
    pub(super) column: Option<Column>,
}

struct TextScorer {
    rule: &'static TextScore,
    hash: HashFn,
    /// For each seat, what is hashed before the key.
    prefixes: Vec<Vec<u8>>,
}

impl TextScorer {
    fn new(setup: &Setup, rule: &'static TextScore) -> Self {
        let prefixes = setup.nodes.iter().map(|node| (rule.encode)((setup.label(node) + rule.separator).as_bytes()));
        Self { rule, hash: setup.space.hash, prefixes: prefixes.collect() }
    }
}

#[derive(Clone, Copy)]
struct Contender {
    seat: Seat,
    seed: u64,
    weight: f64,
    /// Higher for the name that sorts first.
    tie_break: u64,
}

impl Contender {
    /// 52 random bits. Without the mixing, `key ^ seed` would give uneven shares.
    #[inline]
    fn draw(&self, position: u64) -> u64 {
        mix(position ^ self.seed) >> TIE_BITS
    }

    /// The draw as a number strictly between 0 and 1.
    fn uniform(&self, position: u64) -> f64 {
        (self.draw(position) as f64 + 0.5) / (1u64 << 52) as f64
    }

    fn weighted(&self, uniform: f64) -> f64 {
        -self.weight / libm::log(uniform)
    }
}

impl Rendezvous {
    pub async fn build(
        setup: &Setup,
        rule: ReplicaRule,
        keys: Option<&KeyPositions>,
        similar: Option<(&Setup, &Self)>,
        work: &Work,
    ) -> Self {
        let ranks = tie_ranks(setup);
        let contender = |seat: usize| Contender {
            seat: Seat::new(seat),
            seed: setup.seed(&setup.nodes[seat]),
            weight: setup.nodes[seat].weight.to_f64(),
            tie_break: (1 << TIE_BITS) - 1 - u64::from(ranks[seat]),
        };
        let contenders = (0..setup.nodes.len()).map(contender).collect();
        let by_text = setup.rules().placing.text_score.as_ref().map(|rule| TextScorer::new(setup, rule));
        let mut scheme = Self { contenders, by_text, is_weighted: setup.is_weighted(), rule, column: None };
        if let Some(keys) = keys.filter(|_| !setup.nodes.is_empty()) {
            scheme.column = Some(if scheme.by_text.is_some() {
                scheme.place_by_text(keys, work).await
            } else {
                scheme.place_all(setup, keys, similar, work).await
            });
        }
        scheme
    }

    /// The score that a person is shown: the draw itself, or −w / ln u where weights differ.
    pub fn score(&self, seat: Seat, key: &Key) -> f64 {
        let (contender, position) = (&self.contenders[seat], key.position);
        if let Some(standing) = self.text_standings(&key.bytes).nth(seat.into()) {
            return (standing >> TIE_BITS) as f64 / (1u64 << 32) as f64;
        }
        let uniform = contender.uniform(position);
        if self.is_weighted { contender.weighted(uniform) } else { uniform }
    }

    /// The `most` best seats, the best first.
    pub fn ranking(&self, key: &Key, most: usize) -> Vec<Seat> {
        let mut ranking: Vec<(u64, Seat)> = Vec::new();
        let mut by_text = self.text_standings(&key.bytes);
        for contender in &self.contenders {
            let standing = by_text.next().unwrap_or_else(|| self.standing(contender, key.position, 0));
            ranking.insert(ranking.partition_point(|other| other.0 > standing), (standing, contender.seat));
            ranking.truncate(most);
        }
        ranking.into_iter().map(|entry| entry.1).collect()
    }

    /// The standings by seat where text is scored, with 0 for a barred node. Under the plain scheme there are none.
    fn text_standings(&self, key: &[u8]) -> impl Iterator<Item = u64> {
        self.by_text.iter().flat_map(move |scorer| {
            let (key, mut text) = ((scorer.rule.encode)(key), Vec::new());
            scorer.prefixes.iter().zip(&self.contenders).map(move |(prefix, contender)| {
                text.clone_from(prefix);
                text.extend_from_slice(&key);
                let standing = scorer.hash.hash(&text) << TIE_BITS | contender.tie_break;
                if self.rule.allows(contender.seat) { standing } else { 0 }
            })
        })
    }

    /// The choice where text is scored, or `None` under the plain scheme.
    pub fn owner_by_text(&self, key: &[u8]) -> Option<Option<Seat>> {
        self.text_standings(key).zip(Seat::all()).max().map(|(standing, seat)| (standing > 0).then_some(seat))
    }

    async fn place_by_text(&self, keys: &KeyPositions, work: &Work) -> Column {
        let (mut column, mut key) = (Column::new(&keys.source, 1), Vec::new());
        work.in_batches(keys.count(), BATCH / self.contenders.len(), &mut |ids| {
            for id in ids {
                keys.source.bytes(id as u32, &mut key);
                keys.source.encode(&mut key);
                column.seats.extend(self.owner_by_text(&key));
            }
        })
        .await;
        column
    }

    /// A number that orders the contenders, or 0 if it is sure to be under `floor`.
    #[inline]
    fn standing(&self, contender: &Contender, position: u64, floor: u64) -> u64 {
        if !self.is_weighted {
            return contender.draw(position) << TIE_BITS | contender.tie_break;
        }
        // −ln u is at least 1 − u, which rules most nodes out without a logarithm.
        let uniform = contender.uniform(position);
        if contender.weight * 1.000_001 < f64::from_bits(floor) * (1.0 - uniform) {
            return 0;
        }
        contender.weighted(uniform).to_bits() >> TIE_BITS << TIE_BITS | contender.tie_break
    }

    #[inline]
    fn offer(&self, contenders: &[Contender], position: u64, shortlist: &mut Shortlist) {
        for contender in contenders {
            let standing = self.standing(contender, position, shortlist.floor);
            if standing > shortlist.floor {
                shortlist.offer(&self.rule, standing, contender.seat);
            }
        }
    }

    pub fn owner(&self, position: u64) -> Seat {
        self.best(Seat::FIRST, &self.contenders, position)
    }

    pub(super) fn place(&self, positions: &[u64], seats: &mut [Option<Seat>]) {
        if self.rule.width == 1 && self.rule.allows(Seat::FIRST) {
            return positions.iter().zip(seats).for_each(|(&position, seat)| *seat = Some(self.owner(position)));
        }
        let mut shortlist = Shortlist::default();
        for (&position, holders) in positions.iter().zip(seats.chunks_mut(self.rule.width)) {
            self.offer(&self.contenders, position, &mut shortlist);
            shortlist.choose(holders);
            shortlist.clear();
        }
    }

    /// A key whose holders are all still here only needs them scored against the nodes that changed.
    async fn place_all(
        &self,
        setup: &Setup,
        keys: &KeyPositions,
        similar: Option<(&Setup, &Self)>,
        work: &Work,
    ) -> Column {
        let width = self.rule.width;
        let (old_column, new_seats) = self.inheritance(setup, keys, similar).unzip();
        let new_seats = new_seats.unwrap_or_default();
        let fresh: Vec<Contender> =
            self.contenders.iter().filter(|contender| !new_seats.contains(&Some(contender.seat))).copied().collect();
        let mut column = Column::new(&keys.source, width);
        let mut shortlist = Shortlist::default();
        // Any key in a run may need every node scored.
        let run = (BATCH * 16 / self.contenders.len()).min(BATCH / width);
        keys.scan(run, work, &mut |first, positions| {
            column.seats.resize((first + positions.len()) * width, None);
            let seats = &mut column.seats[first * width..];
            let Some((old, old_width)) = old_column.and_then(|old| Some((old.run(first, positions.len())?, old.width)))
            else {
                return self.place(positions, seats);
            };
            if width == 1 && old_width == 1 {
                return self.challenge_owners(positions, old, &new_seats, &fresh, seats);
            }
            for (key, &position) in positions.iter().enumerate() {
                let (old, holders) = (&old[key * old_width..][..old_width], &mut seats[key * width..][..width]);
                let mut is_intact = true;
                for copy in 0..old_width {
                    let seat = old[copy].and_then(|seat| new_seats[seat]);
                    is_intact &= seat.is_some();
                    if copy < width {
                        holders[copy] = seat;
                    }
                }
                // Unless zones have a say, nothing changes if the last holder beats every newcomer.
                if is_intact
                    && old_width == width
                    && !setup.spread
                    && holders[width - 1].is_some_and(|last| self.best(last, &fresh, position) == last)
                {
                    continue;
                }
                if is_intact {
                    for seat in old.iter().filter_map(|&seat| new_seats[seat?]) {
                        self.offer(std::slice::from_ref(&self.contenders[seat]), position, &mut shortlist);
                    }
                }
                self.offer(if is_intact { &fresh } else { &self.contenders }, position, &mut shortlist);
                shortlist.choose(holders);
                shortlist.clear();
            }
        })
        .await;
        column
    }

    /// With one copy, each old owner meets the newcomers, or everyone meets if it has gone.
    fn challenge_owners(
        &self,
        positions: &[u64],
        old: &[Option<Seat>],
        new_seats: &[Option<Seat>],
        fresh: &[Contender],
        seats: &mut [Option<Seat>],
    ) {
        for ((&position, old), seat) in positions.iter().zip(old).zip(seats) {
            match old.and_then(|seat| new_seats[seat]) {
                None => self.place(&[position], std::slice::from_mut(seat)),
                owner if fresh.is_empty() => *seat = owner,
                Some(owner) => *seat = Some(self.best(owner, fresh, position)),
            }
        }
    }

    /// The winner among the old owner and a few challengers.
    #[inline]
    fn best(&self, owner: Seat, challengers: &[Contender], position: u64) -> Seat {
        let mut best = (self.standing(&self.contenders[owner], position, 0), owner);
        for challenger in challengers {
            let standing = self.standing(challenger, position, best.0);
            if standing > best.0 && self.rule.allows(challenger.seat) {
                best = (standing, challenger.seat);
            }
        }
        best.1
    }

    /// The earlier answers, if they are of use, and the new seat of each old node that competes as it did.
    fn inheritance<'a>(
        &self,
        setup: &Setup,
        keys: &KeyPositions,
        similar: Option<(&Setup, &'a Self)>,
    ) -> Option<(&'a Column, Vec<Option<Seat>>)> {
        let (old_setup, old) = similar.filter(|similar| similar.1.by_text.is_none())?;
        let column = old.column.as_ref().filter(|column| column.source.agrees_with(&keys.source))?;
        let has_same_rule = (old_setup.replicas, old_setup.spread) == (setup.replicas, setup.spread);
        let new_seat = |before: &Contender| {
            let node = &old_setup.nodes[before.seat];
            setup.seat_by_id(node.id).filter(|&seat| {
                let (now, other) = (&self.contenders[seat], &setup.nodes[seat]);
                let is_allowed = old.rule.allows(before.seat) && self.rule.allows(now.seat);
                is_allowed
                    && now.seed == before.seed
                    && (&other.name, other.weight, &other.zone) == (&node.name, node.weight, &node.zone)
            })
        };
        let new_seats: Vec<Option<Seat>> = old.contenders.iter().map(new_seat).collect();
        (has_same_rule && new_seats.iter().any(Option::is_some)).then_some((column, new_seats))
    }
}
