//! A fast reader for the canonical form. Anything else is left to the grammar.
//!
//! Rows are copied with no test of each digit. One look at the largest afterwards covers them all.

use puzzle_parse::{Grid, within_input_limit};

use crate::Cave;

pub(crate) fn read(input: &[u8]) -> Option<Cave> {
    within_input_limit(input.len()).ok()?;
    let width = input.iter().position(|&byte| byte == b'\n').filter(|&width| width > 0)?;
    let mut cells = Vec::with_capacity(input.len());
    for line in input.chunks(width + 1) {
        let digits = line.strip_suffix(b"\n").filter(|digits| digits.len() == width)?;
        cells.extend(digits.iter().map(|digit| digit.wrapping_sub(b'0')));
    }
    let worst = cells.iter().fold(0, |worst, risk| risk.wrapping_sub(1).max(worst));
    (worst < 9).then_some(Cave { risks: Grid { width, cells } })
}
