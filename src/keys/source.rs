//! A description of a key set that can give any key's bytes again.

use std::sync::Arc;

use crate::hash::Space;
use crate::scenario::{KeyFile, KeyList, Pin, Setup};

const PREFIX: &str = "key-";

/// Keys have ids from 0: first a whiteboard's named keys, then the generated ones.
#[derive(Clone, Debug, PartialEq)]
pub struct KeySource {
    pub space: Space,
    named: Vec<Pin>,
    generated: u32,
    /// Imported keys, which take the place of the generated ones.
    file: Option<KeyFile>,
}

/// All that placement needs to know of a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// `None` for a key outside the set, such as one typed into Find a key.
    pub id: Option<u32>,
    pub position: u64,
    pub bytes: Arc<[u8]>,
}

impl Key {
    pub fn outside(space: Space, bytes: &[u8]) -> Self {
        Self { id: None, position: space.position(bytes), bytes: bytes.into() }
    }
}

impl KeySource {
    /// On a whiteboard the pins are the keys. Elsewhere they only label, and count for nothing.
    pub fn new(setup: &Setup, pins: &[Pin]) -> Self {
        let named = if setup.space.whiteboard.is_some() { pins.to_vec() } else { Vec::new() };
        Self { space: setup.space, named, generated: setup.keys, file: setup.key_file.clone() }
    }

    pub fn count(&self) -> u32 {
        self.named.len() as u32 + self.generated
    }

    /// Whether every id that both sources have is at the same position in each.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.space == other.space && self.named == other.named && self.file == other.file
    }

    pub fn imported(&self) -> Option<&KeyList> {
        self.file.as_ref()?.contents.as_deref()
    }

    /// The id of the first key that is generated or imported.
    pub fn first_listed(&self) -> u32 {
        self.named.len() as u32
    }

    /// Replaces the contents of `out` with a key's bytes.
    pub fn bytes(&self, id: u32, out: &mut Vec<u8>) {
        out.clear();
        if let Some(pin) = self.named.get(id as usize) {
            out.extend_from_slice(pin.key.as_bytes());
        } else if let Some(list) = self.imported().filter(|_| id < self.count()) {
            out.extend_from_slice(list.get(id - self.first_listed()));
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
        let mut bytes = Vec::new();
        Key { id: (id < self.count()).then_some(id), position: self.position(id, &mut bytes), bytes: bytes.into() }
    }

    /// Any text as a key, with its id if it is in the set.
    pub fn find(&self, text: &str) -> Key {
        let named = self.named.iter().position(|pin| pin.key == text).map(|id| id as u32);
        let generated = || {
            if let Some(list) = self.imported() {
                return Some(list.find(text.as_bytes())? + self.first_listed());
            }
            let number = text.strip_prefix(PREFIX)?.parse::<u64>().ok()?;
            let id = (number < self.generated.into()).then(|| number as u32 + self.named.len() as u32)?;
            (self.text(id) == text).then_some(id)
        };
        match named.or_else(generated) {
            Some(id) => self.key(id),
            None => Key::outside(self.space, text.as_bytes()),
        }
    }
}
