//! Every key's placement as CSV.

use crate::analysis::{Outcome, Row, When};
use crate::work::{BATCH, Work};

const HEADER: &str = "key,hash,owner,previous_owner,replicas\n";

/// Hands the file to `emit` in pieces, so that it is never whole in memory.
pub async fn write(outcome: &Outcome, work: &Work, emit: &mut dyn FnMut(&[u8])) {
    work.begin("Writing CSV").await;
    emit(HEADER.as_bytes());
    let (side, roster) = (outcome.main(), &outcome.roster);
    let [old_keys, keys] = &outcome.question.keys;
    let [before, after] = &side.placements;
    let (mut out, mut cell) = (Cells { rules: csv_core::Writer::new(), bytes: Vec::new() }, Vec::new());
    let (mut old_positions, mut old_seats, mut new_seats) = (Vec::new(), Vec::new(), Vec::new());
    let (mut old_rows, mut new_rows) = (Vec::new(), Vec::new());
    let name = |row: Option<Row>| row.map_or(&[][..], |row| roster.node(row).name.as_bytes());

    outcome
        .keys
        .scan(BATCH / 4, work, &mut |first, positions| {
            let ids = first as u32..(first + positions.len()) as u32;
            old_positions.clear();
            for (id, &position) in ids.clone().zip(positions).take_while(|key| key.0 < old_keys.count()) {
                old_positions.push(if old_keys.agrees_with(keys) {
                    position
                } else {
                    old_keys.position(id, &mut cell)
                });
            }
            before.place(Some(ids.start), &old_positions, &mut old_seats);
            after.place(Some(ids.start), positions, &mut new_seats);
            let mut old_holders = old_seats.chunks(before.width());

            for ((id, &position), holders) in ids.zip(positions).zip(new_seats.chunks(after.width())) {
                roster.translate(When::After, holders, &mut new_rows);
                let owner = roster.server(When::After, &new_rows);
                // A key that this change added has not moved.
                let previous = old_holders.next().map_or(owner, |holders| {
                    roster.translate(When::Before, holders, &mut old_rows);
                    roster.server(When::Before, &old_rows)
                });
                keys.bytes(id, &mut cell);
                out.push(&cell, b',');
                keys.space.hash.push_hex(position, &mut out.bytes);
                out.bytes.push(b',');
                out.push(name(owner), b',');
                out.push(name(previous), b',');
                cell.clear();
                for &row in &new_rows {
                    cell.extend_from_slice(name(Some(row)));
                    cell.push(b';');
                }
                cell.pop();
                out.push(&cell, b'\n');
            }
            emit(&out.bytes);
            out.bytes.clear();
        })
        .await;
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
        // Spreadsheets run a cell that starts with one of these.
        if matches!(text.first(), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')) {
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
