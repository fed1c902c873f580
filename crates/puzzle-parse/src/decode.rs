//! Bytes to characters: UTF-8, UTF-16 with a byte-order mark, or an encoding that the user names.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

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
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_as(bytes, UTF_8)
}

/// The text of `bytes`, which are in `encoding` unless a byte-order mark says otherwise.
pub fn decode_as<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>> {
    within_input_limit(bytes.len())?;
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
    let (source, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if !malformed {
        return Ok(source);
    }
    let start = source.find(char::REPLACEMENT_CHARACTER).unwrap_or(source.len());
    Err(Error::new(format!("the input is not valid {} text", encoding.name()))
        .at(Place::new(&source, start..start + char::REPLACEMENT_CHARACTER.len_utf8()))
        .with_hint("save it as plain text in UTF-8"))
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
        for bytes in [&b"1\n2\xff"[..], b"\xff\xfe1\0\n\x002\x003"] {
            let error = decode(bytes).unwrap_err();
            assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
        }
    }
}
