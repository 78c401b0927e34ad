//! Keys: one a line, exactly as written, or a table with a key column and perhaps request counts.

use std::sync::Arc;

use super::table::{Header, Rows, is_total, total_row, without_exponent};
use super::{on_line, without_mark};
use crate::limits::{self, Limit, Refusal, shortened};
use crate::numbers::counted;
use crate::scenario::{KeyFile, KeyList};
use crate::work::{BATCH, Work};

const KEY_COLUMNS: &[&str] = &["key", "keys", "cachekey", "partitionkey", "keyname"];
const REQUEST_COLUMNS: &[&str] =
    &["requests", "requestcount", "count", "counts", "hits", "request", "reqs", "frequency", "qps", "rps"];
const REQUESTS: Limit = Limit::new("A request count", 0, 1_000_000_000_000_000);

/// Where the text came from, which decides whether separators mean anything in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin<'a> {
    File(&'a str),
    Pasted,
}

/// The keys, and notes on how they were read.
pub async fn read(origin: Origin<'_>, input: &[u8], work: &Work) -> Result<(KeyFile, Vec<String>), Refusal> {
    super::check_size(input.len() as u64)?;
    work.begin("Reading keys").await;
    let input = without_mark(input);
    let (header, mut rows) = layout(origin, input)?;
    let columns =
        header.as_ref().map(|header| (header.find(KEY_COLUMNS).unwrap_or_default(), header.find(REQUEST_COLUMNS)));
    let (key_column, request_column) = columns.unwrap_or_default();

    let mut lines = 1;
    work.in_batches(input.len(), BATCH * 32, &mut |range| {
        lines += input[range].split(|byte| matches!(byte, b'\r' | b'\n')).filter(|line| !line.is_empty()).count()
    })
    .await;
    let mut list = KeyList::with_room(input.len(), work.filled(0, 2 * lines.min(limits::KEYS.most as usize + 1)).await);
    let (mut read, mut checksum, mut sum) = (0u32, 0u64, 0u64);
    let mut take = |rows: &mut Rows<'_>| -> Result<bool, Refusal> {
        if !rows.advance()? {
            return Ok(false);
        }
        if rows.is_blank_from(0) {
            return Ok(true);
        }
        header.as_ref().map_or(Ok(()), |header| header.check(rows))?;
        let key = Some(rows.cell(key_column)?)
            .filter(|key| !key.is_empty())
            .ok_or_else(|| Refusal("This row has no key.".into()))?;
        limits::check_length("A key", key, limits::KEY_BYTES)?;
        let (id, requests) =
            (list.insert(key.as_bytes()), request_column.map(|column| requests(rows.cell(column)?)).transpose()?);
        limits::KEYS.check(list.count().into())?;
        if let Some(requests) = requests {
            // A real key may be called total, but its count is not the sum of those above.
            if requests == sum && read > 0 && is_total(key) {
                return Err(total_row());
            }
            sum = sum.saturating_add(requests);
            list.requests.resize(list.count() as usize, 0.0);
            list.requests[id as usize] += requests as f64;
            if list.requests[id as usize] > list.requests[list.hottest as usize] {
                list.hottest = id;
            }
        }
        checksum =
            crate::hash::mix(checksum ^ xxhash_rust::xxh3::xxh3_64(key.as_bytes()) ^ requests.unwrap_or_default());
        read += 1;
        Ok(true)
    };
    'file: loop {
        let start = rows.rest.len();
        while start - rows.rest.len() < BATCH * 4 {
            if !take(&mut rows).map_err(|cause| on_line(rows.line, &cause))? {
                break 'file;
            }
        }
        work.pause(input.len() - rows.rest.len(), input.len()).await;
    }

    if read == 0 {
        return Err(Refusal("There are no keys in it.".into()));
    }
    let mut notes = Vec::new();
    if read > list.count() {
        notes.push(format!("{} of an earlier key merged with it.", counted(read - list.count(), "repeat")));
    }
    if let Some(header) = header {
        notes.extend(header.unused(&|column, _| column == key_column || Some(column) == request_column));
    }
    let name = if let Origin::File(name) = origin { shortened(name, 60) } else { "pasted keys".into() };
    let (count, has_requests) = (list.count(), request_column.is_some());
    Ok((KeyFile { name, count, checksum: checksum as u32, has_requests, contents: Some(Arc::new(list)) }, notes))
}

/// Only a file named as a table, or pasted text under a two-column header, is split into cells.
fn layout<'a>(origin: Origin<'_>, input: &'a [u8]) -> Result<(Option<Header>, Rows<'a>), Refusal> {
    let is_table_file = matches!(origin, Origin::File(name) if [".csv", ".tsv", ".tab"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending)));
    match Header::seek(input, KEY_COLUMNS) {
        Some((header, rows))
            if is_table_file || (origin == Origin::Pasted && header.find(REQUEST_COLUMNS).is_some()) =>
        {
            Ok((Some(header), rows))
        }
        _ if is_table_file => {
            super::text(input.split(|&byte| byte == b'\n').next().unwrap_or_default())
                .map_err(|cause| on_line(1, &cause))?;
            Err(on_line(
                1,
                &Refusal(
                    "A table needs a header row with a column named key. For one key a line, name the file .txt."
                        .into(),
                ),
            ))
        }
        _ => Ok((None, Rows::new(input, None))),
    }
}

/// A whole number, perhaps with spaces or commas in thousands, a zero fraction or an exponent.
fn requests(cell: &str) -> Result<u64, Refusal> {
    let digits: String = cell.chars().filter(|letter| !letter.is_whitespace() && *letter != '\'').collect();
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| digits.strip_suffix(zeros));
    REQUESTS.parse(whole.unwrap_or(&without_exponent(&digits)))
}
