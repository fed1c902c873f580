//! Joins the tiles' insides into an image, a block at a time.
//!
//! An 8 × 8 block is one integer, a [bitboard](https://en.wikipedia.org/wiki/Bitboard), so a few
//! shifts and masks turn all 64 of its cells at once.

use std::hint::select_unpredictable as select;

use fearless_simd::{Level, dispatch};
use puzzle_parse::Grid;

use crate::model::{
    Assembly, Image, Orientation, OrientedTile, Tiles,
    image::set_bits,
    tiles::{BLOCK, SIDES},
};

/// The most rows in a tile.
const MAX_SIDE: usize = *SIDES.end();

/// The image that the assembled tiles make.
pub(crate) fn join(tiles: &Tiles, Assembly(placed): &Assembly) -> Image {
    let inner = tiles.inner();
    let mut image = Image::blank(placed.height() * inner, placed.width * inner);
    let across = inner.div_ceil(BLOCK);
    if inner == BLOCK {
        dispatch!(Level::new(), _ => paste_single_blocks(&mut image, tiles, placed));
        return image;
    }
    for (row, band) in placed.rows().enumerate() {
        for (column, tile) in band.iter().enumerate() {
            let corner = row * inner * image.width() + column * inner;
            let blocks = &tiles.blocks[tile.tile() * across * across..][..across * across];
            paste(&mut image, corner, inner, blocks, tile.orientation());
        }
    }
    image
}

/// Draws tiles whose inside is one block, so a byte to a row. The compiler vectorises both loops.
#[inline(always)]
fn paste_single_blocks(image: &mut Image, tiles: &Tiles, placed: &Grid<OrientedTile>) {
    let mut blocks: Vec<u64> = placed.cells.iter().map(|tile| tiles.blocks[tile.tile()]).collect();
    for (block, tile) in blocks.iter_mut().zip(&placed.cells) {
        *block = turned(*block, tile.orientation());
    }
    for (band, blocks) in
        image.bits.chunks_exact_mut(BLOCK * placed.width).zip(blocks.chunks_exact(placed.width))
    {
        for (row, line) in band.chunks_exact_mut(placed.width).enumerate() {
            line.iter_mut()
                .zip(blocks)
                .for_each(|(byte, block)| *byte = (block >> (BLOCK * row)) as u8);
        }
    }
}

/// Draws the inside of a tile of any size, with its first cell at bit `corner`.
fn paste(image: &mut Image, corner: usize, inner: usize, blocks: &[u64], orientation: Orientation) {
    let across = inner.div_ceil(BLOCK);
    let mut rows = [[0u8; MAX_SIDE / BLOCK]; MAX_SIDE];
    for (band, blocks) in blocks.chunks_exact(across).enumerate() {
        for (place, &block) in blocks.iter().enumerate() {
            let (band, place) = orientation.apply((band, place), (across, across));
            let bytes = turned(block, orientation).to_le_bytes();
            rows[BLOCK * band..][..BLOCK]
                .iter_mut()
                .zip(bytes)
                .for_each(|(row, byte)| row[place] = byte);
        }
    }
    // The last blocks are part empty, and a flip brings that part to the front.
    let padding = |flipped| usize::from(flipped) * (BLOCK * across - inner);
    for (index, row) in rows[padding(orientation.flips_rows())..][..inner].iter().enumerate() {
        let cells = u64::from_le_bytes(*row) >> padding(orientation.flips_columns());
        let start = corner + index * image.width();
        set_bits(&mut image.bits, start, cells);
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
///
/// The method is from Warren, *Hacker's Delight* (2002), "Transposing a Bit Matrix".
#[inline(always)]
fn transposed(block: u64) -> u64 {
    let swaps =
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    swaps.into_iter().fold(block, |block, (distance, mask): (u32, u64)| {
        let differing = (block ^ block >> distance) & mask;
        block ^ differing ^ differing << distance
    })
}
