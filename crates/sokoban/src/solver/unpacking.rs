//! Finds a packing order, in reverse.
//!
//! From the finished level, boxes are hauled back, and each vanishes when it reaches a cell where
//! some box started. With ever fewer boxes, that search is easy. The target that is emptied first
//! is the one to fill last, and a box that must stop on its way out is parked there on its way in.

use std::iter;

use itertools::Itertools;

use super::{
    Budget, Limit,
    cuts::Cuts,
    distances::{self, FAR},
    fess::{Choice, Fess, Guide, Rating},
    hauls::{Hauls, Stop, other_regions},
    maze::{Cell, Maze, PerCell, Sense, WALL},
    positions::{Haul, Position},
    regions::{self, Regions},
};

/// Marks a box that has vanished, on the starting cell that it used up.
const GONE: Cell = 1 << 15;
/// Positions to try. The best by then still orders the targets that it has emptied.
const EFFORT: usize = 3000;

/// The boxes that are in after each step, from none to one on every target of `sense`.
///
/// `held` is the bytes that other searches hold meanwhile.
pub(super) fn packing_order(
    maze: &Maze,
    sense: Sense,
    budget: &mut Budget,
    held: usize,
) -> Result<Vec<Position>, Limit> {
    let held = held + Hauls::bytes(maze) + Regions::bytes(maze);
    budget.allow(held + Fess::starting_bytes(maze))?;
    let mut guide = Unpacking::new(maze, sense);
    let mut search = Fess::new(&mut guide, regions::starts(maze, sense.reversed()));
    for _ in 0..EFFORT {
        budget.spend(held + search.bytes())?;
        if search.is_exhausted() || search.best.is_some_and(|([left, ..], _)| left == 0) {
            break;
        }
        search.advance(&mut guide);
    }
    let path = search.best.iter().flat_map(|&(_, id)| search.positions.ancestry(id));
    let path = path.map(|position| present(&position)).collect_vec();
    // Boxes that could not be hauled back come in first, in reading order.
    let stuck = &path[0];
    let opening = (0..stuck.boxes.len())
        .map(|count| Position { boxes: stuck.boxes[..count].to_vec(), ..*stuck });
    Ok(opening.chain(path.iter().cloned()).collect())
}

/// `position` without the boxes that have vanished.
fn present(position: &Position) -> Position {
    Position {
        boxes: position.boxes.iter().copied().filter(|&cell| cell < GONE).collect(),
        ..*position
    }
}

struct Unpacking<'a> {
    maze: &'a Maze,
    /// The reverse of the sense that is planned for.
    sense: Sense,
    is_target: PerCell<bool>,
    /// How far each cell is from the nearest target.
    remoteness: PerCell<u16>,
    /// Whether a box on each cell could still reach an exit.
    is_live: PerCell<bool>,
    regions: Regions,
    hauls: Hauls,
}

impl<'a> Unpacking<'a> {
    fn new(maze: &'a Maze, planned: Sense) -> Self {
        let (mut cuts, sense) = (Cuts::new(maze), planned.reversed());
        cuts.survey(maze, [maze.pusher], |cell| cell != WALL);
        let [remoteness, to_exit] =
            [planned, sense].map(|sense| distances::to_nearest(maze, sense, &cuts));
        Self {
            maze,
            sense,
            is_target: maze.set(maze.targets(planned)),
            remoteness,
            is_live: PerCell(to_exit.0.into_iter().map(|distance| distance != FAR).collect()),
            regions: Regions::new(maze),
            hauls: Hauls::new(maze),
        }
    }
}

/// The features are the boxes left, those still on targets, and the regions.
impl Guide for Unpacking<'_> {
    fn enter(&mut self, position: &mut Position) {
        let mut present = present(position);
        self.regions.enter(self.maze, &mut present);
        position.pusher = present.pusher;
    }

    fn rate(&mut self, position: &Position, _: Cell, choices: &mut Vec<Choice>) -> Option<Rating> {
        let maze = self.maze;
        let (boxes, gone) =
            position.boxes.split_at(position.boxes.partition_point(|&cell| cell < GONE));
        let mut is_exit = maze.set(maze.targets(self.sense));
        gone.iter().for_each(|&cell| is_exit[cell - GONE] = false);
        self.regions.complete(maze);
        let (left, regions) = (boxes.len() as i16, self.regions.count() as i16);
        let packed = boxes.iter().filter(|&&cell| self.is_target[cell]).count() as i16;

        for &from in boxes {
            self.hauls.explore(maze, self.sense, &self.regions, from, &self.is_live);
            let others = other_regions(maze, &self.regions, from);
            let packed = packed - i16::from(self.is_target[from]);
            let exits = || self.hauls.stops.iter().filter(|stop| is_exit[stop.cell]);
            let remoteness = |stop: &Stop| self.remoteness[stop.cell].min(i16::MAX as u16) as i16;
            // The box with the most ways out goes first, and so is packed last, from the farthest.
            if let (Some(nearest), Some(farthest)) =
                (exits().next(), exits().max_by_key(|stop| remoteness(stop)))
            {
                let ways = exits().unique_by(|stop| stop.cell).count() as i16;
                let haul = Haul { to: farthest.cell + GONE, ..farthest.haul(maze, from) };
                choices.push(Choice {
                    rating: [left - 1, packed, others + 1, -ways, 0, 0, 0],
                    shifts: nearest.shifts,
                    haul,
                });
            } else if is_exit[from] {
                // One that starts on its target should stay as long as it can, so this is a last resort.
                let haul = Haul { from, to: from + GONE, pusher: position.pusher };
                choices.push(Choice {
                    rating: [left - 1, packed, regions + 1, 0, 0, 0, 0],
                    shifts: 0,
                    haul,
                });
            }
            choices.extend(self.hauls.stops.iter().map(|stop| {
                let packed = packed + i16::from(self.is_target[stop.cell]);
                let rating = [left, packed, others + stop.parts as i16, -remoteness(stop), 0, 0, 0];
                Choice { rating, shifts: stop.shifts, haul: stop.haul(maze, from) }
            }));
        }
        // Only the first three features have advisors.
        Some([left, packed, regions, i16::MIN, 0, 0, 0])
    }

    fn is_bold(&self) -> bool {
        false
    }

    fn facts(&self, _: &Position, _: Cell) -> impl Iterator<Item = (Cell, Cell)> {
        iter::empty()
    }
}
