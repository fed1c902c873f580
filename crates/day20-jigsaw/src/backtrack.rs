//! Assembly by search, for tiles whose edges leave a choice.
//!
//! Cells are filled diagonal by diagonal, so that most have two neighbours to match. A count
//! prunes the rest: inner edges come in pairs, so each kind of edge that occurs an odd number of
//! times needs a place on the outline, and the outline has only so many places to spare.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::{Itertools, iproduct};
use puzzle_parse::Grid;
use rustc_hash::FxHashMap;

use crate::{assembly::Assembly, orientation::Facing, tiles::Tiles};

/// Steps that one search may take. A step is one tile tried in one place, in one orientation.
pub(crate) const MAX_EFFORT: u64 = 100_000_000;

/// Why a search found nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Misfit {
    /// This tile is the likely cause, since only so many of its edges match another.
    Stranger(usize, usize),
    NoRectangle,
    Effort,
}

/// A facing, with the number of its top edge at hand.
///
/// Most candidates fail on that edge, and looking it up elsewhere would miss the cache each time.
#[derive(Clone, Copy)]
struct Holder {
    facing: Facing,
    top: u32,
}

pub(crate) struct Search<'a> {
    tiles: &'a Tiles,
    /// For each facing, the number of its edge.
    kinds: Vec<u32>,
    /// The facings, grouped by that number, and where each group starts.
    holders: Vec<Holder>,
    starts: Vec<usize>,
    /// By an edge's lesser number: whether an odd count of it is not yet on the outline.
    is_odd: Vec<bool>,
    odd: usize,
    effort_left: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(tiles: &'a Tiles, effort: u64) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |&edge: &u64| {
            let next = numbers.len() as u32;
            *numbers.entry(edge).or_insert(next)
        };
        let kinds = tiles.edges.iter().map(number).collect_vec();

        // A counting sort, which fills each group from its end.
        let mut starts = vec![0; numbers.len() + 1];
        kinds.iter().for_each(|&kind| starts[kind as usize] += 1);
        for kind in 1..starts.len() {
            starts[kind] += starts[kind - 1];
        }
        let mut holders = vec![Holder { facing: Facing(0), top: 0 }; kinds.len()];
        for facing in (0..kinds.len() as u32).rev().map(Facing) {
            let start = &mut starts[kinds[facing.index()] as usize];
            *start -= 1;
            holders[*start] = Holder { facing, top: kinds[facing.top().index()] };
        }

        let is_odd = vec![false; numbers.len()];
        let mut search =
            Self { tiles, kinds, holders, starts, is_odd, odd: 0, effort_left: effort };
        (0..tiles.edges.len() as u32).step_by(2).for_each(|edge| search.toggle(Facing(edge)));
        search
    }

    /// The first assembly that `accept` takes, trying the squarest rectangles first.
    ///
    /// `cost` is charged against the effort for each one that it is shown.
    pub(crate) fn find(
        mut self,
        cost: u64,
        mut accept: impl FnMut(&Assembly) -> bool,
    ) -> Result<Assembly, Misfit> {
        let count = self.tiles.len();
        if let Some(stranger) = (0..count).find(|&tile| count > 1 && self.matched_edges(tile) == 0)
        {
            return Err(Misfit::Stranger(stranger, 0));
        }
        for rows in (1..=count.isqrt()).rev().filter(|&rows| count.is_multiple_of(rows)) {
            if let Break(outcome) = self.fill(rows, count / rows, cost, &mut accept) {
                return outcome;
            }
        }
        let loose = (0..count).filter(|&tile| self.matched_edges(tile) == 1).exactly_one();
        Err(loose.map_or(Misfit::NoRectangle, |tile| Misfit::Stranger(tile, 1)))
    }

    fn matched_edges(&self, tile: usize) -> usize {
        let is_matched =
            |&edge: &Facing| self.partners(edge).iter().any(|other| other.facing.tile() != tile);
        Facing::all(tile).step_by(2).filter(is_matched).count()
    }

    fn fill(
        &mut self,
        rows: usize,
        columns: usize,
        cost: u64,
        accept: &mut impl FnMut(&Assembly) -> bool,
    ) -> ControlFlow<Result<Assembly, Misfit>> {
        if self.odd > 2 * (rows + columns) {
            return Continue(());
        }
        let cells = iproduct!(0..rows, 0..columns)
            .sorted_by_key(|(row, column)| row + column)
            .collect_vec();
        let mut board = Board {
            assembly: Assembly(Grid::from_fn(rows, columns, |_, _| Facing(0))),
            used: vec![false; cells.len()],
            outline_left: 2 * (rows + columns),
            rows,
        };
        self.spend(cells.len() as u64)?;
        // For each cell filled and the one after, how many candidates it has tried.
        let mut tried = vec![0];
        while let Some(depth) = tried.len().checked_sub(1) {
            if let Some(&cell) = cells.get(depth) {
                let skipped = self.plain_misfits(&board, cell, tried[depth]);
                tried[depth] += skipped;
                self.spend(skipped as u64)?;
            }
            self.spend(1)?;
            let Some(tile) =
                cells.get(depth).and_then(|&cell| self.candidate(&board, cell, tried[depth]))
            else {
                tried.pop();
                if let Some(&cell) = cells.get(depth.wrapping_sub(1)) {
                    self.set_placed(&mut board, cell, false);
                }
                continue;
            };
            tried[depth] += 1;
            let cell = cells[depth];
            if !self.can_be_surrounded(&board, cell, tile) {
                continue;
            }
            board.assembly.0[cell] = tile;
            self.set_placed(&mut board, cell, true);
            if self.odd > board.outline_left {
                self.set_placed(&mut board, cell, false);
                continue;
            }
            tried.push(0);
            if depth + 1 == cells.len() {
                if accept(&board.assembly) {
                    return Break(Ok(board.assembly));
                }
                self.spend(cost)?;
            }
        }
        Continue(())
    }

    fn spend<T>(&mut self, steps: u64) -> ControlFlow<Result<T, Misfit>> {
        let Some(left) = self.effort_left.checked_sub(steps) else {
            return Break(Err(Misfit::Effort));
        };
        self.effort_left = left;
        Continue(())
    }

    /// The facings with the same edge as this one, which is among them.
    fn partners(&self, edge: Facing) -> &[Holder] {
        let kind = self.kinds[edge.index()] as usize;
        &self.holders[self.starts[kind]..self.starts[kind + 1]]
    }

    /// How many candidates in a row, from the `nth` on, are in use or clash with the tile above.
    ///
    /// Nearly every step of a long search is one of these, so they get a loop of their own.
    fn plain_misfits(&self, board: &Board, (row, column): (usize, usize), nth: usize) -> usize {
        let placed = &board.assembly.0;
        let is_used = |holder: &&Holder| board.used[holder.facing.tile()];
        let rest = |edge| self.partners(edge)[nth..].iter();
        match (row, column) {
            (0, 0) => 0,
            (_, 0) => rest(placed[(row - 1, 0)].bottom()).take_while(is_used).count(),
            (0, _) => rest(placed[(0, column - 1)].right()).take_while(is_used).count(),
            _ => {
                let above = self.kinds[placed[(row - 1, column)].bottom().index()];
                let is_misfit = |holder: &&Holder| holder.top != above || is_used(holder);
                rest(placed[(row, column - 1)].right()).take_while(is_misfit).count()
            }
        }
    }

    /// The `nth` tile that matches the neighbour to the left, or in the first column the one above.
    fn candidate(
        &self,
        board: &Board,
        (row, column): (usize, usize),
        nth: usize,
    ) -> Option<Facing> {
        let placed = &board.assembly.0;
        match (row, column) {
            (0, 0) => (nth < self.kinds.len()).then_some(Facing(nth as u32)),
            (_, 0) => {
                self.partners(placed[(row - 1, 0)].bottom()).get(nth).map(|top| top.facing.top())
            }
            _ => self.partners(placed[(row, column - 1)].right()).get(nth).map(|left| left.facing),
        }
    }

    /// Whether each edge of `tile` that is still to get a neighbour has a partner.
    fn can_be_surrounded(
        &self,
        board: &Board,
        (row, column): (usize, usize),
        tile: Facing,
    ) -> bool {
        let can_continue = |edge| self.partners(edge).len() > 1;
        (column + 1 == board.assembly.0.width || can_continue(tile.right()))
            && (row + 1 == board.rows || can_continue(tile.bottom()))
    }

    /// Accounts for the tile in `cell` being put down or taken up.
    fn set_placed(&mut self, board: &mut Board, cell: (usize, usize), is_placed: bool) {
        let (tile, (row, column)) = (board.assembly.0[cell], cell);
        board.used[tile.tile()] = is_placed;
        let is_outer =
            [column == 0, column + 1 == board.assembly.0.width, row == 0, row + 1 == board.rows];
        for (edge, is_outer) in
            [tile, tile.right(), tile.top(), tile.bottom()].into_iter().zip(is_outer)
        {
            if is_outer {
                self.toggle(edge);
                board.outline_left =
                    board.outline_left.wrapping_add_signed(if is_placed { -1 } else { 1 });
            }
        }
    }

    fn toggle(&mut self, edge: Facing) {
        let kind = self.kinds[edge.index()].min(self.kinds[edge.reversed().index()]);
        let is_odd = &mut self.is_odd[kind as usize];
        *is_odd = !*is_odd;
        self.odd = if *is_odd { self.odd + 1 } else { self.odd - 1 };
    }
}

/// A rectangle part filled.
struct Board {
    assembly: Assembly,
    rows: usize,
    used: Vec<bool>,
    /// Places on the outline that no tile has filled yet.
    outline_left: usize,
}
