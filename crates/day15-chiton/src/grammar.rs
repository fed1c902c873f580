//! The definition of the format, and the source of every error.

use puzzle_parse::{Result, Text};

use crate::Cave;

pub(crate) fn cave(text: Text) -> Result<Cave> {
    let risk = |digit: u8| matches!(digit, b'1'..=b'9').then(|| digit - b'0');
    Ok(Cave { risks: text.grid("a risk from 1 to 9", risk)? })
}
