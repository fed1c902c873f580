//! What is worked out once for a level, for all the searches to share.

use std::sync::{Arc, OnceLock};

use super::meeting::MeetingTables;
use crate::{
    heuristics::obstruction,
    maze::{Cell, Maze, PerCell, SearchDirection},
    search::{evaluator::Evaluator, feature_evaluator::FeatureEvaluator},
};

pub(super) struct Tables<'a> {
    pub(super) maze: &'a Maze,
    /// Each of these has one entry for each direction. Every search clones its evaluators.
    pub(super) evaluators: [Evaluator<'a>; 2],
    pub(super) meeting: MeetingTables,
    /// These two are worked out by the first search that needs them.
    conflicts: [OnceLock<Arc<PerCell<Vec<Cell>>>>; 2],
    remoteness: [OnceLock<PerCell<u32>>; 2],
}

impl<'a> Tables<'a> {
    /// The evaluators' caches, and as much room again for the meeting tables.
    pub(super) const CACHES: usize = 2 * Evaluator::CACHES;

    /// Each of the [`Self::CACHES`] may fill `cache_bytes`.
    pub(super) fn new(maze: &'a Maze, cache_bytes: usize) -> Self {
        let evaluator = |direction| Evaluator::new(maze, direction, cache_bytes);
        Self {
            maze,
            evaluators: SearchDirection::BOTH.map(evaluator),
            meeting: MeetingTables::new(maze, Evaluator::CACHES * cache_bytes),
            conflicts: Default::default(),
            remoteness: Default::default(),
        }
    }

    pub(super) fn features(&self, direction: SearchDirection) -> FeatureEvaluator<'a> {
        let evaluator = &self.evaluators[direction as usize];
        let conflicts = self.conflicts[direction as usize].get_or_init(|| {
            let is_live = &evaluator.unfrozen.is_live;
            Arc::new(obstruction::conflicts(self.maze, direction, is_live, &evaluator.is_target))
        });
        FeatureEvaluator::new(evaluator.clone(), Arc::clone(conflicts))
    }

    /// For each cell, the sum of its distances from where the boxes of `direction` start.
    pub(super) fn remoteness(&self, direction: SearchDirection) -> &PerCell<u32> {
        let way_back = &self.evaluators[direction.reversed() as usize].unfrozen;
        self.remoteness[direction as usize].get_or_init(|| way_back.totals(self.maze))
    }
}
