//! A forward and a backward FESS that aim at each other, and start again when they stall.
//!
//! The two ends of a level are cramped, and searches from them tend to pass each other in the open
//! middle. *Retargeting* (Politowski and Pohl, 1984) steers each one toward the best position of
//! the other. An attempt has five legs:
//!
//! ```text
//! 1.  start                    A <------------ goals   open up the floor, or follow a plan
//! 2.  start ---------> B       A                       head for A
//! 3.                   B     C <-------------- goals   head for B
//! 4.                   B -> D                          go on from B, toward C
//! 5.                          <- C                     go on from C, toward D
//! ```
//!
//! It may as well begin at the other end, and the third leg may go on from A. A leg that starts
//! midway treats the boxes that both sides agree on as walls, which makes the problem smaller.
//!
//! An attempt that succeeds mostly does so at once, so many short ones solve more levels than one
//! long one. Their patience varies as in the restarts of Luby, Sinclair and Zuckerman (1993). It
//! has no upper limit, so in the end an attempt settles any level.

use std::ops::ControlFlow::{self, Break, Continue};

use rand::RngExt;
use rand_pcg::Pcg32;

use super::{
    legs::{Aim, Leg, Opening},
    pattern_search,
    scheduler::{Outcome, Search, Step},
    tables::Tables,
};
use crate::{
    analysis::regions,
    heuristics::{
        distances::Distances, obstruction::crowding, packing_plan::PackingPlan, rating::Rating,
    },
    maze::{Cell, Maze, PerCell, SIDES, SearchDirection},
    position::Position,
    search::{
        feature_evaluator::FeatureEvaluator, fess::Fess, objective::Objective,
        packing_order::Planner,
    },
    shared_budget::BudgetShare,
};

const LEGS: u32 = 5;
/// Following a plan is slow work, so that leg has this many times the patience.
const PLAN_PATIENCE: u64 = 4;
/// A forward leg does about this many times as much searching as looking for why it has stalled.
const SEARCHING_PER_LEARNING: u64 = 5;
/// Scattering scores a cell by its mean distance from the start, in these parts of a push.
const SCORE_PER_PUSH: u32 = 4;
/// Up to this much is added to each score at random, so that no two attempts are alike.
const SCORE_NOISE: i32 = 16;

/// What a leg is doing.
enum Stage<'a> {
    Starting,
    Planning(Box<Planner<'a>>),
    Searching {
        fess: Box<Fess<Rating>>,
        turns_left: u64,
    },
    /// It has stalled, and looks for a deadlock until it has been charged this much work.
    Learning {
        until: u64,
    },
}

pub(super) struct Retargeting<'a> {
    tables: &'a Tables<'a>,
    random: Pcg32,
    opening: Opening,
    /// The turns that a leg of the shortest attempts may take without finding a better position.
    least_patience: u64,
    /// The legs that have ended, over all the attempts.
    legs: u32,
    leg: Leg,
    stage: Stage<'a>,
    /// The work that had been charged when the leg began.
    work_before: u64,
    /// These two have an entry for each direction. An evaluator is set up when it is first needed.
    features: [Option<FeatureEvaluator<'a>>; 2],
    best: [Position; 2],
}

impl Search for Retargeting<'_> {
    fn step(&mut self, share: &mut BudgetShare) -> Step {
        share.spend(self.bytes())?;
        let maze = self.tables.maze;
        let Leg { direction, aim, .. } = self.leg;
        match (&mut self.stage, aim) {
            (Stage::Searching { .. }, _) => return Ok(self.search(share)),
            (&mut Stage::Learning { until }, _) => {
                let features = self.features[direction as usize].as_mut().expect("it has searched");
                let (evaluator, stalled) =
                    (&mut features.evaluator, &self.best[direction as usize]);
                let is_lost =
                    pattern_search::try_group(evaluator, stalled, &mut self.random, share)?;
                if is_lost || share.work > until {
                    self.end_leg(share);
                }
            }
            (Stage::Planning(planner), _) => {
                let order = planner.advance();
                share.work += planner.take_work() as u64;
                if let Some(order) = order {
                    let plan = PackingPlan::new(maze, direction, order);
                    let is_strict = self.random.random();
                    let crowding =
                        matches!(aim, Aim::ClearAndPlan).then(|| crowding(maze, direction));
                    self.start(Objective::Plan { plan, is_strict, crowding }, share);
                }
            }
            (Stage::Starting, Aim::Plan | Aim::ClearAndPlan) => {
                let planner = Planner::new(maze, direction, &mut self.random);
                self.stage = Stage::Planning(Box::new(planner));
            }
            (Stage::Starting, Aim::Targets) => self.start(Objective::Targets, share),
            (Stage::Starting, Aim::Scatter) => {
                let scores = self.scatter_scores();
                self.start(Objective::Scatter(scores), share);
            }
            (Stage::Starting, Aim::Meet) => {
                let waypoint = &self.best[direction.reversed() as usize];
                self.start(Objective::meet(maze, direction, waypoint), share);
            }
        }
        Ok(Continue(()))
    }
}

impl<'a> Retargeting<'a> {
    pub(super) fn new(
        tables: &'a Tables<'a>,
        mut random: Pcg32,
        opening: Opening,
        least_patience: u64,
    ) -> Self {
        Self {
            tables,
            leg: opening(&mut random),
            random,
            opening,
            least_patience,
            legs: 0,
            stage: Stage::Starting,
            work_before: 0,
            features: [None, None],
            best: Default::default(),
        }
    }

