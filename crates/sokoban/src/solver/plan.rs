//! The packing order, and how well a position keeps to it.

use itertools::Itertools;

use super::{
    budget::bytes_of,
    cuts::Cuts,
    distances,
    maze::{Cell, Maze, PerCell, SIDES, Sense, WALL},
    positions::{Haul, Position},
    regions::Regions,
};

/// The cells that hold a box after some steps. Each step brings in a box, or moves a parked one on.
struct Stage {
    cells: Vec<Cell>,
    has: PerCell<bool>,
}

pub(super) struct Plan {
    /// From no box to one on every target.
    stages: Vec<Stage>,
    /// A box on each cell can only be brought in while fewer than this are in.
    deadlines: PerCell<u16>,
    bytes: usize,
}

impl Plan {
    pub(super) fn new(maze: &Maze, sense: Sense, order: Vec<Position>) -> Self {
        let (mut cuts, mut deadlines) = (Cuts::new(maze), maze.table(0));
        let steps = order.iter().tuple_windows();
        for (before, after) in
            steps.filter(|(before, after)| before.boxes.len() < after.boxes.len())
        {
            let obstacles = maze.obstacles(&before.boxes);
            cuts.survey(maze, [before.pusher], |cell| !obstacles[cell]);
            let filled = after.boxes.iter().filter(|&&cell| !obstacles[cell]);
            let ends = filled.flat_map(|&cell| SIDES.map(|side| (cell, side)));
            distances::spread(maze, sense, &cuts, ends, |cell, _, _| {
                deadlines[cell] = after.boxes.len() as u16;
            });
        }
        let stage =
            |position: Position| Stage { has: maze.set(&position.boxes), cells: position.boxes };
        let stages = order.into_iter().map(stage).collect_vec();
        let bytes =
            stages.iter().map(|stage| bytes_of(&stage.cells) + bytes_of(&stage.has.0)).sum();
        Self { stages, deadlines, bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// For a position and any haul from it: the boxes then out of plan, and the steps left.
    pub(super) fn progress<'a>(
        &'a self,
        boxes: &'a [Cell],
        regions: &Regions,
    ) -> impl FnMut(Haul) -> [i16; 2] + use<'a> {
        // The stages that one haul could reach, latest first, each with the cell that it lacks.
        let lacking = |(left, stage): (usize, &'a Stage)| {
            let gap = stage
                .cells
                .iter()
                .copied()
                .filter(|&cell| regions.is_free(cell))
                .at_most_one()
                .ok()?;
            Some((left as i16, stage, gap.unwrap_or(WALL)))
        };
        let near = self.stages.iter().rev().enumerate().filter_map(lacking).collect_vec();
        // Nearly all hauls have the same effect on deadlines.
        let mut known = Vec::new();
        move |Haul { from, to, .. }| {
            let is_reached = |&&(_, stage, gap): &&(_, &Stage, _)| {
                (gap == WALL || gap == to) && (from == to || !stage.has[from])
            };
            let &(left, stage, _) = near.iter().find(is_reached).expect("the first stage is empty");
            let deadline = |cell: Cell| (!stage.has[cell]).then_some(self.deadlines[cell]);
            let kind = (left, deadline(from), deadline(to));
            let recalled = known.iter().find(|(other, _)| *other == kind).map(|&(_, late)| late);
            let late = recalled.unwrap_or_else(|| {
                let cells = boxes.iter().map(|&cell| if cell == from { to } else { cell });
                let late = late(cells.filter_map(deadline), stage.cells.len() as u16);
                known.push((kind, late));
                late
            });
            [late, left]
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
