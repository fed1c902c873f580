//! One level in the hands of a player: keys, clicks, pasted moves, undo and redo.
//!
//! | File | Holds |
//! |---|---|
//! | `history.rs` | The moves that were made and undone, and their form in a file |
//! | `hints.rs` | The searches for a hint or a lost position, and what they found |

mod hints;
mod history;
#[cfg(test)]
mod tests;

use puzzle_parse::{Error, ErrorKind, Result, grouped};

use hints::Knowledge;
pub use hints::{Finding, Search};
use history::History;
pub use history::WrittenHistory;
use sokoban_rules::{Direction, Game, Level, MAX_STEPS, Move, Piece, Routes, Tables};

/// A level being played. Rows and columns count from 0, and pushers from 1, as in [`Game`].
///
/// Once it is won nothing moves, until a move is undone.
///
/// ```
/// use sokoban_play::Round;
/// use sokoban_rules::Level;
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let mut round = Round::new(&level);
/// round.click(1, 3)?;
/// assert_eq!(round.destinations().collect::<Vec<_>>(), [(1, 4), (1, 5)]);
/// round.click(1, 5)?;
/// assert_eq!(round.game().lurd(), "rRR");
///
/// assert!(round.undo());
/// assert_eq!(round.game().moves(), 0);
/// # Ok::<(), sokoban_rules::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Round {
    level: Level,
    game: Game,
    history: History,
    /// The index of the pusher that keys and clicks move.
    pusher: u32,
    selection: Option<Selection>,
    knowledge: Knowledge,
}

/// A box that was clicked, and the cells that it can be pushed to, in reading order.
#[derive(Debug, Clone)]
struct Selection {
    box_cell: usize,
    destinations: Vec<usize>,
}

