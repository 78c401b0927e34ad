//! The table of load per node.

use std::sync::Arc;

use crate::analysis::{Outcome, Row, When};
use crate::named::Named;
use crate::numbers::{count, off_fair, percent, ratio, signed};
use crate::scenario::Node;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadTable {
    /// One for each of a row's cells.
    pub headers: Vec<String>,
    pub rows: Vec<LoadRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoadRow {
    pub node: Arc<Node>,
    pub has_left: bool,
    pub changed: bool,
    /// The bar and its fair-share mark, as fractions of the column's width.
    pub bar: f64,
    pub fair: f64,
    pub off_fair: String,
    pub cells: Vec<String>,
}

pub fn load_table(outcome: &Outcome) -> LoadTable {
    let side = outcome.main();
    let (before, after) = (side.tally.loads(When::Before), side.tally.loads(When::After));
    let fair = outcome.fair_served(side);
    // A lone leaver keeps its row for a step, to show what it gave up.
    let shows_leaver = outcome.changed_rows().len() == 1;
    let rows = outcome.roster.rows_where(&|member| member.is_in(When::After) || shows_leaver);
    let widest = rows.iter().map(|&row| f64::from(after.served(row)).max(fair[usize::from(row)])).fold(0.0, f64::max);

    let mut headers = vec!["Keys".into(), "Share".into(), "Change".into()];
    headers.extend(outcome.sides.iter().skip(1).map(|side| side.scheme().title().into()));
    let row = |row: Row| {
        let (member, keys, fair) = (outcome.roster.member(row), after.served(row), fair[usize::from(row)]);
        let change = f64::from(keys) - f64::from(before.served(row));
        let mut cells = vec![
            count(keys).to_string(),
            percent(ratio(keys, outcome.key_count(When::After))),
            if outcome.question.change().is_some() { signed(change, 0) } else { String::new() },
        ];
        cells.extend(
            outcome.sides.iter().skip(1).map(|side| count(side.tally.loads(When::After).served(row)).to_string()),
        );
        LoadRow {
            node: member.node.clone(),
            has_left: !member.is_in(When::After),
            changed: member.changed,
            bar: ratio(keys, widest),
            fair: ratio(fair, widest),
            off_fair: off_fair(keys.into(), fair),
            cells,
        }
    };
    LoadTable { headers, rows: rows.into_iter().map(row).collect() }
}
