//! The arguments that say which levels and solutions to work on.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use puzzle_cli::{Failure, Input, Status, console, progress};
use puzzle_parse::{Error, printable};

use super::selection::{self, LevelNumbers};
use crate::{
    Level, Replay,
    level::{Entry, Written},
    read::{self, Integers},
    steps::Prefix,
    tools::BUILT_IN_LEVELS,
};

#[derive(clap::Args, Default)]
pub(super) struct LevelSource {
    /// A level file, or `-` for standard input [default: the built-in levels]
    pub(super) file: Option<PathBuf>,
    /// Only these levels, counting from 1: `3`, `3-7`, `3-` or `1,4,10-12`
    #[arg(long, value_name = "N")]
    pub(super) level: Option<LevelNumbers>,
    /// Only the levels with this title
    #[arg(long, value_name = "NAME", conflicts_with = "level")]
    pub(super) title: Option<String>,
    /// What integers on a board mean [default: guessed for each board]
    #[arg(long, value_name = "KIND")]
    pub(super) board: Option<Integers>,
    /// The files' encoding, such as `shift_jis` or `gbk` [default: UTF-8, or else Windows-1252]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected an encoding's name on the web, such as shift_jis, gbk, big5 or koi8-r")
}

/// The good levels that were asked for, by number.
pub(super) struct Levels {
    pub(super) input: Input,
    encoding: Option<&'static Encoding>,
    pub(super) header: Vec<String>,
    pub(super) good: Vec<(usize, Level)>,
    /// The first good level that `--level` or `--title` picked, if either was given.
    pub(super) first_picked: Option<usize>,
    /// `Refused` if any was bad.
    pub(super) status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Picked,
    All,
}

impl LevelSource {
    /// Whether `--level` or `--title` was given.
    pub(super) fn picks_levels(&self) -> bool {
        self.level.is_some() || self.title.is_some()
    }

    /// The levels that were picked, or else all. Reports each bad one, and goes on without it.
    pub(super) fn open(&self) -> Result<Levels, Failure> {
        self.open_keeping(Keep::Picked)
    }

    /// Like [`open`](Self::open), but keeps the levels that were not picked too.
    pub(super) fn open_all(&self) -> Result<Levels, Failure> {
        self.open_keeping(Keep::All)
    }

    fn open_keeping(&self, keep: Keep) -> Result<Levels, Failure> {
        let input = match &self.file {
            Some(path) => Input::open(path)?,
            None => Input::built_in("built-in", BUILT_IN_LEVELS),
        };
        // The built-in levels are UTF-8, whatever the user's files are.
        let encoding = self.encoding.filter(|_| self.file.is_some());
        let collection = progress::watch("reading", |_| {
            input.parse(|bytes| read::collection(bytes, self.board, encoding))
        })?;
        for warning in &collection.warnings {
            console::warning(format_args!("{}, {warning}", printable(&input.name)));
        }
        let total = collection.levels.len();
        let picked = match (&self.level, &self.title) {
            (Some(numbers), _) => numbers.among(total)?,
            (None, Some(title)) => selection::titled(title, &collection.levels)?,
            (None, None) => (1..=total).collect(),
        };
        let is_good = |number: &usize| collection.levels[number - 1].is_ok();
        let first_picked = picked.iter().copied().find(is_good).filter(|_| self.picks_levels());
        let mut levels = Levels {
            input,
            encoding: self.encoding,
            header: collection.header,
            good: Vec::new(),
            first_picked,
            status: Status::Done,
        };
        for (number, level) in (1..).zip(collection.levels) {
            if keep == Keep::Picked && picked.binary_search(&number).is_err() {
                continue;
            }
            match level {
                Ok(level) => levels.good.push((number, level)),
                Err(error) if picked == [number] => {
                    return Err(in_level(number, error, &levels.input));
                }
                Err(error) => levels.status = report(&in_level(number, error, &levels.input)),
            }
        }
        if self.picks_levels() && first_picked.is_none() {
            return Err(Failure::new("none of these levels is good"));
        } else if levels.good.is_empty() {
            return Err(Failure::new("the file has no good level"));
        }
        Ok(levels)
    }
}

