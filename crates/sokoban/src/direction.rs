//! The four ways to go.

/// In the order that breaks ties between routes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// From a LURD letter of either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter(false) == letter.to_ascii_lowercase())
    }

    pub(crate) fn letter(self, is_push: bool) -> char {
        char::from(if is_push { b"LURD" } else { b"lurd" }[self as usize])
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    pub(crate) fn name(self) -> &'static str {
        ["left", "up", "right", "down"][self as usize]
    }
}
