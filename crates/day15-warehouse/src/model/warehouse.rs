//! The map and the robot at one moment.

use std::fmt;

use puzzle_parse::Grid;

use super::moves::Move;

/// The most cells in a map as it is read.
pub(crate) const MAX_CELLS: usize = 50_000_000;

// Cells are bytes so that several can be tested at once. Both halves of a box have the `BOX` bit.
pub(crate) const FLOOR: u8 = 0;
pub(crate) const WALL: u8 = 1;
/// A narrow box, or the left half of a wide one.
pub(crate) const BOX: u8 = 2;
/// The right half of a wide box.
pub(crate) const RIGHT_HALF: u8 = BOX | 0b100;

/// What a box scores for each row above it. Each column to its left scores 1.
pub(crate) const ROW_SCORE: u64 = 100;

/// Walls, boxes and a robot. Positions are a row and a column, from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warehouse {
    /// The map, row after row. Sentinel walls stand above it, below it and after each row, so that
    /// the edge needs no test of its own.
    pub(crate) cells: Vec<u8>,
    /// The distance in `cells` from one row to the next.
    pub(crate) stride: usize,
    /// The robot's index in `cells`, where there is floor.
    pub(crate) robot: usize,
    wide: bool,
}

impl Warehouse {
    /// Builds one from a map in the puzzle's symbols, which must already be known to be valid.
    pub(crate) fn from_rows<'a>(width: usize, rows: impl Iterator<Item = &'a [u8]>) -> Self {
        let stride = width + 1;
        let mut cells = Vec::with_capacity((rows.size_hint().0 + 2) * stride);
        cells.resize(stride, WALL);
        let mut robot = 0;
        let mut wide = false;
        for row in rows {
            if let Some(column) = memchr::memchr(b'@', row) {
                robot = cells.len() + column;
            }
            wide |= memchr::memchr(b'[', row).is_some();
            // A `match` would branch on each cell. The compiler can vectorise this sum.
            cells.extend(row.iter().map(|&symbol| {
                let is = |other| u8::from(symbol == other);
                is(b'#') * WALL + (is(b'O') | is(b'[')) * BOX + is(b']') * RIGHT_HALF
            }));
            cells.push(WALL);
        }
        cells.resize(cells.len() + stride, WALL);
        Self { cells, stride, robot, wide }
    }

    pub(crate) fn from_symbols(map: &Grid<u8>) -> Self {
        Self::from_rows(map.width, map.rows())
    }

    /// The map in the puzzle's symbols.
    pub(crate) fn symbols(&self) -> Grid<u8> {
        Grid::from_fn(self.height(), self.width(), |row, column| self.symbol(row, column))
    }

    pub(crate) fn symbol(&self, row: usize, column: usize) -> u8 {
        let index = (row + 1) * self.stride + column;
        match self.cells[index] {
            _ if index == self.robot => b'@',
            FLOOR => b'.',
            WALL => b'#',
            RIGHT_HALF => b']',
            _ if self.wide => b'[',
            _ => b'O',
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.stride - 1
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.stride - 2
    }

    /// Whether boxes are two cells wide.
    pub fn is_wide(&self) -> bool {
        self.wide
    }

    /// Where the robot is.
    pub fn robot(&self) -> (usize, usize) {
        self.position(self.robot)
    }

    /// Where each box is, in reading order. A wide box is where its left half is.
    pub fn boxes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        memchr::memchr_iter(BOX, &self.cells).map(|index| self.position(index))
    }

    /// The sum over boxes of 100 × row + column.
    pub fn score(&self) -> u64 {
        // Branchless: every cell is scored, and multiplied by 1 for a box or else by 0.
        let row_score = |(row, cells): (usize, &[u8])| {
            let boxes = (0..).zip(cells).map(|(column, &cell)| (column, u64::from(cell == BOX)));
            boxes.map(|(column, is_box)| is_box * score((row, column))).sum::<u64>()
        };
        self.rows().enumerate().map(row_score).sum()
    }

    /// The warehouse of part 2. One that is already wide stays as it is.
    pub fn widened(&self) -> Self {
        if self.wide {
            return self.clone();
        }
        let stride = 2 * self.width() + 1;
        let mut cells = vec![WALL; (self.height() + 2) * stride];
        for (wide, narrow) in cells.chunks_exact_mut(stride).skip(1).zip(self.rows()) {
            for (pair, &cell) in wide.as_chunks_mut().0.iter_mut().zip(narrow) {
                *pair = [cell, if cell == BOX { RIGHT_HALF } else { cell }];
            }
        }
        let (row, column) = self.robot();
        Self { cells, stride, robot: (row + 1) * stride + 2 * column, wide: true }
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells[self.stride..self.cells.len() - self.stride].chunks_exact(self.stride)
    }

    pub(crate) fn position(&self, index: usize) -> (usize, usize) {
        (index / self.stride - 1, index % self.stride)
    }

    /// What a move adds to an index of `cells`.
    pub(crate) fn offset(&self, step: Move) -> isize {
        let (down, right) = step.delta();
        down * self.stride as isize + right
    }
}

/// What one box at this position is worth.
pub(crate) fn score((row, column): (usize, usize)) -> u64 {
    ROW_SCORE * row as u64 + column as u64
}

impl fmt::Display for Warehouse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.symbols().to_text(|&symbol| char::from(symbol)))
    }
}
