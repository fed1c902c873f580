//! Reads the steps of a solution, in whichever notation it is written.
//!
//! | Module | Reads |
//! |---|---|
//! | `lurd` | `rrUL`, repeat counts, and the `b`, `m` and `M` steps |
//! | `words` | `up, left`, `Right || Down`, `["u", "l"]` |
//! | `plan` | A planner's actions: `(move player-01 pos-2-2 pos-3-2 dir-right)` |
//! | `tags` | Finds any of those between `<answer>` and `</answer>` |
//! | `fast` | The commonest solutions, without a grammar |
//!
//! LURD is tried first. It cannot take a word for letters, since each of `left`, `up`, `right`
//! and `down` has a letter that is no step. Every grammar must match its whole text, so nothing
//! is skipped as junk.

mod fast;
mod lurd;
mod plan;
mod tags;
mod words;

use std::ops::Range;

use itertools::Itertools;
pub(crate) use lurd::gap;
pub(crate) use plan::{Planned, PlannedPush};
use puzzle_parse::{Result, Text};
pub(crate) use words::refuse_numbered_actions;

use crate::{board::Board, direction::Direction, labels};

/// The most steps in a solution, and the most moves that they may make.
pub(crate) const MAX_STEPS: usize = 10_000_000;

/// What an integer before a step means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Prefix {
    Repeat,
    Pusher,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Action {
    /// A LURD letter.
    Go { direction: Direction, is_capital: bool },
    /// A word such as `up`. It pushes if a box is in the way, whatever its case.
    Word(Direction),
    /// `b`: one push of the box with this number.
    Push(u32, Direction),
    /// `m`: take the box at a row and column to another row and column.
    Carry([u16; 4]),
    /// `M`: take the box on one cell to another.
    CarryCells([u32; 2]),
    /// An action of a PDDL plan.
    Planned(Planned),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Step {
    pub(crate) action: Action,
    /// From 1.
    pub(crate) pusher: u32,
    /// The bytes at which it starts and ends. A `Range` would be larger, and not `Copy`.
    span: [u32; 2],
}

impl Step {
    pub(crate) fn span(&self) -> Range<usize> {
        self.span[0] as usize..self.span[1] as usize
    }
}

/// The steps in `source`, with repeats expanded. Without a `prefix`, its meaning is guessed.
pub(crate) fn steps(source: &str, board: &Board, prefix: Option<Prefix>) -> Result<Vec<Step>> {
    if source.trim().is_empty() {
        return Ok(Vec::new());
    }
    let tagged = || {
        let text = Text::verbatim(source);
        let answer = tags::answer(text).transpose()?;
        Some(answer.and_then(|answer| {
            refuse_numbered_actions(answer).map_err(|error| error.at(text.place(answer)))?;
            any_notation(text, answer, board, prefix)
        }))
    };
    // No notation starts with a tag, so such a reply need not be tried whole.
    if source.starts_with('<')
        && let Some(steps) = tagged()
    {
        return steps;
    }
    let whole = Text::new(source).and_then(|text| any_notation(text, text.as_str(), board, prefix));
    whole.or_else(|error| tagged().unwrap_or(Err(error)))
}

/// Reads `part`, a slice of `text`.
fn any_notation<'a>(
    text: Text<'a>,
    part: &'a str,
    board: &Board,
    prefix: Option<Prefix>,
) -> Result<Vec<Step>> {
    match fast::steps(text, part) {
        Some(steps) => Ok(steps),
        None => by_grammar(text, part, board, prefix),
    }
}

/// An error is that of the notation which `part` resembles.
fn by_grammar<'a>(
    text: Text<'a>,
    part: &'a str,
    board: &Board,
    prefix: Option<Prefix>,
) -> Result<Vec<Step>> {
    let moves = labels::skip(part);
    lurd::steps(text, moves, board.pushers.len(), prefix).or_else(|error| {
        // A line that passes for a title may hold the first steps, which must not be dropped.
        let title = &part[..part.len() - moves.len()];
        let moves = if words::has_direction(title) { part } else { moves };
        if plan::is_recognised(moves) {
            plan::steps(text, moves, board)
        } else if words::is_recognised(moves) {
            words::steps(text, moves)
        } else {
            Err(error)
        }
    })
}

/// The span of a step in `part`, from the bytes of `part` that are left before it and after it.
fn span(text: Text, part: &str, left: [usize; 2]) -> [u32; 2] {
    let end = text.offset(part) + part.len();
    left.map(|left| (end - left) as u32)
}

/// Whether the case of each LURD letter says if it pushes.
pub(crate) fn is_mixed_case(steps: &[Step]) -> bool {
    let capital = |step: &Step| match step.action {
        Action::Go { is_capital, .. } => Some(is_capital),
        _ => None,
    };
    !steps.iter().filter_map(capital).all_equal()
}
