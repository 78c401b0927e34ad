//! The key hashes that real systems fix.

use md5::{Digest, Md5};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SystemHash {
    /// The first four bytes of MD5, little-endian.
    Ketama,
    Xxh64,
    /// The token, shifted by [`TOKEN_SHIFT`].
    Cassandra,
    /// CRC16 of the key's hash tag.
    Redis,
    Kafka,
    Guava,
    /// The first eight bytes of SHA-1 over the bucket and the key.
    Riak,
}

/// XOR with this turns a signed token into a position that sorts the same way, and back.
pub const TOKEN_SHIFT: u64 = 1 << 63;

/// The bucket of Riak's own test, in which the key `bar` starts at partition 19.
const RIAK_BUCKET: &[u8] = b"foo";

impl SystemHash {
    pub fn hash(self, bytes: &[u8]) -> u64 {
        match self {
            Self::Ketama => ketama_points(bytes)[0],
            Self::Xxh64 => xxhash_rust::xxh64::xxh64(bytes, 0),
            Self::Cassandra => cassandra_token(bytes) as u64 ^ TOKEN_SHIFT,
            Self::Redis => {
                static CRC16: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_XMODEM);
                CRC16.checksum(hash_tag(bytes)).into()
            }
            Self::Kafka => murmur2::murmur2(bytes, murmur2::KAFKA_SEED).into(),
            Self::Guava => mur3::murmurhash3_x64_128(bytes, 0).0,
            Self::Riak => {
                // An Erlang pair of binaries, in the external term format.
                let mut term = vec![0x83, 0x68, 0x02];
                for part in [RIAK_BUCKET, bytes] {
                    term.push(0x6d);
                    term.extend((part.len() as u32).to_be_bytes().iter().chain(part));
                }
                sha1_smol::Sha1::from(term).digest().bytes()[..8]
                    .iter()
                    .fold(0, |value, &byte| value << 8 | u64::from(byte))
            }
        }
    }

    /// Its width in bits, and its name.
    pub fn facts(self) -> (u32, &'static str) {
        match self {
            Self::Ketama => (32, "MD5, first 4 bytes, little-endian"),
            Self::Xxh64 => (64, "XXH64"),
            Self::Cassandra => (64, "Cassandra’s Murmur3"),
            Self::Redis => (16, "CRC16, of the part in braces if there is one"),
            Self::Kafka => (32, "Murmur2"),
            Self::Guava => (64, "Murmur3 x64-128, first half"),
            Self::Riak => (64, "SHA-1 of bucket foo and the key, first 8 bytes"),
        }
    }
}

/// One MD5 digest, cut into four.
pub fn ketama_points(bytes: &[u8]) -> [u64; 4] {
    let digest = u128::from_le_bytes(Md5::digest(bytes).into());
    [0, 32, 64, 96].map(|shift| u64::from((digest >> shift) as u32))
}

/// What lies between the first `{` and the next `}`, if anything does, or else the whole key.
fn hash_tag(key: &[u8]) -> &[u8] {
    let after = key.iter().position(|&byte| byte == b'{').map(|open| &key[open + 1..]);
    let tag = after.and_then(|after| Some(&after[..after.iter().position(|&byte| byte == b'}')?]));
    tag.filter(|tag| !tag.is_empty()).unwrap_or(key)
}

/// Murmur3 x64-128, except that the bytes after the last whole block are signed, as Java reads them.
fn cassandra_token(bytes: &[u8]) -> i64 {
    const A: u64 = 0x87c3_7b91_1142_53d5;
    const B: u64 = 0x4cf5_ad43_2745_937f;
    let stir = |low: u64, high: u64| {
        (low.wrapping_mul(A).rotate_left(31).wrapping_mul(B), high.wrapping_mul(B).rotate_left(33).wrapping_mul(A))
    };
    let finish = |mut half: u64| {
        half = (half ^ half >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
        half = (half ^ half >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
        half ^ half >> 33
    };
    let ((blocks, tail), (mut first, mut second)) = (bytes.as_chunks::<16>(), (0u64, 0u64));
    for block in blocks.iter().map(|&block| u128::from_le_bytes(block)) {
        let (low, high) = stir(block as u64, (block >> 64) as u64);
        first = (first ^ low).rotate_left(27).wrapping_add(second).wrapping_mul(5).wrapping_add(0x52dc_e729);
        second = (second ^ high).rotate_left(31).wrapping_add(first).wrapping_mul(5).wrapping_add(0x3849_5ab5);
    }
    let mut words = [0u64; 2];
    for (index, &byte) in tail.iter().enumerate() {
        words[index / 8] ^= (i64::from(byte as i8) as u64) << (index % 8 * 8);
    }
    let ((low, high), length) = (stir(words[0], words[1]), bytes.len() as u64);
    (first, second) = (first ^ low ^ length, second ^ high ^ length);
    first = first.wrapping_add(second);
    match finish(first).wrapping_add(finish(second.wrapping_add(first))) as i64 {
        i64::MIN => i64::MAX,
        token => token,
    }
}
