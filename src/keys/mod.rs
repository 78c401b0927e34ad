//! The keys being placed: where they come from, and their cached positions.

mod index;
mod positions;
mod source;

pub use index::KeyIndex;
pub use positions::{KeyPositions, PositionCache};
pub use source::{Key, KeySource};
