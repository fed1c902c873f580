//! A collection of levels, as the list beside the game shows it.

use puzzle_parse::{Error, Result, Text, grouped};
use serde::{Deserialize, Serialize};
use sokoban_play::{BUILT_IN_LEVELS, Grade, Progress};
use sokoban_rules::{Level, read};
use tsify::Tsify;

use super::pictures::{self, Pieces};

/// A larger board would be a blur in the list.
const MAX_THUMBNAIL_CELLS: usize = 10_000;

#[derive(Serialize, Tsify)]
pub(crate) struct LevelFile {
    text: String,
    warnings: Vec<String>,
}

/// The text of a file in any encoding that level files have, with a warning about any bad bytes.
pub(crate) fn decode(file: &[u8]) -> Result<LevelFile> {
    let decoded = read::decode(file, None)?;
    // The error's hint names a flag of the command line, so it is left out.
    let warning = |error: &Error| match error.line() {
        Some(line) => format!("line {line}: {}", error.message()),
        None => error.message().to_owned(),
    };
    let warnings = decoded.bad_bytes.iter().map(warning).collect();
    Ok(LevelFile { text: decoded.text.into_owned(), warnings })
}

/// The same with all its warnings, and only if it holds a valid level.
pub(crate) fn open(file: &[u8]) -> Result<LevelFile> {
    let collection = read::collection(file, None, None)?;
    let mut opened = decode(file)?;
    // Any rows of `#` are read as a level with a fault, so other kinds of text get this far.
    if let [Err(first), others @ ..] = &collection.levels[..]
        && others.iter().all(Result::is_err)
    {
        let error = Error::new(format!("it has no valid Sokoban level: {}", first.message()));
        return Err(Text::verbatim(&opened.text).diagnose(error, "sokoban"));
    }
    // The collection's warnings start with the one that `decode` has reworded.
    opened.warnings.extend(collection.warnings.into_iter().skip(opened.warnings.len()));
    Ok(opened)
}

/// The levels of a file's text, for playing. No text means the built-in ones.
pub(super) fn levels(text: &str) -> Result<Vec<Result<Level>>> {
    let levels = sokoban_rules::parse(if text.is_empty() { BUILT_IN_LEVELS } else { text })?;
    let playable = |level: Level| level.board().refuse_own_goals("the game").map(|()| level);
    Ok(levels.into_iter().map(|level| level.and_then(playable)).collect())
}

/// The level with this `number`, counting from 1.
pub(super) fn pick(levels: &[Result<Level>], number: usize) -> Result<Level> {
    let missing = || {
        let last = grouped(levels.len() as u128);
        Error::argument(format!("there is no level {number}: the last is {last}"))
    };
    levels.get(number.wrapping_sub(1)).ok_or_else(missing)?.clone()
}

/// A text for a link: `board` with the title and comment of `level`, and none of its solutions.
pub(super) fn excerpt(board: &str, level: &Level) -> String {
    let title = level.title().map(|title| format!("Title: {title}\n"));
    let comment = sokoban_play::comment(level).map(|comment| format!("Comment: {comment}\n"));
    format!("{}\n{}{}", board.trim_end(), title.unwrap_or_default(), comment.unwrap_or_default())
}

/// A request for a level that is not solved, and not among those with these `titles`.
#[derive(Deserialize, Tsify)]
pub(crate) struct NewLevelRequest {
    grade: String,
    progress: String,
    titles: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct NewLevel {
    name: String,
    text: String,
}

impl NewLevelRequest {
    pub(crate) fn generate(&self) -> Result<NewLevel> {
        let grade = Grade::ALL.into_iter().find(|grade| grade.name == self.grade);
        let grade = grade.ok_or_else(|| Error::argument("there is no such grade"))?;
        let titles: Vec<&str> = self.titles.iter().map(String::as_str).collect();
        let level = grade.new_level(&Progress::read(self.progress.as_bytes())?, &titles)?;
        let name = level.title().unwrap_or(grade.name).to_owned();
        Ok(NewLevel { name, text: excerpt(&level.to_string(), &level) })
    }
}

/// The `count` levels that follow the first `skip`.
#[derive(Deserialize, Tsify)]
pub(crate) struct Listing {
    text: String,
    progress: String,
    skip: usize,
    count: usize,
}

#[derive(Serialize, Tsify)]
pub(crate) struct LevelList {
    total: usize,
    solved: usize,
    levels: Vec<LevelSummary>,
}

#[derive(Serialize, Tsify)]
struct LevelSummary {
    title: Option<String>,
    status: Status,
    thumbnail: Option<Thumbnail>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Status {
    New,
    Started,
    Solved,
    Faulty,
}

#[derive(Serialize, Tsify)]
struct Thumbnail {
    squares: Vec<String>,
    pieces: Pieces,
}

impl Listing {
    pub(crate) fn list(&self) -> Result<LevelList> {
        let levels = levels(&self.text)?;
        let progress = Progress::read(self.progress.as_bytes())?;
        let solved = levels.iter().flatten().filter(|level| progress.bests(level).is_some());
        let listed = levels.iter().skip(self.skip).take(self.count);
        Ok(LevelList {
            total: levels.len(),
            solved: solved.count(),
            levels: listed.map(|level| summary(level, &progress)).collect(),
        })
    }
}

fn summary(level: &Result<Level>, progress: &Progress) -> LevelSummary {
    let Ok(level) = level else {
        return LevelSummary { title: None, status: Status::Faulty, thumbnail: None };
    };
    let status = match (progress.bests(level), progress.moves_made(level)) {
        (Some(_), _) => Status::Solved,
        (None, 0) => Status::New,
        (None, _) => Status::Started,
    };
    let game = level.play();
    let (rows, columns) = game.size();
    let thumbnail = (rows * columns <= MAX_THUMBNAIL_CELLS)
        .then(|| Thumbnail { squares: pictures::squares(level), pieces: Pieces::of(&game) });
    LevelSummary { title: level.title().map(str::to_owned), status, thumbnail }
}
