//! The rules: a board in play, with every move so far.

use std::{fmt, sync::Arc};

use puzzle_parse::{Error, ErrorKind, count};

use crate::{
    board::{Board, Piece, Square},
    direction::Direction,
    level::Level,
};

/// A walk or a push, by one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    /// An index into the game's pushers, so one less than the pusher's number.
    pub pusher: u32,
    /// The way that the pusher goes.
    pub direction: Direction,
    /// Whether a box goes with it.
    pub is_push: bool,
}

impl Move {
    /// Adds its letter to `lurd`, after the pusher's number unless that is 1.
    pub fn write_to(self, lurd: &mut String) {
        if self.pusher > 0 {
            *lurd += &(self.pusher + 1).to_string();
        }
        lurd.push(self.direction.letter(self.is_push));
    }
}

/// A level in play, which can be stepped, undone and inspected. [`Level::play`] starts one.
///
/// Rows and columns count from 0, on the board as it was written. A game is displayed as its
/// board now stands, in XSB symbols.
///
/// ```
/// use sokoban_rules::{Direction, ErrorKind, Level, Square};
///
/// let level: Level = "#####\n#@$.#\n#####".parse()?;
/// let mut game = level.play();
/// assert_eq!(game.square(1, 3), Some(Square::Goal));
///
/// game.step(Direction::Right)?;
/// assert!(game.is_solved());
/// assert_eq!(game.boxes().collect::<Vec<_>>(), [(1, 3)]);
///
/// let blocked = game.step(Direction::Right).unwrap_err();
/// assert_eq!(blocked.kind(), ErrorKind::IllegalStep);
///
/// assert!(game.undo());
/// assert_eq!(game.to_string(), level.to_string());
/// # Ok::<(), sokoban_rules::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game {
    pub(crate) board: Arc<Board>,
    /// The cells that the pushers and the boxes are on now, in the order of their numbers.
    pub(crate) pushers: Vec<usize>,
    pub(crate) boxes: Vec<usize>,
    /// What is in each cell, and its index in one of those lists.
    occupants: Vec<Option<(Piece, u32)>>,
    pub(crate) moves: Vec<Move>,
    pub(crate) pushes: usize,
}

impl Level {
    /// Starts a game of this level.
    pub fn play(&self) -> Game {
        Game::new(&self.board)
    }
}

impl Game {
    /// Moves pusher 1 by one cell, and pushes a box that is in its way.
    ///
    /// Fails with [`ErrorKind::IllegalStep`], and changes nothing, if the pusher or the box is
    /// blocked. A game that is solved can still be played on.
    pub fn step(&mut self, direction: Direction) -> Result<(), Error> {
        self.step_pusher(1, direction)
    }

    /// Like [`step`](Self::step), for the pusher with this `number`, counting from 1.
    ///
    /// Fails with [`ErrorKind::InvalidArgument`] if the level has no such pusher.
    pub fn step_pusher(&mut self, number: usize, direction: Direction) -> Result<(), Error> {
        let pusher = self.pusher_index(number).map_err(Error::argument)?;
        let step = self
            .attempt(pusher, direction)
            .map_err(|reason| Error::new(reason).of_kind(ErrorKind::IllegalStep))?;
        self.make(step);
        Ok(())
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.unmake().is_some()
    }

    /// Whether every box is on a goal: its own, if the level is a PDDL problem that gives it one.
    pub fn is_solved(&self) -> bool {
        self.boxes.iter().enumerate().all(|(index, &cell)| self.board.is_goal_for(index, cell))
    }

