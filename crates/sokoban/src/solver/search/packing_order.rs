//! Finds a packing order, by a FESS in reverse on a relaxed game.
//!
//! From the finished level, boxes are moved back, and each vanishes at an *exit*: a cell where some
//! box started. With ever fewer boxes, that search is easy. The target that is emptied first is the
//! one to fill last, and a box that must stop on its way out is parked there on its way in.

use std::iter;

use itertools::Itertools;

use super::fess::{Choice, Fact, FeatureCell, FeatureVector, Fess, Guide};
use crate::solver::{
    analysis::{
        biconnected::BiconnectedComponents,
        macro_moves::{MoveGenerator, Stop, other_regions},
        regions::{self, Regions},
    },
    budget::{Budget, Limit},
    heuristics::distances::{self, UNREACHABLE},
    maze::{Cell, Maze, PerCell, SearchDirection, WALL},
    position::{MacroMove, Position},
};

/// A box that has vanished is stored as this plus the exit that it used up, so it sorts last.
const GONE: Cell = 1 << 15;
/// When the search stops. Its best position by then still orders the targets that it has emptied.
const MAX_TURNS: usize = 3000;

/// Less is better, and the most important feature comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct UnpackingRating {
    /// The boxes that have not vanished.
    left: i16,
    /// Those of them that are on targets.
    packed: i16,
    regions: i16,
    /// Orders moves that are alike in the rest. It has no advisor.
    tie_break: i16,
}

impl FeatureVector for UnpackingRating {
    fn advised(&self) -> impl AsRef<[i16]> {
        [self.left, self.packed, self.regions]
    }

    fn feature_cell(&self) -> FeatureCell {
        FeatureCell([self.left, self.packed, self.regions])
    }
}

/// The boxes that are packed after each step, from none to one on every target.
///
/// `held` is the bytes that other searches hold meanwhile.
pub(crate) fn find(
    maze: &Maze,
    direction: SearchDirection,
    budget: &mut Budget,
    held: usize,
) -> Result<Vec<Position>, Limit> {
    let held = held + MoveGenerator::bytes(maze) + Regions::bytes(maze);
    budget.allow(held + Fess::<UnpackingRating>::starting_bytes(maze))?;
    let mut guide = Unpacking::new(maze, direction);
    let mut search = Fess::new(&mut guide, regions::starts(maze, direction.reversed()));
    for _ in 0..MAX_TURNS {
        budget.spend(held + search.bytes())?;
        if search.is_exhausted() || search.best.is_some_and(|(rating, _)| rating.left == 0) {
            break;
        }
        search.advance(&mut guide);
    }
    let path = search.best.iter().flat_map(|&(_, id)| search.table.path_back(id));
    let path = path.map(|position| present(&position)).collect_vec();
    // Boxes that could not be moved back come in first, in reading order.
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
    /// The reverse of the direction that is planned for.
    direction: SearchDirection,
    is_target: PerCell<bool>,
    /// How far each cell is from the nearest target.
    remoteness: PerCell<u16>,
    /// Whether a box on each cell could still reach an exit.
    is_live: PerCell<bool>,
    regions: Regions,
    generator: MoveGenerator,
}

impl<'a> Unpacking<'a> {
    fn new(maze: &'a Maze, planned: SearchDirection) -> Self {
        let direction = planned.reversed();
        let mut components = BiconnectedComponents::new(maze);
        components.analyse(maze, [maze.pusher], |cell| cell != WALL);
        let remoteness = distances::to_nearest(maze, planned, &components);
        let to_exit = distances::to_nearest(maze, direction, &components);
        Self {
            maze,
            direction,
            is_target: maze.set(maze.targets(planned)),
            remoteness,
            is_live: PerCell(
                to_exit.0.into_iter().map(|distance| distance != UNREACHABLE).collect(),
            ),
            regions: Regions::new(maze),
            generator: MoveGenerator::new(maze),
        }
    }
}

impl Guide for Unpacking<'_> {
    type Rating = UnpackingRating;

    fn normalise(&mut self, position: &mut Position) {
        let mut present = present(position);
        self.regions.normalise(self.maze, &mut present);
        position.pusher = present.pusher;
    }

    fn rate(
        &mut self,
        position: &Position,
        _: Cell,
        choices: &mut Vec<Choice<UnpackingRating>>,
    ) -> Option<UnpackingRating> {
        let maze = self.maze;
        let (boxes, gone) =
            position.boxes.split_at(position.boxes.partition_point(|&cell| cell < GONE));
        let mut is_exit = maze.set(maze.targets(self.direction));
        gone.iter().for_each(|&cell| is_exit[cell - GONE] = false);
        self.regions.label_all(maze);
        let left = boxes.len() as i16;
        let regions = self.regions.count() as i16;
        let packed = boxes.iter().filter(|&&cell| self.is_target[cell]).count() as i16;

        for &from in boxes {
            self.generator.explore(maze, self.direction, &self.regions, from, &self.is_live);
            let others = other_regions(maze, &self.regions, from);
            let packed = packed - i16::from(self.is_target[from]);
            let exits = || self.generator.stops.iter().filter(|stop| is_exit[stop.cell]);
            let remoteness = |stop: &Stop| self.remoteness[stop.cell].min(i16::MAX as u16) as i16;
            // The box with the most ways out goes first, and so is packed last. It uses up the
            // exit that is farthest from the targets.
            if let (Some(nearest), Some(farthest)) =
                (exits().next(), exits().max_by_key(|stop| remoteness(stop)))
            {
                let ways = exits().unique_by(|stop| stop.cell).count() as i16;
                let macro_move =
                    MacroMove { to: farthest.cell + GONE, ..farthest.macro_move(maze, from) };
                choices.push(Choice {
                    rating: UnpackingRating {
                        left: left - 1,
                        packed,
                        regions: others + 1,
                        tie_break: -ways,
                    },
                    shifts: nearest.shifts,
                    macro_move,
                });
            } else if is_exit[from] {
                // A box that starts on its target should stay as long as it can. Counting one
                // more region makes vanishing on the spot a last resort.
                let macro_move = MacroMove { from, to: from + GONE, pusher: position.pusher };
                choices.push(Choice {
                    rating: UnpackingRating {
                        left: left - 1,
                        packed,
                        regions: regions + 1,
                        tie_break: 0,
                    },
                    shifts: 0,
                    macro_move,
                });
            }
            choices.extend(self.generator.stops.iter().map(|stop| {
                let packed = packed + i16::from(self.is_target[stop.cell]);
                let rating = UnpackingRating {
                    left,
                    packed,
                    regions: others + stop.parts as i16,
                    tie_break: -remoteness(stop),
                };
                Choice { rating, shifts: stop.shifts, macro_move: stop.macro_move(maze, from) }
            }));
        }
        Some(UnpackingRating { left, packed, regions, tie_break: 0 })
    }

    fn allows_trade_offs(&self) -> bool {
        false
    }

    fn facts(&self, _: &Position, _: Cell) -> impl Iterator<Item = Fact> {
        iter::empty()
    }
}
