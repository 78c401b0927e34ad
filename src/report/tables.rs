//! The smaller tables of Explore.

use super::{Rich, Table, strong};
use crate::analysis::{Flows, Outcome, Slice, When};
use crate::limits::shortened;

use crate::numbers::{count, counted};
use crate::rich;

const MOST_ROWS: usize = 50;

/// Who gave keys to whom, for all nodes or for the one with id `only`.
pub fn flows(outcome: &Outcome, caption: &str, flows: &Flows, only: Option<u32>) -> Table {
    let roster = &outcome.roster;
    let only = only.and_then(|id| roster.row_of(id));
    let mut table = Table::new(caption, &["From", "To", "Keys"]);
    let mut rest = only.map_or(flows.total, |row| flows.sent[row] + flows.received[row]);
    let wanted = flows.largest.iter().filter(|flow| only.is_none_or(|row| [flow.from, flow.to].contains(&Some(row))));
    for flow in wanted.take(MOST_ROWS) {
        table.rows.push(vec![Rich::row(roster, flow.from), Rich::row(roster, flow.to), rich![flow.keys]]);
        rest -= flow.keys;
    }
    if rest > 0 {
        table.note = format!("Smaller transfers account for {} more.", count(rest));
    } else if table.rows.is_empty() {
        table.note = "There are none in this step.".into();
    }
    table
}

/// Each pinned key, with its owner before and after under each scheme shown.
pub fn pins(outcome: &Outcome) -> Table {
    let mut table = Table::new("Pinned keys", &["Key", "Position", "Owner before", "Owner after"]);
    table.headers.extend(outcome.results.iter().skip(1).map(|result| result.title().into()));
    for pin in &outcome.question.pins {
        let key = outcome.find(outcome.main(), &pin.key);
        let owner = |key: &crate::analysis::PlacedKey, when| Rich::row(&outcome.roster, key.owner(when));
        let mut row = vec![
            rich![shortened(&pin.key, 40)],
            rich![super::trace::short_position(outcome, key.key(When::After).position)],
            owner(&key, When::Before),
            rich![owner(&key, When::After), strong(if key.moved() { " moved" } else { "" })],
        ];
        for result in outcome.results.iter().skip(1) {
            let key = outcome.find(result, &pin.key);
            let from = if key.moved() { rich![owner(&key, When::Before), " → "] } else { Rich::default() };
            row.push(rich![from, owner(&key, When::After)]);
        }
        table.rows.push(row);
    }
    table
}

/// What the magnifier shows, in words.
pub fn slice_summary(outcome: &Outcome, slice: &Slice) -> String {
    let space = outcome.keys.space;
    let (keys, points) = (counted(slice.key_count, "key"), counted(slice.point_count, "point"));
    let mut text = format!("{keys} and {points} from {} to {}.", space.show(slice.first), space.show(slice.last));
    if slice.keys.len() < slice.key_count as usize {
        text += &format!(" {} of the keys are drawn; zoom in for all.", slice.keys.len());
    }
    text
}
