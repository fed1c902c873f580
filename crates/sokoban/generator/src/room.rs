//! The floor of a level, and how it is carved out of solid wall.

use std::iter;

use itertools::{Itertools, iproduct};

use crate::{random::Random, request::Request};

/// Floor cells are numbered from 0, in reading order.
pub(crate) type Cell = usize;
/// A set of cells, with a bit for each.
pub(crate) type Cells = u64;
/// Every wall is this one cell, which is in no set and whose neighbours are itself.
const WALL: Cell = Cells::BITS as Cell - 1;

/// The heights and widths of the rectangles that are carved.
const BRUSHES: [(usize, usize); 7] = [(1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)];
/// The last rectangle may add six cells more than this, and all must fit in a set.
const MAX_WANTED: usize = WALL - 6;
/// In an open square with this side, boxes would pass each other too easily.
const OPEN_SIDE: usize = 3;
/// Carving stops after this many tries for each cell that is wanted, as there may be no room left.
const TRIES_PER_CELL: usize = 8;

pub(crate) fn only(cell: Cell) -> Cells {
    1 << cell
}

pub(crate) fn has(cells: Cells, cell: Cell) -> bool {
    cells & only(cell) != 0
}

/// The cells of a set, from the lowest up.
pub(crate) fn each(mut cells: Cells) -> impl Iterator<Item = Cell> + Clone {
    iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as Cell)?;
        cells &= cells - 1;
        Some(lowest)
    })
}

#[derive(Clone)]
pub(crate) struct Room {
    /// The cells that have not been walled up again.
    pub(crate) floor: Cells,
    /// Each cell's place on the board: its row times the columns, plus its column.
    pub(crate) places: Vec<usize>,
    /// Each cell's neighbours, in the order of the letters LURD.
    next: Vec<[u8; 4]>,
    /// The same, as a set.
    neighbours: Vec<Cells>,
}

impl Room {
    /// A room of random shape, all in one piece, with about the cells that are `wanted`.
    pub(crate) fn carve(
        request: &Request,
        wanted: usize,
        may_be_open: bool,
        random: &mut Random,
    ) -> Self {
        let (rows, columns) = (request.rows, request.columns);
        let wanted = wanted.min(MAX_WANTED);
        let mut is_floor = vec![false; rows * columns];
        let mut places =
            vec![random.between(1, rows - 2) * columns + random.between(1, columns - 2)];
        is_floor[places[0]] = true;
        for _ in 0..TRIES_PER_CELL * wanted {
            if places.len() >= wanted {
                break;
            }
            // The rectangle covers a cell that is floor already, which keeps the room in one piece.
            let anchor = random.pick(&places);
            let (height, width) = random.pick(&BRUSHES);
            let top = (anchor / columns).saturating_sub(random.between(0, height - 1));
            let left = (anchor % columns).saturating_sub(random.between(0, width - 1));
            let (top, left) = (top.clamp(1, rows - 1 - height), left.clamp(1, columns - 1 - width));
            let before = places.len();
            places.extend(
                rectangle(top, left, (height, width), columns).filter(|&place| !is_floor[place]),
            );
            places[before..].iter().for_each(|&place| is_floor[place] = true);
            if !may_be_open
                && places[before..]
                    .iter()
                    .any(|&place| is_in_open_square(&is_floor, place, columns))
            {
                places.drain(before..).for_each(|place| is_floor[place] = false);
            }
        }
        places.sort_unstable();
        Self::new(places, columns)
    }

    fn new(places: Vec<usize>, columns: usize) -> Self {
        let cell = |place| places.binary_search(&place).unwrap_or(WALL) as u8;
        let around =
            |&place: &usize| [place - 1, place - columns, place + 1, place + columns].map(cell);
        let mut next = places.iter().map(around).collect_vec();
        next.resize(WALL + 1, [WALL as u8; 4]);
        let set = |next: &[u8; 4]| next.iter().fold(0, |set, &cell| set | only(cell.into()));
        Self {
            floor: only(places.len()) - 1,
            neighbours: next.iter().map(set).collect(),
            next,
            places,
        }
    }

    /// The neighbour of `cell` on one `side`, which counts like the letters LURD.
    pub(crate) fn next(&self, cell: Cell, side: usize) -> Cell {
        self.next[cell][side].into()
    }

    /// The floor beside `cell`.
    pub(crate) fn around(&self, cell: Cell) -> Cells {
        self.neighbours[cell] & self.floor
    }

    /// Where the `pusher` can walk among these `boxes`.
    pub(crate) fn region(&self, pusher: Cell, boxes: Cells) -> Cells {
        let mut region = only(pusher);
        let mut newest = region;
        while newest != 0 {
            let beside = each(newest).fold(0, |cells, cell| cells | self.neighbours[cell]);
            newest = beside & self.floor & !boxes & !region;
            region |= newest;
        }
        region
    }

    /// A shortest walk among `boxes`, with both its ends. Of several, it prefers the lower cells.
    ///
    /// The choice decides which floor is kept, so it is not left to a library.
    pub(crate) fn walk(&self, start: Cell, end: Cell, boxes: Cells) -> Vec<Cell> {
        // The cells that are at most 0, 1, 2 … steps from the end.
        let mut within = vec![only(end)];
        while let Some(&near) = within.last().filter(|&&near| !has(near, start)) {
            within.push(each(near).fold(near, |cells, cell| cells | self.around(cell) & !boxes));
        }
        let mut walk = vec![start];
        for nearer in within.into_iter().rev().skip(1) {
            walk.extend(each(self.around(walk[walk.len() - 1]) & nearer).next());
        }
        walk
    }

    /// Walls up all but the `used` floor and a margin around it, in which a player can go wrong.
    pub(crate) fn trim(&mut self, used: Cells) {
        self.floor = each(used).fold(used, |kept, cell| kept | self.around(cell));
        // A dead end would tempt nobody.
        while let Some(end) =
            each(self.floor & !used).find(|&cell| self.around(cell).count_ones() < 2)
        {
            self.floor &= !only(end);
        }
    }
}

fn rectangle(
    top: usize,
    left: usize,
    (height, width): (usize, usize),
    columns: usize,
) -> impl Iterator<Item = usize> {
    iproduct!(top..top + height, left..left + width)
        .map(move |(row, column)| row * columns + column)
}

fn is_in_open_square(is_floor: &[bool], place: usize, columns: usize) -> bool {
    let starts = |end: usize| end.saturating_sub(OPEN_SIDE - 1)..=end;
    iproduct!(starts(place / columns), starts(place % columns)).any(|(top, left)| {
        // The board's outer wall ends the test before it can run off the board.
        rectangle(top, left, (OPEN_SIDE, OPEN_SIDE), columns).all(|place| is_floor[place])
    })
}
