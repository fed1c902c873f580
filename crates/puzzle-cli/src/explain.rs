//! `explain`: the working behind the answers, short as text and complete as JSON.

use std::fmt::Display;

use puzzle_parse::{Result, grouped};
use serde::{Serialize, Serializer};

use crate::{Parts, Progress, Puzzle, table};

/// Rows of a list, and rows or columns of a map, that the text form shows.
const LISTED: usize = 20;
const MAPPED: usize = 120;

/// A puzzle that can show its working.
pub trait Explain: Puzzle {
    /// Its own flags of `explain`.
    type Focus: clap::Args + Default;

    /// It must serialise as an object, to which the answers are added.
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
    let is_cut = height.max(width) > MAPPED;
    let rest = is_cut.then(|| {
        format!("(the top left of {height} × {width} cells; --json and `show` have the rest)\n")
    });
    (0..height.min(MAPPED)).map(line).chain(rest).collect()
}
