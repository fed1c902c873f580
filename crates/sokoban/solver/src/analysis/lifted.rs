//! The floor with one box lifted off it, and how that box would divide it if put down elsewhere.
//!
//! Analysing the floor again for each box would be most of a search's time. But lifting a box only
//! frees one cell. So take the parts that the box would make *without* that cell, and merge those
//! that touch it. One analysis then serves every box of a position.
//!
//! ```text
//! #######
//! #aaaaa#     With its old cell `$` blocked, a box on `x` would cut `a` off from `b`.
//! #$###x#     That cell touches both, so once it is free they are one part.
//! #bbbbb#
//! #######
//! ```

use super::{biconnected::BiconnectedComponents, regions::Regions};
use crate::maze::{Cell, Maze, SIDES, Side, WALL};

/// Names a part of the floor. [`WALL`] stands for none.
pub(crate) type Part = u16;
/// The part that the freed cell is in.
const JOINED: Part = Part::MAX;

#[derive(Clone)]
pub(crate) struct LiftedBox {
    /// Of the floor as it is, with every box on it. Regions are added as they are needed.
    components: BiconnectedComponents,
    /// The cell that has been freed.
    from: Cell,
    /// That cell and the regions that touch it.
    pub(super) cell_count: u16,
}

impl LiftedBox {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self { components: BiconnectedComponents::new(maze), from: WALL, cell_count: 0 }
    }

    /// Must be called before a box is lifted in another position.
    pub(crate) fn forget_position(&mut self) {
        self.components.clear();
    }

    /// Lifts the box on `from`. Gives the number of cells that this had to analyse.
    pub(crate) fn lift(&mut self, maze: &Maze, regions: &Regions, from: Cell) -> usize {
        let analysed = self.components.cell_count();
        let labels = maze.next[from].map(|next| regions.label[next]);
        self.from = from;
        self.cell_count = 1;
        for side in SIDES {
            let next = maze.next[from][side];
            if regions.is_free(next) && !labels[..side].contains(&labels[side]) {
                self.components.add_region(maze, next, |cell| regions.is_free(cell));
                self.cell_count += regions.size_at(next);
            }
        }
        self.components.cell_count() - analysed
    }

    /// The part of the floor on each side of the box, if it were on `cell`.
    #[inline(always)]
    pub(crate) fn parts_around(&self, maze: &Maze, regions: &Regions, cell: Cell) -> [Part; 4] {
        let next = maze.next[cell];
        if cell == self.from {
            return next.map(|next| regions.label[next]);
        }
        let mut parts = self.components.blocks_around(maze, cell);
        if count_distinct(parts) == 1 && !next.contains(&self.from) {
            return parts;
        }
        for beside in maze.next[self.from] {
            if beside != cell && regions.label[beside] == regions.label[cell] {
                let block = self.components.block_toward(maze, cell, beside);
                parts = parts.map(|part| if part == block { JOINED } else { part });
            }
        }
        SIDES.map(|side| if next[side] == self.from { JOINED } else { parts[side] })
    }

    /// How many cells the pusher would have on this `side` of the box, if it were on `cell`.
    pub(crate) fn mobility(&self, maze: &Maze, regions: &Regions, cell: Cell, side: Side) -> u16 {
        if cell == self.from {
            return regions.size_at(maze.next[cell][side]);
        }
        let parts = self.parts_around(maze, regions, cell);
        if count_distinct(parts) == 1 {
            return self.cell_count - 1;
        }
        let size = |part| self.components.cells_beyond(maze, cell, part, regions.size_at(cell));
        if parts[side] != JOINED {
            return size(parts[side]);
        }
        let others = SIDES.into_iter().filter(|&other| {
            ![WALL, JOINED].contains(&parts[other]) && !parts[..other].contains(&parts[other])
        });
        self.cell_count - 1 - others.map(|other| size(parts[other])).sum::<u16>()
    }
}

/// How many different parts or regions there are. [`WALL`] and a blocked label do not count.
#[inline(always)]
pub(crate) fn count_distinct([a, b, c, d]: [Part; 4]) -> u16 {
    u16::from(a != WALL)
        + u16::from((b != WALL) & (b != a))
        + u16::from((c != WALL) & (c != a) & (c != b))
        + u16::from((d != WALL) & (d != a) & (d != b) & (d != c))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use proptest::prelude::*;
    use puzzle_testing::seeded;

    use super::*;
    use crate::{
        position::{MacroMove, Position},
        tests::levels,
    };

    fn regions_of(maze: &Maze, mut position: Position) -> Regions {
        let mut regions = Regions::new(maze);
        regions.normalise(maze, &mut position);
        regions.label_all(maze);
        regions
    }

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn parts_agree_with_a_flood_fill_after_the_move(level in levels()) {
            let Some(maze) = &Maze::new(&level.play()).unwrap() else { return Ok(()) };
            let start = Position { pusher: maze.pusher, boxes: maze.boxes.clone() };
            let before = regions_of(maze, start.clone());
            let mut lifted = LiftedBox::new(maze);
            for (&from, to, side) in iproduct!(&maze.boxes, maze.cells(), SIDES) {
                let is_in_reach = |cell| {
                    let touches = |next| before.label[next] == before.label[cell];
                    cell == from || (before.is_free(cell) && maze.next[from].into_iter().any(touches))
                };
                let pusher = maze.next[to][side];
                if !is_in_reach(to) || !is_in_reach(pusher) {
                    continue;
                }
                lifted.lift(maze, &before, from);
                let parts = lifted.parts_around(maze, &before, to);
                let after = regions_of(maze, start.after(MacroMove { from, to, pusher }));
                let joined = maze.next[to].map(|next| after.is_reached(next));
                prop_assert_eq!(parts.map(|part| part == parts[side]), joined);
                prop_assert_eq!(lifted.mobility(maze, &before, to, side), after.size_at(pusher));
            }
        }
    }
}
