//! A fast reader for the canonical form, with narrow boxes. Anything else is left to the grammar.
//!
//! Its loops never leave early or branch on a byte, so the compiler turns them into SIMD code
//! ([automatic vectorisation](https://en.wikipedia.org/wiki/Automatic_vectorization)).

use memchr::{memchr, memchr_iter, memmem};
use puzzle_parse::within_input_limit;

use crate::model::{Move, Plan, Warehouse, warehouse::MAX_CELLS};

pub(crate) fn read(input: &[u8]) -> Option<Plan> {
    within_input_limit(input.len()).ok()?;
    let (map, moves) = input.split_at(memmem::find(input, b"\n\n")? + 1);
    Some(Plan { warehouse: warehouse(map)?, moves: self::moves(&moves[1..])? })
}

fn warehouse(map: &[u8]) -> Option<Warehouse> {
    let width = memchr(b'\n', map)?;
    let rows = map.chunks_exact(width + 1);
    let valid = map.len() <= MAX_CELLS
        && rows.remainder().is_empty()
        && rows.clone().all(|row| row[width] == b'\n' && consists_of(&row[..width], *b"#.O@"))
        && memchr_iter(b'@', map).count() == 1;
    if !valid {
        return None;
    }
    Some(Warehouse::from_rows(width, rows.map(|row| &row[..width])))
}

fn moves(text: &[u8]) -> Option<Vec<Move>> {
    let mut moves = Vec::with_capacity(text.len());
    let mut start = 0;
    for end in memchr_iter(b'\n', text).chain([text.len()]) {
        let line = &text[start..end];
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
fn consists_of(line: &[u8], symbols: [u8; 4]) -> bool {
    // A byte XOR itself is 0, so the least of the four XORs is 0 just if the byte is a symbol.
    let stray = |byte: &u8| symbols.iter().fold(u8::MAX, |least, symbol| least.min(byte ^ symbol));
    line.iter().fold(0, |strays, byte| strays | stray(byte)) == 0
}
