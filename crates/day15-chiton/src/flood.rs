//! Dijkstra's search with a bucket queue, for any cave of any size.
//!
//! A cell costs the same from every side, so the first neighbour to reach it is the best one.
//! No totals need storing: the queue holds those of the frontier, and the rest are just closed.
//! Whether a neighbour is open is a coin toss, so each is written down regardless, and the count
//! moves on only if it was.

use std::mem::{replace, take};

use puzzle_parse::Grid;

use crate::{
    chunks::{CLOSED, Chunks},
    solver::Report,
    tiled::Tiled,
};

/// Buckets in the ring. A step adds at most 9.
const RING: usize = 16;

/// Spreads from the start until it reaches the exit, and returns the exit's total.
///
/// `settle` is told the row, column and least total of cells, in order of total.
pub(crate) fn spread(
    area: Tiled,
    report: Report,
    mut settle: impl FnMut((usize, usize), u64),
) -> u64 {
    let mut chunks = Chunks::new(area);
    let mut ring: [Vec<usize>; RING] = Default::default();
    let start = chunks.cell(0, 0);
    chunks.risks[start] = CLOSED;
    ring[0].push(start);
    let exit = (area.height - 1, area.width - 1);
    let exit_cell = chunks.cell(exit.0, exit.1);
    let exit_risk = u64::from(chunks.risks[exit_cell]);

    let (mut reached, mut settled, mut total) = (Vec::new(), 0, 0);
    loop {
        let mut bucket = take(&mut ring[total as usize % RING]);
        reached.resize(reached.len().max(4 * bucket.len()), (0, CLOSED));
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
    spread(area, report, |_, _| ())
}

/// A path of least risk through a [traceable](Tiled::traceable) area. `settle` is as in [`spread`].
pub(crate) fn safest_path(
    area: Tiled,
    report: Report,
    mut settle: impl FnMut((usize, usize), u64),
) -> Vec<(usize, usize)> {
    // Neighbours' totals differ by at most 9, so a byte tells them apart. 0 is a cell not settled.
    let mark = |total: u64| (total % 255) as u8 + 1;
    let mut marks = Grid { width: area.width, cells: vec![0; area.cells()] };
    let mut total = spread(area, report, |cell, total| {
        marks[cell] = mark(total);
        settle(cell, total);
    });

    let mut path = vec![(area.height - 1, area.width - 1)];
    while let Some(&(row, column)) = path.last().filter(|&&cell| cell != (0, 0)) {
        total -= u64::from(area.cave.risk(row, column));
        let around = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        let came_from = |&cell: &(usize, usize)| {
            cell.0 < area.height && cell.1 < area.width && marks[cell] == mark(total)
        };
        path.push(around.into_iter().find(came_from).expect("some neighbour reached this cell"));
    }
    path.reverse();
    path
}
