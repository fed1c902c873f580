//! A stretch of a solution, with the layouts that it passes through.

use super::work::pushes_among;
use crate::{
    game::Move,
    solver::{
        maze::{Cell, Maze},
        move_graph::{
            cost::{Cost, Metric},
            layouts::{LayoutId, Layouts},
            pushes::{self, Push},
        },
    },
};

/// Where the pieces are at some moment of a solution.
#[derive(Clone)]
pub(super) struct Pieces {
    pub(super) boxes: Vec<Cell>,
    pub(super) pusher: Cell,
}

/// Moves that are searched together. Whatever replaces them must start and end as they do.
pub(super) struct Stretch<'a> {
    pub(super) moves: &'a [Move],
    pub(super) start: Pieces,
    pub(super) end: Pieces,
    /// Whether the solution ends here, so that the pusher may end anywhere.
    is_last: bool,
}

/// One layout on a stretch: a place where a search can join it, and follow it from there on.
pub(super) struct Waypoint {
    pub(super) layout: LayoutId,
    /// Where the pusher stands as it leaves the layout. At the solution's end, anywhere will do.
    pub(super) stance: Option<Cell>,
    /// How many of the stretch's moves come before that moment.
    moves_before: usize,
    /// The cost of following the stretch from here.
    pub(super) rest: Cost,
}

impl<'a> Stretch<'a> {
    /// The first of the `rest` of a solution's moves, up to just before the push that is one too many.
    pub(super) fn new(maze: &Maze, start: Pieces, rest: &'a [Move], max_pushes: usize) -> Self {
        let mut pushes = rest.iter().enumerate().filter(|(_, step)| step.is_push);
        let length = pushes.nth(max_pushes).map_or(rest.len(), |(index, _)| index);
        let moves = &rest[..length];
        let mut end = start.clone();
        for step in moves {
            end.pusher = maze.next[end.pusher][step.direction as usize];
            if step.is_push {
                end.boxes.retain(|&cell| cell != end.pusher);
                end.boxes.push(maze.next[end.pusher][step.direction as usize]);
            }
        }
        Self { moves, start, end, is_last: length == rest.len() }
    }

    /// Each layout in turn, which is also added to `layouts`.
    pub(super) fn waypoints(
        &self,
        maze: &Maze,
        metric: Metric,
        layouts: &mut Layouts,
    ) -> Vec<Waypoint> {
        let mut waypoints = Vec::new();
        let mut layout = layouts.of(self.start.boxes.iter().copied());
        let mut pusher = self.start.pusher;
        let mut rest = metric.cost(self.moves.len(), pushes_among(self.moves));
        for (moves_before, step) in self.moves.iter().enumerate() {
            let ahead = maze.next[pusher][step.direction as usize];
            if step.is_push {
                waypoints.push(Waypoint { layout, stance: Some(pusher), moves_before, rest });
                layout = layouts.after(layout, ahead, maze.next[ahead][step.direction as usize]);
            }
            pusher = ahead;
            rest = rest - metric.cost(1, usize::from(step.is_push));
        }
        let stance = if self.is_last { None } else { Some(pusher) };
        waypoints.push(Waypoint { layout, stance, moves_before: self.moves.len(), rest });
        waypoints
    }

    /// The moves that make `pushes`, which lead to `waypoint`, and then follow the stretch.
    pub(super) fn joined_at(&self, maze: &Maze, pushes: &[Push], waypoint: &Waypoint) -> Vec<Move> {
        let Pieces { boxes, pusher } = self.start.clone();
        let mut moves = pushes::moves_of(maze, boxes, pusher, pushes, waypoint.stance);
        moves.extend(&self.moves[waypoint.moves_before..]);
        moves
    }
}
