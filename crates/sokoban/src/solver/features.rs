//! What makes one position look better than another. From the most important down:
//!
//! 1. boxes that the packing order would shut out
//! 2. steps left in the packing order, or without one, targets left to fill
//! 3. regions that the floor is divided into
//! 4. boxes in doors
//! 5. pairs of boxes of which one blocks the other
//! 6. the pusher's room, where more is better
//! 7. the distance still to go

use std::rc::Rc;

use itertools::Either;

use super::{
    distances::FAR,
    fess::{Choice, Guide, Rating},
    hauls::{Hauls, other_regions},
    judge::Judge,
    maze::{Cell, Maze, PerCell, Sense, WALL},
    obstruction,
    plan::Plan,
    positions::{Haul, Position},
    regions::REACHED,
};

/// No one way to weigh the features suits every level.
#[derive(Debug, Clone, Copy)]
pub(super) struct Style {
    /// Fill the targets in the packing order, and not in any.
    pub(super) is_planned: bool,
    /// Count a box on a target out of turn as if it were in a door.
    pub(super) is_tidy: bool,
    pub(super) is_bold: bool,
    /// Be curious about new floor for the pusher, and not new pairs of boxes.
    pub(super) explores: bool,
}

/// What all the searches in one sense share.
pub(super) struct Features<'a> {
    pub(super) judge: Judge<'a>,
    pub(super) plan: Option<Plan>,
    /// That of the search whose turn it is.
    pub(super) style: Style,
    hauls: Hauls,
    conflicts: PerCell<Vec<Cell>>,
    is_door: PerCell<bool>,
}

impl<'a> Features<'a> {
    /// What it holds from the start, apart from its judge.
    pub(super) fn set_up_bytes(maze: &Maze) -> usize {
        Hauls::bytes(maze) + maze.table_bytes::<Vec<Cell>>() + maze.table_bytes::<bool>()
    }

    /// What it has taken since it was set up.
    pub(super) fn bytes(&self) -> usize {
        self.judge.bytes() + self.plan.as_ref().map_or(0, Plan::bytes)
    }

    pub(super) fn new(maze: &'a Maze, sense: Sense, style: Style, cache_bytes: usize) -> Self {
        let judge = Judge::new(maze, sense, cache_bytes);
        let is_door =
            PerCell((0..maze.cells().end).map(|cell| obstruction::is_door(maze, cell)).collect());
        Self {
            conflicts: obstruction::conflicts(&judge),
            is_door,
            judge,
            plan: None,
            style,
            hauls: Hauls::new(maze),
        }
    }
}

impl Guide for Features<'_> {
    fn enter(&mut self, position: &mut Position) {
        self.judge.enter(position);
    }

    fn rate(
        &mut self,
        position: &Position,
        moved: Cell,
        choices: &mut Vec<Choice>,
    ) -> Option<Rating> {
        let outlook = self.judge.assess(position, moved)?;
        let (maze, boxes) = (self.judge.maze, &position.boxes);
        let (distances, is_target) =
            (Rc::clone(&self.judge.distances), self.judge.is_target.clone());

        let astray = |cell: Cell| i16::from(!is_target[cell]);
        let all_astray: i16 = boxes.iter().copied().map(astray).sum();
        let plan = self.plan.as_ref().filter(|_| self.style.is_planned);
        let mut planned = plan.map(|plan| plan.progress(boxes, &self.judge.regions));
        let mut progress = |haul: Haul| match &mut planned {
            Some(progress) => progress(haul),
            None => [0, all_astray - astray(haul.from) + astray(haul.to)],
        };
        let door = |cell: Cell| {
            i16::from(if is_target[cell] { self.style.is_tidy } else { self.is_door[cell] })
        };
        let doors: i16 = boxes.iter().copied().map(door).sum();
        // How many boxes one on each cell would be in conflict with.
        let mut heat = maze.table(0);
        boxes.iter().flat_map(|&cell| &self.conflicts[cell]).for_each(|&cell| heat[cell] += 1);
        let conflicts = boxes.iter().map(|&cell| heat[cell]).sum::<i32>() / 2;
        let (regions, bound) = (self.judge.regions.count() as i16, outlook.bound as i32);

        for from in outlook.movers {
            self.hauls.explore(
                maze,
                self.judge.sense,
                &self.judge.regions,
                from,
                &distances.is_live,
            );
            if self.hauls.stops.is_empty() {
                continue;
            }
            // Each feature as it would be without this box.
            let regions = other_regions(maze, &self.judge.regions, from);
            let (doors, conflicts) = (doors - door(from), conflicts - heat[from]);
            let bound = bound
                - self.judge.matching.best_offer(distances.of_box(maze, from, position.pusher));
            self.conflicts[from].iter().for_each(|&cell| heat[cell] -= 1);
            for stop in &self.hauls.stops {
                let (haul, row) = (stop.haul(maze, from), distances.beside(stop.cell, stop.side));
                if row.iter().all(|&distance| distance == FAR) || self.judge.freezes(position, haul)
                {
                    continue;
                }
                let [late, unfilled] = progress(haul);
                let rating = [
                    late,
                    unfilled,
                    regions + stop.parts as i16,
                    doors + door(haul.to),
                    clamped(conflicts + heat[haul.to]),
                    -(self.hauls.cuts.room(maze, stop.cell, stop.side) as i16),
                    clamped(bound + self.judge.matching.best_offer(row)),
                ];
                choices.push(Choice { rating, shifts: stop.shifts, haul });
            }
            self.conflicts[from].iter().for_each(|&cell| heat[cell] += 1);
        }
        let [late, unfilled] = progress(Haul::default());
        let room = self.judge.regions.cells(REACHED).len() as i16;
        Some([late, unfilled, regions, doors, clamped(conflicts), -room, clamped(bound)])
    }

    fn is_bold(&self) -> bool {
        self.style.is_bold
    }

    fn facts(&self, position: &Position, moved: Cell) -> impl Iterator<Item = (Cell, Cell)> {
        match self.style.explores {
            true => {
                Either::Left(self.judge.regions.cells(REACHED).iter().map(|&cell| (WALL, cell)))
            }
            false => Either::Right(position.boxes.iter().map(move |&cell| (moved, cell))),
        }
    }
}

fn clamped(feature: i32) -> i16 {
    feature.clamp(0, i16::MAX.into()) as i16
}
