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
    /// The chosen brick. A number means a line before it means a label, so that every brick
    /// can be chosen.
    pub(super) fn find(&self, snapshot: &Snapshot) -> Result<Option<usize>> {
        let Some(wanted) = &self.brick else { return Ok(None) };
        let first = snapshot.line(0);
        let last = snapshot.line(snapshot.bricks().len() - 1);
        if let Ok(line) = wanted.parse::<usize>()
            && (first..=last).contains(&line)
        {
            return Ok(Some(line - first));
        }
        let labelled = snapshot.labels.find(wanted);
        let wanted = printable(wanted);
        match labelled.take(2).collect_vec()[..] {
            [brick] => Ok(Some(brick)),
            [one, other] => Err(Error::argument(format!(
                "the bricks on lines {} and {} are both labelled `{wanted}`",
                first + one,
                first + other
            ))
            .with_hint("give a line number")),
            _ => Err(Error::argument(format!("there is no brick `{wanted}`"))
                .with_hint(format!("give a label, or a line from {first} to {last}"))),
        }
    }
}

pub(super) fn name(snapshot: &Snapshot, brick: usize) -> String {
    snapshot.label(brick).map_or_else(|| snapshot.line(brick).to_string(), printable)
}

#[cfg(test)]
mod tests {
    use puzzle_parse::ErrorKind;

    use super::*;

    #[test]
    fn a_missing_or_ambiguous_brick_is_an_invalid_argument() {
        let snapshot = crate::parse("0,0,1~0,0,1 <- A\n0,0,2~0,0,2 <- A\n").unwrap();
        for wanted in ["A", "B", "3"] {
            let choice = Choice { brick: Some(wanted.to_owned()) };
            assert_eq!(choice.find(&snapshot).unwrap_err().kind(), ErrorKind::InvalidArgument);
        }
    }
}
