//! The rules: a board in play, with every move so far.

use std::{fmt, sync::Arc};

use crate::{
    board::{Board, Piece},
    direction::Direction,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move {
    /// From 0.
    pub(crate) pusher: u32,
    pub(crate) direction: Direction,
    pub(crate) is_push: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Game {
    pub(crate) board: Arc<Board>,
    /// Their cells now, in the board's order.
    pub(crate) pushers: Vec<usize>,
    pub(crate) boxes: Vec<usize>,
    /// What is in each cell, and its index in one of those lists.
    occupants: Vec<Option<(Piece, u32)>>,
    pub(crate) moves: Vec<Move>,
    pub(crate) pushes: usize,
}

impl Game {
    pub(crate) fn new(board: &Arc<Board>) -> Self {
        let mut occupants = vec![None; board.inside.len()];
        for (piece, cells) in [(Piece::Pusher, &board.pushers), (Piece::Box, &board.boxes)] {
            cells.iter().zip(0..).for_each(|(&cell, index)| occupants[cell] = Some((piece, index)));
        }
        let (pushers, boxes) = (board.pushers.clone(), board.boxes.clone());
        Self { board: Arc::clone(board), pushers, boxes, occupants, moves: Vec::new(), pushes: 0 }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.boxes.iter().all(|&cell| self.board.is_goal(cell))
    }

    pub(crate) fn occupant(&self, cell: usize) -> Option<(Piece, u32)> {
        self.occupants[cell]
    }

    pub(crate) fn is_free(&self, cell: usize) -> bool {
        self.board.inside[cell] && self.occupants[cell].is_none()
    }

    /// The move that `pusher` would make in `direction`, or why it cannot.
    pub(crate) fn attempt(&self, pusher: u32, direction: Direction) -> Result<Move, String> {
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
    pub(crate) fn make(&mut self, step: Move) {
        let from = self.pushers[step.pusher as usize];
        if step.is_push {
            self.shift(self.board.next(from, step.direction), step.direction);
        }
        self.shift(from, step.direction);
        self.pushes += usize::from(step.is_push);
        self.moves.push(step);
    }

    #[cfg(feature = "cli")]
    pub(crate) fn undo(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        let (from, back) = (self.pushers[step.pusher as usize], step.direction.opposite());
        self.shift(from, back);
        if step.is_push {
            self.shift(self.board.next(from, step.direction), back);
        }
        self.pushes -= usize::from(step.is_push);
        Some(step)
    }

    fn shift(&mut self, from: usize, direction: Direction) {
        let to = self.board.next(from, direction);
        self.occupants.swap(from, to);
        match self.occupants[to] {
            Some((Piece::Pusher, index)) => self.pushers[index as usize] = to,
            Some((Piece::Box, index)) => self.boxes[index as usize] = to,
            None => {}
        }
    }

    /// The moves so far. Those of any pusher but the first have its number.
    pub(crate) fn lurd(&self) -> String {
        let mut lurd = String::with_capacity(self.moves.len());
        for step in &self.moves {
            lurd.extend((step.pusher > 0).then(|| (step.pusher + 1).to_string()));
            lurd.push(step.direction.letter(step.is_push));
        }
        lurd
    }
}

/// The board as it now stands.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.board.picture(&self.pushers, &self.boxes))
    }
}
