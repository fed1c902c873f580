//! What a FESS search is steered toward.
//!
//! This changes the order of the moves, and which macro moves are offered. Every single push still
//! is, and what is pruned depends on the level's own targets. So a search that runs out of moves
//! has proved its start lost, whatever its objective.

use super::evaluator::{self, Evaluator};
use crate::{
    budget::bytes_of,
    heuristics::{distances::Distances, matching::Matching, packing_plan::PackingPlan},
    maze::{Cell, Maze, PerCell, SearchDirection},
    position::Position,
};

pub(crate) enum Objective {
    /// Fill the targets, in any order.
    Targets,
    /// Fill them in a packing order.
    Plan {
        plan: PackingPlan,
        /// Count a box on a target as if it were in a door, to discourage filling one out of turn.
        is_strict: bool,
        /// If given, these scores stand in for distances, so that boxes wait far from the targets.
        crowding: Option<PerCell<i32>>,
    },
    /// Take the boxes to the cells with the least of these scores.
    Scatter(PerCell<i32>),
    /// Reach a position that the search from the other end has found.
    Meet(Box<Waypoint>),
}

/// A position whose boxes stand in for the targets.
pub(crate) struct Waypoint {
    pub(crate) has_box: PerCell<bool>,
    pub(crate) distances: Distances,
    /// It describes the position that was last measured.
    matching: Matching,
}

impl Objective {
    pub(crate) fn meet(maze: &Maze, direction: SearchDirection, waypoint: &Position) -> Self {
        let mut matching = Matching::default();
        matching.is_incremental = true;
        Self::Meet(Box::new(Waypoint {
            has_box: maze.set(&waypoint.boxes),
            distances: Distances::to(maze, direction, &waypoint.boxes),
            matching,
        }))
    }

    /// How far the position that `evaluator` has just evaluated, at `bound`, is from this.
    ///
    /// Gives `None` if it can no longer get there.
    pub(crate) fn distance(
        &mut self,
        evaluator: &mut Evaluator,
        position: &Position,
        bound: u32,
    ) -> Option<i32> {
        match self {
            Self::Targets | Self::Plan { crowding: None, .. } => Some(bound as i32),
            Self::Scatter(scores) | Self::Plan { crowding: Some(scores), .. } => {
                Some(position.boxes.iter().map(|&cell| scores[cell]).sum())
            }
            Self::Meet(waypoint) => {
                evaluator.work += position.boxes.len().pow(2);
                let rows = evaluator::rows(evaluator.maze, &waypoint.distances, position);
                waypoint.matching.solve(&position.boxes, &rows).map(|total| total as i32)
            }
        }
    }

    /// One box's share of that distance, if it were on `cell`. `row` picks its push distances.
    #[inline]
    pub(crate) fn share(
        &self,
        evaluator: &Evaluator,
        cell: Cell,
        row: impl Fn(&Distances) -> &[u16],
    ) -> i32 {
        match self {
            Self::Targets | Self::Plan { crowding: None, .. } => {
                evaluator.matching.least_priced_distance(row(&evaluator.distances))
            }
            Self::Scatter(scores) | Self::Plan { crowding: Some(scores), .. } => scores[cell],
            Self::Meet(waypoint) => {
                waypoint.matching.least_priced_distance(row(&waypoint.distances))
            }
        }
    }

    pub(crate) fn bytes(&self, maze: &Maze) -> usize {
        match self {
            Self::Targets => 0,
            Self::Plan { plan, crowding, .. } => {
                plan.bytes() + crowding.as_ref().map_or(0, |scores| bytes_of(&scores.0))
            }
            Self::Scatter(scores) => bytes_of(&scores.0),
            Self::Meet(_) => Distances::bytes(maze),
        }
    }
}
