//! A fast reader for plans as programs write them, with LF or CRLF. Text that is saved another way
//! is tidied into that form first. Anything else is left to the grammar.
//!
//! Its loops never leave early or branch on a byte, so the compiler turns them into SIMD code
//! ([automatic vectorisation](https://en.wikipedia.org/wiki/Automatic_vectorization)).

use memchr::{memchr, memchr_iter, memmem};
use puzzle_parse::{tidied, within_input_limit};

use crate::model::{Move, Plan, Warehouse, warehouse::MAX_CELLS};

pub(crate) fn read(input: &[u8]) -> Option<Plan> {
    within_input_limit(input.len()).ok()?;
    read_bare(input).or_else(|| read_bare(tidied(input)?.as_bytes()))
}

fn read_bare(text: &[u8]) -> Option<Plan> {
    let first_line = &text[..memchr(b'\n', text)?];
    let line_end: &[u8] = if first_line.ends_with(b"\r") { b"\r\n" } else { b"\n" };
    let width = first_line.len() + 1 - line_end.len();
    let blank_line = memmem::find(text, &[b"\n", line_end].concat())? + 1;
    let (map, moves) = text.split_at(blank_line);
    Some(Plan { warehouse: warehouse(map, width, line_end)?, moves: self::moves(moves)? })
}

fn warehouse(map: &[u8], width: usize, line_end: &[u8]) -> Option<Warehouse> {
    let lines = map.chunks_exact(width + line_end.len());
    let is_wide = memchr(b'[', map).is_some();
    let is_valid = |line: &[u8]| {
        let (row, end) = line.split_at(width);
        let has_valid_cells = if is_wide {
            consists_of(row, *b"#.[]@") && has_whole_boxes(row)
        } else {
            consists_of(row, *b"#.O@")
        };
        has_valid_cells && end.iter().eq(line_end)
    };
    let valid = lines.len() * width <= MAX_CELLS
        && lines.remainder().is_empty()
        && memchr_iter(b'@', map).count() == 1
        && lines.clone().all(is_valid);
    if !valid {
        return None;
    }
    Some(Warehouse::from_rows(width, lines.map(|line| &line[..width])))
}

/// Whether each `[` has a `]` after it, and each `]` a `[` before it.
fn has_whole_boxes(row: &[u8]) -> bool {
    let pairs = row.iter().zip(row.iter().skip(1));
    let is_split =
        pairs.fold(false, |any, (&left, &right)| any | ((left == b'[') != (right == b']')));
    !is_split && !row.starts_with(b"]") && !row.ends_with(b"[")
}

fn moves(text: &[u8]) -> Option<Vec<Move>> {
    let mut moves = Vec::with_capacity(text.len());
    let mut start = 0;
    for end in memchr_iter(b'\n', text).chain([text.len()]) {
        let line = &text[start..end];
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if !consists_of(line, *b"<>^v") {
            return None;
        }
        // The four symbols are in this order in ASCII.
        let rank =
            |symbol| u8::from(symbol > b'<') + u8::from(symbol > b'>') + u8::from(symbol > b'^');
        moves.extend(line.iter().map(|&symbol| match rank(symbol) {
            0 => Move::Left,
            1 => Move::Right,
            2 => Move::Up,
            _ => Move::Down,
        }));
        start = end + 1;
    }
    if moves.is_empty() { None } else { Some(moves) }
}

#[inline(always)]
fn consists_of<const N: usize>(line: &[u8], symbols: [u8; N]) -> bool {
    // A byte XOR itself is 0, so the least of the XORs is 0 just if the byte is a symbol.
    let stray = |byte: &u8| symbols.iter().fold(u8::MAX, |least, symbol| least.min(byte ^ symbol));
    line.iter().fold(0, |strays, byte| strays | stray(byte)) == 0
}
