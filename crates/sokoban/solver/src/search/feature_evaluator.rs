//! Guides FESS through a level: works out the [`Features`] of a position and of each move from it.
//!
//! A position can have hundreds of macro moves, so their features are incremental: take the box's
//! share out of each feature, and add its share where it stops.

use std::{mem, sync::Arc};

use super::{
    evaluator::Evaluator,
    guide::{Choice, FeatureCell, FeatureVector, Guide},
    objective::Objective,
};
use crate::{
    analysis::{
        macro_moves::{MoveGenerator, Stop, other_regions},
        regions::REACHED,
    },
    heuristics::{
        distances::UNREACHABLE,
        obstruction,
        packing_plan::Progress,
        rating::{self, Features, Ranking, Rating},
    },
    maze::{Cell, Maze, PerCell},
    position::{MacroMove, Position},
};

impl FeatureVector for Rating {
    #[inline]
    fn advised(&self) -> impl AsRef<[i16]> {
        let Self { major, minor } = self;
        [major[0], major[1], major[2], minor[0], minor[1], minor[2], minor[3]]
    }

    fn feature_cell(&self) -> FeatureCell {
        FeatureCell(self.major)
    }
}

/// Rates the positions of one search direction.
pub(crate) struct FeatureEvaluator<'a> {
    pub(crate) evaluator: Evaluator<'a>,
    objective: Objective,
    ranking: Ranking,
    /// The cells that the objective wants boxes on.
    is_wanted: PerCell<bool>,
    /// Whether a box on each cell counts as being in a door.
    is_door: PerCell<bool>,
    /// The cells whose boxes are left alone.
    is_finished: PerCell<bool>,
    conflicts: Arc<PerCell<Vec<Cell>>>,
    generator: MoveGenerator,
}

impl<'a> FeatureEvaluator<'a> {
    /// It must be [steered](Self::steer) before it is used.
    pub(crate) fn new(evaluator: Evaluator<'a>, conflicts: Arc<PerCell<Vec<Cell>>>) -> Self {
        let maze = evaluator.maze;
        Self {
            objective: Objective::Targets,
            ranking: rating::packing_first,
            is_wanted: evaluator.is_target.clone(),
            is_door: maze.table(false),
            is_finished: maze.table(false),
            conflicts,
            generator: MoveGenerator::new(maze),
            evaluator,
        }
    }

    /// With any `finished` boxes, some moves are left out, so running out of them proves nothing.
    pub(crate) fn steer(&mut self, objective: Objective, ranking: Ranking, finished: &[Cell]) {
        let maze = self.evaluator.maze;
        self.is_wanted.clone_from(match &objective {
            Objective::Meet(waypoint) => &waypoint.has_box,
            _ => &self.evaluator.is_target,
        });
        for cell in maze.cells() {
            self.is_door[cell] = match objective {
                Objective::Plan { is_strict, .. } if self.is_wanted[cell] => is_strict,
                Objective::Targets | Objective::Meet(_) if self.is_wanted[cell] => false,
                _ => obstruction::is_door(maze, cell),
            };
        }
        self.is_finished = maze.set(finished);
        // An incremental matching is quicker, but too rough for an objective that estimates from it.
        self.evaluator.matching.is_incremental =
            !matches!(objective, Objective::Targets | Objective::Plan { crowding: None, .. });
        self.objective = objective;
        self.ranking = ranking;
    }

    pub(crate) fn bytes(&self) -> usize {
        let maze = self.evaluator.maze;
        let fixed = Evaluator::clone_bytes(maze) + MoveGenerator::bytes(maze);
        fixed + self.objective.bytes(maze)
    }

    /// The work done since this was last called.
    pub(crate) fn take_work(&mut self) -> usize {
        mem::take(&mut self.evaluator.work) + mem::take(&mut self.generator.work)
    }
}

