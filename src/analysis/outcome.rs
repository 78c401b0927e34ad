//! Everything known about one step, for sentences, tables and scenes to read.

use std::sync::Arc;

use super::counts::{Counts, SchemeCounts};
use super::theory::{self, Expected};
use super::{Arcs, Flows, Placed, Question, Requests, Roster, Row, Tally, When};
use crate::keys::{Key, KeySource};
use crate::numbers::ratio;
use crate::placement::{Layout, Placement, Seat};
use crate::scenario::{Scheme, Setup};

/// With more copies than this, a picture cannot show each one.
const MOST_DRAWN_COPIES: usize = 2_000;

pub struct Outcome {
    pub question: Question,
    pub roster: Roster,
    /// The main scheme, then the one beside it, if any.
    pub results: Vec<SchemeResult>,
    /// What hash mod N moves on the same keys and change.
    pub modulo: Flows,
    /// With imported request counts, the fraction of requests that are for the keys that moved.
    pub moved_requests: Option<f64>,
    /// The keys as they are after the change.
    pub keys: KeySource,
}

/// One scheme's part of an [`Outcome`].
pub struct SchemeResult {
    pub placements: [Arc<Placement>; 2],
    pub tally: Tally,
    /// Present while a node is down and there are replicas.
    pub repair: Option<Repair>,
    /// Before and after, when load is counted in requests.
    pub requests: Option<[Requests; 2]>,
    /// The ids of the first few keys that moved.
    pub examples: Vec<u32>,
    /// Present for a ring.
    pub arcs: Option<Arcs>,
    /// Every key by id, if there are few enough to draw one by one.
    pub each_key: Option<Vec<PlacedKey>>,
}

/// The copies owed while nodes are down. None counts as made, so failures add up as if they came together.
pub struct Repair {
    roster: Roster,
    placement: Placement,
    pub copies: Flows,
}

impl Repair {
    /// Calls `send(from, to)` for each copy of one key that can be remade.
    pub fn transfers(&self, key: &PlacedKey, send: &mut dyn FnMut(Row, Row)) {
        let mended = self.roster.rows_of(When::After, &self.placement.holders(key.key(When::After)));
        if self.roster.server(When::After, key.holders(When::After)).is_some() {
            Tally::transfers(&self.roster, key.holders(When::After), &mended, &mut |from, to| {
                from.into_iter().for_each(|from| send(from, to))
            });
        }
    }
}

/// One key before and after the change.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedKey {
    pub keys: [Key; 2],
    holders: [Vec<Row>; 2],
}

impl PlacedKey {
    pub fn new(roster: &Roster, placements: &[Arc<Placement>; 2], keys: [Key; 2]) -> Self {
        let holders = [When::Before, When::After]
            .map(|when| roster.rows_of(when, &placements[when as usize].holders(&keys[when as usize])));
        Self { keys, holders }
    }

    pub fn key(&self, when: When) -> &Key {
        &self.keys[when as usize]
    }

    /// The owner first.
    pub fn holders(&self, when: When) -> &[Row] {
        &self.holders[when as usize]
    }

    pub fn owner(&self, when: When) -> Option<Row> {
        self.holders(when).first().copied()
    }

    /// A key that the change itself added or dropped has not moved.
    pub fn moved(&self) -> bool {
        self.keys[0].id.is_some() == self.keys[1].id.is_some() && self.owner(When::Before) != self.owner(When::After)
    }
}

impl SchemeResult {
    fn new(roster: &Roster, keys: &[KeySource; 2], placed: Placed, counts: SchemeCounts) -> Self {
        let (Placed { placements, mended }, SchemeCounts { tally, repairs, requests, examples, arcs }) =
            (placed, counts);
        let repair =
            mended.zip(repairs).map(|(placement, copies)| Repair { roster: roster.as_after(), placement, copies });
        let most_keys = keys[0].count().max(keys[1].count());
        let is_drawn = most_keys as usize * placements[0].width().max(placements[1].width()) <= MOST_DRAWN_COPIES;
        let follow = |id| PlacedKey::new(roster, &placements, keys.each_ref().map(|keys| keys.key(id)));
        let each_key = is_drawn.then(|| (0..most_keys).map(follow).collect());
        Self { placements, tally, repair, requests, examples, arcs, each_key }
    }

