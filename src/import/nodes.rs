//! Nodes: a list, a table with a header, or an nginx upstream block.

use super::table::{Header, Rows, SEPARATORS, is_total, total_row, without_exponent};
use super::{nginx, on_line, without_mark};
use crate::limits::{self, Refusal, quoted};
use crate::scenario::{Listed, System, clean_name};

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
        clean_name("A node's name", &node.name)?;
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
        let is_known = |name: &str| name == "port" || COLUMNS.iter().any(|column| column.1.contains(&name));
        if let Some(header) = &header {
            let unused = header.unused(&|column, name| is_known(name) || Some(column) == header.find(NAME_COLUMNS));
            unused.into_iter().for_each(|note| list.note(note));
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
    let mut words = line.split_whitespace().peekable();
    let mut name: Vec<&str> = words.next().into_iter().collect();
    name.extend(std::iter::from_fn(|| words.next_if(|word| !is_attribute(word.trim_end_matches([',', ';'])))));
    let has_tabs = line.trim().contains('\t') && name.len() > 1;
    let mut node = Listed::new(name.join(" ").trim_end_matches([',', ';', ' ']));
    if has_tabs || node.name.bytes().any(|byte| SEPARATORS.contains(&byte)) {
        return Err(Refusal(
            "This looks like a row of a table. Add a header row such as name,weight, or put one node on each line, \
             like web-1 weight=2."
                .into(),
        ));
    }
    let mut in_tokens = false;
    for word in words.map(|word| word.trim_end_matches([',', ';'])).filter(|word| !word.is_empty()) {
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
    if is_total(&node.name) {
        return Err(total_row());
    }
    if !cell(&["port"])?.is_empty() && !node.name.is_empty() {
        node.name += &format!(":{}", limits::Limit::new("A port", 1, 65_535).parse(cell(&["port"])?)?);
    }
    for (attribute, names) in COLUMNS {
        let value = if attribute == "weight" { weight(cell(names)?, rows)? } else { cell(names)?.to_owned() };
        if !value.is_empty() {
            set(&mut node, attribute, &value, system)?;
        }
    }
    Ok(node)
}

/// A weight as a spreadsheet shows it. Before three digits, a comma may mark thousands, and so may a point in the
/// countries that save tables with semicolons.
fn weight(cell: &str, rows: &Rows<'_>) -> Result<String, Refusal> {
    let marks: &[char] = if rows.separator == Some(b';') { &[',', '.'] } else { &[','] };
    if cell.split_once(marks).is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3) {
        let cell = quoted(cell);
        return Err(Refusal(format!("A weight must be written like 1.5 or 1500, since {cell} could mean two things.")));
    }
    Ok(without_exponent(&cell.replace(',', ".")).into_owned())
}
