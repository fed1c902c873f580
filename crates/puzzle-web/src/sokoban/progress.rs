//! Progress, which the page stores as several documents in the terminal game's format.

use puzzle_parse::Result;
use serde::Deserialize;
use serde_json::json;
use sokoban::tools::{Bests, Progress};

use crate::problem::Reply;

#[derive(Deserialize)]
pub(crate) struct Documents {
    progress: Vec<String>,
}

impl Documents {
    /// All of them as one, and the indices of any that cannot be read, which must be left alone.
    pub(crate) fn merge(&self) -> Reply {
        let mut merged = Progress::default();
        let mut unreadable = Vec::new();
        for (index, document) in self.progress.iter().enumerate() {
            match Progress::read(document.as_bytes()) {
                Ok(progress) => merged.merge(progress),
                Err(error) => unreadable.push(json!({ "index": index, "why": error.message() })),
            }
        }
        Ok(json!({ "merged": merged.write(), "unreadable": unreadable }))
    }
}

/// A file of any format that the terminal game has written, in the current one.
pub(crate) fn import(file: &[u8]) -> Reply {
    Ok(json!(Progress::read(file)?.write()))
}

pub(super) fn read(document: &str) -> Result<Progress> {
    Progress::read(document.as_bytes())
}

/// The score of each record, in words.
pub(super) fn scores(bests: Option<&Bests>) -> Vec<String> {
    let solutions = bests.into_iter().flat_map(Bests::solutions);
    solutions.map(|solution| solution.score.to_string()).collect()
}
