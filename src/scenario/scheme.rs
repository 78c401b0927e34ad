//! The ways of placing keys that a scenario can ask for.

use crate::named::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scheme {
    #[default]
    Ring,
    Modulo,
}

impl Named for Scheme {
    const ALL: &'static [(Self, &'static str, &'static str)] =
        &[(Self::Ring, "ring", "Ring"), (Self::Modulo, "mod", "Hash mod N")];
}
