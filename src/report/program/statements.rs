//! The part of a program that builds this scenario's ring and prints its keys.

use super::syntax::{Syntax, fill, literal};
use super::{is_placed, lists_holders};
use crate::analysis::{Outcome, When};
use crate::limits::Refusal;
use crate::numbers::count;
use crate::placement::Ring;
use crate::scenario::Setup;

/// Imported keys may be many, so only the first are written out.
const MOST_IMPORTED: u32 = 20;
const MOST_PLACED: u64 = 2_000;

pub fn statements(outcome: &Outcome, ring: &Ring, syntax: &Syntax) -> Result<Vec<String>, Refusal> {
    let writer = Writer { setup: outcome.setup(When::After), syntax };
    Ok([writer.nodes(), writer.placed_points(ring)?, writer.keys(outcome)].concat())
}

struct Writer<'a> {
    setup: &'a Setup,
    syntax: &'a Syntax,
}

impl Writer<'_> {
    fn text(&self, text: &str) -> String {
        literal(text, self.syntax.is_ascii)
    }

    /// Wide positions are written in hex. Java has no unsigned numbers, but reads 64 bits of hex as they are.
    fn position(&self, position: u64) -> String {
        fill(self.syntax.number, &[&self.setup.space.show(position)])
    }

    fn nodes(&self) -> Vec<String> {
        let Self { setup, syntax } = self;
        let (mut lines, mut down) = (vec![fill(syntax.ring, &[&self.text(&setup.salt)])], Vec::new());
        if lists_holders(setup) {
            lines.push(syntax.zones.into());
        }
        for node in &setup.nodes {
            let name = self.text(&node.name);
            if !is_placed(node) {
                lines.push(fill(syntax.add, &[&name, &node.point_count(setup.vnodes).to_string()]));
            }
            if setup.replicas > 1 && setup.spread && !node.zone.is_empty() {
                lines.push(fill(syntax.zone, &[&name, &self.text(&node.zone)]));
            }
            if node.down {
                down.push(name);
            }
        }
        if setup.has_failures() {
            lines.push(format!("{} A failed node keeps its place on the ring, but serves no keys.", syntax.comment));
            lines.push(fill(syntax.down, &[&down.join(", ")]));
        }
        lines
    }

    fn placed_points(&self, ring: &Ring) -> Result<Vec<String>, Refusal> {
        let placed: Vec<bool> = self.setup.nodes.iter().map(|node| is_placed(node)).collect();
        let mut lines = Vec::new();
        for point in ring.points().iter().filter(|point| placed[point.seat]) {
            if lines.len() as u64 == MOST_PLACED {
                let most = count(MOST_PLACED);
                return Err(Refusal(format!(
                    "The code would have to list over {most} points that were placed by hand."
                )));
            }
            let name = self.text(&self.setup.nodes[point.seat].name);
            lines.push(fill(self.syntax.place, &[&name, &self.position(point.position)]));
        }
        Ok(lines)
    }

    fn keys(&self, outcome: &Outcome) -> Vec<String> {
        let (Self { setup, syntax }, source, mut lines) = (self, &outcome.keys, Vec::new());
        for pin in &outcome.question.pins {
            let typed = source.find(&pin.key).id.and_then(|id| source.typed_position(id));
            lines.push(self.print(&self.text(&pin.key), typed));
        }
        if setup.key_file.is_some() {
            for index in 0..setup.keys.min(MOST_IMPORTED) {
                lines.push(self.print(&self.text(&source.text(source.first_listed() + index)), None));
            }
        } else if setup.keys > 0 {
            lines.push(fill(syntax.each_key, &[&setup.keys.to_string(), &self.print(syntax.generated_key, None)]));
        }
        lines
    }

    /// `key` is an expression. The key is hashed unless its position was typed.
    fn print(&self, key: &str, typed: Option<u64>) -> String {
        let Self { setup, syntax } = self;
        let position = typed.map_or_else(|| format!("position({key})"), |typed| self.position(typed));
        if !lists_holders(setup) {
            return fill(syntax.print, &[key, &fill(syntax.owner, &[&position])]);
        }
        let mut holders = fill(syntax.holders, &[&position, &setup.replicas.to_string()]);
        if setup.has_failures() {
            holders = fill(syntax.live, &[&holders]);
        }
        fill(syntax.print, &[key, &fill(syntax.joined, &[&holders])])
    }
}
