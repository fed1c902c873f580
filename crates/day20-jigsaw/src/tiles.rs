//! Loose tiles, packed into integers: eight readings of the edges, and the inside in blocks.

use std::ops::RangeInclusive;

use itertools::iproduct;
use puzzle_parse::Grid;

use crate::orientation::Facing;

/// The sides that a tile may have. An edge fits one integer.
pub(crate) const SIDES: RangeInclusive<usize> = 3..=64;
/// The most tiles in an input.
pub(crate) const MAX_TILES: usize = 1_000_000;

/// Tiles of one size. In every row of bits, bit 0 is the first cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tiles {
    pub(crate) side: usize,
    pub(crate) ids: Vec<u32>,
    /// The edge that each [`Facing`] stands for.
    pub(crate) edges: Vec<u64>,
    /// Each inside as a square of 8 × 8 blocks, with a byte to a row.
    pub(crate) blocks: Vec<u64>,
}

impl Tiles {
    pub(crate) fn new(side: usize, capacity: usize) -> Self {
        Self {
            side,
            ids: Vec::with_capacity(capacity),
            edges: Vec::with_capacity(8 * capacity),
            blocks: Vec::with_capacity((side - 2).div_ceil(8).pow(2) * capacity),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    /// The side of a tile without its border.
    pub(crate) fn inner(&self) -> usize {
        self.side - 2
    }

    pub(crate) fn edge(&self, facing: Facing) -> u64 {
        self.edges[facing.index()]
    }

    /// Adds a tile, given as `side` rows of bits.
    #[inline(always)]
    pub(crate) fn push(&mut self, id: u32, rows: &[u64]) {
        let last = self.side - 1;
        let column =
            |column| rows.iter().rev().fold(0, |edge, row| edge << 1 | (row >> column & 1));
        for edge in [column(0), column(last), rows[0], rows[last]] {
            self.edges.extend([edge, edge.reverse_bits() >> (63 - last)]);
        }
        let inside = (1 << self.inner()) - 1;
        for band in rows[1..last].chunks(8) {
            self.blocks.extend((0..self.side - 2).step_by(8).map(|column| {
                band.iter()
                    .rev()
                    .fold(0, |block, row| block << 8 | ((row >> 1 & inside) >> column & 0xff))
            }));
        }
        self.ids.push(id);
    }

    /// Every cell of a tile, border included, as it lies when facing this way.
    pub(crate) fn cells(&self, facing: Facing) -> Grid<bool> {
        let (side, across) = (self.side, self.inner().div_ceil(8));
        let edge = |index: usize, cell: usize| self.edges[8 * facing.tile() + 2 * index] >> cell;
        let mut cells = Grid::from_fn(side, side, |_, _| false);
        for (row, column) in iproduct!(0..side, 0..side) {
            let bits = match (row, column) {
                (_, 0) => edge(0, row),
                (0, _) => edge(2, column),
                _ if column == side - 1 => edge(1, row),
                _ if row == side - 1 => edge(3, column),
                _ => {
                    let (row, column) = (row - 1, column - 1);
                    let block =
                        self.blocks[(facing.tile() * across + row / 8) * across + column / 8];
                    block >> (row % 8 * 8 + column % 8)
                }
            };
            cells[facing.orientation().apply((row, column), (side, side))] = bits & 1 == 1;
        }
        cells
    }
}

pub(crate) fn symbol(&is_set: &bool) -> char {
    if is_set { '#' } else { '.' }
}
