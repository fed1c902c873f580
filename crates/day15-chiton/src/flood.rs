//! Dijkstra's search in one bit a cell, for any cave of any size.
//!
//! A cell costs the same from every side, so the first neighbour to reach it is the best one.
//! No totals need storing: the queue holds those of the frontier, and a bit marks the rest.

use puzzle_parse::{Result, within_limit};

use crate::{buckets::Buckets, solver::Report, tiled::Tiled};

/// The most cells for which a path is traced.
const MAX_TRACED_CELLS: usize = 250_000_000;

/// Right, down, left and up, as changes of row and column.
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A cell, at the moment that the search first gets there.
pub(crate) struct Arrival {
    pub(crate) row: usize,
    pub(crate) column: usize,
    /// The least total risk from the start.
    pub(crate) total: u64,
    /// Which of [`STEPS`] led here.
    step: u8,
}

/// Spreads from the start until it reaches the exit, and returns the exit's total.
pub(crate) fn spread(area: Tiled, report: Report, mut arrive: impl FnMut(Arrival)) -> u64 {
    let mut visited = vec![0u64; area.cells().div_ceil(64)];
    visited[0] = 1;
    let mut frontier = Buckets::new(0, (0u32, 0u32));
    let mut count = 0usize;

    while let Some((total, (row, column))) = frontier.pop() {
        for (step, (down, right)) in (0..).zip(STEPS) {
            let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            let (row, column) = (next.0 as usize, next.1 as usize);
            if row >= area.height || column >= area.width {
                continue;
            }
            let cell = row * area.width + column;
            if visited[cell / 64] >> (cell % 64) & 1 == 1 {
                continue;
            }
            visited[cell / 64] |= 1 << (cell % 64);
            let total = total + u64::from(area.risk(next.0, next.1));
            arrive(Arrival { row, column, total, step });
            if cell == area.cells() - 1 {
                return total;
            }
            frontier.push(total, next);
        }
        count += 1;
        if count.is_multiple_of(1 << 20) {
            report(count as f64 / area.cells() as f64);
        }
    }
    // Only a cave of one cell gets here: its start is its exit.
    0
}

pub(crate) fn least_risk(area: Tiled, report: Report) -> u64 {
    spread(area, report, |_| ())
}

pub(crate) fn safest_path(area: Tiled, report: Report) -> Result<Vec<(usize, usize)>> {
    within_limit("cells to trace a path through", area.cells() as u128, MAX_TRACED_CELLS)?;
    let mut steps = vec![0; area.cells()];
    spread(area, report, |cell| steps[cell.row * area.width + cell.column] = cell.step);

    let back = |&(row, column): &(usize, usize)| {
        let (down, right) = STEPS[usize::from(steps[row * area.width + column])];
        // The start's step is the default, to the right, so going back from it ends the path.
        Some((row.checked_add_signed(-down as isize)?, column.checked_add_signed(-right as isize)?))
    };
    let exit = (area.height - 1, area.width - 1);
    let mut path: Vec<_> = std::iter::successors(Some(exit), back).collect();
    path.reverse();
    Ok(path)
}
