//! Joins the tiles' insides into an image, a block at a time.
//!
//! A tile is turned in two steps: its blocks change places, and then each block is turned.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};
use itertools::iproduct;
use puzzle_parse::Grid;

use super::blocks::{transposed_bytes, turned};
use crate::model::{
    Assembly, Image, Orientation, OrientedTile, Tiles,
    image::set_bits,
    tiles::{BLOCK, MAX_SIDE},
};

/// The most blocks along a side of a tile.
const MAX_ACROSS: usize = MAX_SIDE / BLOCK;
/// Neighbours lie far apart in memory. Fetching this many together overlaps the cache misses.
const BATCH: usize = 16;

/// The image that the assembled tiles make.
pub(crate) fn join(tiles: &Tiles, assembly: &Assembly) -> Image {
    join_with(Level::new(), tiles, assembly)
}

pub(crate) fn join_with(level: Level, tiles: &Tiles, Assembly(placed): &Assembly) -> Image {
    let inner = tiles.inner();
    let mut image = Image::blank(placed.height() * inner, placed.width * inner);
    if inner == BLOCK {
        dispatch!(level, _ => paste_single_blocks(&mut image, tiles, placed));
    } else {
        dispatch!(level, simd => paste(simd, &mut image, tiles, placed));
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

/// Draws tiles of any size.
#[inline(always)]
fn paste<S: Simd>(simd: S, image: &mut Image, tiles: &Tiles, placed: &Grid<OrientedTile>) {
    let inner = tiles.inner();
    let across = inner.div_ceil(BLOCK);
    let area = across * across;
    let width = image.width();
    let destinations = destinations(across);
    // The last blocks are part empty, and a flip brings that part to the front.
    let padding = |flipped| usize::from(flipped) * (BLOCK * across - inner);

    let mut batch = vec![[0; MAX_ACROSS]; BATCH * across];
    let mut rows = [[0; BLOCK]; MAX_ACROSS];
    for (down, line) in placed.rows().enumerate() {
        let mut corner = down * inner * width;
        for group in line.chunks(BATCH) {
            for (tile, bands) in group.iter().zip(batch.chunks_exact_mut(across)) {
                let blocks = &tiles.blocks[tile.tile() * area..][..area];
                let places = &destinations[tile.orientation().index() * area..];
                for (&block, &place) in blocks.iter().zip(places) {
                    bands.as_flattened_mut()[place] = block;
                }
            }
            for (tile, bands) in group.iter().zip(batch.chunks_exact(across)) {
                let orientation = tile.orientation();
                for (&(mut blocks), rows) in bands.iter().zip(&mut rows) {
                    for block in &mut blocks {
                        *block = turned(*block, orientation);
                    }
                    let cells = transposed_bytes(simd, u64x8::load_array_ref(simd, &blocks));
                    (cells >> padding(orientation.flips_columns()) as u32).store_array(rows);
                }
                let rows = &rows.as_flattened()[padding(orientation.flips_rows())..][..inner];
                for (row, &cells) in rows.iter().enumerate() {
                    set_bits(&mut image.bits, corner + row * width, cells);
                }
                corner += inner;
            }
        }
    }
}

/// For each orientation, where it puts each block of a tile, in rows of [`MAX_ACROSS`] places.
fn destinations(across: usize) -> Vec<usize> {
    let mut places = Vec::with_capacity(Orientation::COUNT * across * across);
    for tile in OrientedTile::all(1) {
        for block in iproduct!(0..across, 0..across) {
            let (band, place) = tile.orientation().apply(block, (across, across));
            places.push(band * MAX_ACROSS + place);
        }
    }
    places
}