    pub fn scheme(&self) -> Scheme {
        self.placements[1].scheme
    }

    /// The copies that this step sets going. A failure moves nothing, so there it is those to be remade.
    pub fn transfers(&self, roster: &Roster) -> &Flows {
        self.repair.as_ref().filter(|_| roster.has_health_change()).map_or(&self.tally.copies, |repair| &repair.copies)
    }

    /// The real system, if this result is one, or else the scheme.
    pub fn title(&self) -> &'static str {
        self.placements[1].title()
    }

    pub fn placement(&self, when: When) -> &Placement {
        &self.placements[when as usize]
    }
}

impl Outcome {
    pub(super) fn new(question: Question, roster: Roster, placed: Vec<Placed>, counts: Counts) -> Self {
        let result = |(placed, counts)| SchemeResult::new(&roster, &question.keys, placed, counts);
        let results = placed.into_iter().zip(counts.schemes).map(result).collect();
        let keys = question.keys[When::After as usize].clone();
        Self { question, roster, results, modulo: counts.modulo, moved_requests: None, keys }
    }

    pub fn main(&self) -> &SchemeResult {
        &self.results[0]
    }

    pub fn setup(&self, when: When) -> &Setup {
        self.question.setup(when)
    }

    pub fn key_count(&self, when: When) -> u32 {
        self.question.keys[when as usize].count()
    }

    /// The first result that is drawn as a ring.
    pub fn ring_result(&self) -> Option<&SchemeResult> {
        self.results.iter().find(|result| result.arcs.is_some())
    }

    /// The first result whose scheme has points.
    pub fn pointed_result(&self) -> Option<&SchemeResult> {
        self.results.iter().find(|result| result.scheme().has_points())
    }

    /// The least fraction of keys that must move for every node to keep a fair share.
    pub fn least_moves(&self) -> f64 {
        let [before, after] = [When::Before, When::After].map(|when| self.fair_shares(when, 1.0, 1.0, false));
        let gained = |from: &[f64], to: &[f64]| from.iter().zip(to).map(|(from, to)| (to - from).max(0.0)).sum::<f64>();
        gained(&before, &after).max(gained(&after, &before))
    }

    /// Each row's fair fraction of the requests that are answered.
    pub fn fair_requests(&self, requests: &Requests, when: When) -> Vec<f64> {
        self.fair_shares(when, requests.answered.iter().sum(), 1.0, true)
    }

    /// As [`Outcome::peak`], in requests.
    pub fn request_peak(&self, requests: &Requests, when: When) -> (Option<Row>, f64) {
        peak(&self.fair_requests(requests, when), &|row| requests.answered[row])
    }

    /// Where one of a node's points is after the change.
    pub fn point_position(&self, seat: Seat, index: u32) -> Option<u64> {
        let points = self.pointed_result()?.placement(When::After).underlying_ring()?.points();
        points.iter().find(|point| point.seat == seat && point.index == index).map(|point| point.position)
    }

    /// Follows any text as a key.
    pub fn find(&self, result: &SchemeResult, text: &str) -> PlacedKey {
        let [before, after] = &self.question.keys;
        PlacedKey::new(&self.roster, &result.placements, [before.find(text), after.find(text)])
    }

    /// The rows of the nodes that the change was about.
    pub fn changed_rows(&self) -> Vec<Row> {
        self.roster.rows_where(&|member| member.changed)
    }

