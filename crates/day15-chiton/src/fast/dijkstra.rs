//! Dial's algorithm as in `solver.rs`, made quick and small enough for a cave of any size.
//!
//! No totals are stored: the queue implies those of the frontier, and other cells are just closed.
//! The inner loop is branchless. Whether a neighbour is open is close to random, so a branch on it
//! would often be mispredicted. Instead every neighbour is written to a list, whose length grows
//! only if that neighbour was open.

use std::mem::{replace, take};

use puzzle_parse::Grid;

use super::{
    Report,
    chunks::{CLOSED, Chunks},
};
use crate::model::Tiled;

/// A cell has up to this many neighbours.
const NEIGHBOURS: usize = 4;
/// Buckets in the ring: more than a step can add, and a power of two to make `%` cheap.
const RING: usize = 16;

/// Searches from the start until it reaches the exit, and returns the exit's total.
///
/// `settle` is told the row, column and least total of cells, in order of total.
fn search(area: Tiled, report: Report, mut settle: impl FnMut((usize, usize), u64)) -> u64 {
    let mut chunks = Chunks::new(area);
    let mut ring: [Vec<usize>; RING] = Default::default();
    let start = chunks.cell(0, 0);
    chunks.risks[start] = CLOSED;
    ring[0].push(start);
    let exit = area.exit();
    let exit_cell = chunks.cell(exit.0, exit.1);
    let exit_risk = u64::from(chunks.risks[exit_cell]);

    let mut reached = Vec::new();
    let mut settled = 0;
    let mut total = 0;
    loop {
        let mut bucket = take(&mut ring[total as usize % RING]);
        reached.resize(reached.len().max(NEIGHBOURS * bucket.len()), (0, CLOSED));
        let mut count = 0;
        for &cell in &bucket {
            settle(chunks.position(cell), total);
            for next in chunks.neighbours(cell) {
                let risk = replace(&mut chunks.risks[next], CLOSED);
                reached[count] = (next, risk);
                count += usize::from(risk != CLOSED);
            }
            chunks.leave(cell);
        }
        if chunks.risks[exit_cell] == CLOSED {
            settle(exit, total + exit_risk);
            return total + exit_risk;
        }
        for &(cell, risk) in &reached[..count] {
            ring[(total as usize + usize::from(risk)) % RING].push(cell);
        }
        settled += bucket.len();
        report(settled as f64 / area.cells() as f64);
        bucket.clear();
        ring[total as usize % RING] = bucket;
        total += 1;
    }
}

pub(crate) fn least_risk(area: Tiled, report: Report) -> u64 {
    search(area, report, |_, _| ())
}

/// A path of least risk through a [traceable](Tiled::traceable) area.
///
/// `settle` is told the row, column and least total of cells, in order of total.
pub(crate) fn safest_path(
    area: Tiled,
    report: Report,
    mut settle: impl FnMut((usize, usize), u64),
) -> Vec<(usize, usize)> {
    // Neighbours' totals differ by at most 9, so their remainders in a byte tell them apart.
    // A mark of 0 is kept for cells that were never settled.
    let mark = |total: u64| (total % u64::from(u8::MAX)) as u8 + 1;
    let mut marks = Grid { width: area.width, cells: vec![0; area.cells()] };
    let mut total = search(area, report, |cell, total| {
        marks[cell] = mark(total);
        settle(cell, total);
    });

    // Walk back from the exit, always to a neighbour whose total is less by this cell's risk.
    let mut cell = area.exit();
    let mut path = vec![cell];
    while cell != (0, 0) {
        total -= u64::from(area.cave.risk(cell.0, cell.1));
        let came_from = area.neighbours(cell).find(|&other| marks[other] == mark(total));
        cell = came_from.expect("some neighbour reached this cell");
        path.push(cell);
    }
    path.reverse();
    path
}
