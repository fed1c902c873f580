//! Everywhere that one box can be taken while the others stand still.

use super::{
    cuts::Cuts,
    maze::{Cell, Maze, PerCell, SIDES, Sense, Side, WALL},
    positions::Haul,
    regions::Regions,
};

/// A box on a cell, with the pusher on one side of it and free to walk to some others.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) cell: Cell,
    pub(super) side: Side,
    /// A bit for each side that it can walk to.
    sides: u8,
    /// The index of the stop before it, if it is not the first.
    pub(super) previous: Option<u32>,
    pub(super) shifts: u16,
    /// The parts that the box cuts the floor around it into.
    pub(super) parts: u16,
}

pub(super) struct Hauls {
    /// Of the pusher's region with the box lifted off it.
    pub(super) cuts: Cuts,
    /// The nearest first.
    pub(super) stops: Vec<Stop>,
    /// A bit for each side that some stop covers.
    seen: PerCell<u8>,
}

impl Hauls {
    pub(super) fn new(maze: &Maze) -> Self {
        Self { cuts: Cuts::new(maze), stops: Vec::new(), seen: maze.table(0) }
    }

    /// With a stop on each cell.
    pub(super) fn bytes(maze: &Maze) -> usize {
        Cuts::bytes(maze) + maze.table_bytes::<Stop>() + maze.table_bytes::<u8>()
    }

    /// Finds the stops of the box on `from`, through cells that are `allowed`.
    pub(super) fn explore(
        &mut self,
        maze: &Maze,
        sense: Sense,
        regions: &Regions,
        from: Cell,
        allowed: &PerCell<bool>,
    ) {
        self.stops.clear();
        let is_free = |cell| regions.is_free(cell) | (cell == from);
        let can_shift = |side| {
            let (to, pusher) = maze.shift(sense, from, side);
            is_free(to) && is_free(pusher) && allowed[to]
        };
        let first_sides = SIDES.map(|side| regions.is_reached(maze.next[from][side]));
        if !SIDES.into_iter().any(|side| first_sides[side] && can_shift(side)) {
            return;
        }
        self.cuts.survey(maze, [from], is_free);
        self.seen.0.fill(0);
        self.seen[from] = bits(first_sides);

        let (mut cell, mut sides, mut previous, mut shifts) = (from, bits(first_sides), None, 1);
        loop {
            for side in SIDES {
                let (to, pusher) = maze.shift(sense, cell, side);
                let is_new = (sides & !self.seen[to]) >> side & 1 == 1;
                if is_new & allowed[to] & self.cuts.has(to) & self.cuts.has(pusher) {
                    let parts = self.cuts.parts(maze, to);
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
            (cell, sides, previous, shifts) = (stop.cell, stop.sides, Some(index), stop.shifts + 1);
        }
    }
}

/// How many regions there are besides the one that lifting the box on `cell` would join up.
pub(super) fn other_regions(maze: &Maze, regions: &Regions, cell: Cell) -> i16 {
    (regions.count() - distinct(maze.next[cell].map(|next| regions.label[next]))) as i16
}

impl Stop {
    pub(super) fn haul(&self, maze: &Maze, from: Cell) -> Haul {
        Haul { from, to: self.cell, pusher: maze.next[self.cell][self.side] }
    }
}

fn bits([left, up, right, down]: [bool; 4]) -> u8 {
    u8::from(left) | u8::from(up) << 1 | u8::from(right) << 2 | u8::from(down) << 3
}

/// How many different names there are, other than [`WALL`].
fn distinct([a, b, c, d]: [u16; 4]) -> u16 {
    let firsts = [
        a != WALL,
        (b != WALL) & (b != a),
        (c != WALL) & (c != a) & (c != b),
        (d != WALL) & (d != a) & (d != b) & (d != c),
    ];
    bits(firsts).count_ones() as u16
}
