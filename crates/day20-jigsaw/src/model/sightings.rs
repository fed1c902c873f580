//! The result of a hunt for monsters.

use super::orientation::Orientation;

/// The monsters in an image, in the orientation that has the most.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sightings {
    pub(crate) orientation: Orientation,
    /// The monsters' top left corners, as a sparse bit set over the image's cells. Each entry is
    /// the index of a cell, and a mask for the 64 cells from there on.
    pub(crate) corners: Vec<(usize, u64)>,
    pub(crate) width: usize,
    pub(crate) covered: u64,
    pub(crate) roughness: u64,
}

impl Sightings {
    /// How the pattern is turned to match the image.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The number of monsters.
    pub fn count(&self) -> u64 {
        self.corners.iter().map(|(_, corners)| u64::from(corners.count_ones())).sum()
    }

    /// The row and column of the top left corner of each monster's bounds, in reading order.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let bits = self
            .corners
            .iter()
            .flat_map(|&(start, corners)| set_bit_positions(corners).map(move |bit| start + bit));
        bits.map(|bit| (bit / self.width, bit % self.width))
    }

    /// The number of cells in at least one monster.
    pub fn covered(&self) -> u64 {
        self.covered
    }

    /// The number of `#` cells in no monster: the answer to part 2.
    pub fn roughness(&self) -> u64 {
        self.roughness
    }
}

/// The positions of the set bits.
#[inline]
pub(crate) fn set_bit_positions(bits: u64) -> impl Iterator<Item = usize> {
    let remaining = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    remaining.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}
