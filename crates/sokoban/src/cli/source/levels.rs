//! The arguments that say which levels to work on.

use std::path::PathBuf;

use encoding_rs::Encoding;
use puzzle_cli::{Failure, Input, Status, console, progress};
use puzzle_parse::{Error, printable};

use crate::cli::{
    bad_bytes::BadBytes,
    selection::{self, LevelNumbers},
    symbols::Symbols,
};
use sokoban_play::BUILT_IN_LEVELS;
use sokoban_rules::{
    Level,
    read::{self, Integers},
};

#[derive(clap::Args, Default)]
pub(in crate::cli) struct LevelSource {
    /// A level file, or `-` for standard input [default: the built-in levels]
    pub(in crate::cli) file: Option<PathBuf>,
    /// Only these levels, counting from 1: `3`, `3-7`, `3-` or `1,4,10-12`
    #[arg(long, value_name = "N")]
    pub(in crate::cli) level: Option<LevelNumbers>,
    /// Only the levels with this title
    #[arg(long, value_name = "NAME", conflicts_with = "level")]
    pub(in crate::cli) title: Option<String>,
    /// What integers on a board mean [default: guessed for each board]
    #[arg(long, value_name = "KIND", value_parser = crate::cli::choices::integers())]
    pub(in crate::cli) board: Option<Integers>,
    /// Another tool's board characters, each with ours, such as `X=$,O=.,P=@`
    #[arg(long, value_name = "PAIRS", allow_hyphen_values = true)]
    pub(in crate::cli) symbols: Option<Symbols>,
    /// The files' encoding, such as `shift_jis` or `gbk` [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub(in crate::cli) encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected an encoding's name on the web, such as shift_jis, gbk, big5 or koi8-r")
}

/// The good levels that were asked for, by number.
pub(in crate::cli) struct Levels {
    pub(in crate::cli) input: Input,
    pub(in crate::cli) encoding: Option<&'static Encoding>,
    pub(in crate::cli) bad_bytes: BadBytes,
    pub(in crate::cli) header: Vec<String>,
    pub(in crate::cli) good: Vec<(usize, Level)>,
    /// The number of levels in the file, and of the bad ones among those asked for.
    pub(in crate::cli) total: usize,
    pub(in crate::cli) bad: usize,
    /// The first good level that `--level` or `--title` picked, if either was given.
    pub(in crate::cli) first_picked: Option<usize>,
    /// The numbers that they picked, in order, or else all.
    pub(in crate::cli) picked: Vec<usize>,
    /// The good levels that were left out of `good`.
    pub(in crate::cli) others: Vec<(usize, Level)>,
    /// `Refused` if any was bad.
    pub(in crate::cli) status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Picked,
    All,
}

impl LevelSource {
    /// Whether `--level` or `--title` was given.
    pub(in crate::cli) fn picks_levels(&self) -> bool {
        self.level.is_some() || self.title.is_some()
    }

    /// The levels that were picked, or else all. Reports each bad one, and goes on without it.
    pub(in crate::cli) fn open(&self) -> Result<Levels, Failure> {
        self.open_keeping(Keep::Picked)
    }

    /// Like [`open`](Self::open), but keeps the levels that were not picked too.
    pub(in crate::cli) fn open_all(&self) -> Result<Levels, Failure> {
        self.open_keeping(Keep::All)
    }

    /// The level whose `board` an answer brings.
    pub(in crate::cli) fn level_of(&self, board: &str) -> Result<Level, Error> {
        let translated = self.symbols.as_ref().map(|symbols| symbols.translate(board));
        read::only_level(translated.as_deref().unwrap_or(board), self.board)
    }

