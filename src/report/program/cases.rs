//! The current ring's answers as JSON, with the awkward cases first.

use super::syntax::literal;
use super::{is_placed, ring_of};
use crate::analysis::{Outcome, When};
use crate::limits::Refusal;
use crate::named::Named;
use crate::placement::point_label;

const MOST_KEYS: u32 = 1_000;
const RULE: &str = "A point is at hash(salt + name + '#' + i) for i from 0 to points - 1, unless positions are listed. \
    md5 is the first 8 bytes, big-endian. With a size, every hash is taken mod that size. \
    A key belongs to the first point at or after its position, wrapping; colliding points go by name. \
    Its holders are the next distinct nodes, and its owner is the first of them that is not down. \
    Positions are strings, since they may not fit a double.";

pub fn cases(outcome: &Outcome) -> Result<String, Refusal> {
    let (setup, ring, source) = (outcome.setup(When::After), ring_of(outcome)?, &outcome.keys);
    let text = |text: &str| literal(text, false);
    let list = |items: Vec<String>, gap: &str| format!("[{}]", items.join(gap));

    let mut positions = vec![Vec::new(); setup.nodes.len()];
    let placed: Vec<bool> = setup.nodes.iter().map(|node| is_placed(node)).collect();
    for point in ring.points().iter().filter(|point| placed[point.seat]) {
        positions[point.seat].push(text(&point.position.to_string()));
    }
    let nodes = setup.nodes.iter().zip(positions).map(|(node, positions)| {
        let zone = if setup.spread && !node.zone.is_empty() {
            format!(r#", "zone": {}"#, text(&node.zone))
        } else {
            String::new()
        };
        let positions =
            if positions.is_empty() { String::new() } else { format!(r#", "positions": {}"#, list(positions, ", ")) };
        let (down, points) = (if node.down { r#", "down": true"# } else { "" }, node.point_count(setup.vnodes));
        format!(r#"{{"name": {}, "points": {points}{zone}{down}{positions}}}"#, text(&node.name))
    });

    // A key with a point's own label lands exactly on it.
    let on_points = [ring.points().first(), ring.points().last()].into_iter().flatten();
    let labels = on_points.map(|point| point_label(setup, &setup.nodes[point.seat], point.index));
    let is_past_the_end = |key: &String| ring.successor(source.find(key).position) == ring.points().len();
    let wrapping = (0..20_000).map(|number| format!("wrap-{number}")).find(is_past_the_end);
    let pins = outcome.question.pins.iter().map(|pin| pin.key.clone());
    let generated = (0..setup.keys.min(MOST_KEYS)).map(|index| source.text(source.first_listed() + index));
    let keys =
        labels.chain(wrapping).chain(["", "naïve 節点"].map(String::from)).chain(pins).chain(generated).map(|key| {
            let position = source.find(&key).position;
            let seats = outcome.main().placement(When::After).holders_at(position);
            let holders = || seats.iter().map(|&seat| &setup.nodes[seat]);
            let owner = holders().find(|node| !node.down).map_or("null".into(), |node| text(&node.name));
            let (key, holders) = (text(&key), list(holders().map(|node| text(&node.name)).collect(), ", "));
            format!(r#"{{"key": {key}, "position": "{position}", "owner": {owner}, "holders": {holders}}}"#)
        });

    let size = setup.space.whiteboard.map_or("null".into(), |size| size.to_string());
    let fields = [
        ("rule", text(RULE)),
        ("hash", text(setup.space.hash.name())),
        ("size", size),
        ("salt", text(&setup.salt)),
        ("replicas", setup.replicas.to_string()),
        ("nodes", list(nodes.collect(), ",\n    ")),
        ("cases", list(keys.collect(), ",\n    ")),
    ];
    Ok(format!("{{\n{}\n}}\n", fields.map(|(name, value)| format!("  \"{name}\": {value}")).join(",\n")))
}
