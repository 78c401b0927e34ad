//! Every key's placement as CSV.

use super::quirks::missing_keys;
use crate::analysis::{Engine, Outcome, Row, When};
use crate::import::keys::needs_apostrophe;
use crate::limits::Refusal;
use crate::work::Work;

const PIECE_BYTES: usize = 1 << 20;
const HEADER: &str = "key,hash,owner,previous_owner,replicas\n";

/// Hands the file to `emit` in pieces, so that it is never whole in memory. A refusal emits nothing.
pub async fn write(
    engine: &Engine,
    outcome: &Outcome,
    work: &Work,
    emit: &mut dyn FnMut(&[u8]),
) -> Result<(), Refusal> {
    if let Some(file) = outcome.setup(When::After).key_file.as_ref().filter(|file| file.contents.is_none()) {
        return Err(Refusal(format!("There are no keys to download. {}", missing_keys(file))));
    }
    work.begin("Writing CSV").await;
    emit(HEADER.as_bytes());
    let (roster, keys) = (&outcome.roster, &outcome.keys);
    let (mut out, mut cell) = (Cells { rules: csv_core::Writer::new(), bytes: Vec::new() }, Vec::new());
    let name = |row: Row| roster.node(row).name.as_bytes();
    // Most keys stay on their one node, so the rest of their line is written once for each node.
    let mut endings = Vec::new();
    for member in &roster.members {
        for end in *b",,\n" {
            out.push(member.node.name.as_bytes(), end);
        }
        endings.push(std::mem::take(&mut out.bytes));
    }
    engine
        .each_holders(outcome, 0, work, &mut |id, position, before, after| {
            let owner = roster.server(When::After, after);
            // A key that this change added has not moved.
            let previous = before.map_or(owner, |before| roster.server(When::Before, before));
            keys.bytes(id, &mut cell);
            out.push(&cell, b',');
            keys.space.hash.push_hex(position, &mut out.bytes);
            out.bytes.push(b',');
            if let Some(row) = owner
                && previous == owner
                && after.len() == 1
            {
                out.bytes.extend_from_slice(&endings[row]);
            } else {
                out.push(owner.map_or(&[], name), b',');
                out.push(previous.map_or(&[], name), b',');
                cell.clear();
                for &row in after {
                    cell.extend_from_slice(name(row));
                    cell.push(b';');
                }
                cell.pop();
                out.push(&cell, b'\n');
            }
            if out.bytes.len() >= PIECE_BYTES {
                emit(&out.bytes);
                out.bytes.clear();
            }
        })
        .await;
    emit(&out.bytes);
    Ok(())
}

struct Cells {
    rules: csv_core::Writer,
    bytes: Vec<u8>,
}

impl Cells {
    fn push(&mut self, text: &[u8], end: u8) {
        let is_quoted = text.iter().any(|&byte| self.rules.is_special_byte(byte));
        if is_quoted {
            self.bytes.push(b'"');
        }
        if needs_apostrophe(text) {
            self.bytes.push(b'\'');
        }
        if is_quoted {
            let start = self.bytes.len();
            self.bytes.resize(start + 2 * text.len(), 0);
            let (_, _, written) = csv_core::quote(text, &mut self.bytes[start..], b'"', b'\\', true);
            self.bytes.truncate(start + written);
            self.bytes.push(b'"');
        } else {
            self.bytes.extend_from_slice(text);
        }
        self.bytes.push(end);
    }
}
