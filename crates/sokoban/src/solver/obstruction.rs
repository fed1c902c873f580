//! The cells where a box is most in the way, whatever the position.

use super::{
    cuts::Cuts,
    distances::{self, FAR},
    judge::Judge,
    maze::{Cell, Maze, PerCell, SIDES, WALL},
};

/// Conflicts take a search for each cell, so a larger maze goes without.
const MAX_CELLS: usize = 800;

/// Whether a box on `cell` parts its neighbours, as in a doorway or a corridor.
pub(super) fn is_door(maze: &Maze, cell: Cell) -> bool {
    let next = maze.next[cell];
    let joins_next = |&side: &usize| {
        next[(side + 1) % 4] != WALL && maze.next[next[side]][(side + 1) % 4] != WALL
    };
    next.iter().filter(|&&next| next != WALL).count()
        > SIDES.into_iter().filter(joins_next).count() + 1
}

/// For each cell, those where another box would cut one there off from every target, or be cut off.
pub(super) fn conflicts(judge: &Judge) -> PerCell<Vec<Cell>> {
    let maze = judge.maze;
    let (mut conflicts, mut cuts) = (maze.table(Vec::new()), Cuts::new(maze));
    let live =
        || maze.cells().filter(|&cell| judge.distances.is_live[cell] && !judge.is_target[cell]);
    for blocker in live().filter(|_| maze.cells().len() <= MAX_CELLS) {
        cuts.survey(maze, maze.cells(), |cell| cell != WALL && cell != blocker);
        let nearest = distances::to_nearest(maze, judge.sense, &cuts);
        for blocked in live().filter(|&cell| cell != blocker && nearest[cell] == FAR) {
            conflicts[blocker].push(blocked);
            conflicts[blocked].push(blocker);
        }
    }
    conflicts
}
