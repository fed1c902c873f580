//! The terrain for small bricks close together: what is on top of each column of cubes.
//!
//! A column packs its height and its top brick into one integer, so a plain maximum finds both
//! where a brick lands and what it lands on.

use crate::{
    Brick,
    brick::{X, Y, Z},
    solver::{Rank, Terrain, Trouble},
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

pub(crate) struct HeightMap<'a> {
    bricks: &'a [Brick],
    order: &'a [u32],
    columns: Vec<Column>,
    origin: [i64; 2],
    width: usize,
}

impl<'a> HeightMap<'a> {
    /// A map for `bricks`, if its size and the work of painting it are in proportion to their number.
    pub(crate) fn new(bricks: &'a [Brick], order: &'a [u32]) -> Option<Self> {
        let (mut bounds, mut painted) = (*bricks.first()?, 0i64);
        for brick in bricks {
            bounds.low = [X, Y, Z].map(|axis| bounds.low[axis].min(brick.low[axis]));
            bounds.high = [X, Y, Z].map(|axis| bounds.high[axis].max(brick.high[axis]));
            // This can wrap only if the bounds are about to be refused.
            painted = painted.wrapping_add(brick.length(X).wrapping_mul(brick.length(Y)));
        }
        let (area, count) = (bounds.length(X).checked_mul(bounds.length(Y))?, bricks.len() as i64);
        let suits = area <= 4 * count + 1024
            && painted <= 64 * count
            && u32::try_from(bounds.high[Z]).is_ok();
        suits.then(|| Self {
            bricks,
            order,
            columns: vec![Column::default(); area as usize],
            origin: [bounds.low[X], bounds.low[Y]],
            width: bounds.length(X) as usize,
        })
    }

    #[inline(always)]
    fn cover(
        &mut self,
        index: usize,
        rank: Rank,
        cells: impl Iterator<Item = usize> + Clone,
        mut rests_on: impl FnMut(Rank),
    ) -> Result<i64, Trouble> {
        let (brick, columns) = (&self.bricks[index], &mut self.columns[..]);
        // With the rank inverted, a maximum finds the earliest of the highest bricks.
        let inverted = u64::from(Rank::MAX);
        let (mut latest, mut earliest, mut reached) = (0, 0, 0);
        for column in cells.clone().map(|cell| columns[cell]) {
            (latest, earliest) = (latest.max(column.top), earliest.max(column.top ^ inverted));
            reached = reached.max(column.reached);
        }
        if i64::from(reached) >= brick.low[Z] {
            let other = cells.map(|cell| columns[cell]).find(|column| column.reached == reached);
            let rank = other.map_or(rank, |column| column.top as Rank);
            return Err(Trouble::Overlap(self.order[rank as usize - 1] as usize, index));
        }

        let height = latest >> 32;
        rests_on(latest as Rank);
        if latest != earliest ^ inverted {
            let earliest = earliest ^ inverted;
            rests_on(earliest as Rank);
            let is_between = |top: &u64| (earliest < *top) & (*top < latest);
            cells
                .clone()
                .map(|cell| columns[cell].top)
                .filter(is_between)
                .for_each(|top| rests_on(top as Rank));
        }
        let top = (height + brick.length(Z) as u64) << 32 | u64::from(rank);
        cells.for_each(|cell| columns[cell] = Column { top, reached: brick.high[Z] as u32 });
        Ok(height as i64 + 1)
    }
}

impl Terrain for HeightMap<'_> {
    #[inline(always)]
    fn land(
        &mut self,
        index: usize,
        rank: Rank,
        rests_on: impl FnMut(Rank),
    ) -> Result<i64, Trouble> {
        let (brick, width) = (&self.bricks[index], self.width);
        let [x, y] = [X, Y].map(|axis| (brick.low[axis] - self.origin[axis]) as usize);
        let [columns, rows] = [X, Y].map(|axis| brick.length(axis) as usize);
        let first = y * width + x;

        if (columns.min(rows) == 1) & (columns.max(rows) <= SHORT) {
            let stride = std::hint::select_unpredictable(rows == 1, 1, width);
            let last = first + (rows - 1) * width + columns - 1;
            let cells: [_; SHORT] = std::array::from_fn(|cube| last.min(first + cube * stride));
            return self.cover(index, rank, cells.into_iter(), rests_on);
        }
        let cells = (0..rows).flat_map(|row| first + row * width..first + row * width + columns);
        self.cover(index, rank, cells, rests_on)
    }
}
