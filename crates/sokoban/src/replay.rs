//! Plays a written solution, as far as it is legal.

use std::{fmt, ops::Range, sync::Arc};

use puzzle_parse::{Error, ErrorKind, Place, Result, grouped};

use crate::{
    board::{Board, Piece},
    direction::Direction,
    game::Game,
    level::{Level, Written},
    routes::{MAX_EFFORT, Routes, Tables},
    steps::{self, Action, MAX_STEPS, Prefix, Step},
};

/// A solution, played to its end or to its first illegal step.
///
/// It is displayed as the board at that moment.
#[derive(Debug, Clone)]
pub struct Replay {
    pub(crate) game: Game,
    steps: Vec<Step>,
    /// For each legal step, the number of moves made by its end.
    ends: Vec<u32>,
    illegal: Option<Error>,
}

impl Level {
    /// Plays `solution`: LURD, or the `b`, `m` and `M` steps.
    ///
    /// Fails if it cannot be read, or passes a limit. An illegal step only ends the [`Replay`].
    pub fn verify(&self, solution: impl AsRef<[u8]>) -> Result<Replay, Error> {
        self.replay(&Written::alone(puzzle_parse::decode(solution.as_ref())?), None)
    }

    /// [Verifies](Self::verify) each solution that was stored with the level.
    ///
    /// Saved games and reverse play are left out.
    pub fn verify_stored(&self) -> impl Iterator<Item = Result<Replay, Error>> + '_ {
        self.solutions().map(|solution| self.replay(solution, None))
    }

    pub(crate) fn replay(&self, solution: &Written, prefix: Option<Prefix>) -> Result<Replay> {
        Replay::new(&self.board, solution, prefix)
    }
}

impl Replay {
    pub(crate) fn new(
        board: &Arc<Board>,
        solution: &Written,
        prefix: Option<Prefix>,
    ) -> Result<Self> {
        let Written { text, lines_above } = solution;
        let steps = steps::steps(text, board.pushers.len(), prefix)
            .map_err(|error| error.below(*lines_above))?;
        let located =
            |step: &Step, error: Error| error.at(Place::new(text, step.span())).below(*lines_above);

        let mut verifier = Verifier {
            game: Game::new(board),
            is_strict: steps::is_mixed_case(&steps),
            tables: Tables::default(),
        };
        let mut ends = Vec::with_capacity(steps.len());
        let mut illegal = None;
        for step in &steps {
            let outcome = verifier.take(step);
            let moves = verifier.game.moves.len();
            if verifier.tables.effort > MAX_EFFORT {
                return Err(located(step, past_limit(MAX_EFFORT, "cells searched for routes")));
            }
            if moves > MAX_STEPS {
                return Err(located(step, past_limit(MAX_STEPS, "moves")));
            }
            if let Err(reason) = outcome {
                let message = format!("step {} is illegal: {reason}", ends.len() + 1);
                illegal = Some(located(step, Error::new(message).of_kind(ErrorKind::IllegalStep)));
                break;
            }
            ends.push(moves as u32);
        }
        Ok(Self { game: verifier.game, steps, ends, illegal })
    }

    /// Whether every step was legal, and every box ends on a goal.
    pub fn is_solved(&self) -> bool {
        self.illegal.is_none() && self.game.is_solved()
    }

    /// The number of moves made, pushes included.
    pub fn moves(&self) -> usize {
        self.game.moves.len()
    }

    /// The number of pushes made.
    pub fn pushes(&self) -> usize {
        self.game.pushes
    }

    /// The moves made, in plain LURD. Those of any pusher but the first have its number.
    pub fn lurd(&self) -> String {
        self.game.lurd()
    }

    /// The place of the step that ended the replay, and why it is illegal.
    pub fn illegal_step(&self) -> Option<&Error> {
        self.illegal.as_ref()
    }

    /// The bytes of the solution that hold the step behind move `index`, counting from 0.
    ///
    /// The index after the last move gives the illegal step, if there is one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn span_of_move(&self, index: usize) -> Option<Range<usize>> {
        self.steps.get(self.ends.partition_point(|&end| end as usize <= index)).map(Step::span)
    }

    /// Whether its steps name any pusher or box by number.
    #[cfg(feature = "tools")]
    pub(crate) fn uses_numbers(&self) -> bool {
        self.game.board.needs_numbers()
            || self.steps.iter().any(|step| matches!(step.action, Action::Push(..)))
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.game.fmt(f)
    }
}

fn past_limit(limit: usize, things: &str) -> Error {
    Error::limit(format!("this passes the limit of {} {things}", grouped(limit as u128)))
}

/// Turns steps into moves, and makes them in a game.
struct Verifier {
    game: Game,
    /// Whether the case of a LURD letter must be right.
    is_strict: bool,
    tables: Tables,
}

impl Verifier {
    /// Makes the moves of `step`, or says why it is illegal.
    fn take(&mut self, step: &Step) -> Result<(), String> {
        let pusher = self.game.pusher_index(step.pusher as usize)?;
        let route = match step.action {
            Action::Go { direction, is_capital } => return self.go(pusher, direction, is_capital),
            Action::Push(number, direction) => self.push(pusher, number, direction)?,
            Action::Carry(coordinates) => {
                let [from_row, from_column, to_row, to_column] = coordinates.map(usize::from);
                self.carry(pusher, (from_row, from_column), (to_row, to_column))?
            }
            Action::CarryCells(cells) => {
                let [from, to] = cells.map(|cell| self.game.board.position(cell as usize));
                self.carry(pusher, from, to)?
            }
        };
        for direction in route {
            let step = self.game.attempt(pusher, direction)?;
            self.game.make(step);
        }
        Ok(())
    }

    fn go(&mut self, pusher: u32, direction: Direction, is_capital: bool) -> Result<(), String> {
        let step = self.game.attempt(pusher, direction)?;
        if self.is_strict && step.is_push != is_capital {
            let letter = direction.letter(is_capital);
            if is_capital {
                return Err(format!("`{letter}` pushes, but there is no box to push"));
            }
            return Err(format!("`{letter}` walks, but a box is in the way"));
        }
        self.game.make(step);
        Ok(())
    }

    fn push(
        &mut self,
        pusher: u32,
        number: u32,
        direction: Direction,
    ) -> Result<Vec<Direction>, String> {
        let index = self.game.board.box_numbers.binary_search(&number);
        let box_cell = self.game.boxes[index.map_err(|_| format!("there is no box {number}"))?];
        let route = Routes::new(&self.game, pusher, box_cell, &mut self.tables).push(direction);
        route.ok_or_else(|| {
            format!("the pusher cannot get behind box {number} to push it {}", direction.name())
        })
    }

    fn carry(
        &mut self,
        pusher: u32,
        from: (usize, usize),
        to: (usize, usize),
    ) -> Result<Vec<Direction>, String> {
        let board = &self.game.board;
        let cell = |(row, column)| {
            board
                .cell(row, column)
                .ok_or_else(|| format!("row {row}, column {column} is off the board"))
        };
        let from = cell(from)?;
        let to = cell(to)?;
        if !matches!(self.game.occupant(from), Some((Piece::Box, _))) {
            return Err(format!("there is no box at {}", board.place(from)));
        }
        let route = Routes::new(&self.game, pusher, from, &mut self.tables).carry(to);
        route.ok_or_else(|| {
            format!("the box at {} cannot be pushed to {}", board.place(from), board.place(to))
        })
    }
}
