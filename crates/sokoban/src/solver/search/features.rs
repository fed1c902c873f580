//! Guides FESS through a level: works out the [`Rating`] of a position and of each move from it.
//!
//! A position can have hundreds of macro moves, so their ratings are incremental: take the box's
//! share out of each feature, and add its share where it stops.

use std::rc::Rc;

use itertools::Either;

use super::{
    evaluator::Evaluator,
    fess::{Choice, Fact, FeatureCell, FeatureVector, Guide},
};
use crate::solver::{
    analysis::{
        macro_moves::{MoveGenerator, other_regions},
        regions::REACHED,
    },
    heuristics::{
        distances::UNREACHABLE,
        obstruction,
        packing_plan::{PackingPlan, Progress},
        rating::Rating,
    },
    maze::{Cell, Maze, PerCell, SearchDirection, WALL},
    position::{MacroMove, Position},
};

impl FeatureVector for Rating {
    #[inline]
    fn advised(&self) -> impl AsRef<[i16]> {
        [
            self.out_of_plan,
            self.steps_left,
            self.regions,
            self.doors,
            self.conflicts,
            self.negated_mobility,
            self.distance,
        ]
    }

    fn feature_cell(&self) -> FeatureCell {
        FeatureCell([self.out_of_plan, self.steps_left, self.regions])
    }
}

/// How one search uses the features. No one style suits every level.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Style {
    /// Fill the targets in the packing order, rather than in any order.
    pub(crate) follows_plan: bool,
    /// Count a box on a target as if it were in a door, to discourage filling one out of turn.
    pub(crate) penalises_targets: bool,
    /// Let an advisor give up a more important feature to improve its own.
    pub(crate) allows_trade_offs: bool,
    pub(crate) novelty: Novelty,
}

/// What makes a position novel.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Novelty {
    /// The pusher can reach a new cell.
    Floor,
    /// The box that moved and another are on a new pair of cells.
    BoxPairs,
}

/// What all the searches in one direction share.
pub(crate) struct Features<'a> {
    pub(crate) evaluator: Evaluator<'a>,
    pub(crate) plan: Option<PackingPlan>,
    /// The style of the search whose turn it is.
    pub(crate) style: Style,
    generator: MoveGenerator,
    conflicts: PerCell<Vec<Cell>>,
    is_door: PerCell<bool>,
}

impl<'a> Features<'a> {
    /// What it holds from the start, apart from its evaluator.
    pub(crate) fn set_up_bytes(maze: &Maze) -> usize {
        MoveGenerator::bytes(maze) + maze.table_bytes::<Vec<Cell>>() + maze.table_bytes::<bool>()
    }

    /// What it has taken since it was set up.
    pub(crate) fn bytes(&self) -> usize {
        self.evaluator.bytes() + self.plan.as_ref().map_or(0, PackingPlan::bytes)
    }

    pub(crate) fn new(
        maze: &'a Maze,
        direction: SearchDirection,
        style: Style,
        cache_bytes: usize,
    ) -> Self {
        let evaluator = Evaluator::new(maze, direction, cache_bytes);
        let is_door =
            PerCell((0..maze.cells().end).map(|cell| obstruction::is_door(maze, cell)).collect());
        Self {
            conflicts: obstruction::conflicts(
                maze,
                direction,
                &evaluator.distances.is_live,
                &evaluator.is_target,
            ),
            is_door,
            evaluator,
            plan: None,
            style,
            generator: MoveGenerator::new(maze),
        }
    }
}

