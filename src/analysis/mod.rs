//! What a change does: exact counts, and what theory expected.

mod arcs;
mod cache_run;
pub mod comparison;
mod counting;
mod counts;
mod engine;
mod flows;
mod moved_requests;
mod outcome;
mod popularity;
mod question;
#[cfg(feature = "worker")]
pub mod remote;
mod requests;
mod roster;
pub mod search;
mod short_names;
mod slice;
pub mod survey;
mod tally;
pub mod theory;

pub use arcs::{Arcs, Stretch};
pub use cache_run::{CacheRun, Lane, Wanted};
pub use counting::{count, count_by_arcs, count_by_keys};
pub use engine::{Engine, Placed};
pub use flows::{Flow, Flows};
pub use outcome::{Outcome, PlacedKey, Repair, SchemeResult};
pub use question::Question;
pub use requests::Requests;
pub use roster::{Member, Roster, When};
pub use short_names::short_names;
pub use slice::{Slice, SlicePoint};
pub use tally::{Loads, Role, Tally};

pub use crate::ordinal::Row;
