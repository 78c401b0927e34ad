//! One key, followed from its bytes to its owner.

use super::route::route;
use super::{Rich, code};
use crate::analysis::{Outcome, PlacedKey, Row, When};
use crate::limits::shortened;
use crate::named::Named;

use crate::numbers::{counted, percent};
use crate::placement::{Placement, Point, point_label};
use crate::rich;
use crate::scenario::rules::Failover;
use crate::scenario::{KeyType, Remedy};

/// A heading and what stands under it.
pub type Line = (String, Rich);

const MOST_BYTES: usize = 16;

pub fn trace(outcome: &Outcome, text: &str) -> Vec<Line> {
    if let Err(refusal) = outcome.keys.check(text) {
        return vec![("Not found".into(), rich![refusal.0])];
    }
    let mut lines = position(outcome, text);
    for result in &outcome.results {
        let (key, first) = (outcome.find(result, text), lines.len());
        if !outcome.setup(When::After).nodes.is_empty() {
            lines.extend(route(outcome, result, &key));
        }
        lines.push(("Owner".into(), owner(outcome, &key)));
        if outcome.results.len() > 1 {
            for (heading, _) in lines[first..].iter_mut().filter(|line| line.0 != result.title()) {
                *heading = format!("{heading} ({})", result.title());
            }
        }
    }
    lines.extend(split(outcome, text));
    lines
}

/// How a key gets its position.
fn position(outcome: &Outcome, text: &str) -> Vec<Line> {
    let (keys, setup) = (&outcome.keys, outcome.setup(When::After));
    let (space, key) = (keys.space, keys.find(text));
    if keys.bare_position(text).is_some() {
        let position = key.position.to_string();
        return vec![(
            "Position".into(),
            rich![position, ". On a whiteboard a bare number is a position, so nothing is hashed"],
        )];
    }
    let mut lines = vec![("Bytes".into(), bytes(&key.bytes, setup.key_type))];
    if key.id.and_then(|id| keys.typed_position(id)).is_some() {
        lines.push(("Position".into(), rich![key.position.to_string(), ", as typed"]));
        return lines;
    }
    let hash = space.hash.hash(&key.bytes);
    // Where text is scored, a key is only ever hashed together with a node.
    if setup.rules().placing.text_score.is_none() || outcome.results.len() > 1 {
        lines.push(("Hash".into(), rich![code(&space.hash.hex(hash)), " (", space.hash.description(), ")"]));
    }
    if space.hash.is_token() {
        lines.push(("Token".into(), rich![code(&space.show(hash))]));
    }
    if let Some(size) = space.whiteboard {
        lines.push(("Position".into(), rich!["hash mod ", size, " = ", key.position.to_string()]));
    } else if outcome.pointed_result().is_some() {
        lines.push(("Position".into(), rich![percent(space.turn(key.position)), " of the way round from zero"]));
    }
    lines
}

/// A split key's requests go to its parts, wherever the key itself belongs.
fn split(outcome: &Outcome, text: &str) -> Option<Line> {
    let ([_, requests], traffic) = (outcome.main().requests.as_ref()?, &outcome.setup(When::After).traffic);
    let rows: Vec<Row> = Row::all().zip(&requests.hot).filter(|pair| *pair.1 > 0.0).map(|pair| pair.0).collect();
    let parts = rich![
        traffic.parts,
        " parts, from ",
        code(&format!("{}#0", shortened(text, 24))),
        " on, take its requests to ",
        Rich::rows(&outcome.roster, &rows, 8)
    ];
    (traffic.remedy == Remedy::Split && requests.hottest_key == text).then(|| ("Split".into(), parts))
}

/// A position in the few characters that a table or label has room for.
pub fn short_position(outcome: &Outcome, position: u64) -> String {
    let space = outcome.keys.space;
    if space.whiteboard.is_some() { position.to_string() } else { percent(space.turn(position)) }
}

fn bytes(bytes: &[u8], key_type: KeyType) -> Rich {
    let mut hex: Vec<String> = bytes.iter().take(MOST_BYTES).map(|byte| format!("{byte:02x}")).collect();
    if bytes.len() > MOST_BYTES {
        hex.push("…".into());
    }
    let encoding = if key_type == KeyType::Text { "UTF-8" } else { key_type.title() };
    rich![code(&hex.join(" ")), " (", counted(bytes.len() as u64, "byte"), " of ", encoding, ")"]
}

/// A point of a placement's ring, by the text that was hashed for it if that is worth showing.
pub fn point(placement: &Placement, point: &Point) -> Rich {
    let (setup, node) = (&placement.setup, &placement.setup.nodes[point.seat]);
    if node.is_typed() || !setup.rules().placing.points.shows_text {
        return rich![**node, "’s point"];
    }
    rich![**node, "’s point ", code(&shortened(&point_label(setup, node, point.index), 32))]
}

/// The owner, and whether the last change moved the key.
pub fn owner(outcome: &Outcome, key: &PlacedKey) -> Rich {
    let owner = |when| Rich::row(&outcome.roster, key.owner(when));
    let setup = outcome.setup(When::After);
    let falls_back =
        matches!(setup.rules().placing.failover, Failover::WalkOn { .. }) && setup.nodes.iter().any(|node| !node.down);
    if key.owner(When::After).is_none() && falls_back {
        return rich!["no fixed node, since ", setup.rules().words.product, " falls back to round robin"];
    }
    let mut text = match outcome.question.change() {
        Some(_) if key.moved() => rich![owner(When::After), ", moved from ", owner(When::Before)],
        Some(_) => rich![owner(When::After), ", not moved"],
        None if key.moved() => rich![owner(When::After), ", but the other client asks ", owner(When::Before)],
        None => owner(When::After),
    };
    let holders = key.holders(When::After);
    if holders.len() > 1 {
        text = rich![text, ", with copies on ", Rich::rows(&outcome.roster, &holders[1..], holders.len())];
    }
    match outcome.roster.server(When::After, holders) {
        server if server == key.owner(When::After) => text,
        Some(server) => rich![text, ". The owner is down, so ", outcome.roster.node(server), " serves it"],
        None => rich![text, ". No copy is live"],
    }
}