pub(super) fn in_level(number: usize, error: Error, input: &Input) -> Failure {
    Failure::in_file(error.concerning(format_args!("level {number}")), &input.name)
}

/// Reports a failure that does not end the command.
pub(super) fn report(failure: &Failure) -> Status {
    console::aside(failure.report());
    Status::Refused
}

/// `Level 3`, with its title if that says more.
pub(super) fn heading(number: usize, level: &Level) -> String {
    let plain = format!("Level {number}");
    match level.title().filter(|title| ![plain.as_str(), &number.to_string()].contains(title)) {
        Some(title) => format!("{plain} ({title})"),
        None => plain,
    }
}

#[derive(clap::Args)]
pub(super) struct SolutionSource {
    /// A solution file, or `-` for standard input [default: those stored with the levels]
    pub(super) solution: Option<PathBuf>,
    /// What an integer before a step means [default: guessed]
    #[arg(long, value_name = "KIND")]
    pub(super) prefix: Option<Prefix>,
}

/// A solution, and the name of the file that it is in.
pub(super) struct LoadedSolution {
    pub(super) written: Written,
    pub(super) file: String,
    /// Whether it may stop short of solving the level.
    pub(super) is_saved_game: bool,
}

impl SolutionSource {
    pub(super) fn is_given(&self) -> bool {
        self.solution.is_some()
    }

    /// The solution that was given, or else those stored with `level` and then its saved games.
    pub(super) fn open(
        &self,
        levels: &Levels,
        level: &Level,
    ) -> Result<Vec<LoadedSolution>, Failure> {
        let mut all = self.open_in_file_order(levels, level)?;
        all.sort_by_key(|solution| solution.is_saved_game);
        Ok(all)
    }

    pub(super) fn open_in_file_order(
        &self,
        levels: &Levels,
        level: &Level,
    ) -> Result<Vec<LoadedSolution>, Failure> {
        let Some(path) = &self.solution else {
            let stored = |entry: &Entry| match entry {
                Entry::Solution(written) | Entry::SavedGame(written) => Some(LoadedSolution {
                    written: written.clone(),
                    file: levels.input.name.clone(),
                    is_saved_game: matches!(entry, Entry::SavedGame(_)),
                }),
                Entry::Note(_) | Entry::ReversePlay(_) => None,
            };
            return Ok(level.appendix.iter().filter_map(stored).collect());
        };
        if path == Path::new("-") && levels.input.name == "<stdin>" {
            return Err(Failure::new(
                "the level and the solution cannot both come from standard input",
            ));
        } else if levels.good.len() > 1 || levels.status != Status::Done {
            let error = Error::argument("the file has several levels, and a solution is for one");
            return Err(error.with_hint("choose it with --level N").into());
        }
        Ok(vec![LoadedSolution::open(path, levels.encoding)?])
    }
}

impl LoadedSolution {
    fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, Failure> {
        let input = Input::open(path)?;
        let written = input.parse(|bytes| read::solution(bytes, encoding).map(Written::alone))?;
        Ok(Self { written, file: input.name, is_saved_game: false })
    }

    pub(super) fn replay(&self, level: &Level, prefix: Option<Prefix>) -> Result<Replay, Failure> {
        level.replay(&self.written, prefix).map_err(|error| Failure::in_file(error, &self.file))
    }

    /// Reports the step that ended `replay`, if one did, with the board at that moment.
    pub(super) fn report_illegal(&self, replay: &Replay) -> Status {
        if let Some(error) = replay.illegal_step() {
            console::aside(format_args!(
                "{}\n{}",
                Failure::in_file(error.clone(), &self.file).report(),
                replay.to_string().trim_end()
            ));
        }
        Status::of(replay.illegal_step().is_none())
    }
}
