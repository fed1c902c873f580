//! Settles small bricks that are far apart, on a height map of just the columns that they cover.
//!
//! A hash table gives each x and y a column of the flat array, when a brick first covers it.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};
use itertools::iproduct;
use rustc_hash::FxHashMap;

use super::height_map::{Declined, HeightMap, is_low_enough};
use crate::model::{Brick, Tally, X, Y, Z};

/// With more columns than this under the average brick, the other methods are quicker.
const MAX_MEAN_AREA: u64 = 8;
/// The most columns under all the bricks, which bounds the memory of the table and the map.
const MAX_AREA: u64 = 14_000_000;

/// Both answers, unless two bricks overlap, they cover too much, or an x or y needs over 32 bits.
pub(crate) fn tally(bricks: &[Brick]) -> Result<Tally, Declined> {
    let mut area: u64 = 0;
    for brick in bricks {
        let covered = (brick.length(X) as u64).saturating_mul(brick.length(Y) as u64);
        area = area.saturating_add(covered);
    }
    if area > MAX_AREA.min(MAX_MEAN_AREA * bricks.len() as u64) || !is_low_enough(bricks) {
        return Err(Declined::Unsuitable);
    }
    let mut order: Vec<_> = bricks.iter().map(|brick| (brick.low[Z], brick)).collect();
    order.sort_unstable_by_key(|&(bottom, _)| bottom);

    // Finding every cell first lets the table's cache misses overlap.
    let mut cell_at = FxHashMap::<(i32, i32), u32>::default();
    let mut cells = Vec::with_capacity(area as usize);
    let mut ends = Vec::with_capacity(bricks.len());
    for (_, brick) in &order {
        for place in iproduct!(span(brick, X)?, span(brick, Y)?) {
            let next = cell_at.len() as u32;
            cells.push(*cell_at.entry(place).or_insert(next) as usize);
        }
        ends.push(cells.len());
    }
    let columns = cell_at.len();
    drop(cell_at);

    let mut map = HeightMap::bare(columns, 1, bricks.len());
    dispatch!(Level::new(), simd => {
        let mut start = 0;
        for ((_, brick), &end) in order.iter().zip(&ends) {
            map.land_on(simd, &cells[start..end], brick.low[Z] as u64, brick.high[Z] as u64)?;
            start = end;
        }
        Ok(())
    })?;
    Ok(map.tally())
}

/// The places along `axis` that `brick` covers, if they fit the table's small keys.
fn span(brick: &Brick, axis: usize) -> Result<RangeInclusive<i32>, Declined> {
    match (i32::try_from(brick.low[axis]), i32::try_from(brick.high[axis])) {
        (Ok(low), Ok(high)) => Ok(low..=high),
        _ => Err(Declined::Unsuitable),
    }
}
