//! Writes levels in each format.

mod slc;
mod sok;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use puzzle_parse::{Error, Result};

use crate::{Level, board::Board, level::Entry};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Sok,
    Rle,
    Slc,
    Numbered,
    Quoted,
}

impl Format {
    /// Refuses a board that would not be read back the same.
    pub(crate) fn admit(self, board: &Board) -> Result<()> {
        if matches!(self, Self::Numbered | Self::Quoted) {
            return Ok(());
        }
        let boxes_count_up = board.box_numbers.iter().copied().eq(1..=board.boxes.len() as u32);
        let pieces = if !board.pushers.is_sorted() {
            "pushers"
        } else if !board.boxes.is_sorted() || !boxes_count_up {
            "boxes"
        } else {
            return Ok(());
        };
        let message =
            format!("it has its own numbers for the {pieces}, which this format cannot hold");
        Err(Error::new(message).with_hint("`--to numbered` and `--to quoted` can"))
    }

    /// What the format has no room for.
    pub(crate) fn drops(self, header: &[String], levels: &[&Level]) -> Vec<&'static str> {
        if !matches!(self, Self::Slc | Self::Quoted) {
            return Vec::new();
        }
        let is_bare = self == Self::Quoted;
        let entries = || levels.iter().flat_map(|level| &level.appendix);
        let drops_comments = entries().any(|entry| entry.as_note().is_some())
            || levels.iter().any(|level| level.title_line.is_some())
            || header.iter().any(|line| is_bare || slc::is_hidden(line));
        let is_saved_game =
            |entry: &Entry| matches!(entry, Entry::SavedGame(_) | Entry::ReversePlay(_));
        let dropped = [
            ("titles", is_bare && levels.iter().any(|level| level.title.is_some())),
            ("authors", is_bare && levels.iter().any(|level| level.author.is_some())),
            ("comments", drops_comments),
            ("solutions", entries().any(|entry| matches!(entry, Entry::Solution(_)))),
            ("saved games", entries().any(is_saved_game)),
        ];
        dropped.into_iter().filter(|&(_, is_dropped)| is_dropped).map(|(name, _)| name).collect()
    }

    pub(crate) fn write(self, header: &[String], levels: &[&Level]) -> String {
        match self {
            Self::Sok | Self::Numbered => sok::collection(header, levels, |board| {
                sok::rows(board, self == Self::Numbered).join("\n")
            }),
            Self::Rle => sok::collection(header, levels, |board| {
                sok::rows(board, false).iter().map(|row| sok::run_length(row)).join("|")
            }),
            Self::Slc => slc::collection(header, levels),
            Self::Quoted => levels.iter().map(|level| quoted(&level.board)).join("\n"),
        }
    }
}

fn quoted(board: &Board) -> String {
    let rows = board.rows(&board.pushers, &board.boxes, board.needs_numbers());
    let rows = rows.iter().map(|row| format!("\"{row}\"\n")).join("");
    format!("{}, {},\n{rows}", board.squares.height(), board.squares.width)
}
