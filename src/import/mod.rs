//! Reading people's own nodes and keys. An error names its line, and nothing is guessed.

pub mod keys;
mod nginx;
pub mod nodes;
mod table;

use crate::limits::Refusal;
use crate::numbers::Count;

pub const MOST_BYTES: usize = 100_000_000;

pub fn check_size(bytes: u64) -> Result<(), Refusal> {
    if bytes <= MOST_BYTES as u64 {
        Ok(())
    } else {
        Err(Refusal(format!("An imported file can be at most 100 MB; this one is {} bytes.", Count(bytes))))
    }
}

fn on_line(line: u64, cause: &Refusal) -> Refusal {
    Refusal(format!("Line {}: {cause}", Count(line)))
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

fn text(bytes: &[u8]) -> Result<&str, Refusal> {
    // UTF-16 without a byte-order mark is valid UTF-8, but full of zeros.
    let text = std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| Refusal("This is not UTF-8 text. Save the file as UTF-8.".into()))
}
