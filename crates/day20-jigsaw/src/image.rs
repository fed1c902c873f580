//! The tiles' insides, joined into one long string of bits.
//!
//! An 8 × 8 block is one integer, so a few shifts and masks turn all 64 of its cells at once.

use std::{fmt, hint::select_unpredictable as select};

use fearless_simd::{Level, dispatch};
use puzzle_parse::Grid;

use crate::{
    Orientation,
    assembly::Assembly,
    orientation::Facing,
    tiles::{Tiles, symbol},
};

/// The assembled picture, without the tiles' borders.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    height: usize,
    width: usize,
    /// Row after row with no gaps, and then [`SLACK`] zero bytes.
    pub(crate) bits: Vec<u8>,
}

/// Lets wide loads and stores run past the last cell.
pub(crate) const SLACK: usize = 160;

impl Image {
    fn blank(height: usize, width: usize) -> Self {
        Self { height, width, bits: vec![0; (height * width).div_ceil(8) + SLACK] }
    }

    pub(crate) fn new(tiles: &Tiles, Assembly(placed): &Assembly) -> Self {
        let inner = tiles.inner();
        let mut image = Self::blank(placed.height() * inner, placed.width * inner);
        let across = inner.div_ceil(8);
        if inner == 8 {
            dispatch!(Level::new(), _ => image.paste_single_blocks(tiles, placed));
            return image;
        }
        for (row, band) in placed.rows().enumerate() {
            for (column, tile) in band.iter().enumerate() {
                let corner = row * inner * image.width + column * inner;
                let blocks = &tiles.blocks[tile.tile() * across * across..][..across * across];
                image.paste(corner, inner, blocks, tile.orientation());
            }
        }
        image
    }

    /// Draws tiles of 10, whose rows are whole bytes. Both loops become vector code.
    #[inline(always)]
    fn paste_single_blocks(&mut self, tiles: &Tiles, placed: &Grid<Facing>) {
        let mut blocks: Vec<u64> =
            placed.cells.iter().map(|tile| tiles.blocks[tile.tile()]).collect();
        for (block, tile) in blocks.iter_mut().zip(&placed.cells) {
            *block = turned(*block, tile.orientation());
        }
        for (band, blocks) in
            self.bits.chunks_exact_mut(8 * placed.width).zip(blocks.chunks_exact(placed.width))
        {
            for (row, line) in band.chunks_exact_mut(placed.width).enumerate() {
                line.iter_mut()
                    .zip(blocks)
                    .for_each(|(byte, block)| *byte = (block >> (8 * row)) as u8);
            }
        }
    }

    /// Draws the inside of a tile of any size, with its first cell at bit `corner`.
    fn paste(&mut self, corner: usize, inner: usize, blocks: &[u64], orientation: Orientation) {
        let across = inner.div_ceil(8);
        let mut rows = [[0u8; 8]; 64];
        for (band, blocks) in blocks.chunks_exact(across).enumerate() {
            for (place, &block) in blocks.iter().enumerate() {
                let (band, place) = orientation.apply((band, place), (across, across));
                let bytes = turned(block, orientation).to_le_bytes();
                rows[8 * band..][..8]
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(row, byte)| row[place] = byte);
            }
        }
        // The last blocks are part empty, and a flip brings that part to the front.
        let padding = |flipped| usize::from(flipped) * (8 * across - inner);
        for (index, row) in rows[padding(orientation.flips_rows())..][..inner].iter().enumerate() {
            let cells = u64::from_le_bytes(*row) >> padding(orientation.flips_columns());
            set_bits(&mut self.bits, corner + index * self.width, cells);
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether the cell at `row` and `column`, from 0, is `#`. Beyond the edges none is.
    pub fn is_set(&self, row: usize, column: usize) -> bool {
        let is_inside = row < self.height && column < self.width;
        is_inside && {
            let bit = row * self.width + column;
            self.bits[bit / 8] >> (bit % 8) & 1 == 1
        }
    }

    pub(crate) fn cells(&self) -> Grid<bool> {
        Grid::from_fn(self.height, self.width, |row, column| self.is_set(row, column))
    }

    #[cfg(feature = "tools")]
    pub(crate) fn from_cells(cells: &Grid<bool>) -> Self {
        let mut image = Self::blank(cells.height(), cells.width);
        (0..)
            .zip(&cells.cells)
            .for_each(|(bit, &is_set)| set_bits(&mut image.bits, bit, is_set.into()));
        image
    }
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cells().to_text(symbol))
    }
}

/// Sets the bits of `cells` in `bits`, starting at bit `start`.
#[inline(always)]
pub(crate) fn set_bits(bits: &mut [u8], start: usize, cells: u64) {
    let words = &mut bits.as_chunks_mut().0[start / 64..][..2];
    let shifted = u128::from(cells) << (start % 64);
    for (word, half) in words.iter_mut().zip([shifted as u64, (shifted >> 64) as u64]) {
        *word = (u64::from_le_bytes(*word) | half).to_le_bytes();
    }
}

#[inline(always)]
fn turned(block: u64, orientation: Orientation) -> u64 {
    let block = select(orientation.transposes(), transposed(block), block);
    // Reversing all the bits flips both ways. Reversing the bytes flips the rows.
    let block = select(orientation.flips_columns(), block.reverse_bits(), block);
    select(orientation.flips_rows() != orientation.flips_columns(), block.swap_bytes(), block)
}

/// Swaps the off-diagonal quarters of every 2 × 2 square, then of every 4 × 4, then of the whole.
#[inline(always)]
fn transposed(block: u64) -> u64 {
    let swaps =
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    swaps.into_iter().fold(block, |block, (distance, mask): (u32, u64)| {
        let differing = (block ^ block >> distance) & mask;
        block ^ differing ^ differing << distance
    })
}
