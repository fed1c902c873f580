//! A cave repeated in both directions, without storing the repeats.

use puzzle_parse::{Error, Result, within_limit};

use super::cave::Cave;

/// The most cells that a tiled cave may have.
const MAX_CELLS: usize = 4_000_000_000;

/// The most cells, and the most rows and columns together, for which a path is traced.
const MAX_TRACED_CELLS: usize = 250_000_000;
const MAX_TRACED_DIAGONALS: usize = 5_000_000;

/// The area that a path crosses.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tiled<'a> {
    pub(crate) cave: &'a Cave,
    pub(crate) height: usize,
    pub(crate) width: usize,
}

impl<'a> Tiled<'a> {
    /// The cave with no repeats, as in part 1.
    pub(crate) fn once(cave: &'a Cave) -> Self {
        Self { cave, height: cave.height(), width: cave.width() }
    }

    /// The cave repeated `tiles` times in each direction.
    pub(crate) fn new(cave: &'a Cave, tiles: usize) -> Result<Self> {
        if tiles == 0 {
            return Err(Error::argument("the number of tiles must be at least 1"));
        }
        let cells = (tiles as u128).pow(2).saturating_mul(cave.risks.cells.len() as u128);
        within_limit("cells in the tiled cave", cells, MAX_CELLS)?;
        Ok(Self { cave, height: cave.height() * tiles, width: cave.width() * tiles })
    }

    /// The same area, if a path can be traced through it. That takes a byte for each cell, and a
    /// row and column for each step.
    pub(crate) fn traceable(self) -> Result<Self> {
        within_limit("cells to trace a path through", self.cells() as u128, MAX_TRACED_CELLS)?;
        within_limit(
            "rows and columns to trace a path across",
            self.diagonals() as u128,
            MAX_TRACED_DIAGONALS,
        )?;
        Ok(self)
    }

    pub(crate) fn cells(self) -> usize {
        self.height * self.width
    }

    /// The row and column of the bottom right cell.
    pub(crate) fn exit(self) -> (usize, usize) {
        (self.height - 1, self.width - 1)
    }

    /// The cells above, left of, right of and below this one, where the area has them.
    pub(crate) fn neighbours(
        self,
        (row, column): (usize, usize),
    ) -> impl Iterator<Item = (usize, usize)> {
        // A step back from 0 wraps to a huge number, so one test covers both edges.
        let around = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        around.into_iter().filter(move |&(row, column)| row < self.height && column < self.width)
    }

    /// The number of anti-diagonals. The cell at `row` and `column` is on `row + column`.
    pub(crate) fn diagonals(self) -> usize {
        self.height + self.width - 1
    }
}
