//! How people refer to a brick: by its label, or by its line.

use itertools::Itertools;
use puzzle_parse::{Error, Result, printable};

use crate::Snapshot;

#[derive(Default)]
pub struct Choice {
    /// Follow the chain reaction of the brick on this line, or with this label.
    pub(crate) brick: Option<String>,
}

impl Choice {
    /// The chosen brick. A number is a line if a brick is on that line, since every brick has one.
    pub(super) fn find(&self, snapshot: &Snapshot) -> Result<Option<usize>> {
        let Some(wanted) = &self.brick else { return Ok(None) };
        let (first, last) = (snapshot.line(0), snapshot.line(snapshot.bricks().len() - 1));
        if let Some(line) = wanted.parse().ok().filter(|line| (first..=last).contains(line)) {
            return Ok(Some(line - first));
        }
        let labelled = snapshot.labels.find(wanted);
        let wanted = printable(wanted);
        match labelled.take(2).collect_vec()[..] {
            [brick] => Ok(Some(brick)),
            [one, other] => Err(Error::new(format!(
                "the bricks on lines {} and {} are both labelled `{wanted}`",
                first + one,
                first + other
            ))
            .with_hint("give a line number")),
            _ => Err(Error::new(format!("there is no brick `{wanted}`"))
                .with_hint(format!("give a label, or a line from {first} to {last}"))),
        }
    }
}

pub(super) fn name(snapshot: &Snapshot, brick: usize) -> String {
    snapshot.label(brick).map_or_else(|| snapshot.line(brick).to_string(), printable)
}
