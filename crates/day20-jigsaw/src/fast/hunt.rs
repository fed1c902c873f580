//! Bit-parallel matching, which tests 1,024 places for a monster at once.
//!
//! In the image's one string of bits, each cell of a monster lies a fixed distance from its corner.
//! Shift the string by each distance and AND the results: the bits left are the corners of whole
//! monsters. It is the monster that is turned eight ways, not the image.
//!
//! A shift by whole bytes is only another address. So the string is copied once for each shift from
//! 0 to 7 bits, and then every cell of every orientation costs one load and one AND. The copies are
//! made for one window of the image at a time, so that they stay in the cache.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64, u64x8};

use crate::model::{
    Image, Orientation, Pattern, Sightings,
    image::{BYTE_BITS, PADDING, WORD_BITS},
    sightings::set_bit_positions,
};

const VECTOR_WORDS: usize = 8;
const VECTOR_BYTES: usize = VECTOR_WORDS * size_of::<u64>();
/// The vectors that are searched together, and the bytes of the image that they span.
const VECTORS: usize = 2;
const SPAN: usize = VECTOR_BYTES * VECTORS;
/// After this many of a monster's cells, a span seldom has a candidate left, so it pays to test.
const CELLS_PER_TEST: usize = 8;
/// Room for the monsters of an official image, so that their list seldom has to grow.
const USUAL_MONSTERS: usize = 48;
/// The bytes of the image in a window, unless a monster reaches over more.
const WINDOW: usize = 16 * 1024;

/// A bit for each place that is searched together.
type Span<S> = [u64x8<S>; VECTORS];

/// The monsters in whichever of the `orientations` has the most.
pub(crate) fn hunt(
    level: Level,
    image: &Image,
    pattern: &Pattern,
    orientations: &[Orientation],
) -> Sightings {
    hunt_in_windows(level, image, pattern, orientations, WINDOW)
}

pub(crate) fn hunt_in_windows(
    level: Level,
    image: &Image,
    pattern: &Pattern,
    orientations: &[Orientation],
    window: usize,
) -> Sightings {
    let mut searches = Vec::with_capacity(orientations.len());
    searches.extend(orientations.iter().filter_map(|&way| Search::new(image, pattern, way)));
    dispatch!(level, simd => {
        search_windows(simd, image, &mut searches, window);
        best_sightings(image, searches, orientations[0])
    })
}

/// The hunt for the monster in one orientation.
struct Search {
    orientation: Orientation,
    /// How many bits each of the monster's cells lies past its corner.
    distances: Vec<usize>,
    /// The last column that a corner can be in, and the last bit.
    last_column: usize,
    last_corner: usize,
    /// The corners found so far, as `Sightings` holds them, and how many there are.
    corners: Vec<(usize, u64)>,
    count: u64,
}

impl Search {
    /// Gives `None` if the monster does not fit the image this way round.
    fn new(image: &Image, pattern: &Pattern, orientation: Orientation) -> Option<Self> {
        let (height, width) = orientation.size(pattern.size);
        let last_row = image.height().checked_sub(height)?;
        let last_column = image.width().checked_sub(width)?;
        let turned = pattern.cells.iter().map(|&cell| orientation.apply(cell, pattern.size));
        Some(Self {
            orientation,
            distances: turned.map(|(row, column)| row * image.width() + column).collect(),
            last_column,
            last_corner: last_row * image.width() + last_column,
            corners: Vec::new(),
            count: 0,
        })
    }

    /// Keeps the matches in `word`, which starts at bit `first` of an image of this `width`.
    #[inline(always)]
    fn record(&mut self, first: usize, word: u64, width: usize) {
        // The string knows nothing of rows, so a match may wrap round the image's side.
        let fits = |bit: &usize| (first + bit) % width <= self.last_column;
        let corners =
            set_bit_positions(word).filter(fits).fold(0u64, |corners, bit| corners | 1 << bit);
        if corners != 0 {
            if self.corners.is_empty() {
                self.corners.reserve(USUAL_MONSTERS);
            }
            self.corners.push((first, corners));
            self.count += u64::from(corners.count_ones());
        }
    }

