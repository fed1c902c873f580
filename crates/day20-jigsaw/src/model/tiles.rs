//! Loose tiles, packed into integers: eight readings of the edges, and the inside in blocks.

use std::ops::RangeInclusive;

use itertools::iproduct;
use puzzle_parse::Grid;

use super::{orientation::Orientation, oriented_tile::OrientedTile};

/// The longest edge that fits one integer.
pub(crate) const MAX_SIDE: usize = u64::BITS as usize;
/// The sides that a tile may have.
pub(crate) const SIDES: RangeInclusive<usize> = 3..=MAX_SIDE;
/// The most tiles in an input.
pub(crate) const MAX_TILES: usize = 1_000_000;
/// The side of a block, which is the largest square of cells that fits one integer.
pub(crate) const BLOCK: usize = 8;
/// The cells of one row of a block.
pub(crate) const BLOCK_ROW: u64 = (1 << BLOCK) - 1;

/// Tiles of one size. In every row of bits, bit 0 is the first cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tiles {
    pub(crate) side: usize,
    pub(crate) ids: Vec<u32>,
    /// The left edge of each [`OrientedTile`], by its index.
    pub(crate) edges: Vec<u64>,
    /// Each inside as a square of 8 × 8 blocks, with a byte to a row.
    pub(crate) blocks: Vec<u64>,
}

impl Tiles {
    pub(crate) fn new(side: usize, capacity: usize) -> Self {
        Self {
            side,
            ids: Vec::with_capacity(capacity),
            edges: Vec::with_capacity(Orientation::COUNT * capacity),
            // The fast reader stores up to a band of blocks past the last.
            blocks: Vec::with_capacity((side - 2).div_ceil(BLOCK).pow(2) * capacity + BLOCK),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    /// The side of a tile without its border.
    pub(crate) fn inner(&self) -> usize {
        self.side - 2
    }

    /// The left edge of a tile that lies this way, from top to bottom.
    pub(crate) fn edge(&self, oriented: OrientedTile) -> u64 {
        self.edges[oriented.index()]
    }

    /// Adds a tile, given as `side` rows of bits.
    pub(crate) fn push(&mut self, id: u32, rows: &[u64]) {
        let last = self.side - 1;
        let column =
            |column| rows.iter().rev().fold(0, |edge, row| edge << 1 | (row >> column & 1));
        self.push_edges([column(0), column(last), rows[0], rows[last]]);
        let inside = (1 << self.inner()) - 1;
        for band in rows[1..last].chunks(BLOCK) {
            self.blocks.extend((0..self.side - 2).step_by(BLOCK).map(|column| {
                band.iter().rev().fold(0, |block, row| {
                    block << BLOCK | ((row >> 1 & inside) >> column & BLOCK_ROW)
                })
            }));
        }
        self.ids.push(id);
    }

    /// Adds the left, right, top and bottom edges. Each read both ways, that is the order of the
    /// orientations.
    #[inline(always)]
    pub(crate) fn push_edges(&mut self, edges: [u64; 4]) {
        let mut readings = [[0; 2]; 4];
        for (both, edge) in readings.iter_mut().zip(edges) {
            *both = [edge, edge.reverse_bits() >> (MAX_SIDE - self.side)];
        }
        self.edges.extend_from_slice(readings.as_flattened());
    }

    /// Every cell of a tile, border included, when it lies this way.
    pub(crate) fn cells(&self, oriented: OrientedTile) -> Grid<bool> {
        let side = self.side;
        let across = self.inner().div_ceil(BLOCK);
        let [left, right, top, bottom] =
            OrientedTile::as_given(oriented.tile()).edges().map(|edge| self.edge(edge));
        let mut cells = Grid::from_fn(side, side, |_, _| false);
        for (row, column) in iproduct!(0..side, 0..side) {
            let bits = match (row, column) {
                (_, 0) => left >> row,
                (0, _) => top >> column,
                _ if column == side - 1 => right >> row,
                _ if row == side - 1 => bottom >> column,
                _ => {
                    let (row, column) = (row - 1, column - 1);
                    let block = self.blocks
                        [(oriented.tile() * across + row / BLOCK) * across + column / BLOCK];
                    block >> (row % BLOCK * BLOCK + column % BLOCK)
                }
            };
            cells[oriented.orientation().apply((row, column), (side, side))] = bits & 1 == 1;
        }
        cells
    }
}

pub(crate) fn symbol(&is_set: &bool) -> char {
    if is_set { '#' } else { '.' }
}
