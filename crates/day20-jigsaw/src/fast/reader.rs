//! A fast reader for tiles as programs write them, with LF or CRLF and any line ends last. Text
//! that is saved another way is tidied into that form first. Anything else is left to the grammar.
//!
//! A SIMD comparison turns 64 bytes of text into 64 bits, one for each `#`. A second, for `.`,
//! checks the other cells. One such mask holds a row of any tile, or five rows of a 10 × 10 tile.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x32, u8x64, u64x8};
use itertools::Itertools;
use puzzle_parse::{tidied, within_input_limit};

use super::blocks::transposed_bytes;
use crate::model::{
    Tiles,
    image::WORD_BITS,
    tiles::{BLOCK, BLOCK_ROW, MAX_SIDE, MAX_TILES, SIDES},
};

/// The official side of a tile, which has a reader of its own.
const TEN: usize = 10;
/// The bytes in a vector, and so the bits in a mask.
const LANES: usize = u64::BITS as usize;
/// The digits of the largest id.
const MAX_DIGITS: usize = u32::MAX.ilog10() as usize + 1;
/// The digits of an official id.
const USUAL_DIGITS: usize = 4;
/// Ids too sparse for a bit set of this many words for each are hashed.
const MAX_WORDS_PER_ID: usize = 4;

/// A tile's rows, and room for a band that starts at the last of them.
type Rows = [u64; MAX_SIDE + BLOCK];

/// What ends every line. As a type, it gives each kind a loop with its own constants.
trait LineEnd {
    const BYTES: &[u8];

    /// Lines of ten `.`, as many as fill a vector.
    const BLANK_LINES: [u8; LANES] = {
        let mut text = [b'.'; LANES];
        let mut index = 0;
        while index < LANES {
            let column = index % (TEN + Self::BYTES.len());
            if column >= TEN {
                text[index] = Self::BYTES[column - TEN];
            }
            index += 1;
        }
        text
    };
}

struct Lf;
struct CrLf;

impl LineEnd for Lf {
    const BYTES: &[u8] = b"\n";
}

impl LineEnd for CrLf {
    const BYTES: &[u8] = b"\r\n";
}

pub(crate) fn read(level: Level, input: &[u8]) -> Option<Tiles> {
    within_input_limit(input.len()).ok()?;
    read_bare(level, input).or_else(|| read_bare(level, tidied(input)?.as_bytes()))
}

fn read_bare(level: Level, mut text: &[u8]) -> Option<Tiles> {
    while let [rest @ .., b'\r' | b'\n'] = text {
        text = rest;
    }
    let tiles = if header::<Lf>(text).is_some() {
        dispatch!(level, simd => read_tiles::<_, Lf>(simd, text))?
    } else {
        dispatch!(level, simd => read_tiles::<_, CrLf>(simd, text))?
    };
    if all_different(&tiles.ids) { Some(tiles) } else { None }
}

/// Reads a text that stops at its last cell.
#[inline(always)]
fn read_tiles<S: Simd, End: LineEnd>(simd: S, text: &[u8]) -> Option<Tiles> {
    let side = header::<End>(text)?.1.iter().position(|&byte| byte == End::BYTES[0])?;
    match side {
        // This copy of the loop has constant lengths, which removes most of its bounds checks.
        TEN => read_tiles_of::<S, End>(simd, TEN, text),
        _ if SIDES.contains(&side) => read_tiles_of::<S, End>(simd, side, text),
        _ => None,
    }
}

#[inline(always)]
fn read_tiles_of<S: Simd, End: LineEnd>(simd: S, side: usize, mut text: &[u8]) -> Option<Tiles> {
    let length = side * (side + End::BYTES.len());
    let mut tiles = Tiles::new(side, (text.len() / length).min(MAX_TILES));
    let mut rows: Rows = [0; _];
    let mut padded;
    while tiles.len() < MAX_TILES {
        let (id, rest) = header::<End>(text)?;
        let mut body = rest;
        // Near the end, a copy supplies the last line end, and room for a load to run past it.
        if rest.len() < length + LANES {
            padded = [rest, End::BYTES, &[0; LANES]].concat();
            body = &padded;
        }
        let body = body.get(..length + LANES)?;
        if side == TEN {
            read_ten::<S, End>(simd, &mut tiles, body)?;
        } else {
            read_rows::<S, End>(simd, &mut rows[..side], body)?;
            push_rows(simd, &mut tiles, &rows);
        }
        tiles.ids.push(id);
        if rest.len() + End::BYTES.len() == length {
            return Some(tiles);
        }
        text = rest.get(length..)?.strip_prefix(End::BYTES)?;
        while let Some(later) = text.strip_prefix(End::BYTES) {
            text = later;
        }
    }
    None
}

#[inline(always)]
fn header<End: LineEnd>(text: &[u8]) -> Option<(u32, &[u8])> {
    let text = text.strip_prefix(b"Tile ")?;
    // The usual length is tried first, because a constant lets the compiler unroll the loop.
    if text.get(USUAL_DIGITS) == Some(&b':') {
        return id::<End>(text, USUAL_DIGITS);
    }
    let length = text.iter().take(MAX_DIGITS + 1).position(|&byte| byte == b':')?;
    id::<End>(text, length)
}

/// The id of `length` digits that starts `text`, and what follows its line.
#[inline(always)]
fn id<End: LineEnd>(text: &[u8], length: usize) -> Option<(u32, &[u8])> {
    let (digits, rest) = text.split_at_checked(length)?;
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let id = digits.iter().fold(0, |id, digit| id * 10 + u64::from(digit - b'0'));
    Some((u32::try_from(id).ok()?, rest.strip_prefix(b":")?.strip_prefix(End::BYTES)?))
}

