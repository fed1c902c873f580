//! The eight ways to lay a square down, and a tile laid down in one of them.

use std::fmt;

const FLIP_ROWS: u8 = 1;
const FLIP_COLUMNS: u8 = 2;
const TRANSPOSE: u8 = 4;

/// A way to turn something over and around: mirrored left to right or not, then turned clockwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
// Inside, it is a transposition or not, and then a flip of each axis or not.
pub struct Orientation(u8);

impl Orientation {
    /// The four turns, and then the four turns of the mirror image.
    pub(crate) const ALL: [Self; 8] =
        [Self(0), Self(6), Self(3), Self(5), Self(2), Self(7), Self(1), Self(4)];

    /// Whether it is mirrored left to right before it is turned.
    pub fn is_mirrored(self) -> bool {
        self.0.count_ones() % 2 == 1
    }

    /// The clockwise turn: 0, 90, 180 or 270.
    pub fn degrees(self) -> u32 {
        [0, 180, 0, 180, 270, 270, 90, 90][usize::from(self.0)]
    }

    /// What undoes it. Only the two quarter turns do not undo themselves.
    #[cfg(feature = "tools")]
    pub(crate) fn inverse(self) -> Self {
        if self.transposes() && !self.is_mirrored() {
            Self(self.0 ^ FLIP_ROWS ^ FLIP_COLUMNS)
        } else {
            self
        }
    }

    pub(crate) fn transposes(self) -> bool {
        self.0 & TRANSPOSE != 0
    }

    pub(crate) fn flips_rows(self) -> bool {
        self.0 & FLIP_ROWS != 0
    }

    pub(crate) fn flips_columns(self) -> bool {
        self.0 & FLIP_COLUMNS != 0
    }

    /// The height and width that something of this `size` has afterwards.
    pub(crate) fn size(self, (height, width): (usize, usize)) -> (usize, usize) {
        if self.transposes() { (width, height) } else { (height, width) }
    }

    /// Where `cell` of something of this `size` ends up.
    #[inline(always)]
    pub(crate) fn apply(self, cell: (usize, usize), size: (usize, usize)) -> (usize, usize) {
        let ((row, column), (height, width)) = (self.size(cell), self.size(size));
        (
            if self.flips_rows() { height - 1 - row } else { row },
            if self.flips_columns() { width - 1 - column } else { column },
        )
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.is_mirrored(), self.degrees()) {
            (false, 0) => f.write_str("as given"),
            (true, 0) => f.write_str("mirrored"),
            (false, degrees) => write!(f, "turned {degrees}°"),
            (true, degrees) => write!(f, "mirrored, then turned {degrees}°"),
        }
    }
}

/// A tile in one orientation. It also stands for the edge that is then on the left, read downward.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Facing(pub(crate) u32);

impl Facing {
    pub(crate) fn all(tile: usize) -> impl Iterator<Item = Self> {
        (0..8).map(move |orientation| Self(8 * tile as u32 + orientation))
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn tile(self) -> usize {
        self.index() / 8
    }

    pub(crate) fn orientation(self) -> Orientation {
        Orientation(self.0 as u8 % 8)
    }

    /// The tile upside down, so the same edge read the other way.
    pub(crate) fn reversed(self) -> Self {
        Self(self.0 ^ u32::from(FLIP_ROWS))
    }

    /// The tile mirrored, so its right edge.
    pub(crate) fn right(self) -> Self {
        Self(self.0 ^ u32::from(FLIP_COLUMNS))
    }

    /// The tile transposed, so its top edge. Doing this twice changes nothing.
    pub(crate) fn top(self) -> Self {
        // Transposing also swaps the two flips, which matters only if they differ.
        const SWAP: u8 = TRANSPOSE | FLIP_ROWS | FLIP_COLUMNS;
        Self(self.0 ^ u32::from([TRANSPOSE, SWAP, SWAP, TRANSPOSE][self.index() % 4]))
    }

    pub(crate) fn bottom(self) -> Self {
        self.top().right()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_orientation_does_what_its_name_says() {
        for orientation in Orientation::ALL {
            let mut cell = if orientation.is_mirrored() { (0, 3) } else { (0, 1) };
            for _ in 0..orientation.degrees() / 90 {
                cell = (cell.1, 4 - cell.0);
            }
            assert_eq!(orientation.apply((0, 1), (5, 5)), cell, "{orientation}");
        }
    }
}
