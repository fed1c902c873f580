//! A collection of levels, as the list beside the game shows it.

use puzzle_parse::{Error, Result, grouped};
use serde::Deserialize;
use serde_json::{Value, json};
use sokoban::{
    Level,
    tools::{self, BUILT_IN_LEVELS, Progress},
};

use super::{
    pictures::{self, Pieces},
    progress,
};
use crate::problem::Reply;

/// A larger board would be a blur in the list.
const MAX_THUMBNAIL_CELLS: usize = 10_000;

/// The text of a file in any encoding that level files have.
pub(crate) fn decode(file: &[u8]) -> Reply {
    Ok(json!(tools::decode_levels(file)?))
}

/// The same with its warnings, and only if it holds levels.
pub(crate) fn open(file: &[u8]) -> Reply {
    let warnings = tools::warnings(file)?;
    Ok(json!({ "text": tools::decode_levels(file)?, "warnings": warnings }))
}

/// The levels of a file's text. No text means the built-in ones.
pub(super) fn levels(text: &str) -> Result<Vec<Result<Level>>> {
    sokoban::parse(if text.is_empty() { BUILT_IN_LEVELS } else { text })
}

/// The level with this `number`, counting from 1.
pub(super) fn pick(levels: &[Result<Level>], number: usize) -> Result<Level> {
    let missing = || {
        let last = grouped(levels.len() as u128);
        Error::argument(format!("there is no level {number}: the last is {last}"))
    };
    levels.get(number.wrapping_sub(1)).ok_or_else(missing)?.clone()
}

/// The `count` levels that follow the first `skip`.
#[derive(Deserialize)]
pub(crate) struct Listing {
    text: String,
    progress: String,
    skip: usize,
    count: usize,
}

impl Listing {
    pub(crate) fn list(&self) -> Reply {
        let levels = levels(&self.text)?;
        let progress = progress::read(&self.progress)?;
        let solved = levels.iter().flatten().filter(|level| progress.bests(level).is_some());
        let listed = levels.iter().skip(self.skip).take(self.count);
        Ok(json!({
            "total": levels.len(),
            "solved": solved.count(),
            "levels": listed.map(|level| summary(level, &progress)).collect::<Vec<_>>(),
        }))
    }
}

fn summary(level: &Result<Level>, progress: &Progress) -> Value {
    let Ok(level) = level else {
        return json!({ "title": null, "status": "faulty", "thumbnail": null });
    };
    let status = match (progress.bests(level), progress.moves_made(level)) {
        (Some(_), _) => "solved",
        (None, 0) => "new",
        (None, _) => "started",
    };
    let game = level.play();
    let (rows, columns) = game.size();
    let thumbnail = (rows * columns <= MAX_THUMBNAIL_CELLS)
        .then(|| json!({ "squares": pictures::squares(&game), "pieces": Pieces::of(&game) }));
    json!({ "title": level.title(), "status": status, "thumbnail": thumbnail })
}