    /// Each row's fair part of `total`, by weight. `cap` is the most that one node can take, as with
    /// replicas: what a heavy node cannot hold falls to the others.
    pub fn fair_shares(&self, when: When, total: f64, cap: f64, live_only: bool) -> Vec<f64> {
        self.fair_shares_among(when, total, cap, &|seat| !(live_only && self.setup(when).nodes[seat].down))
    }

    fn fair_shares_among(&self, when: When, total: f64, cap: f64, takes_part: &dyn Fn(Seat) -> bool) -> Vec<f64> {
        let setup = self.setup(when);
        let weight = |member: &super::Member| {
            member.seat(when).filter(|&seat| takes_part(seat)).map_or(0.0, |seat| setup.nodes[seat].weight.to_f64())
        };
        let weights: Vec<f64> = self.roster.members.iter().map(weight).collect();
        let mut per_weight = 0.0;
        // Each round caps at least one more node, and no more nodes than copies can be capped.
        for _ in 0..=ratio(total, cap).ceil() as usize {
            let (mut rest, mut free_weight) = (total, 0.0);
            for weight in &weights {
                if weight * per_weight > cap {
                    rest -= cap;
                } else {
                    free_weight += weight;
                }
            }
            per_weight = ratio(rest, free_weight).max(per_weight);
        }
        weights.iter().map(|weight| (weight * per_weight).min(cap)).collect()
    }

    /// Each row's fair number of stored copies.
    pub fn fair_copies(&self, result: &SchemeResult, when: When) -> Vec<f64> {
        let (keys, placement) = (f64::from(self.key_count(when)), result.placement(when));
        let total = keys * placement.width() as f64;
        match placement.rule() {
            // One node may hold several copies of a key.
            Some(rule) if rule.allows_repeats => self.fair_shares(when, total, total, false),
            Some(rule) if !rule.data_centres.is_empty() => {
                let mut fair = vec![0.0; self.roster.members.len()];
                for centre in &rule.data_centres {
                    let shares =
                        self.fair_shares_among(when, keys * centre.width as f64, keys, &|seat| centre.allows(seat));
                    fair.iter_mut().zip(shares).for_each(|(fair, share)| *fair += share);
                }
                fair
            }
            // Keys with no holder at all are nobody's share.
            _ => {
                let held: f64 = self.roster.rows().map(|row| f64::from(result.tally.loads(when).held(row))).sum();
                self.fair_shares(when, held, keys, placement.setup.avoids_down_nodes())
            }
        }
    }

    /// What theory expects one scheme to move. Where slots were listed by hand, that is the share that changed hands.
    pub fn expected_moves(&self, result: &SchemeResult) -> Expected {
        let [before, after] = &result.placements;
        let mut history = self.question.earlier(When::After).iter().chain([&after.given]);
        if let (Layout::Slots(old), Layout::Slots(new)) = (&before.layout, &after.layout)
            && !after.is_beside()
            && history.any(|setup| setup.has_listed_slots())
        {
            let changes_hands = |&(&old, &new): &(&Option<Seat>, &Option<Seat>)| {
                self.roster.row_if_any(When::Before, old) != self.roster.row_if_any(When::After, new)
            };
            let moved = old.table.iter().zip(&new.table).filter(changes_hands).count();
            return Expected { fraction: moved as f64 / new.table.len() as f64, layout_variance: 0.0 };
        }
        theory::expected_moves(result.scheme(), &self.roster, [&before.setup, &after.setup])
    }

    /// The node furthest above its fair share of copies, and its load over that share.
    pub fn peak(&self, result: &SchemeResult, when: When) -> (Option<Row>, f64) {
        peak(&self.fair_copies(result, when), &|row| result.tally.loads(when).held(row).into())
    }
}

fn peak(fair: &[f64], load: &dyn Fn(Row) -> f64) -> (Option<Row>, f64) {
    let mut peak = (None, 0.0);
    for (row, &fair) in Row::all().zip(fair) {
        if ratio(load(row), fair) > peak.1 {
            peak = (Some(row), load(row) / fair);
        }
    }
    peak
}
