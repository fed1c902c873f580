//! The edges of the graph, and the moves that a path of them stands for.

use std::collections::VecDeque;

use super::{layouts::Layout, walks::Walks};
use crate::{
    direction::Direction,
    game::Move,
    solver::maze::{Cell, Maze, PerCell, SIDES, SearchDirection, WALL, opposite},
};

/// The distance of a cell from which a box can reach no target.
pub(crate) const DEAD: u16 = u16::MAX;

/// One push, as the player would make it. A pull is known by the push that undoes it.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    /// The box's cell before the push.
    pub(crate) cell: Cell,
    pub(crate) direction: Direction,
}

/// What a push or a pull does.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// Where the pusher must stand first, and where it stands afterwards.
    pub(crate) stance: Cell,
    pub(crate) pusher: Cell,
}

impl Push {
    /// This push going forward, or the pull that it undoes going backward.
    #[inline]
    pub(crate) fn shift(self, maze: &Maze, direction: SearchDirection) -> Shift {
        let ahead = maze.next[self.cell][self.direction as usize];
        let behind = maze.next[self.cell][opposite(self.direction as usize)];
        match direction {
            SearchDirection::Forward => {
                Shift { from: self.cell, to: ahead, stance: behind, pusher: self.cell }
            }
            SearchDirection::Backward => {
                Shift { from: ahead, to: self.cell, stance: self.cell, pusher: behind }
            }
        }
    }
}

/// A walk of so many `steps`, and then a push or a pull.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) push: Push,
    pub(crate) shift: Shift,
    pub(crate) steps: usize,
}

/// Fills `edges` with those that the pusher can take in `layout`, by the `walks` that it has there.
pub(crate) fn find_edges(
    maze: &Maze,
    direction: SearchDirection,
    layout: Layout,
    walks: &Walks,
    edges: &mut Vec<Edge>,
) {
    edges.clear();
    for from in layout.boxes() {
        for side in SIDES {
            let stance = maze.next[from][side];
            let Some(steps) = walks.steps_to(stance) else { continue };
            let (to, pusher) = maze.shift(direction, from, side);
            if walks.is_free(to) && (pusher == from || walks.is_free(pusher)) {
                let cell = if direction == SearchDirection::Forward { from } else { to };
                let push = Push { cell, direction: Direction::ALL[opposite(side)] };
                edges.push(Edge { push, shift: Shift { from, to, stance, pusher }, steps });
            }
        }
    }
}

/// The shifts that take a lone box from each cell to the nearest of `targets`, or [`DEAD`].
///
/// The pusher is taken to get to any side of the box, so this is a lower bound, and it is
/// *consistent*: one shift never lowers it by more than one.
pub(crate) fn distances_to(
    maze: &Maze,
    direction: SearchDirection,
    targets: impl IntoIterator<Item = Cell>,
) -> PerCell<u16> {
    let mut distances = maze.table(DEAD);
    let mut queue: VecDeque<Cell> = targets.into_iter().collect();
    queue.iter().for_each(|&target| distances[target] = 0);
    while let Some(cell) = queue.pop_front() {
        for side in SIDES {
            let (earlier, pusher) = maze.shift(direction.reversed(), cell, side);
            let has_room = ![earlier, pusher, maze.next[cell][side]].contains(&WALL);
            if has_room && distances[earlier] == DEAD {
                distances[earlier] = distances[cell] + 1;
                queue.push_back(earlier);
            }
        }
    }
    distances
}

/// The moves that make these `pushes`, with a shortest walk before each and one to `end` after all.
pub(crate) fn moves_of(
    maze: &Maze,
    mut boxes: Vec<Cell>,
    mut pusher: Cell,
    pushes: &[Push],
    end: Option<Cell>,
) -> Vec<Move> {
    let mut walks = Walks::new(maze);
    let mut walk = |boxes: &[Cell], start, end| {
        walks.explore(maze, boxes.iter().copied(), start);
        let route = walks.route_to(maze, end).expect("a search found this walk");
        route.into_iter().map(|direction| Move { pusher: 0, direction, is_push: false })
    };
    let mut moves = Vec::new();
    for push in pushes {
        let shift = push.shift(maze, SearchDirection::Forward);
        if shift.stance != pusher {
            moves.extend(walk(&boxes, pusher, shift.stance));
        }
        moves.push(Move { pusher: 0, direction: push.direction, is_push: true });
        boxes.retain(|&cell| cell != shift.from);
        boxes.push(shift.to);
        pusher = shift.pusher;
    }
    if let Some(end) = end {
        moves.extend(walk(&boxes, pusher, end));
    }
    moves
}
