//! Finds a packing order, by a FESS in reverse on a relaxed game.
//!
//! From the finished level, boxes are moved back, and each vanishes at an *exit*: a cell where some
//! box started. With ever fewer boxes, that search is easy. The target that is emptied first is the
//! one to fill last, and a box that must stop on its way out is parked there on its way in.

use std::mem;

use itertools::Itertools;
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;

use super::{
    fess::{Fess, Policy},
    guide::{Advisors, Choice, FeatureCell, FeatureVector, Guide},
};
use crate::{
    analysis::{
        biconnected::BiconnectedComponents,
        macro_moves::{MoveGenerator, Stop, other_regions},
        regions::{self, Regions},
    },
    heuristics::distances::{self, UNREACHABLE},
    maze::{Cell, Maze, PerCell, SearchDirection, WALL},
    position::{MacroMove, Position},
};

/// A box that has vanished is stored as this plus the exit that it used up, so it sorts last.
const GONE: Cell = 1 << 15;
/// When the search stops. Its best position by then still orders the targets that it has emptied.
const MAX_TURNS: usize = 3000;

/// Up to this much is added at random to how much a box is preferred.
const NOISE: i16 = 8;

/// Which box leaves first, and so is packed last.
///
/// The relaxed game cannot tell which of its solutions suits the real one. So this, and the choice
/// of exit, are picked at random for each order.
#[derive(Clone, Copy)]
enum FirstOut {
    MostWays,
    ShortestWay,
    FarthestExit,
    Any,
}

/// Which exit a box leaves by.
#[derive(Clone, Copy)]
enum WayOut {
    Nearest,
    FarthestFromTargets,
}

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

/// The search for a packing order, which can be run a turn at a time.
pub(crate) struct Planner<'a> {
    guide: Unpacking<'a>,
    search: Fess<UnpackingRating>,
    turns: usize,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(maze: &'a Maze, direction: SearchDirection, random: &mut Pcg32) -> Self {
        let mut guide = Unpacking::new(maze, direction, random);
        let starts = regions::starts(maze, direction.reversed());
        let policy = Policy { advisors: Advisors::EachFeature, is_greedy: false };
        let search = Fess::new(&mut guide, policy, starts);
        Self { guide, search, turns: 0 }
    }

    /// Takes a turn. The last gives the order: the boxes that are packed after each step, from
    /// none to one on every target.
    pub(crate) fn advance(&mut self) -> Option<Vec<Position>> {
        let search = &mut self.search;
        let is_unpacked = search.best.is_some_and(|(rating, _)| rating.left == 0);
        if !is_unpacked && !search.is_exhausted() && self.turns < MAX_TURNS {
            self.turns += 1;
            search.advance(&mut self.guide);
            return None;
        }
        let path = search.best.iter().flat_map(|&(_, id)| search.table.path_back(id));
        let path = path.map(|position| present(&position)).collect_vec();
        // Boxes that could not be moved back come in first, in reading order.
        let stuck = &path[0];
        let opening = (0..stuck.boxes.len())
            .map(|count| Position { boxes: stuck.boxes[..count].to_vec(), ..*stuck });
        Some(opening.chain(path.iter().cloned()).collect())
    }

    pub(crate) fn bytes(&self) -> usize {
        let maze = self.guide.maze;
        MoveGenerator::bytes(maze) + Regions::bytes(maze) + self.search.bytes()
    }

    /// The work of the last turn.
    pub(crate) fn take_work(&mut self) -> usize {
        self.guide.maze.cells().len() + mem::take(&mut self.guide.generator.work)
    }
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
    first_out: FirstOut,
    way_out: WayOut,
    noise: PerCell<i16>,
    is_target: PerCell<bool>,
    /// How far each cell is from the nearest target.
    remoteness: PerCell<u16>,
    /// Whether a box on each cell could still reach an exit.
    is_live: PerCell<bool>,
    regions: Regions,
    generator: MoveGenerator,
}

impl<'a> Unpacking<'a> {
    fn new(maze: &'a Maze, planned: SearchDirection, random: &mut Pcg32) -> Self {
        use FirstOut::{Any, FarthestExit, MostWays, ShortestWay};

        let direction = planned.reversed();
        let mut components = BiconnectedComponents::new(maze);
        components.analyse(maze, [maze.pusher], |cell| cell != WALL);
        let remoteness = distances::to_nearest(maze, planned, &components);
        let to_exit = distances::to_nearest(maze, direction, &components);
        Self {
            maze,
            direction,
            first_out: *[MostWays, MostWays, ShortestWay, FarthestExit, Any]
                .choose(random)
                .expect("there are options"),
            way_out: if random.random_ratio(1, 3) {
                WayOut::Nearest
            } else {
                WayOut::FarthestFromTargets
            },
            noise: PerCell(maze.next.0.iter().map(|_| random.random_range(0..NOISE)).collect()),
            is_target: maze.set(maze.targets(planned)),
            remoteness,
            is_live: PerCell(
                to_exit.0.into_iter().map(|distance| distance != UNREACHABLE).collect(),
            ),
            regions: Regions::new(maze),
            generator: MoveGenerator::new(maze),
        }
    }

    fn remoteness(&self, stop: &Stop) -> i16 {
        i16::try_from(self.remoteness[stop.cell]).unwrap_or(i16::MAX)
    }

    /// How the box on `from`, which was last explored, would vanish, if it can reach an exit.
    fn departure(&self, from: Cell, is_exit: &PerCell<bool>) -> Option<Departure> {
        let exits = || self.generator.stops.iter().filter(|stop| is_exit[stop.cell]);
        let nearest = *exits().next()?;
        let exit = match self.way_out {
            WayOut::Nearest => nearest,
            WayOut::FarthestFromTargets => *exits().max_by_key(|stop| self.remoteness(stop))?,
        };
        let preference = match self.first_out {
            FirstOut::MostWays => exits().unique_by(|stop| stop.cell).count() as i16,
            FirstOut::ShortestWay => -i16::try_from(nearest.shifts).unwrap_or(i16::MAX),
            FirstOut::FarthestExit => self.remoteness(&exit),
            FirstOut::Any => 0,
        };
        // The noise can only swap boxes that are nearly alike.
        let urgency = preference.saturating_mul(NOISE / 2).saturating_add(self.noise[from]);
        Some(Departure { exit, shifts: nearest.shifts, urgency })
    }
}

struct Departure {
    exit: Stop,
    shifts: u16,
    /// The box with the most leaves first, and so is packed last.
    urgency: i16,
}

impl Guide for Unpacking<'_> {
    type Rating = UnpackingRating;

    fn maze(&self) -> &Maze {
        self.maze
    }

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

        self.generator.lifted.forget_position();
        for &from in boxes {
            self.generator.explore(maze, self.direction, &self.regions, from, &self.is_live);
            let others = other_regions(maze, &self.regions, from);
            let packed = packed - i16::from(self.is_target[from]);
            if let Some(Departure { exit, shifts, urgency }) = self.departure(from, &is_exit) {
                let macro_move = MacroMove { to: exit.cell + GONE, ..exit.macro_move(maze, from) };
                choices.push(Choice {
                    rating: UnpackingRating {
                        left: left - 1,
                        packed,
                        regions: others + 1,
                        tie_break: urgency.saturating_neg(),
                    },
                    shifts,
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
                    tie_break: -self.remoteness(stop),
                };
                Choice { rating, shifts: stop.shifts, macro_move: stop.macro_move(maze, from) }
            }));
        }
        Some(UnpackingRating { left, packed, regions, tie_break: 0 })
    }
}
