//! The packing order, and how well a position keeps to it.

use itertools::Itertools;

use super::{
    cuts::Cuts,
    distances,
    maze::{Cell, Maze, PerCell, SIDES, Sense, WALL},
    positions::Haul,
    regions::Regions,
};

pub(super) struct Plan {
    /// The targets, from the first to fill.
    order: Vec<Cell>,
    /// Each cell's place in the order. Other cells come after them all.
    ranks: PerCell<u16>,
    /// A box on each cell can only fill a target whose rank is less than this.
    deadlines: PerCell<u16>,
}

impl Plan {
    pub(super) fn new(maze: &Maze, sense: Sense, order: Vec<Cell>) -> Self {
        let (mut ranks, mut deadlines) = (maze.table(order.len() as u16), maze.table(0));
        let (mut cuts, mut obstacles) = (Cuts::new(maze), maze.obstacles(&[]));
        for (rank, &target) in (0..).zip(&order) {
            cuts.survey(maze, [target], |cell| !obstacles[cell]);
            distances::spread(
                maze,
                sense,
                &cuts,
                SIDES.map(|side| (target, side)),
                |cell, _, _| deadlines[cell] = rank + 1,
            );
            (ranks[target], obstacles[target]) = (rank, true);
        }
        Self { order, ranks, deadlines }
    }

    /// For a position and any haul from it: the boxes that are then out of plan, and the targets
    /// that are left to fill in order.
    pub(super) fn progress<'a>(
        &'a self,
        boxes: &'a [Cell],
        regions: &Regions,
    ) -> impl FnMut(Haul) -> [i16; 2] + use<'a> {
        let mut gaps = self.order.iter().copied().filter(|&cell| regions.is_free(cell));
        let gaps = [(); 2].map(|()| gaps.next().unwrap_or(WALL));
        // Nearly all hauls are alike in this respect.
        let mut known = Vec::new();
        move |haul| {
            let gap = self.ranks[gaps[usize::from(haul.to == gaps[0])]];
            let packed = if haul.from == haul.to { gap } else { gap.min(self.ranks[haul.from]) };
            let deadline =
                |cell: Cell| (self.ranks[cell] >= packed).then_some(self.deadlines[cell]);
            let kind = (packed, deadline(haul.from), deadline(haul.to));
            let late = known
                .iter()
                .find(|(other, _)| *other == kind)
                .map(|&(_, late)| late)
                .unwrap_or_else(|| {
                    let cells =
                        boxes.iter().map(|&cell| if cell == haul.from { haul.to } else { cell });
                    let late = late(cells.filter_map(deadline), packed);
                    known.push((kind, late));
                    late
                });
            [late, (self.order.len() as u16 - packed) as i16]
        }
    }
}

/// The boxes that would be shut out, even if the most pressing went first.
fn late(deadlines: impl Iterator<Item = u16>, mut packed: u16) -> i16 {
    let is_late = |&deadline: &u16| {
        let is_late = deadline <= packed;
        packed += u16::from(!is_late);
        is_late
    };
    deadlines.sorted_unstable().filter(is_late).count() as i16
}
