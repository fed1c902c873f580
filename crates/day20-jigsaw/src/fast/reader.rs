//! A fast reader for the canonical form. Anything else is left to the grammar.
//!
//! A SIMD comparison turns 64 bytes of text into 64 bits, one for each `#`. Two more, for `.`
//! and for line ends, check every byte. Five rows of a 10 × 10 tile fit in one such mask.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};
use itertools::Itertools;
use puzzle_parse::within_input_limit;

use crate::model::{
    Tiles,
    tiles::{BLOCK, MAX_TILES, SIDES},
};

/// The official side of a tile, which has a reader of its own, and the bytes in a line of it.
const TEN: usize = 10;
const LINE: usize = TEN + 1;
/// The bytes in a vector, and so the bits in a mask.
const LANES: usize = u64::BITS as usize;
/// Any id of this many digits fits a `u32`. Longer ones are left to the grammar.
const MAX_DIGITS: usize = 9;
/// Ids too sparse for a bit set of this many words for each are hashed.
const MAX_WORDS_PER_ID: usize = 4;

pub(crate) fn read(level: Level, input: &[u8]) -> Option<Tiles> {
    within_input_limit(input.len()).ok()?;
    let side = header(input)?.1.iter().position(|&byte| byte == b'\n')?;
    if !SIDES.contains(&side) {
        return None;
    }
    let length = side * (side + 1);
    let mut tiles = Tiles::new(side, (input.len() / length).min(MAX_TILES));

    dispatch!(level, simd => {
        let mut rest = input;
        let mut rows = [0; *SIDES.end()];
        while !rest.is_empty() && tiles.len() < MAX_TILES {
            let (id, text) = header(rest)?;
            let after = text.get(length..)?;
            if side == TEN {
                read_ten(simd, &mut tiles, id, text.first_chunk()?)?;
            } else {
                read_rows(simd, &mut rows[..side], text)?;
                tiles.push(id, &rows[..side]);
            }
            rest = if after.is_empty() { after } else { after.strip_prefix(b"\n")? };
        }
        if rest.is_empty() { Some(()) } else { None }
    })?;
    if all_different(&tiles.ids) { Some(tiles) } else { None }
}

#[inline(always)]
fn header(text: &[u8]) -> Option<(u32, &[u8])> {
    let text = text.strip_prefix(b"Tile ")?;
    let mut id = 0;
    for (length, &byte) in text.iter().enumerate().take(MAX_DIGITS + 1) {
        if !byte.is_ascii_digit() {
            let rest = text[length..].strip_prefix(b":\n")?;
            return if length > 0 { Some((id, rest)) } else { None };
        }
        id = id.wrapping_mul(10).wrapping_add(u32::from(byte - b'0'));
    }
    None
}

fn all_different(ids: &[u32]) -> bool {
    let largest = ids.iter().fold(0, |largest, &id| largest.max(id as usize));
    if largest / 64 > MAX_WORDS_PER_ID * ids.len() {
        return ids.iter().all_unique();
    }
    let mut seen = vec![0u64; largest / 64 + 1];
    // Flipping an id's bit a second time clears it.
    ids.iter().all(|&id| {
        seen[id as usize / 64] ^= 1 << (id % 64);
        seen[id as usize / 64] >> (id % 64) & 1 == 1
    })
}

/// Which of the first 64 bytes of `text` are `#`, which are `.`, and which end a line.
#[inline(always)]
fn classify<S: Simd>(simd: S, text: &[u8]) -> [u64; 3] {
    let bytes = match text.first_chunk() {
        Some(bytes) => u8x64::load_array_ref(simd, bytes),
        None => u8x64::from_fn(simd, |index| text.get(index).copied().unwrap_or(0)),
    };
    [
        bytes.simd_eq(b'#').to_bitmask(),
        bytes.simd_eq(b'.').to_bitmask(),
        bytes.simd_eq(b'\n').to_bitmask(),
    ]
}

#[inline(always)]
fn read_rows<S: Simd>(simd: S, rows: &mut [u64], text: &[u8]) -> Option<()> {
    let side = rows.len();
    let cells = u64::MAX >> (LANES - side);
    for (index, row) in rows.iter_mut().enumerate() {
        let line = &text[index * (side + 1)..];
        let [set, clear, _] = classify(simd, line);
        if (set | clear) & cells != cells || line[side] != b'\n' {
            return None;
        }
        *row = set & cells;
    }
    Some(())
}

/// [`read_rows`] and [`Tiles::push`] in one, for a tile of 10.
#[inline(always)]
fn read_ten<S: Simd>(simd: S, tiles: &mut Tiles, id: u32, text: &[u8; TEN * LINE]) -> Option<()> {
    /// The rows in each half of the tile. A half fits one mask.
    const HALF: usize = TEN / 2;
    /// The cells of one row.
    const ROW: u64 = (1 << TEN) - 1;
    /// The first cell of each row of a half, all of their cells, and their line ends.
    const STARTS: u64 = 1 | 1 << LINE | 1 << (2 * LINE) | 1 << (3 * LINE) | 1 << (4 * LINE);
    const CELLS: u64 = STARTS * ROW;
    const ENDS: u64 = STARTS << TEN;
    /// Multiplying by this brings those five first cells together, from bit `GATHERED` up.
    const GATHER: u64 = 1 | 1 << TEN | 1 << (2 * TEN) | 1 << (3 * TEN) | 1 << (4 * TEN);
    const GATHERED: usize = 4 * TEN;
    /// The second load ends with the tile, so it starts a little before the lower half does.
    const SECOND_LOAD: usize = TEN * LINE - LANES;
    const EARLY_BYTES: usize = HALF * LINE - SECOND_LOAD;

    let halves = [
        classify(simd, text),
        classify(simd, &text[SECOND_LOAD..]).map(|mask| mask >> EARLY_BYTES),
    ];
    let is_valid =
        |&[set, clear, ends]: &[u64; 3]| (set | clear) & CELLS | ends & ENDS == CELLS | ENDS;
    if !halves.iter().all(is_valid) {
        return None;
    }
    let [[upper, ..], [lower, ..]] = halves;
    let row = |row: usize| {
        if row < HALF { upper >> (LINE * row) } else { lower >> (LINE * (row - HALF)) }
    };
    let first_cells =
        |half: u64| (half & STARTS).wrapping_mul(GATHER) >> GATHERED & ((1 << HALF) - 1);
    let column =
        |column: usize| first_cells(upper >> column) | first_cells(lower >> column) << HALF;

    let edges = [column(0), column(TEN - 1), row(0) & ROW, row(TEN - 1) & ROW];
    let readings = edges.map(|edge| [edge, REVERSED[edge as usize].into()]);
    tiles.edges.extend_from_slice(readings.as_flattened());
    tiles.blocks.push(
        (0..BLOCK).fold(0, |block, inner| block | (row(inner + 1) >> 1 & 0xff) << (BLOCK * inner)),
    );
    tiles.ids.push(id);
    Some(())
}

/// Each edge of 10 cells, read the other way.
static REVERSED: [u16; 1 << TEN] = {
    let mut table = [0; 1 << TEN];
    let mut edge = 0;
    while edge < table.len() {
        table[edge] = (edge as u16).reverse_bits() >> (u16::BITS as usize - TEN);
        edge += 1;
    }
    table
};
