//! Generates macro moves: everywhere that one box can be taken while the others stand still.
//!
//! This is a breadth-first search over the box's cell and the side that the pusher is on.

use super::{biconnected::BiconnectedComponents, regions::Regions};
use crate::solver::{
    maze::{Cell, Maze, PerCell, SIDES, SearchDirection, Side, WALL},
    position::MacroMove,
};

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

pub(crate) struct MoveGenerator {
    /// Those of the pusher's region with the box lifted off it.
    pub(crate) components: BiconnectedComponents,
    /// Where the box last explored can stop, the nearest first.
    pub(crate) stops: Vec<Stop>,
    /// A bit for each side that some stop covers.
    seen: PerCell<u8>,
}

impl MoveGenerator {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self {
            components: BiconnectedComponents::new(maze),
            stops: Vec::new(),
            seen: maze.table(0),
        }
    }

    /// What it holds with a stop on each cell.
    pub(crate) fn bytes(maze: &Maze) -> usize {
        BiconnectedComponents::bytes(maze) + maze.table_bytes::<Stop>() + maze.table_bytes::<u8>()
    }

    /// Finds the stops of the box on `from`, through cells that are `allowed`.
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
        self.components.analyse(maze, [from], is_free);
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
                if is_new & allowed[to] & self.components.has(to) & self.components.has(pusher) {
                    let parts = self.components.blocks_around(maze, to);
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
                        parts: distinct(parts),
                    });
                }
            }
            let index = previous.map_or(0, |index| index + 1);
            let Some(stop) = self.stops.get(index as usize) else { return };
            cell = stop.cell;
            sides = stop.sides;
            previous = Some(index);
            shifts = stop.shifts + 1;
        }
    }
}

/// How many regions there are besides the one that lifting the box on `cell` would join up.
pub(crate) fn other_regions(maze: &Maze, regions: &Regions, cell: Cell) -> i16 {
    (regions.count() - distinct(maze.next[cell].map(|next| regions.label[next]))) as i16
}

impl Stop {
    pub(crate) fn macro_move(&self, maze: &Maze, from: Cell) -> MacroMove {
        MacroMove { from, to: self.cell, pusher: maze.next[self.cell][self.side] }
    }
}

fn bits([left, up, right, down]: [bool; 4]) -> u8 {
    u8::from(left) | u8::from(up) << 1 | u8::from(right) << 2 | u8::from(down) << 3
}

/// How many different blocks or regions there are. [`WALL`] and a blocked label do not count.
fn distinct([a, b, c, d]: [u16; 4]) -> u16 {
    let firsts = [
        a != WALL,
        (b != WALL) & (b != a),
        (c != WALL) & (c != a) & (c != b),
        (d != WALL) & (d != a) & (d != b) & (d != c),
    ];
    bits(firsts).count_ones() as u16
}
