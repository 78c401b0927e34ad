//! What a change does: exact counts, and what theory expected.

mod arcs;
mod counting;
mod engine;
mod flows;
mod outcome;
mod roster;
mod slice;
mod tally;
pub mod theory;

pub use arcs::{Arcs, Stretch};
pub use counting::{count, count_by_arcs, count_by_keys};
pub use engine::{Engine, Question};
pub use flows::{Flow, Flows};
pub use outcome::{Outcome, Side, Whereabouts};
pub use roster::{Member, Roster, Row, When};
pub use slice::{Slice, SlicePoint};
pub use tally::{Loads, Role, Tally};