impl Guide for Features<'_> {
    type Rating = Rating;

    fn normalise(&mut self, position: &mut Position) {
        self.evaluator.normalise(position);
    }

    fn rate(
        &mut self,
        position: &Position,
        moved: Cell,
        choices: &mut Vec<Choice<Rating>>,
    ) -> Option<Rating> {
        let evaluation = self.evaluator.evaluate(position, moved)?;
        let maze = self.evaluator.maze;
        let boxes = &position.boxes;
        let distances = Rc::clone(&self.evaluator.distances);
        let is_target = self.evaluator.is_target.clone();

        let off_target = |cell: Cell| i16::from(!is_target[cell]);
        let unpacked: i16 = boxes.iter().copied().map(off_target).sum();
        let mut planned = match &self.plan {
            Some(plan) if self.style.follows_plan => {
                Some(plan.progress(boxes, &self.evaluator.regions))
            }
            _ => None,
        };
        let mut progress = |macro_move: MacroMove| match &mut planned {
            Some(progress) => progress(macro_move),
            None => Progress {
                out_of_plan: 0,
                steps_left: unpacked - off_target(macro_move.from) + off_target(macro_move.to),
            },
        };
        let door = |cell: Cell| {
            i16::from(if is_target[cell] {
                self.style.penalises_targets
            } else {
                self.is_door[cell]
            })
        };
        let doors: i16 = boxes.iter().copied().map(door).sum();
        // For each cell, how many boxes a box there would be in conflict with.
        let mut conflicts_at = maze.table(0);
        boxes
            .iter()
            .flat_map(|&cell| &self.conflicts[cell])
            .for_each(|&cell| conflicts_at[cell] += 1);
        let conflicts = boxes.iter().map(|&cell| conflicts_at[cell]).sum::<i32>() / 2;
        let regions = self.evaluator.regions.count() as i16;
        let bound = evaluation.bound as i32;

        for from in evaluation.boxes_to_try {
            self.generator.explore(
                maze,
                self.evaluator.direction,
                &self.evaluator.regions,
                from,
                &distances.is_live,
            );
            if self.generator.stops.is_empty() {
                continue;
            }
            // Each feature as it would be without this box.
            let regions = other_regions(maze, &self.evaluator.regions, from);
            let doors = doors - door(from);
            let conflicts = conflicts - conflicts_at[from];
            let bound = bound
                - self.evaluator.matching.least_priced_distance(distances.of_box(
                    maze,
                    from,
                    position.pusher,
                ));
            self.conflicts[from].iter().for_each(|&cell| conflicts_at[cell] -= 1);
            for stop in &self.generator.stops {
                let macro_move = stop.macro_move(maze, from);
                let row = distances.beside(stop.cell, stop.side);
                if row.iter().all(|&distance| distance == UNREACHABLE)
                    || self.evaluator.is_freeze_deadlock(position, macro_move)
                {
                    continue;
                }
                let Progress { out_of_plan, steps_left } = progress(macro_move);
                let mobility =
                    self.generator.components.mobility(maze, stop.cell, stop.side) as i16;
                let rating = Rating {
                    out_of_plan,
                    steps_left,
                    regions: regions + stop.parts as i16,
                    doors: doors + door(macro_move.to),
                    conflicts: clamped(conflicts + conflicts_at[macro_move.to]),
                    negated_mobility: -mobility,
                    distance: clamped(bound + self.evaluator.matching.least_priced_distance(row)),
                };
                choices.push(Choice { rating, shifts: stop.shifts, macro_move });
            }
            self.conflicts[from].iter().for_each(|&cell| conflicts_at[cell] += 1);
        }
        // The default move goes from wall to wall, and so leaves the position as it is.
        let Progress { out_of_plan, steps_left } = progress(MacroMove::default());
        let mobility = self.evaluator.regions.cells(REACHED).len() as i16;
        Some(Rating {
            out_of_plan,
            steps_left,
            regions,
            doors,
            conflicts: clamped(conflicts),
            negated_mobility: -mobility,
            distance: clamped(bound),
        })
    }

    fn allows_trade_offs(&self) -> bool {
        self.style.allows_trade_offs
    }

    fn facts(&self, position: &Position, moved: Cell) -> impl Iterator<Item = Fact> {
        match self.style.novelty {
            Novelty::Floor => {
                Either::Left(self.evaluator.regions.cells(REACHED).iter().map(|&cell| (WALL, cell)))
            }
            Novelty::BoxPairs => {
                Either::Right(position.boxes.iter().map(move |&cell| (moved, cell)))
            }
        }
    }
}

fn clamped(feature: i32) -> i16 {
    feature.clamp(0, i16::MAX.into()) as i16
}
