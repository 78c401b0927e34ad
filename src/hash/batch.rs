//! Hashes many keys at once, which lets MD5 work on several of them side by side.
//!
//! Tests hold every answer to that of [`HashFn::hash`], and so to the `md-5` crate's.

use std::mem::take;

use wide::u32x4;

use super::{HashFn, MD5_LONGEST_IN_A_BLOCK, MD5_START};

const LANES: usize = 4;
const GROUPS: usize = 40;
const MOST_WAITING: usize = GROUPS * LANES;
/// The word of a block that holds the key's length in bits.
const LENGTH: usize = 14;

/// The waiting keys' padded blocks, by word, group and lane.
type Blocks = [[[u32; LANES]; GROUPS]; 16];
type State = [u32x4; 4];

const START: State = in_every_lane(MD5_START);
const EVEN_BYTES: u32x4 = u32x4::new([0x00ff_00ff; LANES]);

/// The constant that each step adds, and each round's rotations, from RFC 1321.
#[rustfmt::skip]
static SINES: [u32x4; 64] = in_every_lane([
    0xd76a_a478, 0xe8c7_b756, 0x2420_70db, 0xc1bd_ceee, 0xf57c_0faf, 0x4787_c62a, 0xa830_4613, 0xfd46_9501,
    0x6980_98d8, 0x8b44_f7af, 0xffff_5bb1, 0x895c_d7be, 0x6b90_1122, 0xfd98_7193, 0xa679_438e, 0x49b4_0821,
    0xf61e_2562, 0xc040_b340, 0x265e_5a51, 0xe9b6_c7aa, 0xd62f_105d, 0x0244_1453, 0xd8a1_e681, 0xe7d3_fbc8,
    0x21e1_cde6, 0xc337_07d6, 0xf4d5_0d87, 0x455a_14ed, 0xa9e3_e905, 0xfcef_a3f8, 0x676f_02d9, 0x8d2a_4c8a,
    0xfffa_3942, 0x8771_f681, 0x6d9d_6122, 0xfde5_380c, 0xa4be_ea44, 0x4bde_cfa9, 0xf6bb_4b60, 0xbebf_bc70,
    0x289b_7ec6, 0xeaa1_27fa, 0xd4ef_3085, 0x0488_1d05, 0xd9d4_d039, 0xe6db_99e5, 0x1fa2_7cf8, 0xc4ac_5665,
    0xf429_2244, 0x432a_ff97, 0xab94_23a7, 0xfc93_a039, 0x655b_59c3, 0x8f0c_cc92, 0xffef_f47d, 0x8584_5dd1,
    0x6fa8_7e4f, 0xfe2c_e6e0, 0xa301_4314, 0x4e08_11a1, 0xf753_7e82, 0xbd3a_f235, 0x2ad7_d2bb, 0xeb86_d391,
]);
const ROTATIONS: [[u32; 4]; 4] = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];

/// Takes keys one by one, and gives their hashes in the same order.
pub struct Batch {
    hash: HashFn,
    hashes: Vec<u64>,
    blocks: Blocks,
    /// How many of the blocks' first words may be other than zero.
    used: usize,
    states: [State; GROUPS],
    /// How many keys in the blocks wait for MD5.
    waiting: usize,
}

impl Batch {
    pub fn new(hash: HashFn, capacity: usize) -> Self {
        Self {
            hash,
            hashes: Vec::with_capacity(capacity),
            blocks: [[[0; LANES]; GROUPS]; 16],
            used: 0,
            states: [START; GROUPS],
            waiting: 0,
        }
    }

