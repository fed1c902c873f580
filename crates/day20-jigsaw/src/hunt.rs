//! Finds monsters in a thousand places at once.
//!
//! In the image's one string of bits, each cell of a monster lies a fixed distance from its corner.
//! Shift the string by each distance and AND the results: the bits left are the corners of whole
//! monsters. It is the monster that is turned eight ways, not the image.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use crate::{
    Image, Orientation, Pattern,
    image::{SLACK, set_bits},
};

/// Vectors, and then bytes of the image, that are searched together.
const VECTORS: usize = 2;
const SPAN: usize = 64 * VECTORS;
/// After this many of a monster's cells, a span has seldom any candidate left.
const GLANCE: usize = 8;

/// The monsters in an image, in the orientation that has the most.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sightings {
    orientation: Orientation,
    /// Runs of 64 bits of the image, each with the corners in it: where it starts, and which.
    corners: Vec<(usize, u64)>,
    width: usize,
    covered: u64,
    roughness: u64,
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
            .flat_map(|&(start, corners)| ones(corners).map(move |bit| start + bit));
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

impl Image {
    /// Looks for `pattern` in all eight orientations.
    ///
    /// The one with the most monsters wins, and among those the one that covers the most cells.
    pub fn hunt(&self, pattern: &Pattern) -> Sightings {
        self.hunt_among(Level::new(), pattern, &Orientation::ALL)
    }

    pub(crate) fn hunt_among(
        &self,
        level: Level,
        pattern: &Pattern,
        orientations: &[Orientation],
    ) -> Sightings {
        dispatch!(level, simd => best_sightings(simd, self, pattern, orientations))
    }
}

#[inline(always)]
fn best_sightings<S: Simd>(
    simd: S,
    image: &Image,
    pattern: &Pattern,
    orientations: &[Orientation],
) -> Sightings {
    let (width, rough) = (image.width(), population(&image.bits));
    let none = Sightings {
        orientation: orientations[0],
        corners: Vec::new(),
        width,
        covered: 0,
        roughness: rough,
    };
    let (mut best, mut distances) = (none, Vec::with_capacity(pattern.cells.len()));
    for &orientation in orientations {
        let turned = pattern.cells.iter().map(|&cell| orientation.apply(cell, pattern.size));
        distances.clear();
        distances.extend(turned.map(|(row, column)| row * width + column));
        let corners = find_corners(simd, image, &distances, orientation.size(pattern.size));
        if corners.is_empty() {
            continue;
        }
        let mut monsters = vec![0; image.bits.len()];
        for &(start, corners) in &corners {
            distances
                .iter()
                .for_each(|distance| set_bits(&mut monsters, start + distance, corners));
        }
        let covered = population(&monsters);
        let found = Sightings { orientation, corners, width, covered, roughness: rough - covered };
        if (found.count(), found.covered) > (best.count(), best.covered) {
            best = found;
        }
    }
    best
}

#[inline(always)]
fn find_corners<S: Simd>(
    simd: S,
    image: &Image,
    distances: &[usize],
    (height, width): (usize, usize),
) -> Vec<(usize, u64)> {
    const { assert!(SPAN + 1 < SLACK) };
    let mut found = Vec::new();
    let (Some(last_row), Some(last_column)) =
        (image.height().checked_sub(height), image.width().checked_sub(width))
    else {
        return found;
    };
    let none = u64x8::splat(simd, 0);
    'spans: for start in (0..=(last_row * image.width() + last_column) / 8).step_by(SPAN) {
        let mut candidates = [!none; VECTORS];
        for glance in distances.chunks(GLANCE) {
            for &distance in glance {
                let (bytes, shift) =
                    (&image.bits[start + distance / 8..][..=SPAN], distance as u32 % 8);
                for (index, candidates) in candidates.iter_mut().enumerate() {
                    let (here, next) =
                        (load(simd, &bytes[64 * index..]), load(simd, &bytes[64 * index + 1..]));
                    *candidates &= here >> shift | next << (8 - shift);
                }
            }
            if (candidates[0] | candidates[1]).simd_eq(none).all_true() {
                continue 'spans;
            }
        }
        for (index, &word) in candidates.iter().flat_map(|words| words.as_slice()).enumerate() {
            // The string knows nothing of rows, so a match may wrap round the image's side.
            let first = 8 * start + 64 * index;
            let fits = |bit: &usize| (first + bit) % image.width() <= last_column;
            let corners = ones(word).filter(fits).fold(0, |corners, bit| corners | 1 << bit);
            found.extend((corners != 0).then_some((first, corners)));
        }
    }
    found
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u64x8<S> {
    let words = &bytes.as_chunks().0[..8];
    u64x8::from_fn(simd, |index| u64::from_le_bytes(words[index]))
}

#[inline(always)]
fn population(bits: &[u8]) -> u64 {
    bits.as_chunks().0.iter().map(|&word| u64::from(u64::from_le_bytes(word).count_ones())).sum()
}

/// The positions of the set bits.
fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let remaining = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    remaining.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}
