//! Generates macro moves: everywhere that one box can be taken while the others stand still.
//!
//! This is a breadth-first search over the box's cell and the side that the pusher is on.

use super::{
    biconnected::BiconnectedComponents,
    lifted::{LiftedBox, count_distinct},
    regions::Regions,
};
use crate::{
    maze::{Cell, Maze, PerCell, SIDES, SearchDirection, Side},
    position::MacroMove,
};

const WORK_PER_ANALYSED_CELL: usize = 3;
/// This covers rating and queuing the move too.
const WORK_PER_STOP: usize = 20;
/// Rating a move compares its distances to all the targets, several at a time.
const BOXES_PER_WORK: usize = 4;

/// A box on a cell, with the pusher on one side of it and free to walk to some others.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) cell: Cell,
    pub(crate) side: Side,
    /// A bit for each side that it can walk to.
    sides: u8,
    /// The index of the stop before it, if it is not the first.
    pub(crate) previous: Option<u32>,
    /// The pushes or pulls that it takes to get here.
    pub(crate) shifts: u16,
    /// How many parts the box cuts the floor around it into.
    pub(crate) parts: u16,
}

#[derive(Clone)]
pub(crate) struct MoveGenerator {
    /// The box that was last explored.
    pub(crate) lifted: LiftedBox,
    /// Where the box last explored can stop, the nearest first.
    pub(crate) stops: Vec<Stop>,
    /// A bit for each side that some stop covers.
    seen: PerCell<u8>,
    /// The work done since this was last taken, in the units of `BudgetShare::work`.
    pub(crate) work: usize,
}

impl MoveGenerator {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self { lifted: LiftedBox::new(maze), stops: Vec::new(), seen: maze.table(0), work: 0 }
    }

    /// What it holds with a stop on each cell.
    pub(crate) fn bytes(maze: &Maze) -> usize {
        BiconnectedComponents::bytes(maze) + maze.table_bytes::<Stop>() + maze.table_bytes::<u8>()
    }

    /// How many cells the pusher would have at one of the last box's stops.
    #[inline]
    pub(crate) fn mobility(&self, maze: &Maze, regions: &Regions, stop: &Stop) -> u16 {
        // A box that cuts nothing off leaves the pusher every cell but its own.
        if stop.parts == 1 {
            return self.lifted.cell_count - 1;
        }
        self.lifted.mobility(maze, regions, stop.cell, stop.side)
    }

    /// Finds the stops of the box on `from`, through cells that are `allowed`.
    ///
    /// `regions` must be complete. For each new position, call [`LiftedBox::forget_position`] first.
    pub(crate) fn explore(
        &mut self,
        maze: &Maze,
        direction: SearchDirection,
        regions: &Regions,
        from: Cell,
        allowed: &PerCell<bool>,
    ) {
        self.stops.clear();
        let is_free = |cell| regions.is_free(cell) | (cell == from);
        let can_shift = |side| {
            let (to, pusher) = maze.shift(direction, from, side);
            is_free(to) && is_free(pusher) && allowed[to]
        };
        let first_sides = SIDES.map(|side| regions.is_reached(maze.next[from][side]));
        if !SIDES.into_iter().any(|side| first_sides[side] && can_shift(side)) {
            return;
        }
        self.work += WORK_PER_ANALYSED_CELL * self.lifted.lift(maze, regions, from);
        self.seen.0.fill(0);
        self.seen[from] = bits(first_sides);

        // `stops` is also the queue. These four describe the stop that is being expanded.
        let mut cell = from;
        let mut sides = bits(first_sides);
        let mut previous = None;
        let mut shifts = 1;
        loop {
            for side in SIDES {
                let (to, pusher) = maze.shift(direction, cell, side);
                let is_new = (sides & !self.seen[to]) >> side & 1 == 1;
                // `&` in place of `&&` leaves one hard-to-predict branch, and not four.
                if is_new & allowed[to] & is_free(to) & is_free(pusher) {
                    let parts = self.lifted.parts_around(maze, regions, to);
                    let sides = bits([
                        parts[0] == parts[side],
                        parts[1] == parts[side],
                        parts[2] == parts[side],
                        parts[3] == parts[side],
                    ]);
                    self.seen[to] |= sides;
                    self.stops.push(Stop {
                        cell: to,
                        side,
                        sides,
                        previous,
                        shifts,
                        parts: count_distinct(parts),
                    });
                }
            }
            let index = previous.map_or(0, |index| index + 1);
            let Some(stop) = self.stops.get(index as usize) else { return };
            self.work += WORK_PER_STOP + maze.boxes.len() / BOXES_PER_WORK;
            cell = stop.cell;
            sides = stop.sides;
            previous = Some(index);
            shifts = stop.shifts + 1;
        }
    }
}

/// How many regions there are besides the one that lifting the box on `cell` would join up.
pub(crate) fn other_regions(maze: &Maze, regions: &Regions, cell: Cell) -> i16 {
    (regions.count() - count_distinct(maze.next[cell].map(|next| regions.label[next]))) as i16
}

impl Stop {
    pub(crate) fn macro_move(&self, maze: &Maze, from: Cell) -> MacroMove {
        MacroMove { from, to: self.cell, pusher: maze.next[self.cell][self.side] }
    }
}

fn bits([left, up, right, down]: [bool; 4]) -> u8 {
    u8::from(left) | u8::from(up) << 1 | u8::from(right) << 2 | u8::from(down) << 3
}