    /// The number of cells in at least one of the monsters found.
    #[inline(always)]
    fn covered(&self, image: &Image) -> u64 {
        let mut monsters = vec![0u64; image.bits.len() / size_of::<u64>()];
        for distance in &self.distances {
            let words = &mut monsters[distance / WORD_BITS..];
            let shift = (distance % WORD_BITS) as u32;
            let stays = u64::MAX << shift;
            for &(start, corners) in &self.corners {
                // The bits that the rotation brings round belong to the next word.
                let cells = corners.rotate_left(shift);
                words[start / WORD_BITS] |= cells & stays;
                words[start / WORD_BITS + 1] |= cells & !stays;
            }
        }
        monsters.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

#[inline(always)]
fn search_windows<S: Simd>(simd: S, image: &Image, searches: &mut [Search], window: usize) {
    let distances = searches.iter().flat_map(|search| &search.distances);
    let Some(farthest) = distances.max() else { return };
    // Each copy runs this far past its window, for the monsters whose corners are just inside.
    let reach = (farthest / BYTE_BITS).next_multiple_of(VECTOR_BYTES);
    let length = image.bits.len() - PADDING;
    let window = window.max(reach).min(length).next_multiple_of(SPAN);
    let stride = window + reach;
    let mut copies = vec![0; BYTE_BITS * stride];
    let mut offsets = Vec::new();

    for window_start in (0..length).step_by(window) {
        copy_shifted(simd, &image.bits[window_start..], &mut copies);
        for search in &mut *searches {
            let offset = |distance| distance % BYTE_BITS * stride + distance / BYTE_BITS;
            offsets.clear();
            offsets.extend(search.distances.iter().map(offset));
            let end = (search.last_corner / BYTE_BITS + 1).min(window_start + window);
            for start in (window_start..end).step_by(SPAN) {
                let Some(matches) = matches(simd, &copies[start - window_start..], &offsets) else {
                    continue;
                };
                for index in set_bit_positions(nonzero_words(matches)) {
                    let word = u64::from_le(matches[index / VECTOR_WORDS][index % VECTOR_WORDS]);
                    search.record(BYTE_BITS * start + WORD_BITS * index, word, image.width());
                }
            }
        }
    }
}

/// Fills each eighth of `copies` from the start of `bits`, shifted one bit more than the last.
#[inline(always)]
fn copy_shifted<S: Simd>(simd: S, bits: &[u8], copies: &mut [u8]) {
    // The last span reads no farther than the padding, so nothing reads what is left unfilled.
    const { assert!(SPAN + VECTOR_BYTES < PADDING) };
    for (shift, copy) in (0..).zip(copies.chunks_exact_mut(copies.len() / BYTE_BITS)) {
        let here = bits.as_chunks().0;
        // One byte on, to supply the bits that the shift brings in.
        let next = bits[1..].as_chunks().0;
        for ((copy, here), next) in copy.as_chunks_mut().0.iter_mut().zip(here).zip(next) {
            let shifted = load(simd, here) >> shift | load(simd, next) << (u8::BITS - shift);
            store(shifted, copy);
        }
    }
}

/// The AND of the spans at these `offsets` in `copies`, or `None` once a test finds no bit set.
#[inline(always)]
fn matches<S: Simd>(simd: S, copies: &[u8], offsets: &[usize]) -> Option<Span<S>> {
    let mut span = [u64x8::splat(simd, u64::MAX); VECTORS];
    let (groups, rest) = offsets.as_chunks::<CELLS_PER_TEST>();
    for group in groups {
        span = intersect(simd, span, copies, group);
        if (span[0] | span[1]).simd_eq(0).all_true() {
            return None;
        }
    }
    Some(intersect(simd, span, copies, rest))
}

/// The AND of `span` and the spans at these `offsets` in `copies`.
#[inline(always)]
fn intersect<S: Simd>(simd: S, span: Span<S>, copies: &[u8], offsets: &[usize]) -> Span<S> {
    let [mut first, mut second] = span;
    for &offset in offsets {
        let (low, high) = copies[offset..offset + SPAN].split_at(VECTOR_BYTES);
        first &= u8x64::from_slice(simd, low).bitcast::<u64x8<S>>();
        second &= u8x64::from_slice(simd, high).bitcast::<u64x8<S>>();
    }
    [first, second]
}

/// A bit for each word that has a match. A branch on each word would often be mispredicted.
#[inline(always)]
fn nonzero_words<S: Simd>([first, second]: Span<S>) -> u64 {
    let zero = first.simd_eq(0).to_bitmask() | second.simd_eq(0).to_bitmask() << VECTOR_WORDS;
    !zero & ((1 << (VECTORS * VECTOR_WORDS)) - 1)
}

#[inline(always)]
fn best_sightings(image: &Image, mut searches: Vec<Search>, default: Orientation) -> Sightings {
    let rough = popcount(&image.bits);
    let mut best = Sightings {
        orientation: default,
        corners: Vec::new(),
        width: image.width(),
        covered: 0,
        roughness: rough,
    };
    // Cells covered only break a tie, so they are counted only for those with the most monsters.
    let most = searches.iter().map(|search| search.count).max().unwrap_or(0);
    searches.retain(|search| search.count == most && most > 0);
    for search in searches {
        let covered = search.covered(image);
        if covered > best.covered {
            best.orientation = search.orientation;
            best.corners = search.corners;
            best.covered = covered;
            best.roughness = rough - covered;
        }
    }
    best
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8; VECTOR_BYTES]) -> u64x8<S> {
    let words = bytes.as_chunks().0;
    u64x8::from_fn(simd, |index| u64::from_le_bytes(words[index]))
}

#[inline(always)]
fn store<S: Simd>(words: u64x8<S>, bytes: &mut [u8; VECTOR_BYTES]) {
    for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(words.as_slice()) {
        *bytes = word.to_le_bytes();
    }
}

#[inline(always)]
fn popcount(bits: &[u8]) -> u64 {
    bits.as_chunks().0.iter().map(|&word| u64::from(u64::from_le_bytes(word).count_ones())).sum()
}
