//! Imported nodes and keys, as a scenario holds them.

use std::fmt::{self, Debug, Formatter};
use std::sync::Arc;

use super::node::clean_name;
use super::{Decimal, Node, Points, Setup, System};
use crate::hash::TOKEN_SHIFT;
use crate::limits::{self, Refusal, quoted};

/// One line of a node list.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub name: String,
    pub weight: Decimal,
    pub zone: String,
    pub down: bool,
    pub hash_key: String,
    pub data_centre: String,
    pub tokens: Vec<i64>,
}

impl Listed {
    pub fn new(name: &str) -> Self {
        let empty = String::new;
        Self {
            name: name.trim().into(),
            weight: Decimal::ONE,
            zone: empty(),
            down: false,
            hash_key: empty(),
            data_centre: empty(),
            tokens: Vec::new(),
        }
    }

    /// Sets one attribute from its text.
    pub fn set(&mut self, attribute: &str, value: &str) -> Result<(), Refusal> {
        match attribute.to_ascii_lowercase().as_str() {
            "weight" => self.weight = Decimal::weight(value)?,
            "zone" | "rack" => self.zone = clean_name("A zone", value)?,
            "dc" => self.data_centre = clean_name("A data centre", value)?,
            "hash_key" => self.hash_key = clean_name("A hash_key", value)?,
            "down" => {
                self.down = match value.trim().to_ascii_lowercase().as_str() {
                    "" | "down" | "yes" | "y" | "true" | "1" | "x" => true,
                    "up" | "no" | "n" | "false" | "0" => false,
                    _ => return Err(Refusal(format!("Down must be yes or no, not {}.", quoted(value)))),
                }
            }
            "tokens" => {
                let token = |text: &str| {
                    text.parse().map_err(|_| {
                        Refusal(format!("A token must be a signed 64-bit whole number, not {}.", quoted(text)))
                    })
                };
                self.tokens = value
                    .split([',', ';', ' '])
                    .filter(|text| !text.is_empty())
                    .map(token)
                    .collect::<Result<_, _>>()?;
            }
            _ => {
                return Err(Refusal(format!(
                    "{} is none of weight, zone, down, hash_key, dc and tokens.",
                    quoted(attribute)
                )));
            }
        }
        Ok(())
    }

    /// Those that are not at their defaults, as [`Listed::set`] takes them.
    pub fn attributes(&self) -> Vec<(&'static str, String)> {
        let tokens: Vec<String> = self.tokens.iter().map(i64::to_string).collect();
        let all = [
            ("weight", if self.weight == Decimal::ONE { String::new() } else { self.weight.to_string() }),
            ("zone", self.zone.clone()),
            ("down", if self.down { "yes" } else { "" }.into()),
            ("hash_key", self.hash_key.clone()),
            ("dc", self.data_centre.clone()),
            ("tokens", tokens.join(";")),
        ];
        all.into_iter().filter(|attribute| !attribute.1.is_empty()).collect()
    }

    fn dress(&self, node: &mut Node) {
        (node.weight, node.down) = (self.weight, self.down);
        (node.zone, node.hash_key, node.data_centre) =
            (self.zone.clone(), self.hash_key.clone(), self.data_centre.clone());
        if !self.tokens.is_empty() {
            node.points = Points::Typed(self.tokens.iter().map(|&token| token as u64 ^ TOKEN_SHIFT).collect());
        }
    }
}

/// Imported keys. A link holds only what describes them, so after a reload `contents` is missing.
#[derive(Clone)]
pub struct KeyFile {
    pub name: String,
    pub count: u32,
    pub checksum: u32,
    pub has_requests: bool,
    pub contents: Option<Arc<KeyList>>,
}

impl PartialEq for KeyFile {
    fn eq(&self, other: &Self) -> bool {
        (self.count, self.checksum, self.contents.is_some()) == (other.count, other.checksum, other.contents.is_some())
    }
}

impl Debug for KeyFile {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}

/// Distinct keys in the order first met, packed end to end.
#[derive(Default)]
pub struct KeyList {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    /// An open-addressed table of ids plus one, by hash.
    slots: Vec<u32>,
    /// One for each key, or none at all.
    pub requests: Vec<f64>,
    pub hottest: u32,
}

impl KeyList {
    /// Sized once, since growing would stall the page. `slots` is zeros, more than there will be keys.
    pub fn with_room(bytes: usize, slots: Vec<u32>) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ends: Vec::with_capacity(slots.len() / 2), slots, ..Self::default() }
    }

    pub fn count(&self) -> u32 {
        self.ends.len() as u32
    }

    pub fn get(&self, id: u32) -> &[u8] {
        let start = id.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start as usize..self.ends[id as usize] as usize]
    }

    /// The slot that holds a key, or the empty one where it would go.
    fn slot(&self, key: &[u8]) -> usize {
        let mut slot = (xxhash_rust::xxh3::xxh3_64(key) % self.slots.len() as u64) as usize;
        while self.slots[slot] != 0 && self.get(self.slots[slot] - 1) != key {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    pub fn find(&self, key: &[u8]) -> Option<u32> {
        self.slots[self.slot(key)].checked_sub(1)
    }

    /// Adds a key unless it is here, and returns its id.
    pub fn insert(&mut self, key: &[u8]) -> u32 {
        let slot = self.slot(key);
        if self.slots[slot] == 0 {
            self.bytes.extend_from_slice(key);
            self.ends.push(self.bytes.len() as u32);
            self.slots[slot] = self.count();
        }
        self.slots[slot] - 1
    }
}

/// What one press of Apply brings in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// The system that the nodes' format implies, if it does.
    pub system: Option<System>,
    /// The whole new list, or empty to keep the nodes.
    pub nodes: Vec<Listed>,
    pub keys: Option<KeyFile>,
}

impl Import {
    pub(super) fn apply(&self, setup: &mut Setup) -> Result<(), Refusal> {
        if let Some(system) = self.system.filter(|&system| system != setup.system) {
            setup.start_cluster(system.defaults());
        }
        if !self.nodes.is_empty() {
            self.replace_nodes(setup)?;
        }
        if let Some(file) = &self.keys {
            setup.use_keys(Some(file.clone()), file.contents.as_ref().map_or(0, |list| list.count()));
        }
        Ok(())
    }

    /// A node keeps its identity by name. A list that shares no name is a new cluster.
    fn replace_nodes(&self, setup: &mut Setup) -> Result<(), Refusal> {
        limits::NODES.check(self.nodes.len() as u64)?;
        if setup.system != System::Cassandra && self.nodes.iter().any(|listed| !listed.tokens.is_empty()) {
            return Err(Refusal("Only Cassandra has tokens. Choose it under Real systems first.".into()));
        }
        let old = std::mem::take(&mut setup.nodes);
        let known = |listed: &Listed| old.iter().find(|node| node.name == listed.name);
        if !self.nodes.iter().any(|listed| known(listed).is_some()) {
            setup.start_cluster(setup.clone());
        }
        for listed in &self.nodes {
            match known(listed) {
                Some(node) => setup.unused_name(&listed.name).map(|_| setup.nodes.push(node.clone()))?,
                None => setup.join(Some(&listed.name), Points::at(&[]))?,
            }
            setup.nodes.last_mut().into_iter().for_each(|node| listed.dress(Arc::make_mut(node)));
        }
        Ok(())
    }
}
