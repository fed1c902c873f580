//! One run's results, read from the lines that `sokoban solve --json` prints.

use std::collections::BTreeMap;

use puzzle_cli::{Failure, Input};
use puzzle_parse::Error;
use serde_json::Value;

/// Each level's result, by its number.
pub(super) struct Run(pub(super) BTreeMap<u64, Attempt>);

pub(super) struct Attempt {
    pub(super) seconds: f64,
    /// Unlike the seconds, these are the same in every run on one thread. The optimizer gives none.
    pub(super) positions: u64,
    pub(super) solution: Option<Length>,
}

#[derive(Clone, Copy)]
pub(super) struct Length {
    pub(super) moves: u64,
    pub(super) pushes: u64,
}

impl Run {
    pub(super) fn read(input: &Input) -> Result<Self, Failure> {
        let refuse = |message: String| Failure::in_file(Error::new(message), &input.name);
        let text = input.parse(|bytes| Ok(puzzle_parse::decode(bytes)?.into_owned()))?;
        let mut levels = BTreeMap::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let (level, attempt) = attempt(line).ok_or_else(|| {
                refuse(format!("line {number} is not a result as `sokoban solve --json` prints it"))
            })?;
            if levels.insert(level, attempt).is_some() {
                return Err(refuse(format!("line {number} is a second result for level {level}")));
            }
        }
        if levels.is_empty() {
            return Err(refuse("there are no results in this file".to_owned()));
        }
        Ok(Self(levels))
    }
}

fn attempt(line: &str) -> Option<(u64, Attempt)> {
    let row: Value = serde_json::from_str(line).ok()?;
    let mut solution = None;
    if row["status"].as_str()? == "solved" {
        solution = Some(Length { moves: row["moves"].as_u64()?, pushes: row["pushes"].as_u64()? });
    }
    let positions = row["positions"].as_u64().unwrap_or(0);
    Some((
        row["level"].as_u64()?,
        Attempt { seconds: row["seconds"].as_f64()?, positions, solution },
    ))
}
