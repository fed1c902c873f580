//! Corral deadlocks, proved by a small search with most of the boxes taken away.
//!
//! Taking boxes away only helps the pusher. So if the few around a corral can neither be pushed so
//! as to open it nor all be put on goals, the whole position is lost. The boxes that the proof
//! needs then become a [pattern](super::patterns).

use std::{
    collections::BinaryHeap,
    sync::{Arc, Mutex, MutexGuard},
};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::{
    freeze::{self, Freeze},
    patterns::Patterns,
    pi_corrals::PiCorrals,
};
use crate::{
    analysis::regions::{REACHED, Regions},
    budget::hash_table_bytes,
    maze::{Cell, Maze, NO_CELL, PerCell, SIDES, SearchDirection::Forward, WALL, opposite},
    position::{MacroMove, Position},
};

/// The most boxes in one search.
const MAX_BOXES: usize = 16;
/// A search stops, and reports no deadlock, once its positions times the floor cells pass this. So
/// it looks deeper in a cramped level, where deadlocks are common and positions are cheap.
const MAX_CELLS_VISITED: usize = 8000;
/// In choosing what to try next, one box fewer is worth this many more cells for the pusher.
const CELLS_PER_BOX: i32 = 2;

/// A position in the queue of the best-first search. The greatest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    score: i32,
    /// Breaks ties in favour of the newest.
    found_at: usize,
    pusher: Cell,
    boxes: Vec<Cell>,
    /// The box that was pushed last.
    moved: Cell,
}

/// What the corral searches of a level have found out.
struct Learned {
    patterns: Patterns,
    /// The positions from which a search has proved nothing.
    unproved: FxHashSet<Position>,
    /// The bytes that each of those two may fill.
    room: usize,
}

/// A clone shares what is learned.
#[derive(Clone)]
pub(crate) struct CorralSearch {
    learned: Arc<Mutex<Learned>>,
    regions: Regions,
    corrals: PiCorrals,
    freeze: Freeze,
    is_goal: PerCell<bool>,
    /// The cells visited since this was last taken.
    pub(crate) work: usize,
}

impl CorralSearch {
    /// What it learns may fill `cache_bytes`.
    pub(crate) fn new(maze: &Maze, cache_bytes: usize) -> Self {
        let patterns = Patterns::new(maze);
        let learned = Learned { patterns, unproved: FxHashSet::default(), room: cache_bytes / 2 };
        Self {
            learned: Arc::new(Mutex::new(learned)),
            regions: Regions::new(maze),
            corrals: PiCorrals::new(maze),
            freeze: Freeze::new(maze),
            is_goal: maze.set(&maze.goals),
            work: 0,
        }
    }

