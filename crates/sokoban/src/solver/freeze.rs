//! Boxes that can never move again.
//!
//! Every box is first taken to be frozen. Any that could move if only the frozen ones stayed is
//! released, until none is left to release. That is at worst quadratic, even for a solid block.

use super::maze::{Cell, Maze, PerCell, SIDES, Sense};

/// Whether the box on `cell` has some shift to a live cell that only needs cells that are free.
#[inline]
pub(super) fn is_loose(
    maze: &Maze,
    sense: Sense,
    is_live: &PerCell<bool>,
    cell: Cell,
    is_free: impl Fn(Cell) -> bool,
) -> bool {
    SIDES.into_iter().any(|side| {
        let (to, pusher) = maze.shift(sense, cell, side);
        is_live[to]
            && is_free(to)
            && is_free(maze.next[cell][side])
            && (pusher == cell || is_free(pusher))
    })
}

pub(super) struct Freeze {
    is_fixed: PerCell<bool>,
    frozen: Vec<Cell>,
}

impl Freeze {
    pub(super) fn new(maze: &Maze) -> Self {
        Self { is_fixed: maze.obstacles(&[]), frozen: Vec::new() }
    }

    /// Those of `boxes` that are frozen, in the same order.
    pub(super) fn among(
        &mut self,
        maze: &Maze,
        sense: Sense,
        is_live: &PerCell<bool>,
        boxes: impl IntoIterator<Item = Cell>,
    ) -> &[Cell] {
        let Self { is_fixed, frozen } = self;
        frozen.drain(..).for_each(|cell| is_fixed[cell] = false);
        frozen.extend(boxes);
        frozen.iter().for_each(|&cell| is_fixed[cell] = true);
        loop {
            let before = frozen.len();
            frozen.retain(|&cell| {
                is_fixed[cell] = !is_loose(maze, sense, is_live, cell, |other| !is_fixed[other]);
                is_fixed[cell]
            });
            if frozen.len() == before {
                return frozen;
            }
        }
    }
}
