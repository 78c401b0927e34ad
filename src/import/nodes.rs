//! Nodes: a list, a table with a header, or an nginx upstream block.

use super::table::{Header, Rows};
use super::{nginx, on_line, without_mark};
use crate::limits::{self, Refusal, quoted};
use crate::scenario::{Listed, System};

const NAME_COLUMNS: &[&str] =
    &["name", "node", "nodename", "host", "hostname", "server", "address", "nodes", "hosts", "servers"];
/// Each attribute, and the headers that it goes by.
const COLUMNS: [(&str, &[&str]); 6] = [
    ("weight", &["weight", "weights"]),
    ("zone", &["zone", "rack", "az", "availabilityzone"]),
    ("down", &["down", "status", "state"]),
    ("hash_key", &["hashkey"]),
    ("dc", &["dc", "datacenter", "datacentre"]),
    ("tokens", &["tokens", "token"]),
];

#[derive(Debug, Default, PartialEq)]
pub struct NodeList {
    pub nodes: Vec<Listed>,
    /// The system that the format implies.
    pub system: Option<System>,
    /// What was read but not used.
    pub notes: Vec<String>,
}

impl NodeList {
    pub(super) fn add(&mut self, node: Listed) -> Result<(), Refusal> {
        limits::check_length("A node's name", &node.name, limits::NAME_BYTES)?;
        limits::NODES.check(self.nodes.len() as u64 + 1)?;
        if node.name.is_empty() {
            return Err(Refusal("This row has no name.".into()));
        }
        if self.nodes.iter().any(|other| other.name == node.name) {
            return Err(Refusal(format!("{} is listed twice.", quoted(&node.name))));
        }
        self.nodes.push(node);
        Ok(())
    }

    pub(super) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// `system` is the one that the nodes are for.
pub fn read(input: &[u8], system: System) -> Result<NodeList, Refusal> {
    super::check_size(input.len() as u64)?;
    let input = without_mark(input);
    let (text, mut list) = (super::text(input)?, NodeList::default());
    if nginx::is_config(text) {
        nginx::read(text, &mut list)?;
    } else {
        // Under a lone heading such as "nodes", a plain list may follow; so may a node called "server".
        let header = Header::seek(input, NAME_COLUMNS)
            .filter(|(header, rows)| header.0.len() > 1 || rows.line == 1 && !text.contains('='));
        let (header, mut rows) =
            header.map_or_else(|| (None, Rows::new(input, None)), |(header, rows)| (Some(header), rows));
        let mut take = |rows: &mut Rows<'_>| -> Result<bool, Refusal> {
            let has_row = rows.advance()?;
            match &header {
                _ if rows.is_blank_from(0) => {}
                Some(header) if header.0.len() > 1 => list.add(from_row(header, rows, system)?)?,
                _ if rows.cell(0)?.trim_start().starts_with("# ") => {}
                _ => list.add(from_line(rows.cell(0)?, system)?)?,
            }
            Ok(has_row)
        };
        while take(&mut rows).map_err(|cause| on_line(rows.line, &cause))? {}
        let is_known =
            |name: &str| name.is_empty() || name == "port" || COLUMNS.iter().any(|column| column.1.contains(&name));
        if let Some(header) = &header {
            let unused = header
                .0
                .iter()
                .enumerate()
                .filter(|(column, name)| !is_known(name) && Some(*column) != header.find(NAME_COLUMNS));
            unused.for_each(|(_, name)| list.note(format!("The column “{name}” is not used.")));
        }
    }
    if list.nodes.is_empty() { Err(Refusal("There are no nodes in it.".into())) } else { Ok(list) }
}

fn set(node: &mut Listed, attribute: &str, value: &str, system: System) -> Result<(), Refusal> {
    // libmemcached counts a weight of 0 as 1.
    let is_unweighted =
        system == System::Libmemcached && attribute.eq_ignore_ascii_case("weight") && value.trim() == "0";
    if is_unweighted { Ok(()) } else { node.set(attribute, value) }
}

/// A name, which may hold spaces, and then its attributes.
fn from_line(line: &str, system: System) -> Result<Listed, Refusal> {
    let is_attribute = |word: &str| word.eq_ignore_ascii_case("down") || word.contains('=');
    let mut words = line
        .split_whitespace()
        .map(|word| word.trim_end_matches([',', ';']))
        .filter(|word| !word.is_empty())
        .peekable();
    let mut name: Vec<&str> = words.next().into_iter().collect();
    name.extend(std::iter::from_fn(|| words.next_if(|word| !is_attribute(word))));
    let mut node = Listed::new(&name.join(" "));
    let looks_like_cells = line.trim().contains('\t') && name.len() > 1
        || node
            .name
            .split([',', ';'])
            .skip(1)
            .any(|cell| cell.trim().starts_with(|letter: char| letter.is_ascii_digit()) || cell.contains('='))
        || name.len() == 2
            && line.contains([',', ';'])
            && name[1].bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if looks_like_cells {
        return Err(Refusal(
            "This looks like a row of a table. Add a header row such as name,weight, or write web-1 weight=2.".into(),
        ));
    }
    let mut in_tokens = false;
    for word in words {
        match word.split_once('=') {
            Some((attribute, value)) => set(&mut node, attribute, value, system)
                .map(|()| in_tokens = attribute.eq_ignore_ascii_case("tokens"))?,
            None if word.eq_ignore_ascii_case("down") => node.down = true,
            // A space after a comma does not end a list of tokens.
            None if in_tokens => {
                let earlier = std::mem::take(&mut node.tokens);
                node.set("tokens", word)?;
                node.tokens.splice(..0, earlier);
            }
            None => return Err(Refusal(format!("{} is not an attribute such as weight=2 or down.", quoted(word)))),
        }
    }
    Ok(node)
}

fn from_row(header: &Header, rows: &Rows<'_>, system: System) -> Result<Listed, Refusal> {
    header.check(rows)?;
    let cell = |names| header.find(names).map_or(Ok(""), |column| rows.cell(column).map(str::trim));
    let mut node = Listed::new(cell(NAME_COLUMNS)?);
    if !cell(&["port"])?.is_empty() && !node.name.is_empty() {
        node.name += &format!(":{}", limits::Limit::new("A port", 1, 65_535).parse(cell(&["port"])?)?);
    }
    for (attribute, names) in COLUMNS {
        let mut value = cell(names)?.to_owned();
        // A decimal comma, unless three digits follow it, when it might mark thousands.
        if attribute == "weight" && value.split_once(',').is_some_and(|(_, fraction)| fraction.len() != 3) {
            value = value.replace(',', ".");
        }
        if !value.is_empty() {
            set(&mut node, attribute, &value, system)?;
        }
    }
    Ok(node)
}
