//! The model: a warehouse, and the moves that its robot will try.

use std::{fmt, str::FromStr};

use puzzle_parse::Error;

use crate::Warehouse;

/// Moves on a line, as in the official inputs.
pub(crate) const MOVES_PER_LINE: usize = 1000;

/// A validated input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    pub(crate) warehouse: Warehouse,
    pub(crate) moves: Vec<Move>,
}

impl Plan {
    /// The warehouse before the first move.
    pub fn warehouse(&self) -> &Warehouse {
        &self.warehouse
    }

    /// The moves in order. There is at least one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

impl FromStr for Plan {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self, Error> {
        crate::parse(input)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.warehouse)?;
        self.moves.chunks(MOVES_PER_LINE).try_for_each(|line| {
            writeln!(f, "{}", line.iter().map(|step| step.symbol()).collect::<String>())
        })
    }
}

/// A direction for the robot to try.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    /// `<`
    Left,
    /// `>`
    Right,
    /// `^`
    Up,
    /// `v`
    Down,
}

impl Move {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(crate) fn from_symbol(symbol: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.symbol() == char::from(symbol))
    }

    pub(crate) fn symbol(self) -> char {
        ['<', '>', '^', 'v'][self as usize]
    }

    /// The change of row and column.
    pub(crate) fn delta(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