    fn learned(&self) -> MutexGuard<'_, Learned> {
        self.learned.lock().expect("no search panics")
    }

    /// Whether the box that just `moved` completes a deadlock that has been proved before.
    pub(crate) fn is_learned(&self, regions: &Regions, position: &Position, moved: Cell) -> bool {
        self.learned().patterns.is_deadlock(regions, position, moved)
    }

    /// Whether a corral by the box that just `moved` is a deadlock. `regions` must be complete.
    pub(crate) fn is_deadlock(
        &mut self,
        maze: &Maze,
        regions: &Regions,
        is_live: &PerCell<bool>,
        moved: Cell,
    ) -> bool {
        let touching = maze.next[moved].into_iter().filter(|&cell| !regions.is_free(cell));
        let near = touching
            .chain([moved])
            .flat_map(|cell| maze.next[cell])
            .map(|cell| regions.label[cell]);
        let corrals = near.filter(|&label| label > REACHED).sorted_unstable().dedup().collect_vec();
        let mut is_lost = |corrals: &[u16]| {
            let floor = corrals.iter().flat_map(|&corral| regions.cells(corral)).copied();
            let fence = boxes_around(maze, regions, floor, vec![moved]);
            let boxes = boxes_around(maze, regions, fence.iter().copied(), fence.clone());
            let pusher = regions.cells(REACHED)[0];
            let group = Position { pusher, boxes };
            let is_lost = group.boxes.len() <= MAX_BOXES && self.prove(maze, is_live, &group);
            if is_lost {
                self.learn(maze, is_live, group);
            }
            is_lost
        };
        // Each corral is tried alone, and then all of them as one.
        corrals.chunks(1).any(&mut is_lost) || (corrals.len() > 1 && is_lost(&corrals))
    }

    /// Reduces the `lost` group to the boxes that matter, so that its pattern fits more positions.
    fn learn(&mut self, maze: &Maze, is_live: &PerCell<bool>, mut lost: Position) {
        for cell in lost.boxes.clone() {
            let mut fewer = lost.clone();
            fewer.boxes.retain(|&other| other != cell);
            if self.prove(maze, is_live, &fewer) {
                lost = fewer;
            }
        }
        self.remember(maze, lost);
    }

    /// Makes a pattern of a group of boxes that has been proved `lost`.
    pub(crate) fn remember(&mut self, maze: &Maze, mut lost: Position) {
        self.regions.normalise(maze, &mut lost);
        let mut learned = self.learned();
        if learned.patterns.bytes() < learned.room {
            learned.patterns.add(maze, &self.regions, &lost);
        }
    }

    /// Whether `group` can be proved lost. A search that has failed is not made again.
    fn prove(&mut self, maze: &Maze, is_live: &PerCell<bool>, group: &Position) -> bool {
        let mut start = group.clone();
        self.regions.normalise(maze, &mut start);
        self.work += maze.cells().len();
        if self.learned().unproved.contains(&start) {
            return false;
        }
        let is_lost = self.is_hopeless(maze, is_live, &start);
        if !is_lost {
            let Learned { unproved, room, .. } = &mut *self.learned();
            // The table doubles as it grows.
            let bytes = hash_table_bytes::<(Position, [Cell; MAX_BOXES])>(2 * unproved.len());
            if bytes > *room {
                unproved.clear();
            }
            unproved.insert(start);
        }
        is_lost
    }

    /// Whether a search from `start`, the position last normalised, runs out of pushes.
    fn is_hopeless(&mut self, maze: &Maze, is_live: &PerCell<bool>, start: &Position) -> bool {
        // A box that leaves this area is taken away too.
        let mut area = maze.table(false);
        for cell in maze.cells().filter(|&cell| !self.regions.is_reached(cell)) {
            area[cell] = true;
            maze.next[cell].into_iter().for_each(|next| area[next] = true);
        }
        let mut seen = FxHashSet::default();
        let mut queue = BinaryHeap::from([Pending {
            score: 0,
            found_at: 0,
            pusher: start.pusher,
            boxes: start.boxes.clone(),
            moved: NO_CELL,
        }]);
        while let Some(Pending { pusher, boxes, moved, .. }) = queue.pop() {
            let mut position = Position { pusher, boxes };
            self.regions.normalise(maze, &mut position);
            // With no corral left, the pusher and the boxes account for every cell.
            let room = self.regions.cells(REACHED).len() + position.boxes.len();
            if room == maze.cells().len()
                || position.boxes.iter().all(|&cell| self.is_goal[cell])
                || seen.len() * maze.cells().len() > MAX_CELLS_VISITED
            {
                return false;
            }
            let is_known = self.is_learned(&self.regions, &position, moved);
            if is_known || !seen.insert(position.clone()) {
                continue;
            }
            self.regions.label_all(maze);
            self.work += SIDES.len() * maze.cells().len();
            // Most of the boxes have been taken away, so an empty goal is not work.
            let fills_goals = false;
            let fence = self.corrals.fence(maze, &self.regions, is_live, fills_goals, None);
            for (&from, side) in iproduct!(fence.as_ref().unwrap_or(&position.boxes), SIDES) {
                let to = maze.next[from][opposite(side)];
                if !(self.regions.is_reached(maze.next[from][side])
                    && self.regions.is_free(to)
                    && is_live[to])
                {
                    continue;
                }
                let push = MacroMove { from, to, pusher: from };
                let mut next = position.after(push);
                let is_free = |cell| self.regions.is_free_after(push, cell);
                let boxes = next.boxes.iter().copied();
                if freeze::can_move_soon(maze, Forward, is_live, to, is_free)
                    || (self.freeze.frozen_boxes(maze, Forward, is_live, boxes).iter())
                        .all(|&cell| self.is_goal[cell])
                {
                    next.boxes.retain(|&cell| area[cell]);
                    queue.push(Pending {
                        score: room as i32 - CELLS_PER_BOX * next.boxes.len() as i32,
                        found_at: seen.len(),
                        pusher: next.pusher,
                        boxes: next.boxes,
                        moved: to,
                    });
                }
            }
        }
        true
    }
}

/// `boxes`, and those next to any of `cells`, sorted.
fn boxes_around(
    maze: &Maze,
    regions: &Regions,
    cells: impl Iterator<Item = Cell>,
    mut boxes: Vec<Cell>,
) -> Vec<Cell> {
    boxes.extend(
        cells
            .flat_map(|cell| maze.next[cell])
            .filter(|&cell| cell != WALL && !regions.is_free(cell)),
    );
    boxes.sort_unstable();
    boxes.dedup();
    boxes
}
