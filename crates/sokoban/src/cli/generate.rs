//! `generate`: new levels, each with its fewest pushes.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use itertools::Itertools;
use puzzle_cli::{Failure, Status, console, progress};
use puzzle_parse::{Error, count, grouped};
use serde_json::json;
use sokoban_generator::{Generated, Generator, Request};

use super::{
    answers::{Answers, LevelKey},
    source::LevelSource,
    workers::threads_or_cores,
};

/// All are held in memory until the last is made.
const MAX_COUNT: i64 = 100_000;

#[derive(clap::Args)]
pub(super) struct Generate {
    /// The same seed and flags give the same levels
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many levels
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// A side, or rows and columns as in `8x12`, walls included
    #[arg(long, value_name = "N", default_value = "10")]
    size: Size,
    /// The boxes in each level
    #[arg(long, value_name = "N", default_value_t = 4)]
    boxes: usize,
    /// Only levels that need at least this many pushes
    #[arg(long, value_name = "N")]
    min_pushes: Option<usize>,
    /// Only levels that need at most this many pushes
    #[arg(long, value_name = "N")]
    max_pushes: Option<usize>,
    /// Leave out the levels of this file, however they are turned. It may be given several times
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Threads, which change only the speed [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object a line, with a solution
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    columns: usize,
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| {
            digits
                .trim()
                .parse()
                .map_err(|_| "expected a side such as 10, or rows and columns such as 8x12")
        };
        Ok(Self { rows: side(rows)?, columns: side(columns)? })
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { seed, size: Size { rows, columns }, boxes, max_pushes, .. } = self;
        let min_pushes = self.min_pushes.unwrap_or(0);
        let request = Request { seed, rows, columns, boxes, min_pushes, max_pushes };
        let mut generator = Generator::new(request)?.threads(threads_or_cores(self.threads));
        for path in &self.exclude {
            exclude(&mut generator, path)?;
        }

        // Nothing is printed before the last is made, so a short file cannot pass for a whole one.
        let levels: Vec<_> = progress::watch("generating", |progress| {
            let make = |made: u32| {
                progress.set(f64::from(made) / f64::from(self.count));
                generator.next_level().map_err(|error| match made {
                    0 => error,
                    _ => error.concerning(format_args!(
                        "after {} of {}",
                        grouped(made.into()),
                        count(self.count as usize, "level")
                    )),
                })
            };
            (0..self.count).map(make).try_collect()
        })?;
        let text = |(number, level)| {
            if self.json { json_line(number, level) } else { entry(number, level) }
        };
        console::print((1..).zip(&levels).map(text).format(if self.json { "" } else { "\n" }))?;
        Ok(Status::Done)
    }
}

fn json_line(number: u32, Generated { board, fewest_pushes, solution }: &Generated) -> String {
    format!(
        "{}\n",
        json!({ "level": number, "board": board, "fewest_pushes": fewest_pushes, "solution": solution })
    )
}

fn entry(number: u32, Generated { board, fewest_pushes, .. }: &Generated) -> String {
    format!(
        "{board}\nTitle: {number}\nComment: It can be done in {}.\n",
        count(*fewest_pushes, "push")
    )
}

/// A level that cannot be read might be generated, so any such level is an error.
fn exclude(generator: &mut Generator, path: &Path) -> Result<(), Failure> {
    let source = LevelSource { file: Some(path.to_owned()), ..LevelSource::default() };
    let Some(lines) = Answers::stream(path, None) else {
        let levels = source.open()?;
        levels.good.iter().for_each(|(_, level)| generator.exclude(level));
        if levels.bad > 0 {
            return Err(Failure::in_file(
                Error::new("a bad level cannot be excluded"),
                &levels.input.name,
            ));
        }
        return Ok(());
    };
    let name = lines.name.clone();
    for line in lines {
        let line = line?;
        let level = match line.level {
            Ok(LevelKey::Board(board)) => source.level_of(&board),
            Ok(_) => Err(Error::new("it has no level's `board`")),
            Err(reason) => Err(Error::new(reason)),
        };
        let located = |error: Error| {
            Failure::new(format!(
                "{}, line {}: {}",
                puzzle_parse::printable(&name),
                line.line,
                error.message()
            ))
        };
        generator.exclude(&level.map_err(located)?);
    }
    Ok(())
}