impl Round {
    /// The start of `level`.
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            game: level.play(),
            history: History::default(),
            pusher: 0,
            selection: None,
            knowledge: Knowledge::default(),
        }
    }

    /// The round that gave this [`history`](Self::history). Fails if a move in it is illegal.
    pub fn resume(level: &Level, written: &WrittenHistory) -> Result<Self> {
        let mut round = Self::new(level);
        round.history = History::read(level, written)?;
        round.go_to(written.moves_made());
        Ok(round)
    }

    /// The moves that were made, and those that can be redone.
    pub fn history(&self) -> WrittenHistory {
        self.history.write(self.game.moves())
    }

    /// The position, with the moves that led to it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of the pusher that keys and clicks move.
    pub fn pusher(&self) -> usize {
        self.pusher as usize + 1
    }

    /// Switches to the pusher with this `number`, and says whether there is one.
    pub fn choose_pusher(&mut self, number: usize) -> bool {
        let Ok(index) = self.game.pusher_index(number) else { return false };
        self.pusher = index;
        self.selection = None;
        true
    }

    /// Switches to the next pusher, or from the last to the first.
    pub fn next_pusher(&mut self) {
        self.choose_pusher(self.pusher() % self.game.pushers().count() + 1);
    }

    /// Walks or pushes by one cell, and says whether that was possible.
    pub fn step(&mut self, direction: Direction) -> bool {
        self.follow(&[direction]).is_ok()
    }

    /// Takes back the last step or click, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(stop) = self.history.stop_before(self.game.moves()) else { return false };
        self.go_to(stop);
        true
    }

    /// Makes the step or click that was last undone, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(stop) = self.history.stop_after(self.game.moves()) else { return false };
        self.go_to(stop);
        true
    }

    /// Undoes everything. So a reset by mistake can be redone.
    pub fn reset(&mut self) {
        self.go_to(0);
    }

    /// Undoes all but this many `moves`. They can be redone.
    pub(crate) fn go_back_to(&mut self, moves: usize) {
        if moves < self.game.moves() {
            self.history.split_at(moves);
            self.go_to(moves);
        }
    }

    /// Selects a box or a pusher, pushes the selected box to a cell, or else walks there.
    ///
    /// A second click on the box, or one on a wall, drops the selection. An error says why nothing
    /// moved.
    pub fn click(&mut self, row: usize, column: usize) -> Result<()> {
        let selection = self.selection.take();
        let board = self.game.board();
        let Some(cell) = board.cell(row, column).filter(|&cell| board.inside[cell]) else {
            return Ok(());
        };
        self.check_can_move(0)?;
        match (selection, self.game.occupant(cell)) {
            (Some(selection), _) if selection.box_cell == cell => Ok(()),
            (_, Some((Piece::Box, _))) => self.select(cell),
            (_, Some((Piece::Pusher, index))) if index != self.pusher => {
                self.pusher = index;
                Ok(())
            }
            (Some(selection), _) => self.push_to(selection.box_cell, cell),
            (None, _) => self.walk_to(cell),
        }
    }

    /// The row and column of the box that was clicked.
    pub fn selected(&self) -> Option<(usize, usize)> {
        Some(self.game.board().position(self.selection.as_ref()?.box_cell))
    }

    /// The row and column of each cell that the selected box can be pushed to, in reading order.
    pub fn destinations(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.selection.iter().flat_map(|selection| &selection.destinations);
        cells.map(|&cell| self.game.board().position(cell))
    }

    /// Drops the selection, and says whether there was one.
    pub fn deselect(&mut self) -> bool {
        self.selection.take().is_some()
    }

    /// Plays steps in any form that [`Level::verify`] reads, from this position and up to a win.
    ///
    /// Text that cannot be read moves nothing. The moves before an illegal step are kept. As if
    /// they had been typed, they are undone one at a time.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        let replay = self.game.as_level().verify(text)?;
        self.check_can_move(replay.moves())?;
        for &step in replay.game().history() {
            self.make(step);
            self.history.add_stop();
            if self.game.is_solved() {
                return Ok(());
            }
        }
        replay.illegal_step().map_or(Ok(()), |error| Err(error.clone()))
    }

    fn select(&mut self, box_cell: usize) -> Result<()> {
        let mut tables = Tables::default();
        let destinations =
            Routes::new(&self.game, self.pusher, box_cell, &mut tables).destinations();
        if destinations.is_empty() {
            return Err(impossible("that box cannot be pushed from here"));
        }
        self.selection = Some(Selection { box_cell, destinations });
        Ok(())
    }

    fn push_to(&mut self, box_cell: usize, target: usize) -> Result<()> {
        let mut tables = Tables::default();
        let route = Routes::new(&self.game, self.pusher, box_cell, &mut tables).carry(target);
        self.follow(&route.ok_or_else(|| impossible("the box cannot be pushed there"))?)
    }

    fn walk_to(&mut self, target: usize) -> Result<()> {
        let mut tables = Tables::default();
        // No box is to move, so the pusher's own cell stands in for the box's.
        let start = self.game.pusher_cells()[self.pusher as usize];
        let route = Routes::new(&self.game, self.pusher, start, &mut tables).walk(target);
        self.follow(&route.ok_or_else(|| impossible("the pusher cannot walk there"))?)
    }

    /// Makes the moves of `route` up to a win. One undo takes them all back.
    fn follow(&mut self, route: &[Direction]) -> Result<()> {
        self.check_can_move(route.len())?;
        for &direction in route {
            let step = self.game.attempt(self.pusher, direction).map_err(impossible)?;
            self.make(step);
            if self.game.is_solved() {
                break;
            }
        }
        if !route.is_empty() {
            self.history.add_stop();
        }
        Ok(())
    }

    fn check_can_move(&self, moves: usize) -> Result<()> {
        if self.game.is_solved() {
            return Err(impossible("the level is solved"));
        }
        // A longer game could be saved, but never read back.
        if self.game.moves() + moves > MAX_STEPS {
            let limit = grouped(MAX_STEPS as u128);
            return Err(Error::limit(format!("this passes the limit of {limit} moves")));
        }
        Ok(())
    }

    fn make(&mut self, step: Move) {
        self.history.add(self.game.moves(), step);
        self.game.make(step);
        self.pusher = step.pusher;
        self.selection = None;
    }

    /// Undoes or redoes until this many `moves` are made.
    fn go_to(&mut self, moves: usize) {
        self.selection = None;
        while self.game.moves() > moves
            && let Some(step) = self.game.unmake()
        {
            self.pusher = step.pusher;
        }
        for &step in &self.history.moves[self.game.moves()..moves] {
            self.game.make(step);
            self.pusher = step.pusher;
        }
    }
}

fn impossible(reason: impl Into<String>) -> Error {
    Error::new(reason).of_kind(ErrorKind::IllegalStep)
}
