//! What a pile is made of, and how each kind of thing in it looks.

use super::frame::Frame;
use super::geometry::{Rect, Xy, within};
use crate::analysis::{Outcome, Role, Row, SchemeResult, When};
use crate::numbers::{fixed, percent};
use crate::placement::Layout;

/// The radius of a key's dot, as a share of the room that it has. One that moved is larger as well as stronger.
pub const STILL: f64 = 0.39;
pub const MOVED: f64 = 0.45;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Copy(Role),
    /// A copy still to be remade here.
    Owed,
    /// Requests for the hottest key.
    Hot,
}

/// One pile on one side of the change, in copies or in a share of requests.
pub struct PileContents {
    /// From the bottom up. Both sides of a change list the same kinds.
    pub layers: Vec<(Kind, f64)>,
    pub fair: f64,
    /// Under bounded loads, the most that it may hold.
    pub cap: Option<f64>,
    amount: f64,
    is_share: bool,
    is_down: bool,
}

impl PileContents {
    /// Every row's.
    pub fn all(outcome: &Outcome, result: &SchemeResult, when: When) -> Vec<Self> {
        let requests = result.requests.as_ref().map(|requests| &requests[when as usize]);
        let fair = requests
            .map_or_else(|| outcome.fair_copies(result, when), |requests| outcome.fair_requests(requests, when));
        let contents = |(row, fair): (Row, f64)| {
            let (loads, index) = (result.tally.loads(when), usize::from(row));
            let (layers, amount) = if let Some(requests) = requests {
                let (all, hot) = (requests.answered[index], requests.hot[index]);
                (vec![(Kind::Copy(Role::First), all - hot), (Kind::Hot, hot)], all)
            } else {
                let owed =
                    result.repair.as_ref().filter(|_| when == When::After || !outcome.roster.has_health_change());
                let mut layers =
                    Role::ALL.map(|role| (Kind::Copy(role), f64::from(loads.with_role(row, role)))).to_vec();
                layers.push((Kind::Owed, owed.map_or(0, |repair| repair.copies.delivered(row)).into()));
                (layers, loads.held(row).into())
            };
            let cap = match (&result.placement(when).layout, outcome.roster.member(row).seat(when)) {
                (Layout::Bounded(bounded), Some(seat)) if requests.is_none() => {
                    Some(bounded.admissions.caps[seat].min(outcome.key_count(when)).into())
                }
                _ => None,
            };
            Self {
                layers,
                fair,
                cap,
                amount,
                is_share: requests.is_some(),
                is_down: outcome.roster.member(row).is_down(when),
            }
        };
        Row::all().zip(fair).map(contents).collect()
    }

    /// How much it holds, for its caption: `12,345`, or `12k` if it has to be rounded.
    pub fn figure(&self, is_rounded: bool) -> String {
        let in_units =
            |unit: f64, letter: &str| fixed(self.amount / unit, u32::from(self.amount < 9.95 * unit)) + letter;
        match self.amount {
            _ if self.is_down && !is_rounded => "down".into(),
            _ if self.is_down => "–".into(),
            share if self.is_share && is_rounded => fixed(share * 100.0, 0) + "%",
            share if self.is_share => percent(share),
            999_500.0.. if is_rounded => in_units(1e6, "M"),
            1_000.0.. if is_rounded => in_units(1e3, "k"),
            amount => fixed(amount, 0),
        }
    }

    pub fn total(&self) -> f64 {
        self.layers.iter().map(|layer| layer.1).sum()
    }
}

/// A layer of a solid pile.
pub fn slab(frame: &mut Frame<'_>, rect: Rect, kind: Kind, row: Row) {
    let (palette, colour) = (frame.view.palette, frame.still(row));
    let fill = match kind {
        Kind::Copy(Role::First | Role::Offline) => colour,
        Kind::Copy(Role::Lost) => palette.danger,
        Kind::Copy(Role::StandIn) | Kind::Hot => frame.colour(row).towards(palette.ink, 0.5),
        Kind::Copy(Role::Further) => frame.dimmed(colour, 0.5),
        Kind::Owed => frame.dimmed(colour, 0.9),
    };
    frame.scene.rect(rect, 0.0, fill);
    if kind == Kind::Owed && rect.height >= 1.0 {
        frame.scene.outline(rect.inset(0.5, 0.5), 1.0, frame.colour(row));
    }
}

/// One copy of one key, in a square whose side is `pitch`.
pub fn token(frame: &mut Frame<'_>, at: Xy, pitch: f64, kind: Kind, row: impl Into<Option<Row>> + Copy) {
    let radius = pitch * STILL;
    let (palette, stroke) = (frame.view.palette, within(radius * 0.4, 0.8, 1.8));
    match kind {
        Kind::Copy(Role::First) | Kind::Hot => frame.scene.dot(at, radius, frame.still(row)),
        Kind::Copy(Role::Further | Role::Offline) => {
            frame.scene.circle(at, radius - stroke / 2.0, stroke, frame.still(row))
        }
        Kind::Copy(Role::StandIn) => {
            frame.scene.dot(at, pitch * MOVED, frame.moved(row));
            frame.scene.dot(at, radius * 0.45, frame.moved(row).lettering());
        }
        Kind::Copy(Role::Lost) => {
            let radius = radius * 0.85;
            for lean in [-radius, radius] {
                frame.scene.line(&[at.plus(-radius, lean), at.plus(radius, -lean)], stroke + 0.3, palette.danger);
            }
        }
        Kind::Owed => {
            frame.scene.outline(Rect::around(at, radius * 1.5, radius * 1.5), stroke * 0.8, frame.colour(row))
        }
    }
}
