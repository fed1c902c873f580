//! A cave repeated in both directions, without storing the repeats.

use puzzle_parse::{Error, Result, within_limit};

use crate::Cave;

/// The most cells that a tiled cave may have.
const MAX_CELLS: usize = 4_000_000_000;

/// The area that a path crosses.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tiled<'a> {
    pub(crate) cave: &'a Cave,
    pub(crate) height: usize,
    pub(crate) width: usize,
}

impl<'a> Tiled<'a> {
    pub(crate) fn new(cave: &'a Cave, tiles: usize) -> Result<Self> {
        if tiles == 0 {
            return Err(Error::new("the number of tiles must be at least 1"));
        }
        let cells = (tiles as u128).pow(2).saturating_mul(cave.risks.cells.len() as u128);
        within_limit("cells in the tiled cave", cells, MAX_CELLS)?;
        Ok(Self { cave, height: cave.height() * tiles, width: cave.width() * tiles })
    }

    pub(crate) fn cells(self) -> usize {
        self.height * self.width
    }

    /// The number of anti-diagonals. The cell at `row` and `column` is on `row + column`.
    pub(crate) fn diagonals(self) -> usize {
        self.height + self.width - 1
    }
}
