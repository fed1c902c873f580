//! Answer files: JSON Lines, with a `level` and a `solution` in each object.
//!
//! Each line is read on its own, so that a bad one spoils no other.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;
use puzzle_cli::{Failure, Input};
use puzzle_parse::{Error, printable};
use serde_json::Value;

use crate::steps::refuse_numbered_actions;

/// The most characters of a wrong value that a message repeats.
const MAX_QUOTED: usize = 40;

/// One line of an answer file.
pub(super) struct Answer {
    /// From 1.
    pub(super) line: usize,
    /// The level that it is for, or why that is unknown.
    pub(super) level: Result<LevelKey, String>,
    pub(super) solution: Solution,
}

pub(super) enum LevelKey {
    Number(usize),
    Title(String),
    Both(usize, String),
}

/// The text of the steps, or why there is none.
pub(super) enum Solution {
    Text(String),
    Missing(String),
    Unreadable(String),
}

/// The text of `input`, if it is an answer file. No solution can be mistaken for one, since `{`
/// is not a step.
pub(super) fn recognise<'a>(
    input: &'a Input,
    encoding: Option<&'static Encoding>,
) -> Result<Option<Cow<'a, str>>, Failure> {
    // Bytes that are not text become U+FFFD, and so spoil at most their own line.
    let (text, ..) = encoding.unwrap_or(UTF_8).decode(&input.bytes);
    let start: String = text.chars().filter(|symbol| !symbol.is_whitespace()).take(3).collect();
    let is_spread_out = start.starts_with("{\"") && text.trim().lines().next() == Some("{");
    if start == "[{\"" || is_spread_out {
        let error = Error::new("this is JSON, but answers must be one object a line");
        let filter = if is_spread_out { "." } else { "'.[]'" };
        let hint = format!("`jq -c {filter}` converts it");
        return Err(Failure::in_file(error.with_hint(hint), &input.name));
    }
    // The first line may be the bad one.
    let is_answer =
        |line: &str| line.trim_start().starts_with('{') && line.contains("\"solution\"");
    let is_recognised = start.starts_with("{\"") || text.lines().any(is_answer);
    Ok(if is_recognised { Some(text) } else { None })
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Answer> {
    // Files that were joined may each bring a byte-order mark.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty()).map(|(line, text)| {
        match serde_json::from_str(text) {
            Ok(object) => Answer { line, level: level(&object), solution: solution(&object) },
            Err(error) => {
                let reason = if error.is_eof() {
                    "the line is cut short".to_owned()
                } else {
                    format!("the line is not JSON from column {}", error.column())
                };
                let level = level_of_broken_line(text).ok_or_else(|| reason.clone());
                Answer { line, level, solution: Solution::Unreadable(reason) }
            }
        }
    })
}

fn level(object: &Value) -> Result<LevelKey, String> {
    let title = match &object["title"] {
        Value::String(title) => Some(title.clone()),
        Value::Number(title) => Some(title.to_string()),
        _ => None,
    };
    match (&object["level"], title) {
        (Value::Null, None) => {
            Err("the line is not an object with a `level` or a `title`".to_owned())
        }
        (Value::Null, Some(title)) => Ok(LevelKey::Title(title)),
        (level, None) => Ok(LevelKey::Number(number(level)?)),
        (level, Some(title)) => Ok(LevelKey::Both(number(level)?, title)),
    }
}

fn number(level: &Value) -> Result<usize, String> {
    // Spreadsheets and data frames turn 3 into "3" or 3.0.
    let text = level.as_str().map_or_else(|| level.to_string(), str::to_owned);
    let number = text.strip_suffix(".0").unwrap_or(&text).parse();
    number.map_err(|_| format!("{} is no level's number", quoted(level)))
}

/// The level of a line such as `{"level": 3, "solution": "rr`, so that its row can tell the cause.
fn level_of_broken_line(line: &str) -> Option<LevelKey> {
    let (first_member, _) = line.split_once(',')?;
    level(&serde_json::from_str(&format!("{first_member}}}")).ok()?).ok()
}

fn solution(object: &Value) -> Solution {
    let is_action = |item: &Value| item.as_str().is_some_and(|text| text.starts_with('('));
    match object.get("solution") {
        None => Solution::Missing("the answer has no `solution`".to_owned()),
        Some(Value::Null) => Solution::Missing(match object.get("status") {
            // `solve` says here why it found none.
            Some(status) => format!("the solution is null, with the status {}", quoted(status)),
            None => "the solution is null".to_owned(),
        }),
        Some(Value::String(text)) => match refuse_numbered_actions(text) {
            Ok(()) => Solution::Text(text.clone()),
            Err(error) => Solution::Unreadable(error.to_string()),
        },
        Some(Value::Array(plan)) if plan.iter().all(is_action) => {
            Solution::Text(plan.iter().filter_map(Value::as_str).join("\n"))
        }
        Some(list @ Value::Array(_)) => Solution::Text(list.to_string()),
        Some(other) => {
            Solution::Unreadable(format!("the solution {} is no text or array", quoted(other)))
        }
    }
}

/// `value` as JSON, cropped and safe to print.
pub(super) fn quoted(value: &Value) -> String {
    let json = value.to_string();
    match json.char_indices().nth(MAX_QUOTED) {
        Some((cut, _)) => printable(&json[..cut]) + "...",
        None => printable(&json),
    }
}
