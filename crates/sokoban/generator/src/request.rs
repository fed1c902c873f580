//! What the levels are to be like, and the requests that plainly cannot be met.

use std::ops::RangeInclusive;

use puzzle_parse::{Error, Result, count};

const SIDES: RangeInclusive<usize> = 5..=20;
const BOXES: RangeInclusive<usize> = 1..=10;
const MAX_PUSHES: usize = 1000;

/// What to generate. The default is like Boxoban: 10 × 10, with 4 boxes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request {
    /// The same request with the same seed always gives the same levels.
    pub seed: u64,
    /// The height, walls included.
    pub rows: usize,
    /// The width, walls included.
    pub columns: usize,
    /// The number of boxes.
    pub boxes: usize,
    /// No level can be solved in fewer pushes than this.
    pub min_pushes: usize,
    /// Every level can be solved in this many.
    pub max_pushes: Option<usize>,
}

impl Default for Request {
    fn default() -> Self {
        Self { seed: 1, rows: 10, columns: 10, boxes: 4, min_pushes: 0, max_pushes: None }
    }
}

impl Request {
    /// The cells within the outer wall.
    pub(crate) fn inner_cells(&self) -> usize {
        (self.rows - 2) * (self.columns - 2)
    }

    /// No box starts on a goal, so each takes a push.
    pub(crate) fn least_pushes(&self) -> usize {
        self.min_pushes.max(self.boxes)
    }

    pub(crate) fn allows(&self, pushes: usize) -> bool {
        (self.min_pushes..=self.max_pushes.unwrap_or(usize::MAX)).contains(&pushes)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { rows, columns, boxes, min_pushes, max_pushes, .. } = *self;
        let most = max_pushes.unwrap_or(MAX_PUSHES);
        let message = if !SIDES.contains(&rows) || !SIDES.contains(&columns) {
            format!(
                "a side must be from {} to {} cells, walls included",
                SIDES.start(),
                SIDES.end()
            )
        } else if !BOXES.contains(&boxes) {
            format!("a level must have from {} to {} boxes", BOXES.start(), BOXES.end())
        } else if 2 * boxes + 1 > self.inner_cells() {
            format!(
                "{}, their goals and the pusher do not fit within the walls of {rows} × {columns}",
                count(boxes, "box")
            )
        } else if min_pushes.max(most) > MAX_PUSHES {
            format!(
                "a number of pushes may be at most {}",
                puzzle_parse::grouped(MAX_PUSHES as u128)
            )
        } else if min_pushes > most {
            format!("no level takes at least {min_pushes} pushes and at most {most}")
        } else if boxes > most {
            format!(
                "no box starts on a goal, so a level with {} takes at least {}",
                count(boxes, "box"),
                count(boxes, "push")
            )
        } else {
            return Ok(());
        };
        Err(Error::argument(message))
    }
}
