//! A library's error, in the form that the page shows.

use puzzle_parse::{Error, Place};
use serde::Serialize;
use serde_json::Value;

pub(crate) type Reply = Result<Value, Problem>;

#[derive(Serialize)]
pub(crate) struct Problem {
    message: String,
    hint: Option<String>,
    /// The cause's place, and then any others that help to show it.
    places: Vec<Spot>,
}

/// Lines and columns count from 1. Columns and lengths are in characters.
#[derive(Serialize)]
struct Spot {
    line: usize,
    column: usize,
    length: usize,
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let spot = |place: &Place| Spot {
            line: place.line,
            column: place.column,
            length: place.excerpt[place.span.clone()].chars().count(),
        };
        Self {
            message: error.message().to_owned(),
            hint: error.hint().map(str::to_owned),
            places: error.places().iter().map(spot).collect(),
        }
    }
}