    /// Adds `count` keys that are alike but for the last byte, which counts up. `key` is left as the last of them.
    pub fn push(&mut self, key: &mut [u8], count: u8) {
        if !matches!(self.hash, HashFn::Md5) || !(1..=MD5_LONGEST_IN_A_BLOCK).contains(&key.len()) {
            if self.waiting > 0 {
                self.flush();
            }
            self.hashes.push(self.hash.hash(key));
            for _ in 1..count {
                key[key.len() - 1] += 1;
                self.hashes.push(self.hash.hash(key));
            }
            return;
        }
        if self.waiting + usize::from(count) > MOST_WAITING {
            self.flush();
        }
        let (run, (whole, rest)) = (self.waiting..self.waiting + usize::from(count), key.as_chunks());
        let mut write = |word: usize, value: u32, step: u32| {
            let slots = self.blocks[word].as_flattened_mut()[run.clone()].iter_mut();
            slots.zip(0..).for_each(|(slot, index)| *slot = value + index * step);
        };
        let last = key.len() - 1;
        let step = |word: usize| u32::from(word == last / 4) << (last % 4 * 8);
        for (word, bytes) in whole.iter().enumerate() {
            write(word, u32::from_le_bytes(*bytes), step(word));
        }
        // The padding is a byte of 0x80 after the key.
        write(whole.len(), rest.iter().rfold(0x80, |word, &byte| word << 8 | u32::from(byte)), step(whole.len()));
        write(LENGTH, key.len() as u32 * 8, 0);
        (self.waiting, self.used) = (run.end, self.used.max(whole.len() + 1));
        key[last] += count - 1;
    }

    pub fn finish(mut self) -> Vec<u64> {
        self.flush();
        self.hashes
    }

    fn flush(&mut self) {
        let states = &mut self.states[..self.waiting.div_ceil(LANES)];
        states.fill(START);
        round::<0>(states, &self.blocks);
        round::<1>(states, &self.blocks);
        round::<2>(states, &self.blocks);
        round::<3>(states, &self.blocks);
        let mut found = [[0; LANES]; GROUPS];
        found.iter_mut().zip(states).for_each(|(found, state)| *found = hashes(*state));
        self.hashes.extend_from_slice(&found.as_flattened()[..take(&mut self.waiting)]);
        self.blocks[..take(&mut self.used)].fill([[0; LANES]; GROUPS]);
    }
}

/// Each step waits for the one before, so taking the groups in turn keeps the processor busy.
fn round<const ROUND: usize>(states: &mut [State], blocks: &Blocks) {
    for first in [0, 4, 8, 12] {
        let sines = &SINES[16 * ROUND + first..][..4];
        let words = [0, 1, 2, 3].map(|step| &blocks[word::<ROUND>(first + step)]);
        for (group, state) in states.iter_mut().enumerate().take(GROUPS) {
            let one = step::<ROUND>(*state, 0, sines[0] + u32x4::new(words[0][group]));
            let two = step::<ROUND>(one, 1, sines[1] + u32x4::new(words[1][group]));
            let three = step::<ROUND>(two, 2, sines[2] + u32x4::new(words[2][group]));
            *state = step::<ROUND>(three, 3, sines[3] + u32x4::new(words[3][group]));
        }
    }
}

/// The word of the block that a step adds.
fn word<const ROUND: usize>(step: usize) -> usize {
    [step, 5 * step + 1, 3 * step + 5, 7 * step][ROUND] % 16
}

// Inlined even in a build for size, so that each step's rotation is a constant.
#[inline(always)]
fn step<const ROUND: usize>([a, b, c, d]: State, of_four: usize, added: u32x4) -> State {
    let mixed = match ROUND {
        0 => d ^ (b & (c ^ d)),
        1 => c ^ (d & (b ^ c)),
        2 => b ^ c ^ d,
        _ => c ^ (b | !d),
    };
    [d, b + rotated(a + added + mixed, ROTATIONS[ROUND][of_four]), b, c]
}

#[inline(always)]
fn rotated(words: u32x4, bits: u32) -> u32x4 {
    (words << bits) | (words >> (32 - bits))
}

/// The first 8 bytes of each key's digest, big-endian.
fn hashes([a, b, ..]: State) -> [u64; LANES] {
    // WebAssembly has no instruction that swaps bytes, and this does four lanes at once.
    let swapped = |words| rotated(words & EVEN_BYTES, 24) | (rotated(words, 8) & EVEN_BYTES);
    let (high, low) = (swapped(a + START[0]).to_array(), swapped(b + START[1]).to_array());
    let hash = |lane: usize| u64::from(high[lane]) << 32 | u64::from(low[lane]);
    [hash(0), hash(1), hash(2), hash(3)]
}

/// Copies each number to every lane. Doing this while hashing would take longer than the hashing.
const fn in_every_lane<const N: usize>(numbers: [u32; N]) -> [u32x4; N] {
    let (mut lanes, mut index) = ([u32x4::new([0; LANES]); N], 0);
    while index < N {
        lanes[index] = u32x4::new([numbers[index]; LANES]);
        index += 1;
    }
    lanes
}
