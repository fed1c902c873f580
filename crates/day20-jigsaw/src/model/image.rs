//! The assembled picture, stored as one long string of bits.

use std::fmt;

use puzzle_parse::Grid;

use super::tiles::symbol;

/// The assembled picture, without the tiles' borders.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    height: usize,
    width: usize,
    /// Row after row with no gaps, and then [`PADDING`] zero bytes.
    pub(crate) bits: Vec<u8>,
}

/// The cells in a byte of an image, and in a word.
pub(crate) const BYTE_BITS: usize = u8::BITS as usize;
pub(crate) const WORD_BITS: usize = u64::BITS as usize;
/// Lets wide loads and stores run past the last cell.
pub(crate) const PADDING: usize = 200;

impl Image {
    pub(crate) fn blank(height: usize, width: usize) -> Self {
        Self { height, width, bits: vec![0; (height * width).div_ceil(BYTE_BITS) + PADDING] }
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
        if row >= self.height || column >= self.width {
            return false;
        }
        let bit = row * self.width + column;
        self.bits[bit / BYTE_BITS] >> (bit % BYTE_BITS) & 1 == 1
    }

    pub(crate) fn cells(&self) -> Grid<bool> {
        Grid::from_fn(self.height, self.width, |row, column| self.is_set(row, column))
    }

    pub(crate) fn from_cells(cells: &Grid<bool>) -> Self {
        let mut image = Self::blank(cells.height(), cells.width);
        for (bit, &is_set) in cells.cells.iter().enumerate() {
            set_bits(&mut image.bits, bit, is_set.into());
        }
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
    let words = &mut bits.as_chunks_mut().0[start / WORD_BITS..][..2];
    let shifted = u128::from(cells) << (start % WORD_BITS);
    for (word, half) in words.iter_mut().zip([shifted as u64, (shifted >> WORD_BITS) as u64]) {
        *word = (u64::from_le_bytes(*word) | half).to_le_bytes();
    }
}
