//! The smallest group of boxes that is to blame for a lost position.
//!
//! A group is *stuck* if its boxes cannot all be brought to goals, even with every other box taken
//! away. In a lost position, all the boxes together are such a group. Leaving out one box at a time
//! soon gives a small one. Every smaller group is then tried, to prove that none is stuck.

use std::{cmp::Reverse, fmt};

use itertools::Itertools;
use sokoban_rules::Game;

use super::Explainer;
use crate::{
    budget::{Budget, Clock, Limit},
    deadlocks::freeze::{self, Freeze},
    heuristics::matching::Matching,
    maze::{Cell, Maze, SearchDirection::Forward, WALL},
    position::Position,
    search::{
        a_star,
        evaluator::{self, Evaluator},
    },
};

/// The positions that may go to showing that a group is still stuck without one of its boxes. Most
/// deadlocks take few, and a large group that is not stuck could take very many.
const EFFORT_PER_BOX: u64 = 300;

/// Boxes that cannot all be brought to goals, whatever happens to the others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StuckGroup {
    /// Their cells on the board, in reading order.
    pub boxes: Vec<usize>,
    /// Why they are stuck.
    pub cause: Cause,
    /// Whether it is proved that no smaller group is stuck.
    pub is_smallest: bool,
}

/// Why a group is stuck. It is displayed as the end of a sentence about the boxes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// One box is where the pusher can never get to.
    WalledOff,
    /// One box is in a corner.
    Corner,
    /// One box is on another dead square.
    DeadSquare,
    /// One box could reach a goal, if the pusher were on another side of it.
    WrongSide,
    /// A freeze deadlock.
    Frozen,
    /// A bipartite deadlock.
    TooFewGoals,
    /// A bipartite deadlock, once the boxes that are frozen on goals count as walls.
    GoalsCutOff,
    /// A corral deadlock.
    Corral,
    /// Only a search shows it.
    NoOrder,
}

impl Explainer<'_> {
    /// The stuck boxes of a position that is known to be `lost`.
    ///
    /// If its last move `was_fatal`, every stuck group has the box that was pushed, which saves work.
    pub fn stuck_group(&self, lost: &Game, was_fatal: bool) -> StuckGroup {
        let board = lost.board();
        let is_walled_off = |&&cell: &&usize| !board.inside[cell] && !board.is_goal(cell);
        if let Some(&cell) = lost.box_cells().iter().find(is_walled_off) {
            return StuckGroup { boxes: vec![cell], cause: Cause::WalledOff, is_smallest: true };
        }
        let last = lost.history().last().filter(|_| was_fatal);
        let pushed = last.map(|step| board.next(lost.pusher_cells()[0], step.direction));
        let mut budget = self.solver.budget(Clock::start()).watched_by(self.watcher);
        let search = |maze: Maze| {
            budget.reserve(maze.bytes() + Evaluator::set_up_bytes(&maze))?;
            budget.with_caches(Evaluator::CACHES, |budget, cache_bytes| {
                let evaluator = Evaluator::new(&maze, Forward, cache_bytes);
                Ok(GroupSearch { evaluator, budget }.smallest_group(pushed))
            })
        };
        Maze::within_reach(lost).and_then(search).unwrap_or_else(|_| StuckGroup {
            boxes: lost.box_cells().iter().copied().sorted().collect(),
            cause: Cause::NoOrder,
            is_smallest: false,
        })
    }
}

/// The search for a stuck group.
struct GroupSearch<'a, 'b, 'w> {
    evaluator: Evaluator<'a>,
    budget: &'b mut Budget<'w>,
}

