//! A* search (Hart, Nilsson and Raphael, 1968), for caves too winding to sweep.
//!
//! Its heuristic is an estimate of the risk still to come, worked out diagonal by diagonal.
//!
//! A path must leave each diagonal for the last time, by a step down or right. If it leaves from
//! `k` places along, it first crosses at least `2k - 1` cells in between, at a risk of 1 or more:
//!
//! ```text
//! . . . there
//! . . x x          k = 2, and three cells lie between
//! . here x .
//! ```
//!
//! Charging `2k` would count the far cell twice and overestimate. The estimate is admissible but
//! not consistent, so a cell may be opened again when a better way to it turns up.

use super::buckets::{Buckets, REACH};
use crate::model::Tiled;

/// Above this, the records of every cell cost more than the estimate saves.
const MAX_CELLS: usize = 1 << 18;
/// Expansions allowed, on average, for each cell.
const MAX_EXPANSIONS_PER_CELL: usize = 2;

#[derive(Clone, Copy)]
struct Cell {
    risk: u8,
    /// No more than the least total from here to the exit, this cell included.
    estimate: u32,
    /// The least total found from the start, this cell not included.
    before: u32,
}

/// Surrounds the cave. Nothing improves on its `before`, and no estimate goes through it.
const ROCK: Cell = Cell { risk: 0, estimate: u32::MAX / 2, before: 0 };

/// The least total risk, unless the cave is too large or cells are reopened too often.
pub(crate) fn least_risk(area: Tiled) -> Option<u64> {
    if area.cells() > MAX_CELLS {
        return None;
    }
    // One column of rock lies between the end of a row and the start of the next.
    let stride = area.width + 1;
    let start = stride;
    let exit = area.height * stride + area.width - 1;
    let mut cells = estimated(area, stride);
    cells[start].before = 0;
    let mut open = Buckets::new(cells[start].estimate.into(), (start, 0));

    for _ in 0..=MAX_EXPANSIONS_PER_CELL * area.cells() {
        let best = u64::from(cells[exit].before) + u64::from(cells[exit].risk);
        let Some((bound, (cell, before))) = open.pop().filter(|&(bound, _)| bound < best) else {
            return Some(best - u64::from(cells[start].risk));
        };
        if before > cells[cell].before {
            continue;
        }
        let total = before + u32::from(cells[cell].risk);
        for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
            if total < cells[next].before {
                cells[next].before = total;
                // `bound` is itself no more than the answer, so either end of the clamp is safe.
                let key = u64::from(total + cells[next].estimate).clamp(bound, bound + REACH);
                open.push(key, (next, total));
            }
        }
    }
    None
}

/// The cave inside a border of rock, with each cell's estimate.
fn estimated(area: Tiled, stride: usize) -> Vec<Cell> {
    let mut cells = vec![ROCK; (area.height + 2) * stride];
    for diagonal in (0..area.diagonals()).rev() {
        let rows = diagonal.saturating_sub(area.width - 1)..area.height.min(diagonal + 1);
        let index = |row: usize| (row + 1) * stride + diagonal - row;
        for row in rows.clone() {
            let cell = index(row);
            let risk = area.cave.risk(row, diagonal - row);
            let is_exit = diagonal + 1 == area.diagonals();
            let onward = if is_exit {
                0
            } else {
                cells[cell + 1].estimate.min(cells[cell + stride].estimate)
            };
            cells[cell] = Cell { risk, estimate: u32::from(risk) + onward, before: u32::MAX };
        }
        relax_along_diagonal(&mut cells, rows.clone().map(index));
        relax_along_diagonal(&mut cells, rows.rev().map(index));
    }
    cells
}

/// Lets each cell of a diagonal leave from one that comes earlier in `order`.
fn relax_along_diagonal(cells: &mut [Cell], order: impl Iterator<Item = usize>) {
    // The least estimate by way of an earlier cell. The place next door is one cell away, and each
    // place beyond it adds two, which makes `2k - 1`.
    let mut elsewhere = ROCK.estimate;
    for index in order {
        let cell = &mut cells[index];
        cell.estimate = cell.estimate.min(u32::from(cell.risk) + elsewhere);
        elsewhere = (elsewhere + 2).min(cell.estimate + 1);
    }
}
