//! Settles small bricks that are close together, on a height map that is a flat array.
//!
//! A column packs its height and its top brick into one integer, so a plain maximum finds both
//! where a brick lands and what it lands on.

use std::hint::select_unpredictable as select;

use fearless_simd::{Level, Simd, dispatch, f64x2, prelude::*, u64x2};

use super::{
    dominators::{Dominators, Rank},
    sort::{LAYER_BRICKS, lowest_first},
    threads,
};
use crate::model::{Bounds, Brick, Packed, Tally, X, Y, Z};

/// Straight bricks up to this long are all treated as this long, with their last cube repeated.
/// A loop of fixed length is branchless, which costs less than mispredicting where each one ends.
const SHORT: usize = 5;

/// The map may have this many columns for each brick, and `SPARE_COLUMNS` more.
const COLUMNS_PER_BRICK: usize = 4;
const SPARE_COLUMNS: usize = 1024;
/// The tallest pile. It keeps the top of a [`Column`], read as a float, finite and not negative.
const MAX_HEIGHT: u64 = 1 << 30;

/// Why a height map gave no answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Declined {
    /// Another method may suit these bricks.
    Unsuitable,
    /// Two bricks overlap, and only the tree of footprints can say which.
    Overlap,
}

/// Both answers, unless two bricks overlap or the map would be out of proportion to their number.
///
/// The bricks may come in two `parts`, which are then sorted on two threads.
pub(crate) fn tally(parts: &[Vec<Packed>]) -> Result<Tally, Declined> {
    tally_in_layers(Level::new(), parts, LAYER_BRICKS)
}

pub(crate) fn tally_in_layers(
    level: Level,
    parts: &[Vec<Packed>],
    layer_bricks: usize,
) -> Result<Tally, Declined> {
    let bounds = threads::map(parts, |part| Bounds::of(part));
    let bounds = bounds.into_iter().fold(Bounds::EMPTY, Bounds::union);
    let count = parts.iter().map(Vec::len).sum();
    let mut map = HeightMap::new(bounds.length(X), bounds.length(Y), count)?;
    lowest_first(parts, bounds.bottoms(), layer_bricks, |bricks| {
        map.land_all(level, bricks, Falling::unpacked)
    })?;
    Ok(map.tally())
}

/// Whether the pile is sure to stay within [`MAX_HEIGHT`], as that of packed bricks always does.
pub(super) fn is_low_enough(bricks: &[Brick]) -> bool {
    // It is no taller than its bricks end to end, nor than the highest was before it fell.
    let mut end_to_end: u64 = 0;
    let mut highest = 0;
    for brick in bricks {
        end_to_end = end_to_end.saturating_add(brick.length(Z) as u64);
        highest = highest.max(brick.high[Z] as u64);
    }
    end_to_end.min(highest) <= MAX_HEIGHT
}

/// A brick over the map.
#[derive(Clone, Copy)]
pub(super) struct Falling {
    /// The first column under it, and how many more it covers along x and along y.
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) across: usize,
    pub(super) along: usize,
    /// The z of its lowest and highest cubes.
    pub(super) low: u64,
    pub(super) high: u64,
}

impl Falling {
    #[inline(always)]
    fn unpacked(brick: &Packed) -> Self {
        Self {
            x: brick.low(X),
            y: brick.low(Y),
            across: brick.extent(X),
            along: brick.extent(Y),
            low: brick.low(Z) as u64,
            high: brick.high(Z) as u64,
        }
    }
}

#[derive(Clone, Copy)]
struct Column {
    /// The height in the upper half and the top brick's rank in the lower, and then the same with
    /// the rank inverted. So of the highest bricks, maxima find the last to land and the first.
    top: [u64; 2],
    /// How high that brick reached before it fell. A later one that starts no higher overlaps it.
    reached: u64,
}

/// The lower half of a column's top.
const RANK_BITS: u64 = Rank::MAX as u64;

