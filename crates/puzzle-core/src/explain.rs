//! `explain`: the working behind the answers, short as text and complete as JSON.

use std::fmt::Display;

use puzzle_parse::{Result, grouped};
use serde::{Serialize, Serializer};

use crate::{Parts, Progress, Puzzle, table};

/// Rows of a list, and rows or columns of a map, that the text form shows.
const LISTED: usize = 20;
const MAPPED: usize = 120;

/// A puzzle that can show its working.
///
/// With `Digits` from the [crate's example](crate#a-whole-puzzle):
///
/// ```
/// # include!("example.rs");
/// use std::fmt::{self, Display};
///
/// use puzzle_core::{Explain, listing};
/// use serde::Serialize;
///
/// #[derive(Serialize)]
/// struct Working {
///     row_sums: Vec<u32>,
/// }
///
/// impl Display for Working {
///     fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
///         f.write_str(&listing([">sum"], self.row_sums.iter().map(|sum| [sum.to_string()])))
///     }
/// }
///
/// impl Explain for Digits {
///     type Focus = ();
///
///     fn explain<'a>(
///         board: &'a Board, _: &'a (), _: Parts, _: &(), _: &Progress,
///     ) -> Result<impl Display + Serialize + use<'a>> {
///         let sum = |row: &[u8]| row.iter().map(|&digit| u32::from(digit)).sum();
///         Ok(Working { row_sums: board.0.rows().map(sum).collect() })
///     }
/// }
///
/// # fn main() -> Result<()> {
/// let board = Digits::parse(b"12\n34\n")?;
/// let working = Digits::explain(&board, &(), Parts::BOTH, &(), &Progress::default())?;
/// assert_eq!(working.to_string(), "sum\n  3\n  7\n");
/// # Ok(()) }
/// ```
pub trait Explain: Puzzle {
    /// What can be picked out to explain, such as one move. The default is the whole input.
    type Focus: Default;

    /// The working. It must serialise as an object, to which the answers are added.
    fn explain<'a>(
        model: &'a Self::Model,
        rules: &'a Self::Rules,
        parts: Parts,
        focus: &Self::Focus,
        progress: &Progress,
    ) -> Result<impl Display + Serialize + use<'a, Self>>;
}

/// A table of the first few `rows`, and a count of the rest.
pub fn listing<const N: usize>(
    header: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> String {
    counted_listing(header, rows.len(), rows)
}

/// A [`listing`] of `count` rows that are too many to hold. Only those shown are made.
pub fn counted_listing<const N: usize>(
    header: [&str; N],
    count: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let mut text = table(header, rows.take(LISTED));
    if count > LISTED {
        text += &format!("and {} more, which --json lists\n", grouped((count - LISTED) as u128));
    }
    text
}

/// A JSON array whose items are made as they are written, by the iterator that a function returns.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The top left of a map of this `size`, with a word on the rest if there is any.
pub fn excerpt((height, width): (usize, usize), symbol: impl Fn(usize, usize) -> char) -> String {
    let line = |row| {
        (0..width.min(MAPPED)).map(|column| symbol(row, column)).chain(['\n']).collect::<String>()
    };
    let mut text: String = (0..height.min(MAPPED)).map(line).collect();
    if height.max(width) > MAPPED {
        text += &format!(
            "(the top left of {height} × {width} cells; --json and `show` have the rest)\n"
        );
    }
    text
}
