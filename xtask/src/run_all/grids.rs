//! Rows for the grid puzzles: their answers against the `.answers` file.

use std::{path::Path, time::Instant};

use puzzle_cli::{Input, console, progress};

use super::row::{Found, Row, Verdict};
use crate::{inputs, puzzles::Entry};

pub(super) fn row(puzzle: &Entry, path: &Path) -> Row {
    Row::new(puzzle.name, path, |row| {
        let input = Input::open(path)?;
        let start = Instant::now();
        let answers = progress::watch("solving", |_| input.parse(puzzle.solve))?;
        row.time = start.elapsed();
        for warning in &answers.warnings {
            console::warning(format_args!("{}: {warning}", row.input));
        }
        let output = answers.to_string();
        row.found = Found::Answers(answers);
        Ok(match inputs::recorded(path)? {
            None => Verdict::Unchecked,
            Some(recorded) if inputs::agrees(&recorded, &output) => Verdict::Match,
            Some(recorded) => Verdict::Mismatch(format!("expected {}", recorded.join(", "))),
        })
    })
}
