//! Settles small bricks that are close together, on a height map that is a flat array.
//!
//! A column packs its height and its top brick into one integer, so a plain maximum finds both
//! where a brick lands and what it lands on.

use std::hint::select_unpredictable as select;

use super::dominators::{Dominators, Rank};
use crate::model::{Packed, Tally, X, Y, Z};

/// Straight bricks up to this long are all treated as this long, with their last cube repeated.
/// A loop of fixed length is branchless, which costs less than mispredicting where each one ends.
const SHORT: usize = 5;

/// The map may have this many columns for each brick, and `SPARE_COLUMNS` more.
const COLUMNS_PER_BRICK: usize = 4;
const SPARE_COLUMNS: usize = 1024;
/// With more levels than this for each brick, a comparison sort beats a counting sort.
const LEVELS_PER_BRICK: usize = 4;

#[derive(Clone, Copy, Default)]
struct Column {
    /// The height in the upper half, and the top brick's rank in the lower.
    top: u64,
    /// How high that brick reached before it fell. A later one that starts no higher overlaps it.
    reached: u32,
}

/// Both answers, unless two bricks overlap or the map would be out of proportion to their number.
pub(crate) fn tally(bricks: &[Packed]) -> Option<Tally> {
    let bound = Packed::bound(bricks);
    let [width, depth, height] = [X, Y, Z].map(|axis| bound.high(axis) + 1);
    if width * depth > COLUMNS_PER_BRICK * bricks.len() + SPARE_COLUMNS {
        return None;
    }
    let mut columns = vec![Column::default(); width * depth];
    let mut footprint = Vec::new();
    let mut tree = Dominators::with_capacity(bricks.len());
    for (rank, brick) in (1..).zip(lowest_first(bricks, height)) {
        let (across, along) = (brick.extent(X), brick.extent(Y));
        let first = brick.low(Y) * width + brick.low(X);
        if (across.min(along) == 0) & (across.max(along) < SHORT) {
            let stride = select(along == 0, 1, width);
            let last = first + along * width + across;
            let cells: [_; SHORT] = std::array::from_fn(|cube| last.min(first + cube * stride));
            land(&mut columns, &mut tree, brick, rank, &cells)?;
        } else {
            let cells =
                (0..=along).flat_map(|row| first + row * width..=first + row * width + across);
            footprint.clear();
            footprint.extend(cells);
            land(&mut columns, &mut tree, brick, rank, &footprint)?;
        }
    }
    Some(tree.tally())
}

/// Lands `brick` on the columns at `cells`, unless it overlaps what is there.
#[inline(always)]
fn land(
    columns: &mut [Column],
    tree: &mut Dominators,
    brick: Packed,
    rank: Rank,
    cells: &[usize],
) -> Option<()> {
    // Of the highest bricks below, a maximum finds the latest to land. With the rank inverted, it
    // finds the earliest. If those are the same, there is just one supporter.
    let inverted = u64::from(Rank::MAX);
    let mut latest = 0;
    let mut earliest = 0;
    let mut reached = 0;
    for column in cells.iter().map(|&cell| columns[cell]) {
        latest = latest.max(column.top);
        earliest = earliest.max(column.top ^ inverted);
        reached = reached.max(column.reached);
    }
    let earliest = earliest ^ inverted;
    if reached as usize >= brick.low(Z) {
        return None;
    }

    let mut dominator = latest as Rank;
    if latest != earliest {
        dominator = tree.lowest_common_ancestor(dominator, earliest as Rank);
        let tops = cells.iter().map(|&cell| columns[cell].top);
        let is_between = |top: &u64| (earliest < *top) & (*top < latest);
        // A third supporter is rare. Unlike `any`, this fold looks for one without branching.
        if tops.clone().fold(false, |any, top| any | is_between(&top)) {
            dominator = tops.filter(is_between).fold(dominator, |dominator, top| {
                tree.lowest_common_ancestor(dominator, top as Rank)
            });
        }
    }
    tree.add(dominator);

    let height = (latest >> Rank::BITS) + brick.extent(Z) as u64 + 1;
    let top = height << Rank::BITS | u64::from(rank);
    for &cell in cells {
        columns[cell] = Column { top, reached: brick.high(Z) as u32 };
    }
    Some(())
}

/// `bricks`, all below `height`, in the order that they land.
fn lowest_first(bricks: &[Packed], height: usize) -> Vec<Packed> {
    let mut sorted = bricks.to_vec();
    if height > LEVELS_PER_BRICK * bricks.len() {
        sorted.sort_unstable();
        return sorted;
    }
    // Heights are dense, so use a counting sort.
    let mut starts = vec![0u32; height];
    for brick in bricks {
        starts[brick.low(Z)] += 1;
    }
    let mut lower = 0;
    for start in &mut starts {
        let count = *start;
        *start = lower;
        lower += count;
    }
    for &brick in bricks {
        let start = &mut starts[brick.low(Z)];
        sorted[*start as usize] = brick;
        *start += 1;
    }
    sorted
}
