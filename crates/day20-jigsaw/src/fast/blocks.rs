//! Converts between rows of cells and blocks, and turns a block.
//!
//! An 8 × 8 block is one integer, a [bitboard](https://en.wikipedia.org/wiki/Bitboard), so a few
//! shifts and masks turn all 64 of its cells at once.
//!
//! Eight rows of a tile make a *band*. Byte `b` of its row `r` is also byte `r` of its block `b`, so
//! one shuffle of 64 bytes turns the rows into blocks, and the same shuffle turns them back.

use std::hint::select_unpredictable as select;

use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

use crate::model::{Orientation, tiles::BLOCK};

/// A band's blocks from its rows, or its rows from its blocks.
#[inline(always)]
pub(super) fn transposed_bytes<S: Simd>(simd: S, band: u64x8<S>) -> u64x8<S> {
    const SOURCES: [u8; BLOCK * BLOCK] = {
        let mut sources = [0; BLOCK * BLOCK];
        let mut byte = 0;
        while byte < sources.len() {
            sources[byte] = (byte % BLOCK * BLOCK + byte / BLOCK) as u8;
            byte += 1;
        }
        sources
    };
    band.swizzle_dyn(u8x64::load_array_ref(simd, &SOURCES))
}

/// Branchless, so that the compiler can vectorise a loop over blocks.
#[inline(always)]
pub(super) fn turned(block: u64, orientation: Orientation) -> u64 {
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
