//! `replay` also takes its files as `SOLUTION FILE`, the order that version 0.1.0 read them in.

use std::{mem, path::Path};

use puzzle_cli::Input;

use crate::{
    Level,
    cli::source::{LevelSource, SolutionSource},
};

/// Any level will do to find out whether a text is made of steps.
const ANY_LEVEL: &str = "#####\n#@$.#\n#####";

enum Contents {
    Levels,
    Steps,
    Unknown,
}

/// Swaps the two files if their contents make it plain that the solution came first.
pub(super) fn settle(levels: &mut LevelSource, solutions: &mut SolutionSource) {
    let first = levels.file.as_deref().map(contents);
    let second = solutions.solution.as_deref().map(contents);
    let is_swapped = match (first, second) {
        (Some(Contents::Steps), Some(Contents::Levels | Contents::Unknown)) => true,
        (Some(Contents::Unknown), Some(Contents::Levels)) => true,
        // A solution alone is for the built-in level that `--level` names.
        (Some(Contents::Steps), None) => levels.level.is_some(),
        _ => false,
    };
    if is_swapped {
        mem::swap(&mut levels.file, &mut solutions.solution);
    }
}

fn contents(path: &Path) -> Contents {
    // A pipe can be read only once, so it is left for its real reader.
    if path == Path::new("-") || !path.is_file() {
        return Contents::Unknown;
    }
    let Ok(input) = Input::open(path) else { return Contents::Unknown };
    if crate::parse(&input.bytes).is_ok_and(|levels| levels.iter().any(Result::is_ok)) {
        Contents::Levels
    } else if ANY_LEVEL.parse::<Level>().and_then(|level| level.verify(&input.bytes)).is_ok() {
        Contents::Steps
    } else {
        Contents::Unknown
    }
}
