//! The type of a Cassandra partition key, which decides the bytes that are hashed.

use std::borrow::Cow;

use crate::limits::{Refusal, quoted};
use crate::named::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum KeyType {
    #[default]
    Text,
    Uuid,
    Int,
    Bigint,
    Blob,
}

impl Named for KeyType {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Text, "text", "text"),
        (Self::Uuid, "uuid", "uuid"),
        (Self::Int, "int", "int"),
        (Self::Bigint, "bigint", "bigint"),
        (Self::Blob, "blob", "blob"),
    ];
}

impl KeyType {
    /// The bytes that stand for a key written as in CQL, or `None` if it is not of this type.
    #[inline]
    pub fn encode(self, key: &[u8]) -> Option<Cow<'_, [u8]>> {
        if self == Self::Text { Some(key.into()) } else { self.serialise(str::from_utf8(key).ok()?).map(Cow::Owned) }
    }

    fn serialise(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Text => Some(text.into()),
            Self::Uuid => {
                let groups: Vec<&str> = text.split('-').collect();
                if groups.iter().map(|group| group.len()).eq([8, 4, 4, 4, 12]) {
                    from_hex(&groups.concat())
                } else {
                    None
                }
            }
            Self::Int => Some(text.parse::<i32>().ok()?.to_be_bytes().into()),
            Self::Bigint => Some(text.parse::<i64>().ok()?.to_be_bytes().into()),
            Self::Blob => from_hex(text.to_ascii_lowercase().strip_prefix("0x")?),
        }
    }

    /// Refuses a key that is not of this type.
    pub fn check(self, key: &[u8]) -> Result<(), Refusal> {
        let expected = match self {
            Self::Text => return Ok(()),
            _ if self.encode(key).is_some() => return Ok(()),
            Self::Uuid => "a uuid, which is 32 hex digits in groups of 8, 4, 4, 4 and 12 with hyphens between them",
            Self::Int => "an int, which is a whole number from -2147483648 to 2147483647",
            Self::Bigint => "a bigint, which is a whole number from -9223372036854775808 to 9223372036854775807",
            Self::Blob => "a blob, which is 0x followed by pairs of hex digits",
        };
        Err(Refusal(format!("The key {} is not {expected}.", quoted(&String::from_utf8_lossy(key)))))
    }

    /// What a generated key has before its number, and the least digits of that number.
    fn pattern(self) -> (&'static str, usize) {
        match self {
            Self::Text => ("key-", 0),
            Self::Uuid => ("00000000-0000-4000-8000-", 12),
            Self::Int | Self::Bigint => ("", 0),
            Self::Blob => ("0x", 8),
        }
    }

    /// Appends the generated key with this number.
    #[inline]
    pub fn generate(self, number: u32, out: &mut Vec<u8>) {
        let ((prefix, width), mut buffer) = (self.pattern(), itoa::Buffer::new());
        let digits = buffer.format(number).as_bytes();
        out.extend_from_slice(prefix.as_bytes());
        out.resize(out.len() + width.saturating_sub(digits.len()), b'0');
        out.extend_from_slice(digits);
    }

    /// The number of the generated key with this text, if there is one.
    pub fn generated_number(self, text: &str) -> Option<u32> {
        let (number, mut generated) = (text.strip_prefix(self.pattern().0)?.parse().ok()?, Vec::new());
        self.generate(number, &mut generated);
        (generated == text.as_bytes()).then_some(number)
    }
}

fn from_hex(digits: &str) -> Option<Vec<u8>> {
    let (pairs @ [_, ..], []) = digits.as_bytes().as_chunks::<2>() else { return None };
    let value = |digit: u8| char::from(digit).to_digit(16);
    pairs.iter().map(|&[high, low]| Some((value(high)? << 4 | value(low)?) as u8)).collect()
}
