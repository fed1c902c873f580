//! `run-all`: solves a folder of inputs and compares with the recorded answers.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use itertools::Itertools;
use puzzle_cli::{Answers, Failure, Input, Part, Status, console, progress, table};
use puzzle_parse::count;
use serde_json::json;

use crate::{
    inputs::{self, root, shown},
    puzzles::{Entry, PUZZLES},
};

struct Row {
    puzzle: &'static str,
    input: String,
    answers: Option<Answers>,
    time: Duration,
    verdict: Verdict,
}

enum Verdict {
    Match,
    Unchecked,
    /// With what was expected.
    Mismatch(String),
    /// With the cause.
    Error(String),
}

impl Verdict {
    fn describe(&self) -> (&'static str, Status, Option<&str>) {
        match self {
            Self::Match => ("match", Status::Done, None),
            Self::Unchecked => ("unchecked", Status::Done, None),
            Self::Mismatch(expected) => ("mismatch", Status::Wanting, Some(expected)),
            Self::Error(cause) => ("error", Status::Refused, Some(cause)),
        }
    }
}

pub(crate) fn run(dir: Option<PathBuf>, json: bool) -> Result<Status, Failure> {
    let dirs =
        dir.map_or_else(|| vec![root().join("fixtures"), root().join("inputs")], |dir| vec![dir]);
    let mut rows = Vec::new();
    for (puzzle, dir) in PUZZLES.iter().cartesian_product(&dirs) {
        rows.extend(inputs::find(dir, puzzle.name)?.iter().map(|path| row(puzzle, path)));
    }
    if rows.is_empty() {
        return Err(inputs::none_found(&dirs[0]));
    }

    if json {
        console::print(rows.iter().map(|row| format!("{}\n", row.json())).join(""))?;
    } else {
        let header = ["puzzle", "input", ">part 1", ">part 2", ">time", "result"];
        console::print(table(header, rows.iter().map(Row::cells)))?;
    }
    let verdicts = rows.iter().map(|row| row.verdict.describe().0).sorted().dedup_with_count();
    let summary = verdicts.map(|(count, verdict)| format!("{count} {verdict}")).join(", ");
    console::aside(format_args!("{}: {summary}", count(rows.len(), "input")));
    Ok(rows.iter().map(|row| row.verdict.describe().1).max().unwrap_or_default())
}

fn row(puzzle: &Entry, path: &Path) -> Row {
    let (time, verdict) = (Duration::ZERO, Verdict::Unchecked);
    let mut row = Row { puzzle: puzzle.name, input: shown(path), answers: None, time, verdict };
    row.verdict = row.solve(puzzle, path).unwrap_or_else(|failure| {
        console::aside(failure.report());
        Verdict::Error(failure.message().to_owned())
    });
    row
}

impl Row {
    fn solve(&mut self, puzzle: &Entry, path: &Path) -> Result<Verdict, Failure> {
        let input = Input::open(path)?;
        let start = Instant::now();
        let answers = progress::watch("solving", |_| input.parse(puzzle.solve));
        self.time = start.elapsed();
        let answers = self.answers.insert(answers?);
        for warning in &answers.warnings {
            console::warning(format_args!("{}: {warning}", self.input));
        }
        Ok(match inputs::recorded(path)? {
            None => Verdict::Unchecked,
            Some(recorded) if inputs::agrees(&recorded, &answers.to_string()) => Verdict::Match,
            Some(recorded) => Verdict::Mismatch(format!("expected {}", recorded.join(", "))),
        })
    }

    fn cells(&self) -> [String; 6] {
        let answer = |part| {
            self.answers.as_ref().map_or_else(|| "-".to_owned(), |answers| answers.text(part))
        };
        let (verdict, _, detail) = self.verdict.describe();
        let result = std::iter::once(verdict).chain(detail).join(": ");
        let input = Path::new(&self.input).file_name().unwrap_or_default().display().to_string();
        [
            self.puzzle.to_owned(),
            input,
            answer(Part::One),
            answer(Part::Two),
            console::duration(self.time),
            result,
        ]
    }

    fn json(&self) -> serde_json::Value {
        let answer = |part| Some(self.answers.as_ref()?.get(part)?.to_string());
        let (verdict, _, detail) = self.verdict.describe();
        json!({
            "puzzle": self.puzzle,
            "input": self.input,
            "part1": answer(Part::One),
            "part2": answer(Part::Two),
            "time_us": self.time.as_micros() as u64,
            "result": verdict,
            "detail": detail,
        })
    }
}
