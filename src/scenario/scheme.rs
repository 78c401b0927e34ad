//! The ways of placing keys that a scenario can ask for, and what each can do.

use crate::named::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scheme {
    #[default]
    Ring,
    Modulo,
    Rendezvous,
    Jump,
    Maglev,
    Bounded,
    Slots,
}

impl Named for Scheme {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Ring, "ring", "Ring"),
        (Self::Modulo, "mod", "Hash mod N"),
        (Self::Rendezvous, "rendezvous", "Rendezvous"),
        (Self::Jump, "jump", "Jump"),
        (Self::Maglev, "maglev", "Maglev"),
        (Self::Bounded, "bounded", "Bounded loads"),
        (Self::Slots, "slots", "Fixed slots"),
    ];
}

impl Scheme {
    pub fn has_points(self) -> bool {
        matches!(self, Self::Ring | Self::Bounded)
    }

    pub fn has_replicas(self) -> bool {
        matches!(self, Self::Ring | Self::Rendezvous | Self::Slots)
    }

    pub fn has_weights(self) -> bool {
        !matches!(self, Self::Modulo | Self::Jump)
    }

    /// Whether the nodes' names, and so the salt, matter.
    pub fn hashes_names(self) -> bool {
        !matches!(self, Self::Modulo | Self::Jump | Self::Slots)
    }
}
