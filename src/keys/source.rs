//! A description of a key set that can give any key's bytes again.

use crate::hash::Space;
use crate::scenario::{Pin, Setup};

const PREFIX: &str = "key-";

/// Keys have ids from 0: first a whiteboard's named keys, then the generated ones.
#[derive(Clone, Debug, PartialEq)]
pub struct KeySource {
    pub space: Space,
    named: Vec<Pin>,
    generated: u32,
}

/// All that placement needs to know of a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// `None` for a key outside the set, such as one typed into Find a key.
    pub id: Option<u32>,
    pub position: u64,
}

impl KeySource {
    /// On a whiteboard the pins are the keys. Elsewhere they only label, and count for nothing.
    pub fn new(setup: &Setup, pins: &[Pin]) -> Self {
        let named = if setup.space.whiteboard.is_some() { pins.to_vec() } else { Vec::new() };
        Self { space: setup.space, named, generated: setup.keys }
    }

    pub fn count(&self) -> u32 {
        self.named.len() as u32 + self.generated
    }

    /// Whether every id that both sources have is at the same position in each.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.space == other.space && self.named == other.named
    }

    /// Replaces the contents of `out` with a key's bytes.
    pub fn bytes(&self, id: u32, out: &mut Vec<u8>) {
        out.clear();
        if let Some(pin) = self.named.get(id as usize) {
            out.extend_from_slice(pin.key.as_bytes());
        } else {
            out.extend_from_slice(PREFIX.as_bytes());
            out.extend_from_slice(itoa::Buffer::new().format(id - self.named.len() as u32).as_bytes());
        }
    }

    pub fn text(&self, id: u32) -> String {
        let mut bytes = Vec::new();
        self.bytes(id, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The position that a person typed for this key, if any.
    pub fn typed_position(&self, id: u32) -> Option<u64> {
        let typed = self.named.get(id as usize)?.at?;
        // An earlier step's ring may be smaller than the one on which it was typed.
        Some(typed % self.space.whiteboard?)
    }

    /// A key's position. `scratch` is left holding its bytes.
    pub fn position(&self, id: u32, scratch: &mut Vec<u8>) -> u64 {
        self.bytes(id, scratch);
        self.typed_position(id).unwrap_or_else(|| self.space.position(scratch))
    }

    pub fn key(&self, id: u32) -> Key {
        Key { id: (id < self.count()).then_some(id), position: self.position(id, &mut Vec::new()) }
    }

    /// Any text as a key, with its id if it is in the set.
    pub fn find(&self, text: &str) -> Key {
        let named = self.named.iter().position(|pin| pin.key == text).map(|id| id as u32);
        let generated = || {
            let number = text.strip_prefix(PREFIX)?.parse::<u64>().ok()?;
            let id = (number < self.generated.into()).then(|| number as u32 + self.named.len() as u32)?;
            (self.text(id) == text).then_some(id)
        };
        match named.or_else(generated) {
            Some(id) => self.key(id),
            None => Key { id: None, position: self.space.position(text.as_bytes()) },
        }
    }
}