fn all_different(ids: &[u32]) -> bool {
    let largest = ids.iter().fold(0, |largest, &id| largest.max(id as usize));
    if largest / WORD_BITS > MAX_WORDS_PER_ID * ids.len() {
        return ids.iter().all_unique();
    }
    let mut seen = vec![0u64; largest / WORD_BITS + 1];
    // Flipping an id's bit a second time clears it.
    ids.iter().all(|&id| {
        let word = &mut seen[id as usize / WORD_BITS];
        let bit = 1 << (id as usize % WORD_BITS);
        *word ^= bit;
        *word & bit != 0
    })
}

#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8]) -> u8x64<S> {
    u8x64::from_slice(simd, &text[..LANES])
}

/// A bit for each of the `bytes` that is this `symbol`.
#[inline(always)]
fn find<S: Simd>(bytes: u8x64<S>, symbol: u8) -> u64 {
    bytes.simd_eq(symbol).to_bitmask()
}

#[inline(always)]
fn read_rows<S: Simd, End: LineEnd>(simd: S, rows: &mut [u64], mut text: &[u8]) -> Option<()> {
    let side = rows.len();
    let cells = u64::MAX >> (LANES - side);
    for row in rows {
        let set;
        let clear;
        // Most processors have no vector of 64 bytes, and so do half the work for one of 32.
        if side <= LANES / 2 {
            let bytes = u8x32::from_slice(simd, &text[..LANES / 2]);
            set = bytes.simd_eq(b'#').to_bitmask();
            clear = bytes.simd_eq(b'.').to_bitmask();
        } else {
            set = find(load(simd, text), b'#');
            clear = find(load(simd, text), b'.');
        }
        if (set | clear) & cells != cells {
            return None;
        }
        *row = set & cells;
        text = text[side..].strip_prefix(End::BYTES)?;
    }
    Some(())
}

/// Adds the edges and blocks that [`Tiles::push`] would, a band of rows at a time.
#[inline(always)]
fn push_rows<S: Simd>(simd: S, tiles: &mut Tiles, rows: &Rows) {
    let last = tiles.side - 1;
    let inner = tiles.inner();
    let across = inner.div_ceil(BLOCK);
    let top = rows[0];
    let bottom = rows[last];
    // The bands leave out the top row, and perhaps the bottom one.
    let mut left = top & 1 | (bottom & 1) << last;
    let mut right = top >> last | bottom >> last << last;
    for band in 0..across {
        let first = 1 + band * BLOCK;
        let cells = u64x8::from_slice(simd, &rows[first..][..BLOCK]);
        left |= (cells & 1).simd_eq(1).to_bitmask() << first;
        right |= (cells >> last as u32).simd_eq(1).to_bitmask() << first;

        let inside = (cells >> 1) & ((1 << inner) - 1);
        // The last band may reach the bottom row, which belongs to the border.
        let inner_rows = u64::MAX >> (BLOCK * (first + BLOCK).saturating_sub(last));
        let blocks = transposed_bytes(simd, inside) & inner_rows;
        // Storing a whole vector and dropping its end is quicker than a copy of unknown length.
        let length = tiles.blocks.len() + across;
        tiles.blocks.extend_from_slice(blocks.as_slice());
        tiles.blocks.truncate(length);
    }
    tiles.push_edges([left, right, top, bottom]);
}

/// [`read_rows`] and [`push_rows`] in one, for a tile of 10.
#[inline(always)]
fn read_ten<S: Simd, End: LineEnd>(simd: S, tiles: &mut Tiles, text: &[u8]) -> Option<()> {
    /// The rows in each half of the tile. A half fits one mask.
    const HALF: usize = TEN / 2;
    /// The cells of one row.
    const ROW: u64 = (1 << TEN) - 1;
    /// A bit for each row of a half, this far apart.
    const fn spaced(gap: usize) -> u64 {
        1 | 1 << gap | 1 << (2 * gap) | 1 << (3 * gap) | 1 << (4 * gap)
    }
    let line = TEN + End::BYTES.len();
    // The first cell of each row of a half, and all of their cells.
    let starts = spaced(line);
    let cells = starts * ROW;
    let whole_half = (1 << (HALF * line)) - 1;

    let mut halves = [0; 2];
    for (index, set) in halves.iter_mut().enumerate() {
        let bytes = load(simd, &text[index * HALF * line..]);
        *set = find(bytes, b'#') & cells;
        // Every other byte must be as in a blank tile, which checks the line ends too.
        let blank = bytes.simd_eq(load(simd, &End::BLANK_LINES)).to_bitmask();
        if (*set | blank) & whole_half != whole_half {
            return None;
        }
    }
    let [upper, lower] = halves;
    let row = |row: usize| {
        if row < HALF { upper >> (line * row) } else { lower >> (line * (row - HALF)) }
    };
    // One multiplication brings the five first cells together, from bit `gathered` up.
    let gathered = (HALF - 1) * (line - 1);
    let first_cells =
        |half: u64| (half & starts).wrapping_mul(spaced(line - 1)) >> gathered & ((1 << HALF) - 1);
    let column =
        |column: usize| first_cells(upper >> column) | first_cells(lower >> column) << HALF;

    let edges = [column(0), column(TEN - 1), row(0) & ROW, row(TEN - 1) & ROW];
    let readings = edges.map(|edge| [edge, REVERSED[edge as usize].into()]);
    tiles.edges.extend_from_slice(readings.as_flattened());
    let inside = |inner: usize| (row(inner + 1) >> 1 & BLOCK_ROW) << (BLOCK * inner);
    tiles.blocks.push((0..BLOCK).fold(0, |block, inner| block | inside(inner)));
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
