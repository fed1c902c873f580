//! The plain solver: Dijkstra's algorithm with a bucket queue, which is Dial's algorithm.

use puzzle_parse::Grid;

use crate::model::{MAX_RISK, Tiled};

/// A waiting cell's total is at most [`MAX_RISK`] above the current one, so with this many buckets
/// no two totals share one.
const BUCKETS: usize = MAX_RISK as usize + 1;

/// The least total risk of a path from the top left of `area` to the bottom right.
pub(crate) fn least_risk(area: Tiled) -> u64 {
    let start = (0, 0);
    let mut reached = Grid::from_fn(area.height, area.width, |_, _| false);
    let mut queue: [Vec<(usize, usize)>; BUCKETS] = Default::default();
    reached[start] = true;
    queue[bucket(0)].push(start);

    // A cave has no walls, so the exit's turn always comes.
    let mut total = 0;
    loop {
        while let Some(cell) = queue[bucket(total)].pop() {
            if cell == area.exit() {
                return total;
            }
            for (row, column) in area.neighbours(cell) {
                // Cells leave the queue in order of total, and a cell costs the same from every
                // side. So no later way into it can be better than the first.
                if !reached[(row, column)] {
                    reached[(row, column)] = true;
                    let risk = u64::from(area.cave.risk(row, column));
                    queue[bucket(total + risk)].push((row, column));
                }
            }
        }
        total += 1;
    }
}

/// The bucket that holds the cells with this `total`.
fn bucket(total: u64) -> usize {
    (total % BUCKETS as u64) as usize
}
