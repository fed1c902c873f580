//! The rules, literally: Dijkstra's search over the cells.

use pathfinding::prelude::{Matrix, dijkstra};

use crate::model::Cave;

pub(crate) fn least_risk(cave: &Cave, tiles: usize) -> u64 {
    let (height, width) = (cave.height(), cave.width());
    let risks = Matrix::from_fn(height * tiles, width * tiles, |(row, column)| {
        let risk = usize::from(cave.risks[(row % height, column % width)]);
        ((risk + row / height + column / width - 1) % 9 + 1) as u64
    });
    let steps = |&cell: &_| risks.neighbours(cell, false).map(|next| (next, risks[next]));
    let exit = (risks.rows - 1, risks.columns - 1);
    let (_path, total) =
        dijkstra(&(0, 0), steps, |&cell| cell == exit).expect("a cave has no walls");
    total
}
