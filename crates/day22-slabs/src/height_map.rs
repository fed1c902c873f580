//! Settles small bricks that are close together, on a map of what is on top of each column.
//!
//! A column packs its height and its top brick into one integer, so a plain maximum finds both
//! where a brick lands and what it lands on.

use std::hint::select_unpredictable as select;

use crate::{
    brick::{X, Y, Z},
    dominators::{Dominators, Rank, Tally},
    packed::Packed,
};

/// Straight bricks up to this long are all treated as this long, with their last cube repeated.
/// That costs less than guessing where each one's loop ends.
const SHORT: usize = 5;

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
    if width * depth > 4 * bricks.len() + 1024 {
        return None;
    }
    let mut columns = vec![Column::default(); width * depth];
    let mut footprint = Vec::new();
    let mut tree = Dominators::with_capacity(bricks.len());
    for (rank, brick) in (1..).zip(lowest_first(bricks, height)) {
        let (across, along) = (brick.extent(X), brick.extent(Y));
        let first = brick.low(Y) * width + brick.low(X);
        if (across.min(along) == 0) & (across.max(along) < SHORT) {
            let (stride, last) = (select(along == 0, 1, width), first + along * width + across);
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
    // With the rank inverted, a maximum finds the earliest of the highest bricks.
    let inverted = u64::from(Rank::MAX);
    let (mut latest, mut earliest, mut reached) = (0, 0, 0);
    for column in cells.iter().map(|&cell| columns[cell]) {
        (latest, earliest) = (latest.max(column.top), earliest.max(column.top ^ inverted));
        reached = reached.max(column.reached);
    }
    let earliest = earliest ^ inverted;
    if reached as usize >= brick.low(Z) {
        return None;
    }

    let mut keystone = latest as Rank;
    if latest != earliest {
        keystone = tree.meet(keystone, earliest as Rank);
        let tops = cells.iter().map(|&cell| columns[cell].top);
        let is_between = |top: &u64| (earliest < *top) & (*top < latest);
        if tops.clone().fold(false, |any, top| any | is_between(&top)) {
            keystone = tops
                .filter(is_between)
                .fold(keystone, |keystone, top| tree.meet(keystone, top as Rank));
        }
    }
    tree.add(keystone);

    let top = ((latest >> 32) + brick.extent(Z) as u64 + 1) << 32 | u64::from(rank);
    cells.iter().for_each(|&cell| columns[cell] = Column { top, reached: brick.high(Z) as u32 });
    Some(())
}

/// `bricks`, all below `height`, in the order that they land.
fn lowest_first(bricks: &[Packed], height: usize) -> Vec<Packed> {
    let mut sorted = bricks.to_vec();
    if height > 4 * bricks.len() {
        sorted.sort_unstable();
        return sorted;
    }
    // Heights are dense, so counting sorts them.
    let mut starts = vec![0u32; height];
    bricks.iter().for_each(|brick| starts[brick.low(Z)] += 1);
    let mut lower = 0;
    for start in &mut starts {
        (*start, lower) = (lower, lower + *start);
    }
    for &brick in bricks {
        let start = &mut starts[brick.low(Z)];
        sorted[*start as usize] = brick;
        *start += 1;
    }
    sorted
}
