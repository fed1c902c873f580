//! `--answer`: judges one number as the puzzle's site would, and says what may have led to it.

use std::cmp::Ordering;

use itertools::Itertools;
use puzzle_cli::{Failure, Status, console};
use puzzle_core::{Cases, Part};

use crate::case::Case;

/// The mistakes are literal solvers, which would take minutes on a much larger input.
const MAX_BYTES_FOR_MISTAKES: usize = 64 << 10;

/// Reads the value of `--answer`. Notebooks and spreadsheets group digits, and add `.0`.
pub(crate) fn whole_number(text: &str) -> Result<String, &'static str> {
    let text = text.trim().replace([',', '_'], "");
    let text = text.strip_suffix(".0").unwrap_or(&text);
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("expected a whole number");
    }
    Ok(text.to_owned())
}

/// How the whole number `theirs`, of any sign and size, compares with `ours`.
pub(crate) fn compare(theirs: &str, ours: u128) -> Ordering {
    match (theirs.strip_prefix('-'), theirs.parse::<u128>()) {
        (Some(digits), _) if digits.parse() == Ok(0_u128) => 0.cmp(&ours),
        (Some(_), _) => Ordering::Less,
        (None, Ok(theirs)) => theirs.cmp(&ours),
        (None, Err(_)) => Ordering::Greater,
    }
}

pub(crate) fn in_words(comparison: Ordering) -> &'static str {
    match comparison {
        Ordering::Less => "too low",
        Ordering::Equal => "right",
        Ordering::Greater => "too high",
    }
}

/// Never prints our answer. `part` must apply to `case`.
pub(crate) fn judge<P: Cases>(case: &Case<P>, part: Part, theirs: &str) -> Result<Status, Failure> {
    let is = |part| case.ours.get(part).map(|ours| compare(theirs, ours));
    let comparison = is(part).expect("the part applies");
    let mut lines = vec![format!("{theirs} is {} for part {part}.", in_words(comparison))];
    if comparison.is_ne() {
        if is(part.other()) == Some(Ordering::Equal) {
            lines.push(format!("It is the answer to part {}.", part.other()));
        }
        if case.text.bytes().len() > MAX_BYTES_FOR_MISTAKES {
            console::note("known mistakes are tried only on inputs of up to 64 KiB");
        } else if let Ok(number) = theirs.parse() {
            let mistakes = P::mistakes().into_iter();
            let fitting =
                mistakes.filter(|mistake| mistake.answers(&case.model, part).contains(&number));
            for description in fitting.map(|mistake| mistake.description).unique() {
                lines.push(format!("You get exactly that if your program {description}."));
            }
        }
    }
    match console::print(lines.join("\n") + "\n").map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(Status::of(comparison.is_eq())),
        Err(failure) => Err(failure),
    }
}
