//! The four moves.

use std::fmt;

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
