//! Reads level files, telling their format by their content.

mod lines;
mod quoted;
mod rows;
mod slc;
mod sok;
mod validate;

use std::borrow::Cow;

use encoding_rs::{Encoding, WINDOWS_1252};
use itertools::Itertools;
use puzzle_parse::{Error, Result, Text, printable, within_limit};

use crate::{Level, level::Collection};

/// Limits on one file. Each error searches it for its place, so those are limited too.
const MAX_BYTES: usize = 32 << 20;
const MAX_CELLS: usize = 20_000_000;
const MAX_BAD_LEVELS: usize = 200;

/// What an integer on a board means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Integers {
    Rle,
    Numbered,
}

/// Without `integers`, their meaning is guessed for each board.
pub(crate) fn collection(bytes: &[u8], integers: Option<Integers>) -> Result<Collection> {
    within_limit("bytes in a level file", bytes.len() as u128, MAX_BYTES)?;
    let source = decode(bytes)?;
    let text = Text::new(&source)?;
    let read = if slc::is_recognised(text) {
        slc::collection
    } else if quoted::is_recognised(text) {
        quoted::collection
    } else {
        sok::collection
    };
    let collection = read(text, integers).map_err(|error| text.diagnose(error, "sokoban"))?;
    match &collection.levels[..] {
        [] => {
            let error = text.error(text.first_line(), "there is no Sokoban board in this file");
            Err(text.diagnose(
                error.with_hint("a board is rows of `#`, `@`, `$`, `.`, `*` and `+`"),
                "sokoban",
            ))
        }
        [Err(error)] => Err(text.diagnose(error.clone(), "sokoban")),
        _ => Ok(collection),
    }
}

/// Many collections are older than UTF-8. Only their titles and comments can tell.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    puzzle_parse::decode(bytes).or_else(|error| match Encoding::for_bom(bytes) {
        Some(_) => Err(error),
        None => Ok(slc::declared_encoding(bytes)
            .unwrap_or(WINDOWS_1252)
            .decode_without_bom_handling(bytes)
            .0),
    })
}

/// Reads `levels` for as long as they stay within the limits on one file.
fn gather(levels: impl Iterator<Item = Result<Level>>) -> Result<Vec<Result<Level>>> {
    let (mut cells, mut bad) = (0, 0);
    let admit = |level: Result<Level>| {
        match &level {
            // A level takes some room however small its board.
            Ok(level) => cells += level.board.inside.len().max(100),
            Err(_) => bad += 1,
        }
        within_limit("cells in the file's boards", cells as u128, MAX_CELLS)?;
        within_limit("bad levels in the file", bad, MAX_BAD_LEVELS)?;
        Ok::<_, Error>(level)
    };
    levels.map(admit).collect()
}

/// A title or note on one line, safe to print.
fn tidy(words: &str) -> String {
    printable(&words.split_whitespace().join(" "))
}

#[cfg(feature = "cli")]
pub(crate) use lines::is_plain_note;
