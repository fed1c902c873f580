//! What can be said of the way to one direction's targets, wherever the pusher is.

use std::collections::VecDeque;

use super::layouts::Layout;
use crate::{
    deadlocks::freeze::{self, Freeze},
    heuristics::{distances::UNREACHABLE, matching::Matching},
    maze::{Cell, Maze, PerCell, SIDES, SearchDirection, WALL},
};

/// The pusher is taken to get to any side of a box. So the distances are lower bounds, and they are
/// *consistent*: one shift never lowers any by more than one.
pub(crate) struct Targets<'a> {
    maze: &'a Maze,
    direction: SearchDirection,
    /// From each cell, the shifts that take a lone box to each target.
    pub(crate) distances: PerCell<Vec<u16>>,
    pub(crate) is_live: PerCell<bool>,
    is_target: PerCell<bool>,
    /// For the boxes that were last [matched](Self::match_boxes).
    pub(crate) matching: Matching,
    freeze: Freeze,
}

impl<'a> Targets<'a> {
    /// The bytes of the table of distances.
    pub(crate) fn bytes(maze: &Maze) -> usize {
        maze.table_bytes::<Vec<u16>>() + maze.table_bytes::<u16>() * maze.boxes.len()
    }

    pub(crate) fn new(maze: &'a Maze, direction: SearchDirection) -> Self {
        let targets = maze.targets(direction);
        let mut distances = maze.table(vec![UNREACHABLE; targets.len()]);
        let mut is_live = maze.table(false);
        // A breadth-first search goes back from each target.
        for (index, &target) in targets.iter().enumerate() {
            distances[target][index] = 0;
            let mut queue = VecDeque::from([target]);
            while let Some(cell) = queue.pop_front() {
                is_live[cell] = true;
                for side in SIDES {
                    let (earlier, pusher) = maze.shift(direction.reversed(), cell, side);
                    let has_room = ![earlier, pusher, maze.next[cell][side]].contains(&WALL);
                    if has_room && distances[earlier][index] == UNREACHABLE {
                        distances[earlier][index] = distances[cell][index] + 1;
                        queue.push_back(earlier);
                    }
                }
            }
        }
        Self {
            maze,
            direction,
            distances,
            is_live,
            is_target: maze.set(targets),
            matching: Matching::default(),
            freeze: Freeze::new(maze),
        }
    }

    /// Finds the minimum-cost matching of `boxes` to the targets, and its cost, if there is one.
    pub(crate) fn match_boxes(&mut self, boxes: &[Cell]) -> Option<u32> {
        let rows: Vec<&[u16]> = boxes.iter().map(|&cell| &self.distances[cell][..]).collect();
        self.matching.solve(boxes, &rows)
    }

    /// Whether the box that has just `moved` leaves any in `layout` frozen off the targets.
    pub(crate) fn is_freeze_deadlock(&mut self, layout: Layout, moved: Cell) -> bool {
        let is_free = |cell| cell != WALL && !layout.has(cell);
        // A box that can move at once holds no other in place.
        if freeze::can_move(self.maze, self.direction, &self.is_live, moved, is_free) {
            return false;
        }
        let frozen =
            self.freeze.frozen_boxes(self.maze, self.direction, &self.is_live, layout.boxes());
        frozen.iter().any(|&cell| !self.is_target[cell])
    }
}
