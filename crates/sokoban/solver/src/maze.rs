//! The floor as a graph, and what it means to push or pull a box on it.

use std::{
    collections::VecDeque,
    mem,
    ops::{Index, IndexMut},
};

use itertools::Itertools;

use super::budget::{Limit, bytes_of};
use sokoban_rules::{Direction, Game};

/// The most floor cells.
const MAX_CELLS: usize = 10_000;
/// The most floor cells times boxes, which is what the tables of distances grow with.
const MAX_CELLS_BY_BOXES: usize = 1_000_000;

/// Floor cells count from 1.
pub(crate) type Cell = u16;
/// Every wall is this one cell, whose neighbours are itself.
pub(crate) const WALL: Cell = 0;
/// Stands where there may be no cell, in loops that are too hot for an `Option`.
pub(crate) const NO_CELL: Cell = 0;

/// One of a cell's four neighbours, numbered like [`Direction`].
pub(crate) type Side = usize;
pub(crate) const SIDES: [Side; 4] = [0, 1, 2, 3];

#[inline(always)]
pub(crate) fn opposite(side: Side) -> Side {
    // The sides go round in order, so adding or taking away two makes half a turn.
    const HALF_TURN: Side = 2;
    side ^ HALF_TURN
}

pub(crate) fn clockwise(side: Side) -> Side {
    (side + 1) % SIDES.len()
}

/// A value for each cell, [`WALL`] included.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct PerCell<T>(pub(crate) Vec<T>);

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}

/// The floor that the pusher could ever reach, and where everything starts on it.
#[derive(Clone)]
pub(crate) struct Maze {
    /// The neighbour on each [`Side`].
    pub(crate) next: PerCell<[Cell; 4]>,
    /// Each cell's index on the board.
    pub(crate) places: PerCell<usize>,
    pub(crate) pusher: Cell,
    /// Both are sorted.
    pub(crate) boxes: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
}

impl Maze {
    /// Fails for the kinds of level that no search takes.
    pub(crate) fn check_rules(game: &Game) -> Result<(), Limit> {
        if game.pusher_cells().len() > 1 {
            return Err(Limit::Pushers);
        }
        if game.board().own_goals.is_some() { Err(Limit::OwnGoals) } else { Ok(()) }
    }

    /// Gives `None` if a box or goal that is out of reach already loses the game.
    pub(crate) fn new(game: &Game) -> Result<Option<Self>, Limit> {
        let board = game.board();
        let is_settled = |cell: usize| {
            board.inside[cell] || board.is_goal(cell) == game.occupant(cell).is_some()
        };
        (0..board.inside.len()).all(is_settled).then(|| Self::within_reach(game)).transpose()
    }

    /// Leaves out the boxes and goals that are out of reach, so it may have more of one than the other.
    pub(crate) fn within_reach(game: &Game) -> Result<Self, Limit> {
        Self::check_rules(game)?;
        let board = game.board();
        // The first place is a stand-in for `WALL`, so that floor cells count from 1.
        let places = [0]
            .into_iter()
            .chain(board.inside.iter().positions(|&is_inside| is_inside))
            .collect_vec();
        let cell = |place| places.binary_search(&place).map_or(WALL, |index| index as Cell);
        let boxes =
            game.box_cells().iter().copied().filter(|&place| board.inside[place]).collect_vec();
        let goals = places[1..]
            .iter()
            .filter(|&&place| board.is_goal(place))
            .map(|&place| cell(place))
            .collect_vec();
        if places.len() > MAX_CELLS + 1
            || (places.len() - 1) * boxes.len().max(goals.len()) > MAX_CELLS_BY_BOXES
        {
            return Err(Limit::Size);
        }
        let next =
            places[1..].iter().map(|&place| Direction::ALL.map(|way| cell(board.next(place, way))));
        Ok(Self {
            next: PerCell([[WALL; 4]].into_iter().chain(next).collect()),
            pusher: cell(game.pusher_cells()[0]),
            boxes: boxes.into_iter().map(cell).sorted().collect(),
            goals,
            places: PerCell(places),
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.next.0) + bytes_of(&self.places.0)
    }

    /// The bytes of a [table](Self::table) of `T`.
    pub(crate) fn table_bytes<T>(&self) -> usize {
        self.next.0.len() * size_of::<T>()
    }

    pub(crate) fn cells(&self) -> std::ops::Range<Cell> {
        1..self.next.0.len() as Cell
    }

    pub(crate) fn table<T: Clone>(&self, value: T) -> PerCell<T> {
        PerCell(vec![value; self.next.0.len()])
    }

    /// A table that is true for just these `cells`.
    pub(crate) fn set(&self, cells: &[Cell]) -> PerCell<bool> {
        let mut set = self.table(false);
        cells.iter().for_each(|&cell| set[cell] = true);
        set
    }

    /// The walls, and `boxes` as more of them.
    pub(crate) fn obstacles(&self, boxes: &[Cell]) -> PerCell<bool> {
        let mut obstacles = self.set(boxes);
        obstacles[WALL] = true;
        obstacles
    }

    /// The steps to each cell from the nearest of `starts`. They ignore the boxes, and so are only
    /// an estimate.
    pub(crate) fn walks_from(&self, starts: &[Cell]) -> PerCell<i32> {
        let mut steps = self.table(0);
        let mut is_seen = self.obstacles(starts);
        let mut queue = VecDeque::from(starts.to_vec());
        while let Some(cell) = queue.pop_front() {
            for next in self.next[cell] {
                if !mem::replace(&mut is_seen[next], true) {
                    steps[next] = steps[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    /// Where the boxes must end up: the goals going forward, and their own starts going backward.
    pub(crate) fn targets(&self, direction: SearchDirection) -> &[Cell] {
        match direction {
            SearchDirection::Forward => &self.goals,
            SearchDirection::Backward => &self.boxes,
        }
    }

    /// Where the box and the pusher go in one *shift*, a push or a pull, from this `side` of it.
    ///
    /// Either way the pusher stays on that side, so a pull undoes the push of the same side.
    #[inline(always)]
    pub(crate) fn shift(&self, direction: SearchDirection, cell: Cell, side: Side) -> (Cell, Cell) {
        match direction {
            SearchDirection::Forward => (self.next[cell][opposite(side)], cell),
            SearchDirection::Backward => {
                (self.next[cell][side], self.next[self.next[cell][side]][side])
            }
        }
    }
}

/// Which half of the bidirectional search. A compass direction is a [`Side`] in the solver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SearchDirection {
    /// Pushing boxes from the start to the goals.
    Forward,
    /// Pulling boxes from the goals to the start.
    Backward,
}

impl SearchDirection {
    pub(crate) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}