impl GroupSearch<'_, '_, '_> {
    fn smallest_group(&mut self, pushed: Option<usize>) -> StuckGroup {
        let maze = self.evaluator.maze;
        let (certain, mut others): (Vec<Cell>, Vec<Cell>) =
            maze.boxes.iter().partition(|&&cell| Some(maze.places[cell]) == pushed);
        // The boxes near the pusher are the likeliest, so they are tried first and left out last.
        let walks = maze.walks_from(&[maze.pusher]);
        others.sort_by_key(|&cell| walks[cell]);

        let mut group = maze.boxes.clone();
        for &cell in others.iter().sorted_by_key(|&&cell| Reverse(walks[cell])) {
            let fewer = group.iter().copied().filter(|&other| other != cell).collect_vec();
            if self
                .is_stuck(&fewer, EFFORT_PER_BOX)
                .unwrap_or_else(|_| self.has_corral_deadlock(&fewer))
            {
                group = fewer;
            }
        }

        let sizes = 0..group.len() - certain.len();
        let mut smaller = sizes.flat_map(|size| others.iter().copied().combinations(size));
        let found = smaller.find_map(|chosen| {
            let boxes = chosen.into_iter().chain(certain.clone()).sorted().collect_vec();
            self.is_stuck(&boxes, u64::MAX).map(|is_stuck| is_stuck.then_some(boxes)).transpose()
        });
        let is_smallest = !matches!(found, Some(Err(_)));
        let group = found.and_then(Result::ok).unwrap_or(group);
        let boxes = group.iter().map(|&cell| maze.places[cell]).collect();
        StuckGroup { boxes, cause: self.cause(group), is_smallest }
    }

    /// Using up the `effort`, a number of positions, counts as running out of time.
    fn is_stuck(&mut self, boxes: &[Cell], effort: u64) -> Result<bool, Limit> {
        let start = Position { pusher: self.evaluator.maze.pusher, boxes: boxes.to_vec() };
        let spend = |bytes| self.budget.spend(bytes);
        let can_pack = a_star::can_pack(self.evaluator.clone(), start, effort, spend)?;
        Ok(!can_pack.ok_or(Limit::Time)?)
    }

    /// A search of single pushes leaves this test out, and can take long to come to the same end.
    fn has_corral_deadlock(&mut self, boxes: &[Cell]) -> bool {
        let mut position = Position { pusher: self.evaluator.maze.pusher, boxes: boxes.to_vec() };
        self.evaluator.normalise(&mut position);
        let mut affordable = boxes.iter().take_while(|_| self.budget.spend(0).is_ok());
        affordable.any(|&cell| self.evaluator.evaluate(&position, cell).is_none())
    }

    /// The plainest test that shows these `boxes` to be stuck.
    fn cause(&mut self, boxes: Vec<Cell>) -> Cause {
        let evaluator = &mut self.evaluator;
        let maze = evaluator.maze;
        let is_live = &evaluator.unfrozen.is_live;
        if let [cell] = boxes[..] {
            let is_floor = |cell| cell != WALL;
            return if !freeze::can_move(maze, Forward, &maze.table(true), cell, is_floor) {
                Cause::Corner
            } else if is_live[cell] {
                Cause::WrongSide
            } else {
                Cause::DeadSquare
            };
        }
        let frozen = Freeze::new(maze).frozen_boxes(maze, Forward, is_live, boxes.clone()).to_vec();
        let mut position = Position { pusher: maze.pusher, boxes };
        evaluator.normalise(&mut position);
        let can_match = |distances| {
            let rows = evaluator::rows(maze, distances, &position);
            Matching::default().solve(&position.boxes, &rows).is_some()
        };
        // A group that is not the smallest may hold free boxes too, of which these would be untrue.
        if frozen == position.boxes {
            return Cause::Frozen;
        } else if !frozen.iter().all(|&cell| evaluator.is_target[cell]) {
            return Cause::NoOrder;
        }
        let with_frozen =
            evaluator.distances_for(&position).expect("the frozen boxes are on goals");
        let unfrozen = evaluator.unfrozen.clone();
        if !can_match(&unfrozen) {
            Cause::TooFewGoals
        } else if !can_match(&with_frozen) {
            Cause::GoalsCutOff
        } else if self.has_corral_deadlock(&position.boxes) {
            Cause::Corral
        } else {
            Cause::NoOrder
        }
    }
}

impl Cause {
    /// A name for programs to go by.
    pub fn name(self) -> &'static str {
        match self {
            Self::WalledOff => "walled-off",
            Self::Corner => "corner",
            Self::DeadSquare => "dead-square",
            Self::WrongSide => "wrong-side",
            Self::Frozen => "frozen",
            Self::TooFewGoals => "too-few-goals",
            Self::GoalsCutOff => "goals-cut-off",
            Self::Corral => "corral",
            Self::NoOrder => "no-order",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::WalledOff => "is walled off from the pusher",
            Self::Corner => "is in a corner, and can never be pushed again",
            Self::DeadSquare => "is on a dead square, from which no pushes lead to a goal",
            Self::WrongSide => {
                "could only be pushed to a goal from a side that the pusher cannot get to"
            }
            Self::Frozen => "block each other, so that none can be pushed on toward a goal",
            Self::TooFewGoals => "cannot each have a goal, as too few are within their reach",
            Self::GoalsCutOff => {
                "cannot all reach goals, as one that is on a goal for good is in the way"
            }
            Self::Corral => {
                "fence off some floor, and any push that would open it leaves a box stuck"
            }
            Self::NoOrder => "get in each other's way, whichever order they are pushed in",
        })
    }
}
