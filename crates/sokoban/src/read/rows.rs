//! The grammar of a board's rows: plain, run-length or numbered.

use itertools::Itertools;
use nom::{
    Parser,
    branch::alt,
    character::complete::{anychar, char},
    combinator::rest_len,
    multi::many0_count,
};
use puzzle_parse::{
    Result, Text,
    grammar::{checked, end, expect, natural},
};

use super::{Integers, validate};
use crate::{
    board::{Board, Piece, Square, meaning},
    repeats::{Expansion, Token, token},
};

/// The most rows on a board, and the most columns.
pub(super) const MAX_SIDE: usize = 1000;
const MAX_INTEGER: u32 = (MAX_SIDE * MAX_SIDE) as u32;

const A_SQUARE: &str = "a square: `#`, `@`, `+`, `$`, `*`, `.`, or a space or `-` for floor";

/// One square as it was written.
#[derive(Clone, Copy)]
pub(super) struct Mark<'a> {
    pub(super) square: Square,
    pub(super) piece: Option<Piece>,
    pub(super) number: Option<u32>,
    pub(super) symbol: &'a str,
}

/// The valid board that `lines`, which are slices of `text`, draw.
pub(super) fn board<'a>(
    text: Text<'a>,
    lines: &[&'a str],
    integers: Option<Integers>,
) -> Result<Board> {
    let integers = integers.unwrap_or_else(|| guess(lines));
    let mut rows = Vec::new();
    for &line in lines {
        let marks = marks(text, line, integers)?;
        // A `|` at the end of a line is optional.
        let marks = if let [before @ .., None] = &marks[..] { before } else { &marks };
        for row in marks.split(Option::is_none) {
            if row.len() > MAX_SIDE || rows.len() == MAX_SIDE {
                return Err(text.error(
                    line,
                    format!("this board passes the limit of {MAX_SIDE} rows or columns"),
                ));
            }
            rows.push(row.iter().flatten().copied().collect_vec());
        }
    }
    validate::board(text, lines.first().copied().unwrap_or(text.end()), &rows)
}

fn guess(lines: &[&str]) -> Integers {
    let is_count = |(digit, next): (char, char)| {
        digit.is_ascii_digit() && matches!(meaning(next), Some((_, None)))
    };
    let is_run_length =
        |line: &&str| line.contains(['|', '(', ')']) || line.chars().tuple_windows().any(is_count);
    if lines.iter().any(is_run_length) { Integers::Rle } else { Integers::Numbered }
}

/// The squares of `line`, with `None` for each `|`.
fn marks<'a>(text: Text<'a>, line: &'a str, integers: Integers) -> Result<Vec<Option<Mark<'a>>>> {
    let square = || {
        (rest_len, anychar.map_opt(meaning)).map(|(rest, (square, piece))| {
            Some(Mark { square, piece, number: None, symbol: &line[line.len() - rest..][..1] })
        })
    };
    let item = || token(alt((square(), char('|').map(|_| None))));
    let integer = natural("a count or a piece's number", 1, MAX_INTEGER);
    let counted =
        alt((item().map(|token| (None, token)), (integer.map(Some), expect(A_SQUARE, item()))));

    let mut expansion = Expansion::new(MAX_SIDE * (MAX_SIDE + 1), "squares");
    let add = |counted: (_, Token<Option<Mark<'a>>>)| match (integers, counted) {
        (Integers::Rle, (count, token)) => expansion.add(count, token),
        (_, (number, Token::Item(Some(mark)))) if number.is_none() || mark.piece.is_some() => {
            expansion.add(None, Token::Item(Some(Mark { number, ..mark })))
        }
        _ => Err("a numbered board has no counts, groups or `|`; `--board rle` reads them".into()),
    };
    text.parse(line, (many0_count(checked(counted, add)), end(A_SQUARE)))?;
    expansion.finish().ok_or_else(|| text.expected("`)`", &line[line.len()..]))
}
