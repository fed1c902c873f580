//! Solvers that are wrong on purpose, in the ways that people's often are.

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::iproduct;
use pathfinding::prelude::Matrix;
use puzzle_core::{Mistake, Part};

use super::explain::down_and_right;
use crate::{Cave, TILES, puzzle::Rules};

type Cell = (usize, usize);
/// What a risk above 9 becomes.
type Wrap = fn(u64) -> u64;
/// Orders cells of equal priority, given the cell, its total, and how many were queued before it.
type TieBreak = fn(Cell, u64, usize) -> [i64; 3];

const RIGHT_WRAP: Wrap = |risk| (risk - 1) % 9 + 1;
const WRONG_WRAPS: [Wrap; 5] = [
    |risk| risk % 10,
    |risk| risk % 9,
    |risk| (risk % 10).max(1),
    |risk| if risk > 9 { 1 } else { risk },
    |risk| risk,
];
const TIE_BREAKS: [TieBreak; 7] = [
    |(row, column), _, _| [row as i64, column as i64, 0],
    |(row, column), _, _| [column as i64, row as i64, 0],
    |(row, column), total, _| [total as i64, row as i64, column as i64],
    |(row, column), total, _| [total as i64, column as i64, row as i64],
    |(row, column), total, _| [-(total as i64), row as i64, column as i64],
    |_, _, queued| [queued as i64, 0, 0],
    |_, _, queued| [-(queued as i64), 0, 0],
];

pub(super) fn all() -> Vec<Mistake<Cave>> {
    let mut mistakes = vec![
        Mistake::new(
            "only moves down and right, but the safest path may also go up or left",
            |cave, part| Rules::default().area(cave, part).map_or(0, down_and_right),
        ),
        Mistake::new(
            "counts the risk of the start cell, which the path never enters",
            |cave, part| least(&risks(cave, part, RIGHT_WRAP)) + u64::from(cave.risk(0, 0)),
        ),
    ];
    mistakes.extend(WRONG_WRAPS.map(|wrap| {
        Mistake::new(
            "wraps risks wrongly in the repeats, where 10 becomes 1, 11 becomes 2, and so on",
            move |cave, part| {
                least(&risks(cave, part, if part == Part::One { RIGHT_WRAP } else { wrap }))
            },
        )
    }));

    // An estimate is a weight times the distance left, or the square of the straight-line distance.
    let weighted = [5, 2, 3, 4, 6, 7, 8, 9, 10].map(|weight| (weight, 1));
    let estimates = weighted.into_iter().chain([(1, 2)]);
    mistakes.extend(iproduct!(estimates, [true, false]).map(|((weight, power), reopens)| {
        let estimate = move |rows: usize, columns: usize| {
            (weight * (rows.pow(power) + columns.pow(power))) as u64
        };
        let description =
            "uses an A* heuristic that overestimates, though a step can cost as little as 1";
        Mistake::any_of(description, move |cave, part| {
            let risks = risks(cave, part, RIGHT_WRAP);
            TIE_BREAKS.map(|tie_break| search(&risks, estimate, reopens, tie_break)).to_vec()
        })
    }));
    mistakes
}

fn risks(cave: &Cave, part: Part, wrap: Wrap) -> Matrix<u64> {
    let (height, width) = (cave.height(), cave.width());
    let tiles = if part == Part::One { 1 } else { TILES };
    Matrix::from_fn(height * tiles, width * tiles, |(row, column)| {
        wrap(
            u64::from(cave.risk(row % height, column % width))
                + (row / height + column / width) as u64,
        )
    })
}

fn least(risks: &Matrix<u64>) -> u64 {
    search(risks, |_, _| 0, false, TIE_BREAKS[0])
}

/// A*, with an `estimate` from the rows and columns still to cross.
fn search(
    risks: &Matrix<u64>,
    estimate: impl Fn(usize, usize) -> u64,
    reopens: bool,
    tie_break: TieBreak,
) -> u64 {
    let exit = (risks.rows - 1, risks.columns - 1);
    let mut totals = Matrix::new(risks.rows, risks.columns, u64::MAX);
    let mut closed = Matrix::new(risks.rows, risks.columns, false);
    let mut queue = BinaryHeap::from([Reverse((0, [0; 3], (0, 0)))]);
    let mut queued = 0;
    totals[(0, 0)] = 0;
    while let Some(Reverse((_, _, cell))) = queue.pop() {
        if cell == exit {
            break;
        }
        closed[cell] = !reopens;
        for next in risks.neighbours(cell, false) {
            let total = totals[cell] + risks[next];
            if total < totals[next] && !closed[next] {
                totals[next] = total;
                queued += 1;
                let priority = total + estimate(exit.0 - next.0, exit.1 - next.1);
                queue.push(Reverse((priority, tie_break(next, total, queued), next)));
            }
        }
    }
    totals[exit]
}
