//! Plays a written solution, as far as it is legal.

use std::{fmt, ops::Range, sync::Arc};

use puzzle_parse::{Error, ErrorKind, Place, Result, grouped};

use crate::{
    board::Board,
    game::Game,
    level::{Level, Written},
    routes::MAX_EFFORT,
    steps::{self, MAX_STEPS, Prefix, Step},
    verifier::{Rules, Verifier},
};

/// A solution, played to its end or to its first illegal step.
///
/// It is displayed as the board at that moment.
#[derive(Debug, Clone)]
pub struct Replay {
    pub(crate) game: Game,
    steps: Vec<Step>,
    /// For each step taken, the number of moves made by its end.
    ends: Vec<u32>,
    illegal: Option<Error>,
    skipped_steps: usize,
}

impl Level {
    /// Plays `solution`: LURD, the `b`, `m` and `M` steps, a list such as `up, left` or
    /// `["u", "l"]`, or a PDDL plan. It may stand between `<answer>` tags in a longer text.
    ///
    /// Fails if it cannot be read, or passes a limit. An illegal step only ends the [`Replay`].
    pub fn verify(&self, solution: impl AsRef<[u8]>) -> Result<Replay, Error> {
        self.replay(&Written::alone(puzzle_parse::decode(solution.as_ref())?), None)
    }

    /// Like [`verify`](Self::verify), by the rules of learning environments: a step that cannot be
    /// made does nothing, letter case means nothing, and play stops at the win.
    ///
    /// ```
    /// let level: sokoban::Level = "#####\n#@$.#\n#####".parse()?;
    /// let replay = level.verify_leniently("<answer>Up || Right || Left</answer>")?;
    /// assert!(replay.is_solved());
    /// assert_eq!((replay.lurd().as_str(), replay.skipped_steps()), ("R", 1));
    /// # Ok::<(), sokoban::Error>(())
    /// ```
    pub fn verify_leniently(&self, solution: impl AsRef<[u8]>) -> Result<Replay, Error> {
        let solution = Written::alone(puzzle_parse::decode(solution.as_ref())?);
        self.replay_by(Rules::Lenient, &solution, None)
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

    pub(crate) fn replay_by(
        &self,
        rules: Rules,
        solution: &Written,
        prefix: Option<Prefix>,
    ) -> Result<Replay> {
        Replay::by(&self.board, rules, solution, prefix)
    }
}

impl Replay {
    pub(crate) fn new(
        board: &Arc<Board>,
        solution: &Written,
        prefix: Option<Prefix>,
    ) -> Result<Self> {
        Self::by(board, Rules::Strict, solution, prefix)
    }

    fn by(
        board: &Arc<Board>,
        rules: Rules,
        solution: &Written,
        prefix: Option<Prefix>,
    ) -> Result<Self> {
        let Written { text, lines_above } = solution;
        let steps = steps::steps(text, board, prefix).map_err(|error| error.below(*lines_above))?;
        let located =
            |step: &Step, error: Error| error.at(Place::new(text, step.span())).below(*lines_above);

        let mut game = Game::new(board);
        game.moves.reserve(steps.len());
        let mut verifier = Verifier::new(game, rules, steps::is_mixed_case(&steps));
        let mut ends = Vec::with_capacity(steps.len());
        let mut illegal = None;
        let mut skipped_steps = 0;
        for step in &steps {
            if verifier.is_over() {
                break;
            }
            let outcome = verifier.take(step);
            let moves = verifier.game.moves.len();
            if verifier.tables.effort > MAX_EFFORT {
                return Err(located(step, past_limit(MAX_EFFORT, "cells searched for routes")));
            }
            if moves > MAX_STEPS {
                return Err(located(step, past_limit(MAX_STEPS, "moves")));
            }
            if outcome.is_err() && rules == Rules::Lenient {
                skipped_steps += 1;
            } else if let Err(reason) = outcome {
                let message = format!("step {} is illegal: {reason}", ends.len() + 1);
                illegal = Some(located(step, Error::new(message).of_kind(ErrorKind::IllegalStep)));
                break;
            }
            ends.push(moves as u32);
        }
        Ok(Self { game: verifier.game, steps, ends, illegal, skipped_steps })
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

    /// The number of steps that did nothing in [lenient](Level::verify_leniently) play.
    pub fn skipped_steps(&self) -> usize {
        self.skipped_steps
    }

    /// The bytes of the solution that hold the step behind move `index`, counting from 0.
    ///
    /// The index after the last move gives the illegal step, if there is one.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub(crate) fn span_of_move(&self, index: usize) -> Option<Range<usize>> {
        self.steps.get(self.ends.partition_point(|&end| end as usize <= index)).map(Step::span)
    }

    /// Whether its steps name any pusher or box by number.
    #[cfg(feature = "tools")]
    pub(crate) fn uses_numbers(&self) -> bool {
        self.game.board.needs_numbers()
            || self.steps.iter().any(|step| matches!(step.action, steps::Action::Push(..)))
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
