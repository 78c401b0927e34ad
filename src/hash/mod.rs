//! Hash functions, and the range of positions that they fill.

mod batch;
mod crc32;
mod systems;

use md5::{Digest, Md5};

pub use batch::Batch;
pub use crc32::crc32;
pub use systems::{SystemHash, TOKEN_SHIFT, ketama_points};

use crate::limits::Limit;
use crate::named::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HashFn {
    /// The first 8 bytes of the digest, big-endian.
    #[default]
    Md5,
    Xxh3,
    Murmur3,
    Crc32,
    Fnv1a,
    /// One that a real system fixes, and that cannot be chosen by name.
    #[doc(hidden)]
    System(SystemHash),
}

impl Named for HashFn {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Md5, "md5", "MD5"),
        (Self::Xxh3, "xxh3", "XXH3"),
        (Self::Murmur3, "murmur3", "Murmur3"),
        (Self::Crc32, "crc32", "CRC32"),
        (Self::Fnv1a, "fnv1a", "FNV-1a"),
    ];
}

impl HashFn {
    #[inline]
    pub fn hash(self, bytes: &[u8]) -> u64 {
        match self {
            Self::Md5 => md5(bytes),
            Self::Xxh3 => xxhash_rust::xxh3::xxh3_64(bytes),
            Self::Murmur3 => mur3::murmurhash3_x86_32(bytes, 0).into(),
            Self::Crc32 => crc32(bytes).into(),
            Self::Fnv1a => const_fnv1a_hash::fnv1a_hash_32(bytes, None).into(),
            Self::System(hash) => hash.hash(bytes),
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Md5 | Self::Xxh3 => 64,
            Self::Murmur3 | Self::Crc32 | Self::Fnv1a => 32,
            Self::System(hash) => hash.facts().0,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Md5 => "MD5, first 8 bytes",
            Self::System(hash) => hash.facts().1,
            _ => self.title(),
        }
    }

    pub fn is_token(self) -> bool {
        self == Self::System(SystemHash::Cassandra)
    }

    /// Whether similar inputs get unrelated hashes, as the formulas assume.
    pub fn mixes_well(self) -> bool {
        !matches!(self, Self::Crc32 | Self::Fnv1a)
    }

    /// `0x` and hex digits at this function's width.
    pub fn hex(self, value: u64) -> String {
        let mut text = Vec::with_capacity(18);
        self.push_hex(value, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// As [`HashFn::hex`], without allocating.
    pub fn push_hex(self, value: u64, out: &mut Vec<u8>) {
        let value = if self.is_token() { value ^ TOKEN_SHIFT } else { value };
        out.extend_from_slice(b"0x");
        let digits = (0..self.bits() / 4).rev();
        out.extend(digits.map(|digit| b"0123456789abcdef"[(value >> (digit * 4)) as usize & 15]));
    }
}

/// SplitMix64's finalizer: turns related numbers into unrelated ones.
#[inline]
pub fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

const MD5_START: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
/// A longer key and its padding take more than one block of 64 bytes.
const MD5_LONGEST_IN_A_BLOCK: usize = 55;

/// Most keys fit one block, and going straight to it skips buffering that costs as much as the hash.
fn md5(bytes: &[u8]) -> u64 {
    if bytes.len() > MD5_LONGEST_IN_A_BLOCK {
        return (u128::from_be_bytes(Md5::digest(bytes).into()) >> 64) as u64;
    }
    let mut block = [0; 64];
    block[..bytes.len()].copy_from_slice(bytes);
    block[bytes.len()] = 0x80;
    [block[56], block[57]] = (bytes.len() as u16 * 8).to_le_bytes();
    let mut state = MD5_START;
    md5::block_api::compress(&mut state, std::slice::from_ref(&block));
    (u64::from(state[1]) << 32 | u64::from(state[0])).swap_bytes()
}

/// The positions of a ring: as many as the hash has values, or a whiteboard's few.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Space {
    pub hash: HashFn,
    pub whiteboard: Option<u64>,
}

impl Space {
    #[inline]
    pub fn position(self, bytes: &[u8]) -> u64 {
        let hash = self.hash.hash(bytes);
        self.whiteboard.map_or(hash, |size| hash % size)
    }

    /// The highest position.
    pub fn last(self) -> u64 {
        self.whiteboard.map_or(u64::MAX >> (64 - self.hash.bits()), |size| size - 1)
    }

    pub fn size(self) -> f64 {
        self.last() as f64 + 1.0
    }

    pub fn limit(self) -> Limit {
        Limit::new("A position", 0, self.last())
    }

    /// How far round the ring a position is, from 0 to 1. For drawing only.
    pub fn turn(self, position: u64) -> f64 {
        position as f64 / self.size()
    }

    /// The position nearest to a turn, which may be outside 0 to 1.
    pub fn at_turn(self, turn: f64) -> u64 {
        let nearest = ((turn - turn.floor()) * self.size() + 0.5).floor();
        if nearest >= self.size() { 0 } else { nearest as u64 }
    }

    /// Positions passed going clockwise from `from` to `to`.
    pub fn distance(self, from: u64, to: u64) -> u64 {
        if from <= to { to - from } else { self.last() - from + to + 1 }
    }

    /// The shift that sorts positions into about `buckets` buckets, and how many that makes.
    pub fn buckets(self, buckets: usize) -> (u32, usize) {
        let bits = buckets.clamp(2, 1 << 21).next_power_of_two().ilog2();
        let shift = (64 - self.last().leading_zeros()).saturating_sub(bits);
        (shift, (self.last() >> shift) as usize + 1)
    }

    /// A position as the page writes it.
    pub fn show(self, position: u64) -> String {
        match self.whiteboard {
            Some(_) => position.to_string(),
            None if self.hash.is_token() => ((position ^ TOKEN_SHIFT) as i64).to_string(),
            None => self.hash.hex(position),
        }
    }
}
