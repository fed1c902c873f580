//! Plays a written solution, as far as it is legal.

use std::{fmt, ops::Range, sync::Arc};

use puzzle_parse::{Error, Place, Result, count, grouped};

use crate::{
    board::{Board, Piece},
    direction::Direction,
    game::Game,
    level::Written,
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

impl Replay {
    pub(crate) fn new(
        board: &Arc<Board>,
        solution: &Written,
        prefix: Option<Prefix>,
    ) -> Result<Self> {
        let Written { text, lines_above } = solution;
        let steps = steps::steps(text, board.pushers.len(), prefix)
            .map_err(|error| error.below(*lines_above))?;
        let located = |step: &Step, message: String| {
            Error::new(message).at(Place::new(text, step.span())).below(*lines_above)
        };

        let mut referee = Referee {
            game: Game::new(board),
            is_strict: steps::is_mixed_case(&steps),
            tables: Tables::default(),
        };
        let (mut ends, mut illegal) = (Vec::with_capacity(steps.len()), None);
        for step in &steps {
            let outcome = referee.take(step);
            let moves = referee.game.moves.len();
            for (amount, limit, things) in [
                (referee.tables.effort, MAX_EFFORT, "cells searched for routes"),
                (moves, MAX_STEPS, "moves"),
            ] {
                if amount > limit {
                    return Err(located(
                        step,
                        format!("this passes the limit of {} {things}", grouped(limit as u128)),
                    ));
                }
            }
            if let Err(reason) = outcome {
                illegal =
                    Some(located(step, format!("step {} is illegal: {reason}", ends.len() + 1)));
                break;
            }
            ends.push(moves as u32);
        }
        Ok(Self { game: referee.game, steps, ends, illegal })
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

    /// Where the step that makes this move, from 0, is written. Past the last is the illegal one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn span_of_move(&self, index: usize) -> Option<Range<usize>> {
        self.steps.get(self.ends.partition_point(|&end| end as usize <= index)).map(Step::span)
    }

    /// Whether its steps name any pusher or box by number.
    #[cfg(feature = "cli")]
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

struct Referee {
    game: Game,
    /// Whether the case of a LURD letter must be right.
    is_strict: bool,
    tables: Tables,
}

impl Referee {
    /// Makes the moves of `step`, or says why it is illegal.
    fn take(&mut self, step: &Step) -> Result<(), String> {
        let (pusher, pushers) = (step.pusher - 1, self.game.pushers.len());
        if pusher as usize >= pushers {
            return Err(format!(
                "there is no pusher {}, as the level has {}",
                step.pusher,
                count(pushers, "pusher")
            ));
        }
        let route = match step.action {
            Action::Go { direction, is_capital } => return self.go(pusher, direction, is_capital),
            Action::Push(number, direction) => self.push(pusher, number, direction)?,
            Action::Carry(lines) => {
                let [top, left, row, column] = lines.map(usize::from);
                self.carry(pusher, (top, left), (row, column))?
            }
            Action::CarryCells(cells) => {
                let [from, to] = cells.map(|cell| self.game.board.position(cell as usize));
                self.carry(pusher, from, to)?
            }
        };
        route
            .into_iter()
            .try_for_each(|way| self.game.attempt(pusher, way).map(|step| self.game.make(step)))
    }

    fn go(&mut self, pusher: u32, direction: Direction, is_capital: bool) -> Result<(), String> {
        let (step, letter) = (self.game.attempt(pusher, direction)?, direction.letter(is_capital));
        match (step.is_push, is_capital) {
            (true, false) if self.is_strict => {
                Err(format!("`{letter}` walks, but a box is in the way"))
            }
            (false, true) if self.is_strict => {
                Err(format!("`{letter}` pushes, but there is no box to push"))
            }
            _ => {
                self.game.make(step);
                Ok(())
            }
        }
    }

    fn push(
        &mut self,
        pusher: u32,
        number: u32,
        direction: Direction,
    ) -> Result<Vec<Direction>, String> {
        let index = self.game.board.box_numbers.binary_search(&number);
        let load = self.game.boxes[index.map_err(|_| format!("there is no box {number}"))?];
        let route = Routes::new(&self.game, pusher, load, &mut self.tables).push(direction);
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
        let (board, squares) = (&self.game.board, &self.game.board.squares);
        let cell = |(row, column)| match row < squares.height() && column < squares.width {
            true => Ok(row * squares.width + column),
            false => Err(format!("row {row}, column {column} is off the board")),
        };
        let (from, to) = (cell(from)?, cell(to)?);
        if !matches!(self.game.occupant(from), Some((Piece::Box, _))) {
            return Err(format!("there is no box at {}", board.place(from)));
        }
        let route = Routes::new(&self.game, pusher, from, &mut self.tables).carry(to);
        route.ok_or_else(|| {
            format!("the box at {} cannot be pushed to {}", board.place(from), board.place(to))
        })
    }
}
