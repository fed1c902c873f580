//! A level and a written solution, as the player shows them.

use std::ops::Range;

use puzzle_parse::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use sokoban::{
    Level, Replay,
    tools::{self, Score},
};

use super::collection;
use crate::problem::{Problem, Reply};

pub(crate) fn examples() -> Value {
    let describe = |example: &tools::Example| json!({ "name": example.name, "puzzle": example.puzzle, "solution": example.solution });
    tools::examples().iter().map(describe).collect()
}

/// The text in the puzzle's box, and which of its levels is meant.
#[derive(Deserialize)]
pub(crate) struct Puzzle {
    text: String,
    number: usize,
}

impl Puzzle {
    pub(super) fn level(&self) -> Result<Level> {
        collection::pick(&sokoban::parse(&self.text)?, self.number)
    }

    /// What the text holds. A fault in the one level still leaves the others to choose from.
    pub(crate) fn survey(&self) -> Reply {
        let levels = sokoban::parse(&self.text)?;
        let number = self.number.clamp(1, levels.len());
        let level = collection::pick(&levels, number);
        let stored = level.iter().flat_map(Level::verify_stored).flatten().next();
        Ok(json!({
            "total": levels.len(),
            "number": number,
            "stored": stored.map(|replay| replay.lurd()),
            "warnings": tools::warnings(self.text.as_bytes())?,
            "fault": level.err().map(Problem::from),
        }))
    }
}

#[derive(Deserialize)]
pub(crate) struct Showing {
    puzzle: Puzzle,
    solution: String,
}

impl Showing {
    /// Plays the solution as far as it is legal. One that cannot be read leaves the level to see.
    pub(crate) fn replay(&self) -> Reply {
        let level = self.puzzle.level()?;
        let (replay, fault) = match level.verify(&self.solution) {
            Ok(replay) => {
                let fault = replay.illegal_step().cloned();
                (replay, fault)
            }
            Err(error) => (level.verify("")?, Some(error)),
        };
        let title = level.title().map_or(format!("Level {}", self.puzzle.number), str::to_owned);
        let mut scene = tools::scene(&title, replay.clone());
        let steps = puzzle_draw::recorded_steps(&mut scene);
        Ok(json!({
            "recording": puzzle_draw::packed_recording(&mut scene),
            "marks": marks(&self.solution, &replay, &steps),
            "moves": replay.moves(),
            "isSolved": replay.is_solved() && fault.is_none(),
            "score": Score { moves: replay.moves(), pushes: replay.pushes() }.to_string(),
            "fault": fault.map(Problem::from),
        }))
    }
}

/// For each of `steps` but the start: that step, and where in `solution` its move is written.
fn marks(solution: &str, replay: &Replay, steps: &[usize]) -> Vec<(usize, Range<usize>)> {
    // Rust counts bytes of UTF-8, and JavaScript counts units of UTF-16.
    let mut units_before = Vec::with_capacity(solution.len() + 1);
    let mut units = 0;
    for character in solution.chars() {
        units_before.resize(units_before.len() + character.len_utf8(), units);
        units += character.len_utf16();
    }
    units_before.push(units);

    // The verifier does not count a byte-order mark.
    let skipped = solution.len() - solution.strip_prefix('\u{feff}').unwrap_or(solution).len();
    let mark = |&step: &usize| {
        let span = tools::span_of_move(replay, step.checked_sub(1)?)?;
        Some((
            step,
            *units_before.get(skipped + span.start)?..*units_before.get(skipped + span.end)?,
        ))
    };
    steps.iter().filter_map(mark).collect()
}
