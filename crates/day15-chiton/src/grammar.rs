//! The definition of the format, and the source of every error.

use puzzle_parse::{Result, Text};

use crate::model::Cave;

pub(crate) fn cave(text: Text) -> Result<Cave> {
    Ok(Cave { risks: text.grid("a risk from 1 to 9", risk)? })
}

fn risk(digit: u8) -> Option<u8> {
    match digit {
        b'1'..=b'9' => Some(digit - b'0'),
        _ => None,
    }
}
