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
use crate::model::{Bounds, Packed, Tally, X, Y, Z};

/// Straight bricks up to this long are all treated as this long, with their last cube repeated.
/// A loop of fixed length is branchless, which costs less than mispredicting where each one ends.
const SHORT: usize = 5;

/// The map may have this many columns for each brick, and `SPARE_COLUMNS` more.
const COLUMNS_PER_BRICK: usize = 4;
const SPARE_COLUMNS: usize = 1024;
/// The tallest pile. It keeps the top of a [`Column`], read as a float, finite and not negative.
pub(super) const MAX_HEIGHT: u64 = 1 << 30;

/// Both answers, unless two bricks overlap or the map would be out of proportion to their number.
///
/// The bricks may come in two `parts`, which are then sorted on two threads.
pub(crate) fn tally(parts: &[Vec<Packed>]) -> Option<Tally> {
    tally_in_layers(Level::new(), parts, LAYER_BRICKS)
}

pub(crate) fn tally_in_layers(
    level: Level,
    parts: &[Vec<Packed>],
    layer_bricks: usize,
) -> Option<Tally> {
    let bounds = threads::map(parts, |part| Bounds::of(part)).into_iter().reduce(Bounds::union)?;
    let count = parts.iter().map(Vec::len).sum();
    let mut map = HeightMap::new(bounds.length(X), bounds.length(Y), count)?;
    lowest_first(parts, bounds.bottoms(), layer_bricks, |bricks| {
        map.land_all(level, bricks, Falling::unpacked)
    })?;
    Some(map.tally())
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
    pub(super) fn new(width: usize, depth: usize, bricks: usize) -> Option<Self> {
        let area = width.checked_mul(depth)?;
        if area > COLUMNS_PER_BRICK * bricks + SPARE_COLUMNS {
            return None;
        }
        let columns = vec![Column { top: [0, RANK_BITS], reached: 0 }; area];
        Some(Self {
            width,
            columns,
            tree: Dominators::with_capacity(bricks),
            footprint: Vec::new(),
        })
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
    ) -> Option<()> {
        dispatch!(level, simd => {
            for brick in bricks {
                self.land(simd, falling(brick))?;
            }
            Some(())
        })
    }

    #[inline(always)]
    fn land<S: Simd>(&mut self, simd: S, brick: Falling) -> Option<()> {
        let Falling { x, y, across, along, .. } = brick;
        if across * along > 0 || across + along >= SHORT {
            let mut cells = std::mem::take(&mut self.footprint);
            cells.clear();
            for row in y..y + along + 1 {
                let first = row * self.width + x;
                cells.extend(first..first + across + 1);
            }
            self.land_on(simd, &cells, brick)?;
            self.footprint = cells;
            return Some(());
        }
        let first = y * self.width + x;
        let stride = select(along == 0, 1, self.width);
        let last = first + along * self.width + across;
        let between = |cube: usize| last.min(first + cube * stride);
        let cells: [_; SHORT] = [first, between(1), between(2), between(3), last];
        self.land_on(simd, &cells, brick)
    }

    /// Lands `brick` on the columns at `cells`.
    #[inline(always)]
    fn land_on<S: Simd>(&mut self, simd: S, cells: &[usize], brick: Falling) -> Option<()> {
        let columns = &mut self.columns[..];
        // Positive floats sort as their bits do, and most processors have a vector maximum for
        // floats of 64 bits but none for integers.
        let mut highest = f64x2::splat(simd, 0.0);
        for &cell in cells {
            let column = &columns[cell];
            if column.reached >= brick.low {
                return None;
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

        let height = (latest >> Rank::BITS) + brick.high - brick.low + 1;
        let top = u64x2::splat(simd, height << Rank::BITS | u64::from(rank))
            ^ u64x2::load_array_ref(simd, &[0, RANK_BITS]);
        for &cell in cells {
            top.store_array(&mut columns[cell].top);
            columns[cell].reached = brick.high;
        }
        Some(())
    }
}
