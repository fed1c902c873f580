//! The regions that the boxes divide the floor into.

use super::{
    maze::{Cell, Maze, PerCell, Sense, WALL},
    positions::Position,
};

/// Labels: a wall or a box, the pusher's region, and floor that has no label yet.
pub(super) const BLOCKED: u16 = 0;
pub(super) const REACHED: u16 = 1;
const OPEN: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Regions {
    pub(super) label: PerCell<u16>,
    /// The labelled cells, a region after another. It has one spare place at its end.
    order: Vec<Cell>,
    /// Where each region ends in `order`.
    ends: Vec<usize>,
}

impl Regions {
    pub(super) fn new(maze: &Maze) -> Self {
        Self { label: maze.table(OPEN), order: maze.table(WALL).0, ends: Vec::new() }
    }

    /// For each cell: its label, and its place in the order.
    pub(super) fn bytes(maze: &Maze) -> usize {
        maze.table_bytes::<(u16, Cell)>()
    }

    /// Labels the pusher's region, and moves the pusher to its first cell.
    pub(super) fn enter(&mut self, maze: &Maze, position: &mut Position) {
        self.label.0.fill(OPEN);
        self.label[WALL] = BLOCKED;
        position.boxes.iter().for_each(|&cell| self.label[cell] = BLOCKED);
        self.ends.clear();
        self.ends.push(0);
        self.flood(maze, position.pusher);
        position.pusher = self.cells(REACHED).iter().copied().min().unwrap_or(WALL);
    }

    /// Labels the other regions too.
    pub(super) fn complete(&mut self, maze: &Maze) {
        let mut start = 0;
        while let Some(gap) = self.label.0[start..].iter().position(|&label| label == OPEN) {
            start += gap;
            self.flood(maze, start as Cell);
        }
    }

    fn flood(&mut self, maze: &Maze, start: Cell) {
        let (region, mut done) = (self.ends.len() as u16, self.ends[self.ends.len() - 1]);
        let (label, order) = (&mut self.label.0[..], &mut self.order[..]);
        let mut end = done + 1;
        (order[done], label[usize::from(start)]) = (start, region);
        while done < end {
            // Which neighbours are new cannot be predicted, so nothing here branches on it.
            for next in maze.next[order[done]] {
                let label = &mut label[usize::from(next)];
                order[end] = next;
                end += usize::from(*label == OPEN);
                *label = region.min(*label);
            }
            done += 1;
        }
        self.ends.push(end);
    }

    pub(super) fn count(&self) -> u16 {
        self.ends.len() as u16 - 1
    }

    pub(super) fn cells(&self, region: u16) -> &[Cell] {
        &self.order[self.ends[usize::from(region) - 1]..self.ends[usize::from(region)]]
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.label[cell] != BLOCKED
    }

    pub(super) fn is_reached(&self, cell: Cell) -> bool {
        self.label[cell] == REACHED
    }
}

/// Where a search starts. Backward, the pusher may have finished in any region.
pub(super) fn starts(maze: &Maze, sense: Sense) -> Vec<Position> {
    let (mut regions, boxes) = (Regions::new(maze), maze.targets(sense.reversed()).to_vec());
    let free = maze.cells().find(|cell| !boxes.contains(cell)).unwrap_or(WALL);
    let mut start =
        Position { pusher: if sense == Sense::Push { maze.pusher } else { free }, boxes };
    regions.enter(maze, &mut start);
    if sense == Sense::Push {
        return vec![start];
    }
    regions.complete(maze);
    (1..=regions.count())
        .map(|region| Position { pusher: regions.cells(region)[0], ..start.clone() })
        .collect()
}