impl Guide for FeatureEvaluator<'_> {
    type Rating = Rating;

    fn maze(&self) -> &Maze {
        self.evaluator.maze
    }

    fn normalise(&mut self, position: &mut Position) {
        self.evaluator.normalise(position);
    }

    fn rate(
        &mut self,
        position: &Position,
        moved: Cell,
        choices: &mut Vec<Choice<Rating>>,
    ) -> Option<Rating> {
        let Self { evaluator, objective, generator, .. } = self;
        let evaluation = evaluator.evaluate(position, moved)?;
        let maze = evaluator.maze;
        let boxes = &position.boxes;
        let distances = Arc::clone(&evaluator.distances);
        let distance = objective.distance(evaluator, position, evaluation.bound);

        let off_target = |cell: Cell| i16::from(!self.is_wanted[cell]);
        let unpacked: i16 = boxes.iter().copied().map(off_target).sum();
        let mut planned = match &*objective {
            Objective::Plan { plan, .. } => Some(plan.progress(boxes, &evaluator.regions)),
            _ => None,
        };
        let mut progress = |macro_move: MacroMove| match &mut planned {
            Some(progress) => progress(macro_move),
            None => Progress {
                out_of_plan: i16::from(distance.is_none()),
                steps_left: unpacked - off_target(macro_move.from) + off_target(macro_move.to),
            },
        };
        let door = |cell: Cell| i16::from(self.is_door[cell]);
        let doors: i16 = boxes.iter().copied().map(door).sum();
        // For each cell, how many boxes a box there would be in conflict with.
        let mut conflicts_at = maze.table(0);
        for &cell in boxes.iter().flat_map(|&cell| &self.conflicts[cell]) {
            conflicts_at[cell] += 1;
        }
        let conflicts = boxes.iter().map(|&cell| conflicts_at[cell]).sum::<i32>() / 2;
        let distance = distance.unwrap_or(0);

        generator.lifted.forget_position();
        // The fence of a PI-corral has to move, even if it is finished.
        let is_fence = evaluation.boxes_to_try.len() < boxes.len();
        let may_move = |&cell: &Cell| is_fence || !self.is_finished[cell];
        for from in evaluation.boxes_to_try.into_iter().filter(may_move) {
            let direction = evaluator.direction;
            generator.explore(maze, direction, &evaluator.regions, from, &distances.is_live);
            if generator.stops.is_empty() {
                continue;
            }
            // Each feature as it would be without this box.
            let regions = other_regions(maze, &evaluator.regions, from);
            let doors = doors - door(from);
            let conflicts = conflicts - conflicts_at[from];
            let distance = distance
                - objective.share(evaluator, from, |to| to.of_box(maze, from, position.pusher));
            for &cell in &self.conflicts[from] {
                conflicts_at[cell] -= 1;
            }
            // A long way to a cell that only cuts the floor in two is seldom of use. Single pushes
            // still lead there.
            let is_promising =
                |stop: &&Stop| stop.shifts == 1 || stop.parts == 1 || self.is_wanted[stop.cell];
            for stop in generator.stops.iter().filter(is_promising) {
                let macro_move = stop.macro_move(maze, from);
                let row = distances.beside(stop.cell, stop.side);
                if row.iter().all(|&distance| distance == UNREACHABLE)
                    || evaluator.is_freeze_deadlock(position, macro_move)
                {
                    continue;
                }
                let Progress { out_of_plan, steps_left } = progress(macro_move);
                let share =
                    objective.share(evaluator, stop.cell, |to| to.beside(stop.cell, stop.side));
                let is_astray = share >= i32::from(UNREACHABLE);
                let mobility = generator.mobility(maze, &evaluator.regions, stop) as i16;
                let rating = (self.ranking)(&Features {
                    out_of_plan: out_of_plan + i16::from(is_astray),
                    steps_left,
                    regions: regions + stop.parts as i16,
                    doors: doors + door(stop.cell),
                    conflicts: clamped(conflicts + conflicts_at[stop.cell]),
                    negated_mobility: -mobility,
                    distance: clamped(distance + share),
                });
                choices.push(Choice { rating, shifts: stop.shifts, macro_move });
            }
            for &cell in &self.conflicts[from] {
                conflicts_at[cell] += 1;
            }
        }
        // The default move has no cells, and so leaves the position as it is.
        let Progress { out_of_plan, steps_left } = progress(MacroMove::default());
        let mobility = evaluator.regions.cells(REACHED).len() as i16;
        Some((self.ranking)(&Features {
            out_of_plan,
            steps_left,
            regions: evaluator.regions.count() as i16,
            doors,
            conflicts: clamped(conflicts),
            negated_mobility: -mobility,
            distance: clamped(distance),
        }))
    }

    fn reached(&self) -> Option<&[Cell]> {
        Some(self.evaluator.regions.cells(REACHED))
    }
}

fn clamped(feature: i32) -> i16 {
    feature.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
