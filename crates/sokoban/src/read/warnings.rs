//! Finds the lines of an XSB or SOK file that were read as text, but perhaps not meant so.

use itertools::Itertools;
use puzzle_parse::count;

use super::{
    boards,
    lines::{Kind, Line},
};
use crate::{direction::Direction, labels};

/// The most places of one kind that are named one by one.
const MAX_WARNINGS: usize = 20;
/// With fewer letters, a typo cannot be told from a word.
const MIN_LETTERS: usize = 3;

/// `margin` is the number of the file's lines that come before `lines`.
pub(super) fn of(lines: &[Line], margin: usize) -> Vec<String> {
    let stray_rows = lines.iter().positions(boards::is_stray_row).collect_vec();
    let stray_moves = (0..lines.len()).filter(|&index| are_stray_moves(lines, index)).collect_vec();
    let mut warnings = name(&stray_rows, margin, "part of a board");
    warnings.extend(name(&stray_moves, margin, "moves with a typo or in words"));
    warnings
}

/// A warning for each stretch of the lines at `indices`, which resemble `what`.
fn name(indices: &[usize], margin: usize, what: &str) -> Vec<String> {
    let mut stretches = indices.chunk_by(|above, below| above + 1 == *below);
    let mut warnings = Vec::new();
    for stretch in stretches.by_ref().take(MAX_WARNINGS) {
        let first = margin + stretch[0] + 1;
        let last = first + stretch.len() - 1;
        let place = match stretch {
            [_] => format!("line {first}"),
            _ => format!("lines {first} to {last}"),
        };
        warnings.push(format!("{place}: this looks like {what}, but was read as text"));
    }
    let unnamed = stretches.count();
    if unnamed > 0 {
        warnings.push(format!("the same goes for {}", count(unnamed, "more place")));
    }
    warnings
}

/// Whether a note stands where a label promises moves, and is mostly made of steps.
fn are_stray_moves(lines: &[Line], index: usize) -> bool {
    let Line { text, kind: Kind::Note } = lines[index] else {
        return false;
    };
    let text = text.split('%').next().unwrap_or(text);
    if labels::of_title(text).is_some() {
        return text.rsplit_once(':').is_some_and(|(_, value)| is_mostly_steps(value));
    }
    let is_under_title = lines[..index].last().is_some_and(|above| labels::is_title(above.text));
    is_under_title && is_mostly_steps(text)
}

/// Whether two thirds of the letters are LURD, or spell directions. `Solution: unknown` is a note.
fn is_mostly_steps(text: &str) -> bool {
    let mut letters = 0;
    let mut steps = 0;
    for word in text.split(|symbol: char| !symbol.is_alphabetic()) {
        letters += word.chars().count();
        steps += match Direction::from_name(word) {
            Some(_) => word.len(),
            None => word.chars().filter_map(Direction::from_letter).count(),
        };
    }
    letters >= MIN_LETTERS && 3 * steps >= 2 * letters
}
