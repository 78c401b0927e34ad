//! How requests fall on keys, and what is done about a hot one.

use super::Decimal;
use crate::limits::Refusal;
use crate::named::Named;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Load is counted in keys. Where requests are needed all the same, they are uniform.
    Keys,
    Uniform,
    /// The key of rank k gets requests in proportion to 1 / k^s. Rank follows the keys' own order.
    Zipf,
    /// One key gets a fixed share, and the others share the rest evenly.
    Hot,
    /// The counts that came with imported keys.
    Imported,
}

impl Named for Pattern {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Keys, "keys", "Keys stored"),
        (Self::Uniform, "uniform", "Requests: uniform"),
        (Self::Zipf, "zipf", "Requests: Zipf"),
        (Self::Hot, "hot", "Requests: one hot key"),
        (Self::Imported, "imported", "Requests: as imported"),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, serde::Deserialize))]
pub enum Remedy {
    #[default]
    None,
    Replicas,
    Split,
    Bounded,
}

impl Named for Remedy {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::None, "none", "None"),
        (Self::Replicas, "replicas", "Read from replicas"),
        (Self::Split, "split", "Split the hottest key"),
        (Self::Bounded, "bounded", "Bounded loads on requests"),
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    pub pattern: Pattern,
    /// Zipf's s.
    pub skew: Decimal,
    pub hot_key: String,
    pub hot_percent: u32,
    pub remedy: Remedy,
    /// How many keys the hottest is split into.
    pub parts: u32,
}

impl Default for Traffic {
    fn default() -> Self {
        Self {
            pattern: Pattern::Keys,
            skew: Decimal::ONE,
            hot_key: "key-0".into(),
            hot_percent: 40,
            remedy: Remedy::None,
            parts: 16,
        }
    }
}

impl Traffic {
    pub fn parse_skew(text: &str) -> Result<Decimal, Refusal> {
        Decimal::parse("Zipf’s exponent", text, 0, 5)
    }
}
