//! A fast reader for the canonical form. Anything else is left to the grammar.
//!
//! Rows are copied with no branch on each digit, so the compiler can vectorise the loop. Checking
//! the largest value afterwards covers them all.

use puzzle_parse::{Grid, within_input_limit};

use crate::model::{Cave, MAX_RISK};

pub(crate) fn read(input: &[u8]) -> Option<Cave> {
    within_input_limit(input.len()).ok()?;
    let width = input.iter().position(|&byte| byte == b'\n').filter(|&width| width > 0)?;
    let mut cells = Vec::with_capacity(input.len());
    for line in input.chunks(width + 1) {
        let digits = line.strip_suffix(b"\n").filter(|digits| digits.len() == width)?;
        cells.extend(digits.iter().map(|digit| digit.wrapping_sub(b'0')));
    }
    // Taking 1 away wraps a risk of 0 to 255, so one maximum tests both ends of the range.
    let largest = cells.iter().fold(0, |largest, risk| risk.wrapping_sub(1).max(largest));
    if largest >= MAX_RISK {
        return None;
    }
    Some(Cave { risks: Grid { width, cells } })
}
