//! The cells where a box is most in the way, whatever the position.

use std::iter;

use super::distances::{self, UNREACHABLE};
use crate::{
    analysis::biconnected::BiconnectedComponents,
    maze::{Cell, Maze, PerCell, SIDES, SearchDirection, Side, WALL, clockwise},
};

/// Conflicts take a search for each cell, so a larger maze goes without.
const MAX_CELLS: usize = 800;

/// Whether a box on `cell` separates its neighbours, as in a doorway or a corridor.
pub(crate) fn is_door(maze: &Maze, cell: Cell) -> bool {
    let next = maze.next[cell];
    let joins_round_corner = |&side: &Side| {
        next[clockwise(side)] != WALL && maze.next[next[side]][clockwise(side)] != WALL
    };
    let neighbours = next.iter().filter(|&&next| next != WALL).count();
    let joins = SIDES.into_iter().filter(joins_round_corner).count();
    // It takes one join fewer than there are neighbours to connect them all.
    neighbours > joins + 1
}

/// For each cell, how much a box there crowds the way in to the targets.
///
/// This falls fastest near the targets, so the box that is nearest gains most by moving off.
pub(crate) fn crowding(maze: &Maze, direction: SearchDirection) -> PerCell<i32> {
    const MOST: i32 = 1000;
    /// Each step away leaves this share of the score.
    const PERCENT_LEFT: i32 = 85;
    let next = |&score: &i32| (score > 0).then_some(score * PERCENT_LEFT / 100);
    // A box on a target is not waiting, and scores nothing.
    let by_steps: Vec<i32> = iter::once(0).chain(iter::successors(Some(MOST), next)).collect();
    let score = |steps: i32| by_steps.get(steps as usize).copied().unwrap_or(0);
    PerCell(maze.walks_from(maze.targets(direction)).0.into_iter().map(score).collect())
}

/// For each cell, the cells in *conflict* with it: a box on one of the two cuts a box on the other
/// off from every target.
pub(crate) fn conflicts(
    maze: &Maze,
    direction: SearchDirection,
    is_live: &PerCell<bool>,
    is_target: &PerCell<bool>,
) -> PerCell<Vec<Cell>> {
    let mut conflicts = maze.table(Vec::new());
    if maze.cells().len() > MAX_CELLS {
        return conflicts;
    }
    let mut components = BiconnectedComponents::new(maze);
    let live = || maze.cells().filter(|&cell| is_live[cell] && !is_target[cell]);
    for blocker in live() {
        components.analyse(maze, maze.cells(), |cell| cell != WALL && cell != blocker);
        let nearest = distances::to_nearest(maze, direction, &components);
        for blocked in live().filter(|&cell| cell != blocker && nearest[cell] == UNREACHABLE) {
            conflicts[blocker].push(blocked);
            conflicts[blocked].push(blocker);
        }
    }
    conflicts
}
