//! Exact decimals, so that weights and caps never depend on float rounding.

use std::fmt::{self, Display, Formatter};

use crate::limits::{Refusal, quoted};
use crate::numbers::count;

/// A positive number, counted in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal(u64);

const PLACES: usize = 6;

impl Decimal {
    pub const ONE: Self = Self(1_000_000);

    pub const fn hundredths(hundredths: u64) -> Self {
        Self(hundredths * 10_000)
    }

    pub fn millionths(self) -> u64 {
        self.0
    }

    pub fn is_whole(self) -> bool {
        self.0.is_multiple_of(Self::ONE.0)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// Reads a number that is above `above` and at most `most`.
    pub fn parse(what: &str, text: &str, above: u64, most: u64) -> Result<Self, Refusal> {
        let refuse = |rule: String| Refusal(format!("{what} must {rule}, not {}.", quoted(text)));
        let trimmed = text.trim();
        let (whole, fraction) = trimmed.split_once('.').unwrap_or((trimmed, ""));
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > PLACES && fraction.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(refuse(format!("have at most {PLACES} decimal places")));
        }
        let padding = "0".repeat(PLACES.saturating_sub(fraction.len()));
        match [whole, fraction, &padding].concat().parse() {
            Ok(value) if value > above * Self::ONE.0 && value <= most * Self::ONE.0 => Ok(Self(value)),
            _ => Err(refuse(format!("be a number above {above} and up to {}, written like 1.5", count(most)))),
        }
    }

    pub fn cap(text: &str) -> Result<Self, Refusal> {
        Self::parse("The load factor", text, 1, 100)
    }

    pub fn weight(text: &str) -> Result<Self, Refusal> {
        Self::parse("A weight", text, 0, 10_000)
    }
}

impl Display for Decimal {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let fraction = (Self::ONE.0 + self.0 % Self::ONE.0).to_string();
        let fraction = fraction[1..].trim_end_matches('0');
        let point = if fraction.is_empty() { "" } else { "." };
        write!(out, "{}{point}{fraction}", self.0 / Self::ONE.0)
    }
}
