//! How far a lone box is from each target, given which side of it the pusher is on.

use std::collections::VecDeque;

use super::{
    cuts::Cuts,
    maze::{Cell, Maze, PerCell, SIDES, Sense, Side},
};

/// Out of reach.
pub(super) const FAR: u16 = u16::MAX;
/// The side for a box that the pusher cannot get to at all.
const NOWHERE: Side = SIDES.len();
/// Rows of the table for each cell: one for each side, and one for [`NOWHERE`].
const ROWS: usize = NOWHERE + 1;

pub(super) struct Distances {
    cuts: Cuts,
    /// By cell, then side, then target.
    table: Vec<u16>,
    targets: usize,
    /// Whether a box on each cell can reach any target. The other cells are *dead*.
    pub(super) is_live: PerCell<bool>,
}

impl Distances {
    /// For the region of `pusher`, with the `frozen` boxes as walls.
    pub(super) fn new(maze: &Maze, sense: Sense, frozen: &[Cell], pusher: Cell) -> Self {
        let (targets, obstacles) = (maze.targets(sense), maze.obstacles(frozen));
        let mut cuts = Cuts::new(maze);
        cuts.survey(maze, [pusher], |cell| !obstacles[cell]);
        let mut table = vec![FAR; obstacles.0.len() * ROWS * targets.len()];
        let mut is_live = maze.set(targets);
        for (index, &target) in targets.iter().enumerate() {
            let at =
                |cell: Cell, side: Side| (usize::from(cell) * ROWS + side) * targets.len() + index;
            table[at(target, NOWHERE)] = 0;
            // Backward, the pusher must end where it can walk to its own start.
            let home = (sense == Sense::Pull && cuts.has(maze.pusher))
                .then(|| cuts.facing(maze, target, maze.pusher));
            let ends = SIDES.into_iter().filter(|&side| home.is_none_or(|home| home == Some(side)));
            spread(maze, sense, &cuts, ends.map(|side| (target, side)), |cell, side, distance| {
                table[at(cell, side)] = distance;
                is_live[cell] = true;
            });
        }
        Self { cuts, table, targets: targets.len(), is_live }
    }

    /// The distance to each target of the box on `cell`.
    pub(super) fn of_box(&self, maze: &Maze, cell: Cell, pusher: Cell) -> &[u16] {
        let side = self.cuts.has(cell).then(|| self.cuts.facing(maze, cell, pusher));
        self.beside(cell, side.flatten().unwrap_or(NOWHERE))
    }

    pub(super) fn beside(&self, cell: Cell, side: Side) -> &[u16] {
        &self.table[(usize::from(cell) * ROWS + side) * self.targets..][..self.targets]
    }

    pub(super) fn bytes(maze: &Maze) -> usize {
        let table = maze.table_bytes::<[u16; ROWS]>() * maze.boxes.len();
        table + Cuts::bytes(maze) + maze.table_bytes::<bool>()
    }
}

/// How far a lone box on each cell is from the nearest target, with the pusher on its best side.
pub(super) fn to_nearest(maze: &Maze, sense: Sense, cuts: &Cuts) -> PerCell<u16> {
    let mut nearest = maze.table(FAR);
    maze.targets(sense).iter().for_each(|&target| nearest[target] = 0);
    let ends = maze.targets(sense).iter().flat_map(|&target| SIDES.map(|side| (target, side)));
    spread(maze, sense, cuts, ends, |cell, _, distance| {
        nearest[cell] = distance.min(nearest[cell]);
    });
    nearest
}

/// Works back from `ends` to every cell and side from which a lone box can reach one of them.
pub(super) fn spread(
    maze: &Maze,
    sense: Sense,
    cuts: &Cuts,
    ends: impl IntoIterator<Item = (Cell, Side)>,
    mut found: impl FnMut(Cell, Side, u16),
) {
    let mut seen = maze.table([false; 4]);
    let is_possible =
        |&(cell, side): &(Cell, Side)| cuts.has(cell) && cuts.has(maze.next[cell][side]);
    let mut queue: VecDeque<_> = ends.into_iter().filter(is_possible).map(|end| (end, 0)).collect();
    while let Some(((cell, side), distance)) = queue.pop_front() {
        if seen[cell][side] {
            continue;
        }
        let parts = cuts.parts(maze, cell);
        for other in SIDES.into_iter().filter(|&other| parts[other] == parts[side]) {
            seen[cell][other] = true;
            found(cell, other, distance);
            let earlier = (maze.shift(sense.reversed(), cell, other).0, other);
            if is_possible(&earlier) && !seen[earlier.0][other] {
                queue.push_back((earlier, distance + 1));
            }
        }
    }
}
