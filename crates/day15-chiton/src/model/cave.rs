//! A validated grid of risks.

use std::fmt;

use puzzle_parse::Grid;

/// The highest risk. One more wraps round to 1.
pub(crate) const MAX_RISK: u8 = 9;

/// A rectangle of risks from 1 to 9, with at least one cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cave {
    pub(crate) risks: Grid<u8>,
}

impl Cave {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.risks.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.risks.height()
    }

    /// The risk at `row` and `column`, from 0. Past the cave's edges lie its repeats.
    pub fn risk(&self, row: usize, column: usize) -> u8 {
        // Reducing each count first keeps their sum from overflowing.
        let down = rise(row / self.height());
        let right = rise(column / self.width());
        let risk = self.risks[(row % self.height(), column % self.width())];
        raised(risk, (down + right) % MAX_RISK)
    }
}

/// How much this many `repeats` add to a risk. Each adds 1, and nine bring it back to where it was.
#[inline(always)]
pub(crate) fn rise(repeats: usize) -> u8 {
    (repeats % usize::from(MAX_RISK)) as u8
}

/// `risk` plus a [`rise`], where 9 wraps to 1.
#[inline(always)]
pub(crate) fn raised(risk: u8, rise: u8) -> u8 {
    let sum = risk + rise;
    if sum > MAX_RISK { sum - MAX_RISK } else { sum }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.risks.to_text(|&risk| char::from(b'0' + risk)))
    }
}