    /// The level file in our symbols, and any bad bytes that translating it has replaced.
    fn input(&self) -> Result<(Input, Option<Error>), Failure> {
        let Some(path) = &self.file else {
            return Ok((Input::built_in("built-in", BUILT_IN_LEVELS), None));
        };
        let input = Input::open(path)?;
        let Some(symbols) = &self.symbols else { return Ok((input, None)) };
        let (mut text, bad_bytes) = input.parse(|bytes| {
            let decoded = read::decode(bytes, self.encoding)?;
            Ok((symbols.translate(&decoded.text), decoded.bad_bytes))
        })?;
        if self.encoding.is_some() {
            // It is UTF-8 now, and a byte-order mark overrides `--encoding`.
            text.insert(0, '\u{feff}');
        }
        Ok((Input { bytes: text.into_bytes(), ..input }, bad_bytes))
    }

    fn open_keeping(&self, keep: Keep) -> Result<Levels, Failure> {
        let (input, replaced) = self.input()?;
        // The built-in levels are UTF-8, whatever the user's files are.
        let encoding = self.encoding.filter(|_| self.file.is_some());
        let collection = progress::watch("reading", |_| {
            input.parse(|bytes| read::collection(bytes, self.board, encoding))
        })?;
        for warning in replaced.iter().map(Error::to_string).chain(collection.warnings) {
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
            bad_bytes: BadBytes {
                first: replaced.or(collection.bad_bytes),
                file: input.name.clone(),
            },
            input,
            encoding: self.encoding,
            header: collection.header,
            good: Vec::new(),
            total,
            bad: 0,
            first_picked,
            picked: picked.clone(),
            others: Vec::new(),
            status: Status::Done,
        };
        for (number, level) in (1..).zip(collection.levels) {
            if keep == Keep::Picked && picked.binary_search(&number).is_err() {
                levels.others.extend(level.map(|level| (number, level)));
                continue;
            }
            match level {
                Ok(level) => levels.good.push((number, level)),
                Err(error) if picked == [number] => {
                    return Err(in_level(number, error, &levels.input));
                }
                Err(error) => {
                    levels.bad += 1;
                    levels.status = report(&in_level(number, error, &levels.input));
                }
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

impl Levels {
    /// Counts a level as bad if each of its boxes has its own goal, which `work` cannot honour.
    pub(in crate::cli) fn without_own_goals(self, work: &str) -> Result<Self, Failure> {
        self.keeping(|level| level.board().refuse_own_goals(work))
    }

    /// Counts a level as bad if it fails the `check`.
    pub(in crate::cli) fn keeping(
        mut self,
        check: impl Fn(&Level) -> Result<(), Error>,
    ) -> Result<Self, Failure> {
        let mut refusals = Vec::new();
        self.good.retain(|(number, level)| {
            let refusal = check(level).err();
            refusal.map(|error| refusals.push(in_level(*number, error, &self.input))).is_none()
        });
        let last = if self.good.is_empty() { refusals.pop() } else { None };
        for refusal in &refusals {
            self.bad += 1;
            self.status = report(refusal);
        }
        last.map_or(Ok(self), Err)
    }

    /// The level that a given solution is for, with its number.
    pub(super) fn only_one(&self) -> Result<&(usize, Level), Failure> {
        if self.good.len() > 1 || self.status != Status::Done {
            let error = Error::argument("the file has several levels, and a solution is for one");
            return Err(error.with_hint("choose it with --level N").into());
        }
        Ok(&self.good[0])
    }
}

pub(in crate::cli) fn in_level(number: usize, error: Error, input: &Input) -> Failure {
    Failure::in_file(error.concerning(format_args!("level {number}")), &input.name)
}

/// Reports a failure that does not end the command.
pub(in crate::cli) fn report(failure: &Failure) -> Status {
    console::aside(failure.report());
    Status::Refused
}

/// `Level 3`, with its title if that says more.
pub(in crate::cli) fn heading(number: usize, level: &Level) -> String {
    let plain = format!("Level {number}");
    match level.title().filter(|title| ![plain.as_str(), &number.to_string()].contains(title)) {
        Some(title) => format!("{plain} ({title})"),
        None => plain,
    }
}
