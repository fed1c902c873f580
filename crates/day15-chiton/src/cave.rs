//! The model: a validated grid of risks.

use std::{fmt, str::FromStr};

use puzzle_parse::{Error, Grid};

use crate::{flood, solver, tiled::Tiled};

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
        let repeats = row / self.height() % 9 + column / self.width() % 9;
        raised(self.risks[(row % self.height(), column % self.width())], (repeats % 9) as u8)
    }

    /// The least total risk of a path through the cave repeated `tiles` times in each direction.
    ///
    /// Fails if `tiles` is 0, or makes more cells than the limit.
    pub fn least_risk(&self, tiles: usize) -> Result<u64, Error> {
        Ok(solver::least_risk(Tiled::new(self, tiles)?, &|_| ()))
    }

    /// A path with the [least risk](Self::least_risk), as the row and column of each cell.
    ///
    /// It needs a byte a cell, so its limit on cells is lower.
    pub fn safest_path(&self, tiles: usize) -> Result<Vec<(usize, usize)>, Error> {
        Ok(flood::safest_path(Tiled::new(self, tiles)?.traceable()?, &|_| (), |_, _| ()))
    }

    pub(crate) fn whole(&self) -> Tiled<'_> {
        Tiled { cave: self, height: self.height(), width: self.width() }
    }
}

/// `risk` plus `repeats`, at most 9, where 9 wraps to 1.
#[inline(always)]
pub(crate) fn raised(risk: u8, repeats: u8) -> u8 {
    let sum = risk + repeats;
    if sum > 9 { sum - 9 } else { sum }
}

impl FromStr for Cave {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self, Error> {
        crate::parse(input)
    }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.risks.to_text(|&risk| char::from(b'0' + risk)))
    }
}
