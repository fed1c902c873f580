//! The model: bricks in mid-air, none of which overlap.

use std::{fmt, str::FromStr, sync::OnceLock};

use puzzle_parse::Error;

use crate::{
    Brick, Tower,
    dominators::Tally,
    height_map,
    labels::Labels,
    packed::Packed,
    solver::{self, Trouble},
};

/// The most bricks in an input.
pub(crate) const MAX_BRICKS: usize = 5_000_000;

/// A validated input. Bricks are numbered from 0 in the order of their lines.
#[derive(Debug, Clone)]
pub struct Snapshot {
    /// Filled from `packed` when it is first needed, if it was not from the start.
    bricks: OnceLock<Vec<Brick>>,
    packed: Vec<Packed>,
    pub(crate) labels: Labels,
    pub(crate) first_line: usize,
    pub(crate) tally: Tally,
}

impl Snapshot {
    pub(crate) fn new(bricks: Vec<Brick>) -> Result<Self, Trouble> {
        let tally = solver::tally(&bricks)?;
        Ok(Self {
            bricks: bricks.into(),
            packed: Vec::new(),
            labels: Labels::default(),
            first_line: 1,
            tally,
        })
    }

    pub(crate) fn packed(packed: Vec<Packed>) -> Option<Self> {
        let tally = height_map::tally(&packed)?;
        Some(Self {
            bricks: OnceLock::new(),
            packed,
            labels: Labels::default(),
            first_line: 1,
            tally,
        })
    }

    /// The bricks before they fall. There is at least one.
    pub fn bricks(&self) -> &[Brick] {
        self.bricks.get_or_init(|| self.packed.iter().map(|brick| brick.unpack()).collect())
    }

    /// What follows `<-` on this brick's line, if anything does.
    pub fn label(&self, brick: usize) -> Option<&str> {
        self.labels.get(brick)
    }

    /// The line of the input that this brick is on, from 1.
    pub fn line(&self, brick: usize) -> usize {
        self.first_line + brick
    }

    /// The bricks after they fall, and what rests on what.
    pub fn tower(&self) -> Tower {
        Tower::new(self.bricks())
    }
}

/// Snapshots are equal if their bricks and labels are, on whichever line those start.
impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.bricks() == other.bricks() && self.labels == other.labels
    }
}

impl Eq for Snapshot {}

impl FromStr for Snapshot {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self, Error> {
        crate::parse(input)
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.bricks().iter().enumerate().try_for_each(|(index, brick)| match self.label(index) {
            Some(label) => writeln!(f, "{brick} <- {label}"),
            None => writeln!(f, "{brick}"),
        })
    }
}
