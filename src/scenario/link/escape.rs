//! Users' text inside a link.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::limits::{Refusal, quoted};

const IN_LIST: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const ALONE: &AsciiSet = &IN_LIST.remove(b':');

/// Text that stands among commas and colons.
pub fn item(text: &str) -> String {
    utf8_percent_encode(text, IN_LIST).to_string()
}

/// Text that runs to the end of its value or step, where a colon is harmless.
pub fn tail(text: &str) -> String {
    utf8_percent_encode(text, ALONE).to_string()
}

pub fn decode(text: &str) -> Result<String, Refusal> {
    let decoded = percent_decode_str(text).decode_utf8();
    decoded.map(Into::into).map_err(|_| Refusal(format!("{} is not valid UTF-8 once unescaped.", quoted(text))))
}
