//! The two parts of a puzzle, and their answers.

use std::fmt;

use serde_json::{Value, json};

/// One half of a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", *self as u8 + 1)
    }
}

impl serde::Serialize for Part {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8 + 1)
    }
}

/// The parts that were asked for: one, or by default both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Parts(pub Option<Part>);

impl Parts {
    pub const BOTH: Self = Self(None);

    pub fn has(self, part: Part) -> bool {
        self.0.is_none_or(|only| only == part)
    }

    pub fn iter(self) -> impl Iterator<Item = Part> {
        [Part::One, Part::Two].into_iter().filter(move |&part| self.has(part))
    }
}

/// What solving found. A part that does not apply, or was not asked for, has no answer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Answers {
    values: [Option<u128>; 2],
    /// Things worth knowing about the answers.
    pub notes: Vec<String>,
    /// Reasons to doubt that they are the only right ones.
    pub warnings: Vec<String>,
}

impl Answers {
    pub fn new(part1: Option<u128>, part2: Option<u128>) -> Self {
        Self { values: [part1, part2], ..Self::default() }
    }

    pub fn both(part1: impl Into<u128>, part2: impl Into<u128>) -> Self {
        Self::new(Some(part1.into()), Some(part2.into()))
    }

    pub fn get(&self, part: Part) -> Option<u128> {
        self.values[part as usize]
    }

    /// The answer as it is printed.
    pub fn text(&self, part: Part) -> String {
        self.get(part).map_or_else(|| "n/a".to_owned(), |answer| answer.to_string())
    }

    /// The answers to `parts` as strings, since JSON numbers lose digits past 2^53.
    pub fn json(&self, puzzle: &str, parts: Parts) -> Value {
        let mut object = json!({ "puzzle": puzzle });
        for part in parts.iter() {
            object[format!("part{part}")] = json!(self.get(part).map(|answer| answer.to_string()));
        }
        object
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Parts::BOTH.iter().try_for_each(|part| writeln!(f, "Part {part}: {}", self.text(part)))
    }
}