pub(super) struct HeightMap {
    width: usize,
    columns: Vec<Column>,
    tree: Dominators,
    /// The cells under a large brick, kept to reuse their memory.
    footprint: Vec<usize>,
}

impl HeightMap {
    /// Bare ground for so many `bricks`, unless its area is out of proportion to their number.
    pub(super) fn new(width: usize, depth: usize, bricks: usize) -> Result<Self, Declined> {
        if width.saturating_mul(depth) > COLUMNS_PER_BRICK * bricks + SPARE_COLUMNS {
            return Err(Declined::Unsuitable);
        }
        Ok(Self::bare(width, depth, bricks))
    }

    /// Bare ground of any area.
    pub(super) fn bare(width: usize, depth: usize, bricks: usize) -> Self {
        let columns = vec![Column { top: [0, RANK_BITS], reached: 0 }; width * depth];
        Self { width, columns, tree: Dominators::with_capacity(bricks), footprint: Vec::new() }
    }

    pub(super) fn tally(self) -> Tally {
        self.tree.tally()
    }

    /// Lands the next `bricks`, which are from the lowest up, unless one overlaps an earlier one.
    pub(super) fn land_all<T>(
        &mut self,
        level: Level,
        bricks: &[T],
        falling: impl Fn(&T) -> Falling,
    ) -> Result<(), Declined> {
        dispatch!(level, simd => {
            for brick in bricks {
                self.land(simd, falling(brick))?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn land<S: Simd>(&mut self, simd: S, brick: Falling) -> Result<(), Declined> {
        let Falling { x, y, across, along, low, high } = brick;
        if across * along > 0 || across + along >= SHORT {
            let mut cells = std::mem::take(&mut self.footprint);
            cells.clear();
            for row in y..y + along + 1 {
                let first = row * self.width + x;
                cells.extend(first..first + across + 1);
            }
            self.land_on(simd, &cells, low, high)?;
            self.footprint = cells;
            return Ok(());
        }
        let first = y * self.width + x;
        let stride = select(along == 0, 1, self.width);
        let last = first + along * self.width + across;
        let between = |cube: usize| last.min(first + cube * stride);
        let cells: [_; SHORT] = [first, between(1), between(2), between(3), last];
        self.land_on(simd, &cells, low, high)
    }

    /// Lands a brick that reaches from `low` to `high` on the columns at `cells`.
    #[inline(always)]
    pub(super) fn land_on<S: Simd>(
        &mut self,
        simd: S,
        cells: &[usize],
        low: u64,
        high: u64,
    ) -> Result<(), Declined> {
        let columns = &mut self.columns[..];
        // Positive floats sort as their bits do, and most processors have a vector maximum for
        // floats of 64 bits but none for integers.
        let mut highest = f64x2::splat(simd, 0.0);
        for &cell in cells {
            let column = &columns[cell];
            if column.reached >= low {
                return Err(Declined::Overlap);
            }
            highest = highest.max(u64x2::load_array_ref(simd, &column.top).bitcast::<f64x2<S>>());
        }
        let highest: u64x2<S> = highest.bitcast();
        let latest = highest[0];
        let earliest = highest[1] ^ RANK_BITS;

        // If those two are the same, there is just one supporter.
        let mut dominator = latest as Rank;
        if latest != earliest {
            dominator = self.tree.lowest_common_ancestor(dominator, earliest as Rank);
            for &cell in cells {
                // One comparison tests that the top is between those two, which is rare.
                let top = columns[cell].top[0];
                if top.wrapping_sub(earliest + 1) < latest - (earliest + 1) {
                    dominator = self.tree.lowest_common_ancestor(dominator, top as Rank);
                }
            }
        }
        let rank = self.tree.add(dominator);

        let height = (latest >> Rank::BITS) + high - low + 1;
        let top = u64x2::splat(simd, height << Rank::BITS | u64::from(rank))
            ^ u64x2::load_array_ref(simd, &[0, RANK_BITS]);
        for &cell in cells {
            top.store_array(&mut columns[cell].top);
            columns[cell].reached = high;
        }
        Ok(())
    }
}
