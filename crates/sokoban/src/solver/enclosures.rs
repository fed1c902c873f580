//! Deadlocks around a corral, proved by a small search with most of the boxes taken away.
//!
//! Taking boxes away only helps the pusher. So if the few around a corral can neither be cleared out
//! nor all put on goals, the whole position is lost.

use std::collections::BinaryHeap;

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    budget::hash_table_bytes,
    corrals::Corrals,
    freeze::Freeze,
    maze::{Cell, Maze, PerCell, SIDES, Sense, WALL},
    positions::{Haul, Position},
    regions::{REACHED, Regions},
};

/// Verdicts that are remembered, before all are forgotten.
const REMEMBERED: usize = 200_000;
/// The most boxes in one search, and the positions after which it gives the benefit of the doubt.
const MAX_BOXES: usize = 12;
const EFFORT: usize = 100;

pub(super) struct Enclosures {
    verdicts: FxHashMap<Position, bool>,
    regions: Regions,
    corrals: Corrals,
    freeze: Freeze,
    is_goal: PerCell<bool>,
}

impl Enclosures {
    pub(super) fn new(maze: &Maze) -> Self {
        Self {
            verdicts: FxHashMap::default(),
            regions: Regions::new(maze),
            corrals: Corrals::new(maze),
            freeze: Freeze::new(maze),
            is_goal: maze.set(&maze.goals),
        }
    }

    /// Whether a corral by the box that just `moved` is a deadlock. `regions` must be complete.
    pub(super) fn is_deadlock(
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
        let mut groups = corrals.chunks(1).chain((corrals.len() > 1).then_some(&corrals[..]));
        groups.any(|corrals| {
            let floor = corrals.iter().flat_map(|&corral| regions.cells(corral)).copied();
            let fence = boxes_around(maze, regions, floor, vec![moved]);
            let boxes = boxes_around(maze, regions, fence.iter().copied(), fence.clone());
            boxes.len() <= MAX_BOXES
                && self.recall(maze, is_live, Position { pusher: regions.cells(REACHED)[0], boxes })
        })
    }

    fn recall(&mut self, maze: &Maze, is_live: &PerCell<bool>, mut start: Position) -> bool {
        self.regions.enter(maze, &mut start);
        self.verdicts.get(&start).copied().unwrap_or_else(|| {
            let verdict = self.is_hopeless(maze, is_live, &start);
            if self.verdicts.len() == REMEMBERED {
                self.verdicts.clear();
            }
            self.verdicts.insert(start, verdict);
            verdict
        })
    }

    /// `start` must be the position that was last entered.
    fn is_hopeless(&mut self, maze: &Maze, is_live: &PerCell<bool>, start: &Position) -> bool {
        // A box that leaves this area is taken away too.
        let mut area = maze.table(false);
        for cell in maze.cells().filter(|&cell| !self.regions.is_reached(cell)) {
            area[cell] = true;
            maze.next[cell].into_iter().for_each(|next| area[next] = true);
        }
        let (mut seen, mut queue) =
            (FxHashSet::default(), BinaryHeap::from([(0, 0, start.pusher, start.boxes.clone())]));
        while let Some((_, _, pusher, boxes)) = queue.pop() {
            let mut position = Position { pusher, boxes };
            self.regions.enter(maze, &mut position);
            let room = self.regions.cells(REACHED).len() + position.boxes.len();
            if room == maze.cells().len()
                || position.boxes.iter().all(|&cell| self.is_goal[cell])
                || seen.len() == EFFORT
            {
                return false;
            } else if !seen.insert(position.clone()) {
                continue;
            }
            self.regions.complete(maze);
            let fence = self.corrals.fence(maze, &self.regions, is_live, false);
            for (&from, side) in iproduct!(fence.as_ref().unwrap_or(&position.boxes), SIDES) {
                let to = maze.next[from][side ^ 2];
                if !(self.regions.is_reached(maze.next[from][side])
                    && self.regions.is_free(to)
                    && is_live[to])
                {
                    continue;
                }
                let mut next = position.after(Haul { from, to, pusher: from });
                let frozen =
                    self.freeze.among(maze, Sense::Push, is_live, next.boxes.iter().copied());
                if frozen.iter().all(|&cell| self.is_goal[cell]) {
                    next.boxes.retain(|&cell| area[cell]);
                    queue.push((
                        room as i32 - 2 * next.boxes.len() as i32,
                        seen.len(),
                        next.pusher,
                        next.boxes,
                    ));
                }
            }
        }
        true
    }

    pub(super) fn bytes(&self) -> usize {
        hash_table_bytes::<(Position, bool)>(self.verdicts.capacity())
            + self.verdicts.len() * size_of::<[Cell; MAX_BOXES]>()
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
