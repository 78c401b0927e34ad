//! An outcome in words and tables.

pub mod csv;
mod expectation;
pub mod inspect;
pub mod loads;
mod rich;
pub mod sentence;
pub mod tables;
pub mod timeline;
pub mod trace;

pub use rich::{Piece, Rich, Span, Table, code, strong};
