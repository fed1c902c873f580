//! A forward and a backward FESS, which have a solution when they reach the same position.

use std::{
    collections::VecDeque,
    ops::ControlFlow::{Break, Continue},
};

use rand::RngExt;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;

use super::{
    scheduler::Step,
    style::{Aim, Style},
    tables::Tables,
};
use crate::solver::{
    account::Account,
    analysis::regions,
    budget::Limit,
    heuristics::{distances::Distances, packing_plan::PackingPlan, rating::Rating},
    maze::{PerCell, SIDES, SearchDirection},
    position::Position,
    search::{
        fess::Fess,
        objective::Objective,
        packing_order::{Planner, Preference},
        rater::Rater,
        transposition_table::{Id, TranspositionTable},
    },
};

/// Scattering scores a cell by its mean distance from the start, in these parts of a push.
const SCORE_PER_PUSH: u32 = 4;
/// Up to this much is added to each score at random, so that no two attempts are alike.
const SCORE_NOISE: i32 = 16;

struct Half<'a> {
    rater: Rater<'a>,
    fess: Fess<Rating>,
}

pub(super) struct Pair<'a> {
    tables: &'a Tables<'a>,
    /// Forward, then backward.
    halves: [Option<Half<'a>>; 2],
    /// The halves that are yet to start. A packing order can take many turns to find.
    starting: VecDeque<(SearchDirection, Style)>,
    planner: Option<Planner<'a>>,
    pub(super) random: Pcg32,
    /// The packing orders that have been worked out.
    orders: FxHashMap<(SearchDirection, Preference), Vec<Position>>,
    most_packed: usize,
}

impl<'a> Pair<'a> {
    /// Neither half has started.
    pub(super) fn new(tables: &'a Tables<'a>, random: Pcg32) -> Self {
        Self {
            tables,
            halves: [None, None],
            starting: VecDeque::new(),
            planner: None,
            random,
            orders: FxHashMap::default(),
            most_packed: 0,
        }
    }

    /// Has one half start afresh in the next turns, in place of any earlier one.
    pub(super) fn start(&mut self, direction: SearchDirection, style: Style) {
        self.starting.push_back((direction, style));
    }

    pub(super) fn is_starting(&self) -> bool {
        !self.starting.is_empty()
    }

    /// Spends a turn on the first half that is yet to start.
    fn prepare(&mut self, account: &mut Account) -> Result<(), Limit> {
        let maze = self.tables.maze;
        let (direction, style) = self.starting[0];
        let needed = match self.planner {
            Some(_) => 0,
            None => Fess::<Rating>::starting_bytes(maze) + Distances::bytes(maze),
        };
        account.spend(self.bytes() + needed)?;
        if let Aim::Plan { preference, .. } = style.aim
            && !self.orders.contains_key(&(direction, preference))
        {
            let planner =
                self.planner.get_or_insert_with(|| Planner::new(maze, direction, preference));
            let order = planner.advance();
            account.work += planner.take_work() as u64;
            if let Some(order) = order {
                self.orders.insert((direction, preference), order);
                self.planner = None;
            }
        } else {
            self.starting.pop_front();
            self.replace_half(direction, style);
            // Most objectives take a search from each target.
            account.work += (SIDES.len() * maze.cells().len() * maze.boxes.len()) as u64;
        }
        Ok(())
    }

    fn replace_half(&mut self, direction: SearchDirection, style: Style) {
        let maze = self.tables.maze;
        // An earlier rater is kept for the deadlocks that it has learned.
        let earlier = self.halves[direction as usize].take().map(|half| half.rater);
        let mut rater = earlier.unwrap_or_else(|| self.tables.rater(direction));
        let objective = match (style.aim, self.best(direction.reversed())) {
            (Aim::Plan { preference, is_strict }, _) => {
                let order = self.orders[&(direction, preference)].clone();
                Objective::Plan { plan: PackingPlan::new(maze, direction, order), is_strict }
            }
            (Aim::Scatter, _) => Objective::Scatter(self.scatter_scores(direction)),
            (Aim::Meet, Some(waypoint)) => Objective::meet(maze, direction, &waypoint),
            (Aim::Targets | Aim::Meet, _) => Objective::Targets,
        };
        rater.steer(objective, style.ranking);
        let fess = Fess::new(&mut rater, style.policy, regions::starts(maze, direction));
        self.halves[direction as usize] = Some(Half { rater, fess });
    }

    fn scatter_scores(&mut self, direction: SearchDirection) -> PerCell<i32> {
        let boxes = self.tables.maze.boxes.len() as u32;
        let score = |&total: &u32| {
            self.random.random_range(0..SCORE_NOISE) - (total * SCORE_PER_PUSH / boxes) as i32
        };
        PerCell(self.tables.remoteness(direction).0.iter().map(score).collect())
    }

    /// The number of the best position that one half has found.
    pub(super) fn best_id(&self, direction: SearchDirection) -> Option<Id> {
        Some(self.halves[direction as usize].as_ref()?.fess.best?.1)
    }

    fn best(&self, direction: SearchDirection) -> Option<Position> {
        let id = self.best_id(direction)?;
        Some(self.halves[direction as usize].as_ref()?.fess.table.get(id))
    }

    /// Gives one half a turn, unless the turn is needed to start one.
    pub(super) fn advance(&mut self, direction: SearchDirection, account: &mut Account) -> Step {
        if self.is_starting() {
            return self.prepare(account).map(Continue);
        }
        account.spend(self.bytes())?;
        let Half { rater, fess } =
            self.halves[direction as usize].as_mut().expect("this half has started");
        if fess.is_exhausted() {
            return Ok(Break(None));
        }
        let position = fess.advance(rater);
        // A turn that finds nothing to do is charged too, or it could be taken for ever.
        account.work += 1 + rater.take_work() as u64;
        let Some(position) = position else { return Ok(Continue(())) };
        if direction == SearchDirection::Forward {
            let is_goal = &rater.evaluator.is_target;
            let packed = position.boxes.iter().filter(|&&cell| is_goal[cell]).count();
            if packed > self.most_packed {
                self.most_packed = packed;
                account.report_packed(packed);
            }
        }
        Ok(match self.path_through(&position) {
            Some(path) => Break(Some(path)),
            None => Continue(()),
        })
    }

    /// A solution, if both halves have reached `position`.
    fn path_through(&self, position: &Position) -> Option<Vec<Position>> {
        let [Some(forward), Some(backward)] = &self.halves else { return None };
        TranspositionTable::join_paths(&forward.fess.table, &backward.fess.table, position)
    }

    fn bytes(&self) -> usize {
        let halves =
            self.halves.iter().flatten().map(|half| half.rater.bytes() + half.fess.bytes());
        let planner = self.planner.as_ref().map_or(0, Planner::bytes);
        Fess::<Rating>::weighing_bytes(self.tables.maze) + planner + halves.sum::<usize>()
    }
}
