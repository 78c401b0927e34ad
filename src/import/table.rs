//! Tables as spreadsheets save them: any usual separator, and perhaps a title above the header.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::text;
use crate::limits::{KEY_BYTES, Refusal};

pub const SEPARATORS: [u8; 4] = *b"\t,;|";
const MOST_TITLE_ROWS: usize = 20;
const MOST_CELLS: usize = 256;

/// The rows of a table, one at a time. With no separator, each line is one cell, exactly as written.
pub struct Rows<'a> {
    pub rest: &'a [u8],
    pub separator: Option<u8>,
    reader: Option<Box<Reader>>,
    /// Where the current row starts, from 1.
    pub line: u64,
    next_line: u64,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    pub width: usize,
}

impl<'a> Rows<'a> {
    pub fn new(input: &'a [u8], separator: Option<u8>) -> Self {
        let reader = separator.map(|separator| Box::new(ReaderBuilder::new().delimiter(separator).build()));
        Self {
            rest: input,
            separator,
            reader,
            line: 0,
            next_line: 1,
            bytes: vec![0; 16 * KEY_BYTES],
            ends: vec![0; MOST_CELLS],
            width: 0,
        }
    }

    fn consume(&mut self, length: usize) {
        let (taken, rest) = self.rest.split_at(length);
        let is_break = |at: usize| taken[at] == b'\n' || (taken[at] == b'\r' && self.rest.get(at + 1) != Some(&b'\n'));
        self.next_line += (0..length).filter(|&at| is_break(at)).count() as u64;
        self.rest = rest;
    }

    /// Moves to the next row, which may be blank, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, Refusal> {
        self.consume(self.rest.iter().take(self.bytes.len()).take_while(|byte| matches!(byte, b'\r' | b'\n')).count());
        (self.line, self.width) = (self.next_line, 0);
        if self.rest.is_empty() {
            return Ok(false);
        }
        let too_long = || Refusal("This row is too long. Is a quotation mark left open?".into());
        let Some(reader) = &mut self.reader else {
            let length =
                self.rest.iter().take(self.bytes.len()).take_while(|byte| !matches!(byte, b'\r' | b'\n')).count();
            self.bytes[..length].copy_from_slice(&self.rest[..length]);
            (self.ends[0], self.width) = (length, 1);
            self.rest = &self.rest[length..];
            return Ok(true);
        };
        let (mut result, read, written, mut cells) = reader.read_record(self.rest, &mut self.bytes, &mut self.ends);
        if result == ReadRecordResult::InputEmpty {
            // The last row has no line break, so it is given one. A quotation still open would swallow that too.
            let last = reader.read_record(b"\n", &mut self.bytes[written..], &mut self.ends[cells..]);
            (result, cells) = (last.0, cells + last.3);
        }
        if result != ReadRecordResult::Record {
            return Err(too_long());
        }
        self.width = cells;
        self.consume(read);
        Ok(true)
    }

    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> Result<&str, Refusal> {
        if column >= self.width {
            Ok("")
        } else {
            text(&self.bytes[column.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[column]])
        }
    }

    pub fn is_blank_from(&self, column: usize) -> bool {
        (column..self.width).all(|column| self.cell(column).is_ok_and(|cell| cell.trim().is_empty()))
    }
}

/// A table's column names, in lower case and without spaces or punctuation.
pub struct Header(pub Vec<String>);

impl Header {
    /// The column under the first of these names that any has.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.0.iter().position(|column| column == name))
    }

    /// A note for each named column that `is_used` turns down, given its place and name.
    pub fn unused(&self, is_used: &dyn Fn(usize, &str) -> bool) -> Vec<String> {
        let unused = self.0.iter().enumerate().filter(|(column, name)| !name.is_empty() && !is_used(*column, name));
        unused.map(|(_, name)| format!("The column “{name}” is not used.")).collect()
    }

    fn named_columns(&self) -> usize {
        self.0.iter().filter(|name| !name.is_empty()).count()
    }

    /// Finds the first row with a column under one of `names`, by whichever separator gives it most columns.
    pub fn seek<'a>(input: &'a [u8], names: &[&str]) -> Option<(Self, Rows<'a>)> {
        let plain = |cell: &str| {
            cell.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
        };
        let mut best: Option<(Self, Rows<'a>)> = None;
        // A header of one column is taken as comma-separated.
        for separator in [b','].into_iter().chain(SEPARATORS) {
            let mut rows = Rows::new(input, Some(separator));
            for _ in 0..MOST_TITLE_ROWS {
                let Ok(true) = rows.advance() else { break };
                let header = Self((0..rows.width).map(|column| plain(rows.cell(column).unwrap_or_default())).collect());
                let rank = |header: &Self| (header.named_columns(), header.0.len());
                let is_whole =
                    |column| rows.cell(column).is_ok_and(|cell| !cell.bytes().any(|byte| SEPARATORS.contains(&byte)));
                if header.find(names).is_some_and(is_whole)
                    && best.as_ref().is_none_or(|best| rank(&header) > rank(&best.0))
                {
                    let is_table = header.named_columns() > 1;
                    let resumed =
                        Rows { line: rows.line, next_line: rows.next_line, ..Rows::new(rows.rest, Some(separator)) };
                    best = Some((header, resumed));
                    // A lone word may be a title that happens to be a column's name.
                    if is_table {
                        break;
                    }
                }
            }
        }
        best
    }

    /// Refuses a row with cells beyond the header, which an unquoted separator would cause.
    pub fn check(&self, rows: &Rows<'_>) -> Result<(), Refusal> {
        if rows.is_blank_from(self.0.len()) {
            return Ok(());
        }
        Err(Refusal(
            "This row has more cells than the header. Put quotation marks round a cell that holds the separator."
                .into(),
        ))
    }
}

pub fn is_total(cell: &str) -> bool {
    ["total", "totals", "sum", "grand total"]
        .iter()
        .any(|word| cell.trim().trim_end_matches(':').eq_ignore_ascii_case(word))
}

pub fn total_row() -> Refusal {
    Refusal("This looks like a row of totals. Delete it.".into())
}

/// `1.2E+03` as `1200`, and any other text as it is.
pub fn without_exponent(cell: &str) -> Cow<'_, str> {
    let shifted = || {
        let (mantissa, exponent) = cell.split_once(['e', 'E'])?;
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        // Shifting digits is exact, where a float would round.
        let zeros = "0".repeat(i8::MIN.unsigned_abs().into());
        let digits = [&zeros, whole, fraction, &zeros].concat();
        let point = (zeros.len() + whole.len()).checked_add_signed(exponent.parse::<i8>().ok()?.into())?;
        let is_number = !whole.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let (whole, fraction) = is_number.then(|| digits.split_at(point))?;
        let number = format!("{:0>1}.{}", whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        Some(number.trim_end_matches('.').to_owned())
    };
    shifted().map_or(Cow::Borrowed(cell), Cow::Owned)
}
