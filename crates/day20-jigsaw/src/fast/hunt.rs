//! Bit-parallel matching, which tests 1,024 places for a monster at once.
//!
//! In the image's one string of bits, each cell of a monster lies a fixed distance from its corner.
//! Shift the string by each distance and AND the results: the bits left are the corners of whole
//! monsters. It is the monster that is turned eight ways, not the image.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use crate::model::{
    Image, Orientation, Pattern, Sightings,
    image::{PADDING, set_bits},
    sightings::set_bit_positions,
};

const WORD_BITS: usize = u64::BITS as usize;
const VECTOR_WORDS: usize = 8;
const VECTOR_BYTES: usize = VECTOR_WORDS * size_of::<u64>();
/// The vectors that are searched together, and the bytes of the image that they span.
const VECTORS: usize = 2;
const SPAN: usize = VECTOR_BYTES * VECTORS;
/// After this many of a monster's cells, a span seldom has a candidate left, so it pays to test.
const CELLS_PER_TEST: usize = 8;

/// The monsters in whichever of the `orientations` has the most.
pub(crate) fn hunt(
    level: Level,
    image: &Image,
    pattern: &Pattern,
    orientations: &[Orientation],
) -> Sightings {
    dispatch!(level, simd => best_sightings(simd, image, pattern, orientations))
}

#[inline(always)]
fn best_sightings<S: Simd>(
    simd: S,
    image: &Image,
    pattern: &Pattern,
    orientations: &[Orientation],
) -> Sightings {
    let width = image.width();
    let rough = popcount(&image.bits);
    let mut best = Sightings {
        orientation: orientations[0],
        corners: Vec::new(),
        width,
        covered: 0,
        roughness: rough,
    };
    let mut distances = Vec::with_capacity(pattern.cells.len());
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
        let covered = popcount(&monsters);
        let found = Sightings { orientation, corners, width, covered, roughness: rough - covered };
        if (found.count(), found.covered) > (best.count(), best.covered) {
            best = found;
        }
    }
    best
}

/// The corners of the monsters whose cells lie at these `distances`, as `Sightings` holds them.
#[inline(always)]
fn find_corners<S: Simd>(
    simd: S,
    image: &Image,
    distances: &[usize],
    (height, width): (usize, usize),
) -> Vec<(usize, u64)> {
    const { assert!(SPAN + 1 < PADDING) };
    let mut found = Vec::new();
    let Some(last_row) = image.height().checked_sub(height) else { return found };
    let Some(last_column) = image.width().checked_sub(width) else { return found };
    let none = u64x8::splat(simd, 0);
    'spans: for start in (0..=(last_row * image.width() + last_column) / 8).step_by(SPAN) {
        let mut candidates = [!none; VECTORS];
        for group in distances.chunks(CELLS_PER_TEST) {
            for &distance in group {
                let bytes = &image.bits[start + distance / 8..][..=SPAN];
                let shift = distance as u32 % u8::BITS;
                for (index, candidates) in candidates.iter_mut().enumerate() {
                    let here = load(simd, &bytes[VECTOR_BYTES * index..]);
                    // One byte on, to supply the bits that the shift brings in.
                    let next = load(simd, &bytes[VECTOR_BYTES * index + 1..]);
                    *candidates &= here >> shift | next << (u8::BITS - shift);
                }
            }
            if (candidates[0] | candidates[1]).simd_eq(none).all_true() {
                continue 'spans;
            }
        }
        for (index, &word) in candidates.iter().flat_map(|words| words.as_slice()).enumerate() {
            // The string knows nothing of rows, so a match may wrap round the image's side.
            let first = 8 * start + WORD_BITS * index;
            let fits = |bit: &usize| (first + bit) % image.width() <= last_column;
            let corners =
                set_bit_positions(word).filter(fits).fold(0, |corners, bit| corners | 1 << bit);
            if corners != 0 {
                found.push((first, corners));
            }
        }
    }
    found
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u64x8<S> {
    let words = &bytes.as_chunks().0[..VECTOR_WORDS];
    u64x8::from_fn(simd, |index| u64::from_le_bytes(words[index]))
}

#[inline(always)]
fn popcount(bits: &[u8]) -> u64 {
    bits.as_chunks().0.iter().map(|&word| u64::from(u64::from_le_bytes(word).count_ones())).sum()
}
