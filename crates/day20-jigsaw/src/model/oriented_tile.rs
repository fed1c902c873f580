//! A tile in one of its eight orientations.
//!
//! Each orientation brings a different edge to the left, or the same edge the other way up. So an
//! oriented tile also names one reading of one edge: its left edge, from top to bottom.
//!
//! `tile.right()` is therefore not a neighbour. It is the same tile, mirrored so that its right
//! edge is on the left. `top` and `bottom` work in the same way.

use super::orientation::{FLIP_COLUMNS, FLIP_ROWS, Orientation, TRANSPOSE};

/// A tile's position in the input and its orientation, packed so that they can index a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OrientedTile(u32);

impl OrientedTile {
    /// The tile as it lies in the input.
    pub(crate) fn as_given(tile: usize) -> Self {
        Self::from_index(Orientation::COUNT * tile)
    }

    /// Each of this many `tiles` in each orientation, in the order of their indices.
    pub(crate) fn all(tiles: usize) -> impl DoubleEndedIterator<Item = Self> {
        (0..(Orientation::COUNT * tiles) as u32).map(Self)
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The tile's position in the input, from 0.
    pub(crate) fn tile(self) -> usize {
        self.index() / Orientation::COUNT
    }

    pub(crate) fn orientation(self) -> Orientation {
        Orientation((self.index() % Orientation::COUNT) as u8)
    }

    /// Names the left edge read the other way, by flipping the tile upside down.
    pub(crate) fn reversed(self) -> Self {
        Self(self.0 ^ u32::from(FLIP_ROWS))
    }

    /// Names the right edge, by mirroring the tile.
    pub(crate) fn right(self) -> Self {
        Self(self.0 ^ u32::from(FLIP_COLUMNS))
    }

    /// Names the top edge, by transposing the tile. Doing this twice changes nothing.
    pub(crate) fn top(self) -> Self {
        // Transposing turns a flip of the rows into a flip of the columns, and the reverse. So if
        // just one of the two is set (`flips` is 1 or 2), both bits change as well.
        const SWAP: u8 = TRANSPOSE | FLIP_ROWS | FLIP_COLUMNS;
        let flips = self.index() & usize::from(FLIP_ROWS | FLIP_COLUMNS);
        Self(self.0 ^ u32::from([TRANSPOSE, SWAP, SWAP, TRANSPOSE][flips]))
    }

    /// Names the bottom edge.
    pub(crate) fn bottom(self) -> Self {
        self.top().right()
    }

    /// The left, right, top and bottom edges.
    pub(crate) fn edges(self) -> [Self; 4] {
        [self, self.right(), self.top(), self.bottom()]
    }
}