    fn start(&mut self, objective: Objective, share: &mut BudgetShare) {
        let maze = self.tables.maze;
        let Leg { direction, ranking, policy, starts_midway, .. } = self.leg;
        let (starts, finished) = if starts_midway {
            (vec![self.best[direction as usize].clone()], finished_boxes(maze, &self.best))
        } else {
            (regions::starts(maze, direction), Vec::new())
        };
        let features = self.features[direction as usize]
            .get_or_insert_with(|| self.tables.features(direction));
        features.steer(objective, ranking, &finished);
        let fess = Box::new(Fess::new(features, policy, starts));
        self.stage = Stage::Searching { fess, turns_left: self.patience() };
        // Most objectives take a search from each target.
        share.work += (SIDES.len() * maze.cells().len() * maze.boxes.len()) as u64;
    }

    /// Gives the FESS a turn, or ends its leg.
    fn search(&mut self, share: &mut BudgetShare) -> ControlFlow<Outcome> {
        let Leg { direction, starts_midway, .. } = self.leg;
        let patience = self.patience();
        let (Stage::Searching { fess, turns_left }, Some(features)) =
            (&mut self.stage, &mut self.features[direction as usize])
        else {
            unreachable!("the leg has started")
        };
        if fess.is_exhausted() && !starts_midway {
            return Break(None);
        }
        if fess.is_exhausted() || *turns_left == 0 {
            // A start midway may have become a known deadlock, which leaves no best position.
            if let Some((_, id)) = fess.best {
                self.best[direction as usize] = fess.table.get(id);
            }
            if direction == SearchDirection::Forward {
                let until = share.work + (share.work - self.work_before) / SEARCHING_PER_LEARNING;
                self.stage = Stage::Learning { until };
            } else {
                self.end_leg(share);
            }
            return Continue(());
        }
        let best_before = fess.best;
        let reached = fess.advance(features);
        *turns_left = if fess.best == best_before { *turns_left - 1 } else { patience };
        // A turn that finds nothing to do is charged too, or it could be taken for ever.
        share.work += 1 + features.take_work() as u64;
        match reached.and_then(|id| self.tables.meeting.visit(direction, &fess.table, id)) {
            Some(solution) => Break(Some(solution)),
            None => Continue(()),
        }
    }

    fn end_leg(&mut self, share: &BudgetShare) {
        let Position { boxes, .. } = &self.best[SearchDirection::Forward as usize];
        let goals = &self.tables.maze.goals;
        share.report_packed(boxes.iter().filter(|cell| goals.contains(cell)).count());
        self.legs += 1;
        self.work_before = share.work;
        self.stage = Stage::Starting;
        self.leg = match self.legs % LEGS {
            0 => (self.opening)(&mut self.random),
            ended => self.leg.next(ended, &mut self.random),
        };
    }

    /// In attempts 1, 2, 3 and so on, the least patience is multiplied by 1, 2, 1, 4, 1, 2, 1, 8 …
    ///
    /// So each length of attempt gets about the same time in all.
    fn patience(&self) -> u64 {
        let attempt = self.legs / LEGS + 1;
        let patience = self.least_patience << attempt.trailing_zeros();
        let has_plan = matches!(self.leg.aim, Aim::Plan | Aim::ClearAndPlan);
        if has_plan { PLAN_PATIENCE * patience } else { patience }
    }

    fn scatter_scores(&mut self) -> PerCell<i32> {
        let boxes = self.tables.maze.boxes.len() as u32;
        let score = |&total: &u32| {
            self.random.random_range(0..SCORE_NOISE) - (total * SCORE_PER_PUSH / boxes) as i32
        };
        PerCell(self.tables.remoteness(self.leg.direction).0.iter().map(score).collect())
    }

    fn bytes(&self) -> usize {
        let maze = self.tables.maze;
        let stage = match &self.stage {
            Stage::Starting | Stage::Learning { .. } => {
                Fess::<Rating>::starting_bytes(maze) + Distances::bytes(maze)
            }
            Stage::Planning(planner) => planner.bytes() + Fess::<Rating>::starting_bytes(maze),
            Stage::Searching { fess, .. } => fess.bytes(),
        };
        let features: usize = self.features.iter().flatten().map(FeatureEvaluator::bytes).sum();
        stage + features + Fess::<Rating>::weighing_bytes(maze)
    }
}

/// The boxes that both positions have, apart from those within two steps of one that differs.
fn finished_boxes(maze: &Maze, [one, other]: &[Position; 2]) -> Vec<Cell> {
    let is_shared = |cell: &Cell| one.boxes.contains(cell) && other.boxes.contains(cell);
    let (mut shared, differing): (Vec<_>, Vec<_>) =
        one.boxes.iter().chain(&other.boxes).copied().partition(is_shared);
    let beside = |cells: Vec<Cell>| cells.into_iter().flat_map(|cell| maze.next[cell]);
    let near: Vec<_> = beside(differing).collect();
    let is_near = maze.set(&beside(near.clone()).chain(near).collect::<Vec<_>>());
    shared.retain(|&cell| !is_near[cell]);
    shared
}
