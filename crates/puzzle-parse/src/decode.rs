//! Bytes to characters: UTF-8, or UTF-16 with a byte-order mark.

use std::borrow::Cow;

use crate::{Error, Place, Result};

/// The most input that any puzzle reads.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// Refuses an input of more than [`MAX_INPUT_BYTES`].
pub fn within_input_limit(bytes: usize) -> Result<()> {
    if bytes > MAX_INPUT_BYTES {
        let mebibytes = MAX_INPUT_BYTES >> 20;
        return Err(Error::limit(format!("the input is larger than the limit of {mebibytes} MiB")));
    }
    Ok(())
}

/// The text of `bytes`, without its byte-order mark.
///
/// ```
/// // This is what PowerShell's `>` writes.
/// assert_eq!(puzzle_parse::decode(b"\xff\xfe4\x002\0")?, "42");
/// # Ok::<(), puzzle_parse::Error>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    within_input_limit(bytes.len())?;
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes, "UTF-16LE").map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes, "UTF-16BE").map(Cow::Owned),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Ok(Cow::Borrowed(text)),
            Err(_) => Err(malformed(&String::from_utf8_lossy(rest), "UTF-8")),
        },
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, name: &str) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    if odd_byte.is_empty()
        && let Ok(text) = String::from_utf16(&units)
    {
        return Ok(text);
    }
    let mut lossy = String::from_utf16_lossy(&units);
    if !odd_byte.is_empty() {
        lossy.push(char::REPLACEMENT_CHARACTER);
    }
    Err(malformed(&lossy, name))
}

/// The error for bytes that are not valid in `encoding`. `lossy` is their text, with U+FFFD in the
/// place of whatever could not be decoded.
pub fn malformed(lossy: &str, encoding: &str) -> Error {
    let start = lossy.find(char::REPLACEMENT_CHARACTER).unwrap_or(lossy.len());
    Error::new(format!("the input is not valid {encoding} text"))
        .at(Place::new(lossy, start..start + char::REPLACEMENT_CHARACTER.len_utf8()))
        .with_hint("save it as plain text in UTF-8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_marked_encoding_gives_the_same_text() {
        for bytes in [&b"1\n"[..], b"\xef\xbb\xbf1\n", b"\xff\xfe1\0\n\0", b"\xfe\xff\x001\0\n"] {
            assert_eq!(decode(bytes).unwrap(), "1\n");
        }
    }

    #[test]
    fn a_malformed_byte_is_located() {
        for bytes in [&b"1\n2\xff"[..], b"\xff\xfe1\0\n\x002\x003", b"\xfe\xff\x001\0\n\x002\xd8\0"]
        {
            let error = decode(bytes).unwrap_err();
            assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
        }
    }
}