    /// The number of rows and the number of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.board.squares.height(), self.board.squares.width)
    }

    /// The square at a row and column, or `None` if that is off the board.
    pub fn square(&self, row: usize, column: usize) -> Option<Square> {
        let cell = self.board.cell(row, column)?;
        Some(self.board.squares.cells[cell])
    }

    /// The row and column of each pusher, in the order of their numbers.
    pub fn pushers(&self) -> impl Iterator<Item = (usize, usize)> {
        self.pushers.iter().map(|&cell| self.board.position(cell))
    }

    /// The row and column of each box. A box keeps its place in this order as it moves.
    pub fn boxes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.boxes.iter().map(|&cell| self.board.position(cell))
    }

    /// The number of moves made and not undone, pushes included.
    pub fn moves(&self) -> usize {
        self.moves.len()
    }

    /// The number of those moves that were pushes.
    pub fn pushes(&self) -> usize {
        self.pushes
    }

    /// The moves so far in LURD, as [`Level::verify`] reads it: `l`, `u`, `r` or `d` for a walk,
    /// and a capital for a push. Those of any pusher but the first have its number before them.
    pub fn lurd(&self) -> String {
        let mut lurd = String::with_capacity(self.moves.len());
        for step in &self.moves {
            step.write_to(&mut lurd);
        }
        lurd
    }

    /// The walls and goals, and where the pieces started.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The [cell](Board) of each pusher, in the order of their numbers.
    pub fn pusher_cells(&self) -> &[usize] {
        &self.pushers
    }

    /// The [cell](Board) of each box, in the order of [`boxes`](Self::boxes).
    pub fn box_cells(&self) -> &[usize] {
        &self.boxes
    }

    /// The moves that were made and not undone.
    pub fn history(&self) -> &[Move] {
        &self.moves
    }

    /// The same level at its start.
    pub fn restarted(&self) -> Self {
        Self::new(&self.board)
    }

    /// The same game, with only its first `moves` made.
    pub fn after(&self, moves: usize) -> Self {
        let mut earlier = self.restarted();
        self.moves.iter().take(moves).for_each(|&step| earlier.make(step));
        earlier
    }

    /// A level that starts where this game stands.
    pub fn as_level(&self) -> Level {
        Level::new(Board {
            pushers: self.pushers.clone(),
            boxes: self.boxes.clone(),
            ..Board::clone(&self.board)
        })
    }

    pub(crate) fn new(board: &Arc<Board>) -> Self {
        let mut occupants = vec![None; board.inside.len()];
        for (piece, cells) in [(Piece::Pusher, &board.pushers), (Piece::Box, &board.boxes)] {
            for (&cell, index) in cells.iter().zip(0..) {
                occupants[cell] = Some((piece, index));
            }
        }
        Self {
            board: Arc::clone(board),
            pushers: board.pushers.clone(),
            boxes: board.boxes.clone(),
            occupants,
            moves: Vec::new(),
            pushes: 0,
        }
    }

    /// The index of the pusher with this `number`, or why there is none.
    #[inline]
    pub fn pusher_index(&self, number: usize) -> Result<u32, String> {
        if (1..=self.pushers.len()).contains(&number) {
            return Ok(number as u32 - 1);
        }
        let pushers = count(self.pushers.len(), "pusher");
        Err(format!("there is no pusher {number}, as the level has {pushers}"))
    }

    /// What stands on `cell`, and its index among the pushers or the boxes.
    pub fn occupant(&self, cell: usize) -> Option<(Piece, u32)> {
        self.occupants[cell]
    }

    /// Whether a piece could move onto `cell`.
    pub fn is_free(&self, cell: usize) -> bool {
        self.board.inside[cell] && self.occupants[cell].is_none()
    }

    /// The move that `pusher` would make in `direction`, or why it cannot.
    pub fn attempt(&self, pusher: u32, direction: Direction) -> Result<Move, String> {
        let ahead = self.board.next(self.pushers[pusher as usize], direction);
        let is_push = matches!(self.occupants[ahead], Some((Piece::Box, _)));
        let end = if is_push { self.board.next(ahead, direction) } else { ahead };
        if self.is_free(end) {
            return Ok(Move { pusher, direction, is_push });
        }
        let obstacle = match self.occupants[end] {
            None => "a wall",
            Some((Piece::Box, _)) => "another box",
            Some((Piece::Pusher, _)) => "another pusher",
        };
        let blocked = if is_push { "box" } else { "pusher" };
        Err(format!("the {blocked} is blocked by {obstacle} at {}", self.board.place(end)))
    }

    /// Makes a move that is known to be legal.
    pub fn make(&mut self, step: Move) {
        let from = self.pushers[step.pusher as usize];
        if step.is_push {
            self.shift(self.board.next(from, step.direction), step.direction);
        }
        self.shift(from, step.direction);
        self.pushes += usize::from(step.is_push);
        self.moves.push(step);
    }

    /// Takes back the last move, and returns it.
    pub fn unmake(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        let from = self.pushers[step.pusher as usize];
        let back = step.direction.opposite();
        self.shift(from, back);
        if step.is_push {
            self.shift(self.board.next(from, step.direction), back);
        }
        self.pushes -= usize::from(step.is_push);
        Some(step)
    }

    /// Moves the piece on `from` to the next cell, which is free.
    fn shift(&mut self, from: usize, direction: Direction) {
        let to = self.board.next(from, direction);
        self.occupants.swap(from, to);
        match self.occupants[to] {
            Some((Piece::Pusher, index)) => self.pushers[index as usize] = to,
            Some((Piece::Box, index)) => self.boxes[index as usize] = to,
            None => {}
        }
    }
}

/// The board as it now stands.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.board.picture(&self.pushers, &self.boxes))
    }
}
