//! Looks a position over: whether it is lost, how far it is from won, and which boxes to try.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    corrals::Corrals,
    distances::Distances,
    enclosures::Enclosures,
    freeze::{self, Freeze},
    matching::Matching,
    maze::{Cell, Maze, PerCell, Sense, WALL},
    positions::{Haul, Position},
    regions::Regions,
};

pub(super) struct Judge<'a> {
    pub(super) maze: &'a Maze,
    pub(super) sense: Sense,
    pub(super) is_target: PerCell<bool>,
    /// These three are of the last position that was looked at.
    pub(super) regions: Regions,
    pub(super) matching: Matching,
    pub(super) distances: Rc<Distances>,
    /// With no box frozen.
    open: Rc<Distances>,
    with_frozen: FxHashMap<Position, Rc<Distances>>,
    /// Room for those.
    cache_bytes: usize,
    freeze: Freeze,
    corrals: Corrals,
    enclosures: Enclosures,
    spare: Regions,
}

/// What is known of a position that is not plainly lost.
pub(super) struct Outlook {
    /// No solution from here has fewer pushes.
    pub(super) bound: u32,
    /// The boxes that are worth moving.
    pub(super) movers: Vec<Cell>,
}

impl<'a> Judge<'a> {
    /// What a judge in each sense holds from the start, and the distances that one may be working out.
    pub(super) fn set_up_bytes(maze: &Maze) -> usize {
        /// Its own two, and that of the enclosures.
        const REGIONS: usize = 3;
        let one_judge = Distances::bytes(maze) + REGIONS * Regions::bytes(maze);
        Sense::BOTH.len() * one_judge + Distances::bytes(maze)
    }

    pub(super) fn new(maze: &'a Maze, sense: Sense, cache_bytes: usize) -> Self {
        let open = Rc::new(Distances::new(maze, sense, &[], maze.pusher));
        Self {
            maze,
            sense,
            is_target: maze.set(maze.targets(sense)),
            regions: Regions::new(maze),
            matching: Matching::default(),
            distances: Rc::clone(&open),
            open,
            with_frozen: FxHashMap::default(),
            cache_bytes,
            freeze: Freeze::new(maze),
            corrals: Corrals::new(maze),
            enclosures: Enclosures::new(maze),
            spare: Regions::new(maze),
        }
    }

    /// Finds the pusher's region, which gives `position` the form that it is stored in.
    pub(super) fn enter(&mut self, position: &mut Position) {
        self.regions.enter(self.maze, position);
    }

    /// Judges the position that was last entered. Enclosures are tried around the box on `moved`.
    pub(super) fn assess(&mut self, position: &Position, moved: Cell) -> Option<Outlook> {
        let maze = self.maze;
        self.distances = self.distances_for(position)?;
        self.regions.complete(maze);
        let mut fence = None;
        if self.sense == Sense::Push && self.regions.count() > 1 {
            fence = self.corrals.fence(maze, &self.regions, &self.distances.is_live, true);
            if fence.as_ref().is_some_and(Vec::is_empty)
                || moved != WALL
                    && self.enclosures.is_deadlock(maze, &self.regions, &self.open.is_live, moved)
            {
                return None;
            }
        }
        let bound = self.matching.solve(&rows(maze, &self.distances, position))?;
        Some(Outlook { bound, movers: fence.unwrap_or_else(|| position.boxes.clone()) })
    }

    /// Boxes frozen on their targets are walls to the others. One frozen anywhere else has lost.
    fn distances_for(&mut self, position: &Position) -> Option<Rc<Distances>> {
        let frozen = self.freeze.among(
            self.maze,
            self.sense,
            &self.open.is_live,
            position.boxes.iter().copied(),
        );
        if frozen.is_empty() {
            return Some(Rc::clone(&self.open));
        } else if !frozen.iter().all(|&cell| self.is_target[cell]) {
            return None;
        }
        let mut walls = Position { pusher: position.pusher, boxes: frozen.to_vec() };
        self.spare.enter(self.maze, &mut walls);
        if self.cached_bytes() > self.cache_bytes && !self.with_frozen.contains_key(&walls) {
            self.with_frozen.clear();
        }
        let new = |walls: &Position| {
            Rc::new(Distances::new(self.maze, self.sense, &walls.boxes, walls.pusher))
        };
        Some(Rc::clone(self.with_frozen.entry(walls).or_insert_with_key(new)))
    }

    /// Whether `haul`, from the position that was last assessed, freezes a box off its target.
    #[inline]
    pub(super) fn freezes(&mut self, position: &Position, haul: Haul) -> bool {
        let is_free = |cell| self.regions.is_free(cell) || cell == haul.from;
        // A box that can move at once holds no other in place.
        !freeze::is_loose(self.maze, self.sense, &self.distances.is_live, haul.to, is_free) && {
            let boxes =
                position.boxes.iter().map(|&cell| if cell == haul.from { haul.to } else { cell });
            let frozen = self.freeze.among(self.maze, self.sense, &self.distances.is_live, boxes);
            !frozen.iter().all(|&cell| self.is_target[cell])
        }
    }

    /// What it has taken since it was set up.
    pub(super) fn bytes(&self) -> usize {
        self.cached_bytes() + self.enclosures.bytes()
    }

    fn cached_bytes(&self) -> usize {
        self.with_frozen.len() * Distances::bytes(self.maze)
    }
}

/// Each box's distances to the targets.
pub(super) fn rows<'d>(
    maze: &Maze,
    distances: &'d Distances,
    position: &Position,
) -> Vec<&'d [u16]> {
    position.boxes.iter().map(|&cell| distances.of_box(maze, cell, position.pusher)).collect()
}
