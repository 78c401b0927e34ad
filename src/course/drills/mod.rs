//! Endless questions, each a step made from a kind and a seed.
//!
//! Homework links hold only a seed, so what a seed gives must never change. A test pins it.

mod board;
pub mod bugs;
mod choices;

use super::{Script, Step};
use crate::dice::Dice;
use crate::limits::Refusal;
use crate::named::Named;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Owner,
    Moves,
    Giver,
    Heirs,
    Replicas,
    Lost,
    Estimate,
    Scheme,
    Bug,
    Wild,
}

impl Named for Kind {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Owner, "owner", "Who owns this key"),
        (Self::Moves, "moves", "Which keys move"),
        (Self::Giver, "giver", "Who gives keys to a newcomer"),
        (Self::Heirs, "heirs", "Who inherits from a leaver"),
        (Self::Replicas, "replicas", "Name the replicas"),
        (Self::Lost, "lost", "Which keys are lost"),
        (Self::Estimate, "estimate", "Estimate the share moved"),
        (Self::Scheme, "scheme", "Pick a scheme"),
        (Self::Bug, "bug", "Find the bug"),
        (Self::Wild, "wild", "Name a real system’s scheme"),
    ];
}

impl Kind {
    pub fn all() -> Vec<Self> {
        Self::ALL.iter().map(|kind| kind.0).collect()
    }

    /// The name of the lesson that teaches it.
    fn topic(self) -> &'static str {
        match self {
            Self::Owner => "ring",
            Self::Moves | Self::Giver | Self::Heirs | Self::Estimate => "join",
            Self::Replicas | Self::Lost => "replicas",
            Self::Scheme => "alternatives",
            Self::Bug => "code",
            Self::Wild => "wild",
        }
    }
}

pub fn question(kind: Kind, seed: u32) -> Result<Step, Refusal> {
    let dice = &mut Dice::new(u64::from(seed) << 8 | kind as u64);
    let (text, code) = match kind {
        Kind::Estimate => (choices::estimate(dice), String::new()),
        Kind::Scheme => (choices::scheme(dice), String::new()),
        Kind::Wild => (choices::wild(dice), String::new()),
        Kind::Bug => bugs::question(dice),
        _ => (board::question(kind, dice), String::new()),
    };
    let step = Script::read(&format!("## {}\n@topic {}\n{text}", kind.title(), kind.topic()))?.steps.remove(0);
    Ok(Step { code, ..step })
}

/// A homework's questions: the kinds in turn, each with a seed of its own.
pub fn homework(kinds: &[Kind], count: u32, seed: u32) -> Vec<(Kind, u32)> {
    let mut dice = Dice::new(seed.into());
    kinds.iter().cycle().take(count as usize).map(|&kind| (kind, dice.below(1_000_000) as u32)).collect()
}
