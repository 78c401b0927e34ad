//! A description of a key set that can give any key's bytes again.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::hash::{Batch, HashFn, Space};
use crate::limits::{self, Refusal};
use crate::scenario::{KeyFile, KeyList, KeyType, Pin, Setup};

/// Keys have ids from 0: first a whiteboard's named keys, then the generated ones.
#[derive(Clone, Debug, PartialEq)]
pub struct KeySource {
    pub space: Space,
    named: Vec<Pin>,
    generated: u32,
    /// Imported keys, which take the place of the generated ones.
    file: Option<KeyFile>,
    key_type: KeyType,
    /// Whether keys are hashed as another process would, with a seed of its own.
    is_reseeded: bool,
}

/// All that placement needs to know of a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// `None` for a key outside the set, such as one typed into Find a key.
    pub id: Option<u32>,
    pub position: u64,
    /// What is hashed.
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
        Self {
            space: setup.space,
            named,
            generated: setup.keys,
            file: setup.key_file.clone(),
            key_type: setup.key_type,
            is_reseeded: false,
        }
    }

    /// The same keys, at unrelated positions.
    pub fn in_another_process(self) -> Self {
        Self { is_reseeded: true, ..self }
    }

    pub fn count(&self) -> u32 {
        self.named.len() as u32 + self.generated
    }

    /// How many of the keys are generated, and neither named nor imported.
    pub fn generated_count(&self) -> u32 {
        if self.file.is_some() { 0 } else { self.generated }
    }

    /// The same set, without the generated keys past the first `most`.
    pub fn first(&self, most: u32) -> Self {
        Self { generated: self.generated - self.generated_count().saturating_sub(most), ..self.clone() }
    }

    /// Whether every id that both sources have is at the same position in each.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.space == other.space
            && self.named == other.named
            && self.file == other.file
            && (self.key_type, self.is_reseeded) == (other.key_type, other.is_reseeded)
    }

    pub fn imported(&self) -> Option<&KeyList> {
        self.file.as_ref()?.contents.as_deref()
    }

    /// The id of the first key that is generated or imported.
    pub fn first_listed(&self) -> u32 {
        self.named.len() as u32
    }

    /// Replaces the contents of `out` with a key as it is written.
    pub fn bytes(&self, id: u32, out: &mut Vec<u8>) {
        out.clear();
        if let Some(pin) = self.named.get(id as usize) {
            out.extend_from_slice(pin.key.as_bytes());
        } else if let Some(list) = self.imported().filter(|_| id < self.count()) {
            out.extend_from_slice(list.get(id - self.first_listed()));
        } else {
            self.key_type.generate(id - self.first_listed(), out);
        }
    }

    /// Turns a key as it is written into the bytes that are hashed. One that is not of the keys' type stays text.
    #[inline]
    pub fn encode(&self, key: &mut Vec<u8>) {
        if let Some(Cow::Owned(encoded)) = self.key_type.encode(key) {
            *key = encoded;
        }
        if self.is_reseeded {
            let scrambled = HashFn::Xxh3.hash(key);
            key.clear();
            HashFn::Xxh3.push_hex(scrambled, key);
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

    /// A key's position. `scratch` is left holding the bytes that were hashed.
    pub fn position(&self, id: u32, scratch: &mut Vec<u8>) -> u64 {
        self.bytes(id, scratch);
        self.encode(scratch);
        self.typed_position(id).unwrap_or_else(|| self.space.position(scratch))
    }

    /// As [`KeySource::position`] for each id, but several times as fast.
    pub fn positions(&self, ids: Range<u32>) -> Vec<u64> {
        let mut key = Vec::new();
        if self.space.whiteboard.is_some() {
            return ids.map(|id| self.position(id, &mut key)).collect();
        }
        let mut batch = Batch::new(self.space.hash, ids.len());
        let is_numbered_text = self.file.is_none() && self.key_type == KeyType::Text && !self.is_reseeded;
        let mut id = ids.start;
        while id < ids.end {
            if !(is_numbered_text && count_up(&mut key)) {
                self.bytes(id, &mut key);
                self.encode(&mut key);
            }
            // Up to ten numbers in a row differ only in their last digit.
            let run = if is_numbered_text { (10 - id % 10).min(ids.end - id) } else { 1 };
            batch.push(&mut key, run as u8);
            id += run;
        }
        batch.finish()
    }

    pub fn key(&self, id: u32) -> Key {
        let mut bytes = Vec::new();
        Key { id: (id < self.count()).then_some(id), position: self.position(id, &mut bytes), bytes: bytes.into() }
    }

    /// The id of the key with this text, if it is in the set.
    fn id_of(&self, text: &str) -> Option<u32> {
        if let Some(id) = self.named.iter().position(|pin| pin.key == text) {
            return Some(id as u32);
        }
        let index = match self.imported() {
            Some(list) => list.find(text.as_bytes()),
            None => self.key_type.generated_number(text).filter(|&number| number < self.generated),
        };
        Some(index? + self.first_listed())
    }

    /// On a whiteboard, a bare number that names no key is a position. It may be one that the ring does not have.
    pub fn bare_position(&self, text: &str) -> Option<Result<u64, Refusal>> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let is_number = text.contains(is_digit) && text.replacen('.', "", 1).chars().all(is_digit);
        if self.space.whiteboard.is_none() || !is_number || self.id_of(text).is_some() {
            return None;
        }
        Some(limits::parse_position(text, self.space.last()).and_then(|position| self.space.limit().check(position)))
    }

    /// Refuses text that cannot be looked up: a position off the whiteboard, or a key of another type.
    pub fn check(&self, text: &str) -> Result<(), Refusal> {
        self.bare_position(text).transpose()?;
        self.key_type.check(text.as_bytes())
    }

    /// Any text as a key, with its id if it is in the set. Text that [`KeySource::check`] refuses is simply hashed.
    pub fn find(&self, text: &str) -> Key {
        if let Some(id) = self.id_of(text) {
            return self.key(id);
        }
        let mut bytes = text.as_bytes().to_vec();
        self.encode(&mut bytes);
        let key = Key::outside(self.space, &bytes);
        Key { position: self.bare_position(text).and_then(Result::ok).unwrap_or(key.position), ..key }
    }
}

/// Adds one to the number at the end of a key. Returns false if there is none, or if it needs another digit.
fn count_up(mut key: &mut [u8]) -> bool {
    while let [rest @ .., digit @ b'0'..=b'9'] = key {
        if *digit < b'9' {
            *digit += 1;
            return true;
        }
        *digit = b'0';
        key = rest;
    }
    false
}
