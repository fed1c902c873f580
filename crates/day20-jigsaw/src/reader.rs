//! A fast reader for the canonical form. Anything else is left to the grammar.
//!
//! A vector comparison turns 64 bytes of text into 64 bits, one for each `#`. Two more, for `.`
//! and for line ends, check every byte. Five rows of a 10 × 10 tile fit in one such mask.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};
use itertools::Itertools;
use puzzle_parse::within_input_limit;

use crate::tiles::{MAX_TILES, SIDES, Tiles};

pub(crate) fn read(level: Level, input: &[u8]) -> Option<Tiles> {
    within_input_limit(input.len()).ok()?;
    let side = header(input)?.1.iter().position(|&byte| byte == b'\n')?;
    let length = SIDES.contains(&side).then(|| side * (side + 1))?;
    let mut tiles = Tiles::new(side, (input.len() / length).min(MAX_TILES));

    dispatch!(level, simd => {
        let (mut rest, mut rows) = (input, [0; 64]);
        while !rest.is_empty() && tiles.len() < MAX_TILES {
            let (id, text) = header(rest)?;
            let after = text.get(length..)?;
            if side == 10 {
                read_ten(simd, &mut tiles, id, text.first_chunk()?)?;
            } else {
                read_rows(simd, &mut rows[..side], text)?;
                tiles.push(id, &rows[..side]);
            }
            rest = if after.is_empty() { after } else { after.strip_prefix(b"\n")? };
        }
        rest.is_empty().then_some(())
    })?;
    all_different(&tiles.ids).then_some(tiles)
}

#[inline(always)]
fn header(text: &[u8]) -> Option<(u32, &[u8])> {
    let text = text.strip_prefix(b"Tile ")?;
    let mut id = 0;
    for (length, &byte) in text.iter().enumerate().take(10) {
        if !byte.is_ascii_digit() {
            return text[length..]
                .strip_prefix(b":\n")
                .filter(|_| length > 0)
                .map(|rest| (id, rest));
        }
        id = id.wrapping_mul(10).wrapping_add(u32::from(byte - b'0'));
    }
    None
}

fn all_different(ids: &[u32]) -> bool {
    let largest = ids.iter().fold(0, |largest, &id| largest.max(id as usize));
    if largest / 64 > 4 * ids.len() {
        return ids.iter().all_unique();
    }
    let mut seen = vec![0u64; largest / 64 + 1];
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
    let cells = u64::MAX >> (64 - side);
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
fn read_ten<S: Simd>(simd: S, tiles: &mut Tiles, id: u32, text: &[u8; 110]) -> Option<()> {
    /// The first cell of each of five rows.
    const STARTS: u64 = 1 | 1 << 11 | 1 << 22 | 1 << 33 | 1 << 44;
    const CELLS: u64 = STARTS * 0x3ff;
    const ENDS: u64 = STARTS << 10;
    /// Multiplying by this brings those five cells together, from bit 40 up.
    const GATHER: u64 = 1 << 40 | 1 << 30 | 1 << 20 | 1 << 10 | 1;

    // The second load ends with the tile, so it starts nine bytes before the sixth row.
    let halves = [classify(simd, text), classify(simd, &text[46..]).map(|mask| mask >> 9)];
    let is_valid =
        |&[set, clear, ends]: &[u64; 3]| (set | clear) & CELLS | ends & ENDS == CELLS | ENDS;
    if !halves.iter().all(is_valid) {
        return None;
    }
    let (upper, lower) = (halves[0][0], halves[1][0]);
    let row = |row: usize| if row < 5 { upper >> (11 * row) } else { lower >> (11 * (row - 5)) };
    let five = |half: u64| (half & STARTS).wrapping_mul(GATHER) >> 40 & 0x1f;
    let column = |column: usize| five(upper >> column) | five(lower >> column) << 5;

    let edges = [column(0), column(9), row(0) & 0x3ff, row(9) & 0x3ff];
    let readings = edges.map(|edge| [edge, REVERSED[edge as usize].into()]);
    tiles.edges.extend_from_slice(readings.as_flattened());
    tiles
        .blocks
        .push((0..8).fold(0, |block, inner| block | (row(inner + 1) >> 1 & 0xff) << (8 * inner)));
    tiles.ids.push(id);
    Some(())
}

/// Each edge of 10 cells, read the other way.
static REVERSED: [u16; 1024] = {
    let (mut table, mut edge) = ([0; 1024], 0);
    while edge < table.len() {
        table[edge] = (edge as u16).reverse_bits() >> 6;
        edge += 1;
    }
    table
};
