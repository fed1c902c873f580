//! Evaluates a position: whether it is a deadlock, its lower bound, and which boxes to try.

use std::sync::Arc;

use super::distance_cache::DistanceCache;
use crate::{
    analysis::regions::Regions,
    deadlocks::{
        corral_search::CorralSearch,
        freeze::{self, Freeze},
        pi_corrals::PiCorrals,
    },
    heuristics::{distances::Distances, matching::Matching},
    maze::{Cell, Maze, NO_CELL, PerCell, SearchDirection},
    position::{MacroMove, Position},
};

/// A clone shares the largest tables, and all that is learned.
#[derive(Clone)]
pub(crate) struct Evaluator<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) direction: SearchDirection,
    pub(crate) is_target: PerCell<bool>,
    /// These three describe the position that was last evaluated.
    pub(crate) regions: Regions,
    pub(crate) matching: Matching,
    pub(crate) distances: Arc<Distances>,
    /// The distances with no box frozen.
    pub(crate) unfrozen: Arc<Distances>,
    with_frozen: Arc<DistanceCache<'a>>,
    freeze: Freeze,
    corrals: PiCorrals,
    pub(crate) corral_search: CorralSearch,
    /// For normalising the keys of the cache, which must not disturb `regions`.
    spare: Regions,
    /// The work done since this was last taken, in the units of `BudgetShare::work`.
    pub(crate) work: usize,
}

/// What is known of a position that is not a known deadlock.
pub(crate) struct Evaluation {
    /// No solution from here has fewer pushes.
    pub(crate) bound: u32,
    /// The boxes that are worth moving.
    pub(crate) boxes_to_try: Vec<Cell>,
}

impl<'a> Evaluator<'a> {
    /// Between them, both evaluators have two caches of distances and one of deadlocks.
    pub(crate) const CACHES: usize = 3;

    /// The bytes that an evaluator holds from the start, apart from those that its clones share.
    pub(crate) fn clone_bytes(maze: &Maze) -> usize {
        /// An evaluator holds two `Regions`, and its corral search holds a third.
        const REGIONS: usize = 3;
        REGIONS * Regions::bytes(maze)
    }

    /// The bytes that both evaluators hold from the start, and one more table of distances, which
    /// either may be building.
    pub(crate) fn set_up_bytes(maze: &Maze) -> usize {
        let one_evaluator = Distances::bytes(maze) + Self::clone_bytes(maze);
        SearchDirection::BOTH.len() * one_evaluator + Distances::bytes(maze)
    }

    pub(crate) fn new(maze: &'a Maze, direction: SearchDirection, cache_bytes: usize) -> Self {
        let unfrozen = Arc::new(Distances::new(maze, direction, &[], maze.pusher));
        Self {
            maze,
            direction,
            is_target: maze.set(maze.targets(direction)),
            regions: Regions::new(maze),
            matching: Matching::default(),
            distances: Arc::clone(&unfrozen),
            unfrozen,
            with_frozen: Arc::new(DistanceCache::new(maze, direction, cache_bytes)),
            freeze: Freeze::new(maze),
            corrals: PiCorrals::new(maze),
            corral_search: CorralSearch::new(maze, cache_bytes),
            spare: Regions::new(maze),
            work: 0,
        }
    }

    /// Whether the box on `moved` completes a learned deadlock, in the position last normalised.
    pub(crate) fn is_learned_deadlock(&self, position: &Position, moved: Cell) -> bool {
        self.direction == SearchDirection::Forward
            && self.corral_search.is_learned(&self.regions, position, moved)
    }

    /// Finds the pusher's region, which gives `position` the form that it is stored in.
    pub(crate) fn normalise(&mut self, position: &mut Position) {
        self.work += self.maze.cells().len();
        self.regions.normalise(self.maze, position);
    }

    /// Evaluates the position that was last normalised. A deadlock gives `None`.
    ///
    /// Corral deadlocks are looked for around the box on `moved`, unless that is [`NO_CELL`].
    pub(crate) fn evaluate(&mut self, position: &Position, moved: Cell) -> Option<Evaluation> {
        if self.is_learned_deadlock(position, moved) {
            return None;
        }
        self.evaluate_preferring(position, moved, None)
    }

    /// The same, but if pruning has a choice, the `preferred` box stays among those to try.
    pub(crate) fn evaluate_preferring(
        &mut self,
        position: &Position,
        moved: Cell,
        preferred: Option<Cell>,
    ) -> Option<Evaluation> {
        let maze = self.maze;
        self.work += maze.cells().len() + position.boxes.len().pow(2);
        self.distances = self.distances_for(position)?;
        self.regions.label_all(maze);
        let mut fence = None;
        if self.direction == SearchDirection::Forward && self.regions.count() > 1 {
            // With some boxes taken away, an empty goal is not work.
            let fills_goals = position.boxes.len() == maze.goals.len();
            let is_live = &self.distances.is_live;
            fence = self.corrals.fence(maze, &self.regions, is_live, fills_goals, preferred);
            if fence.as_ref().is_some_and(Vec::is_empty) {
                return None;
            }
            if moved != NO_CELL {
                let is_live = &self.unfrozen.is_live;
                let is_lost = self.corral_search.is_deadlock(maze, &self.regions, is_live, moved);
                self.work += std::mem::take(&mut self.corral_search.work);
                if is_lost {
                    return None;
                }
            }
        }
        let bound = self.matching.solve(&position.boxes, &rows(maze, &self.distances, position))?;
        Some(Evaluation { bound, boxes_to_try: fence.unwrap_or_else(|| position.boxes.clone()) })
    }

    /// Boxes frozen on their targets are walls to the others. One frozen elsewhere is a deadlock.
    pub(crate) fn distances_for(&mut self, position: &Position) -> Option<Arc<Distances>> {
        let frozen = self.freeze.frozen_boxes(
            self.maze,
            self.direction,
            &self.unfrozen.is_live,
            position.boxes.iter().copied(),
        );
        if frozen.is_empty() {
            return Some(Arc::clone(&self.unfrozen));
        }
        if !frozen.iter().all(|&cell| self.is_target[cell]) {
            return None;
        }
        let mut walls = Position { pusher: position.pusher, boxes: frozen.to_vec() };
        self.spare.normalise(self.maze, &mut walls);
        Some(self.with_frozen.get(walls, &mut self.work))
    }

    /// Whether this move, from the position last evaluated, freezes a box off its target.
    #[inline]
    pub(crate) fn is_freeze_deadlock(
        &mut self,
        position: &Position,
        macro_move: MacroMove,
    ) -> bool {
        let is_free = |cell| self.regions.is_free_after(macro_move, cell);
        if freeze::can_move_soon(
            self.maze,
            self.direction,
            &self.distances.is_live,
            macro_move.to,
            is_free,
        ) {
            return false;
        }
        let boxes = position
            .boxes
            .iter()
            .map(|&cell| if cell == macro_move.from { macro_move.to } else { cell });
        let frozen =
            self.freeze.frozen_boxes(self.maze, self.direction, &self.distances.is_live, boxes);
        !frozen.iter().all(|&cell| self.is_target[cell])
    }
}

/// Each box's distances to the targets.
pub(crate) fn rows<'d>(
    maze: &Maze,
    distances: &'d Distances,
    position: &Position,
) -> Vec<&'d [u16]> {
    position.boxes.iter().map(|&cell| distances.of_box(maze, cell, position.pusher)).collect()
}
