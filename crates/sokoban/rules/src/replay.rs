//! Plays a written solution, as far as it is legal.

use std::{fmt, ops::Range, sync::Arc};

use puzzle_parse::{Error, ErrorKind, Place, Result, grouped};

use crate::{
    board::Board,
    game::Game,
    level::{Level, Written},
    routes::MAX_EFFORT,
    steps::{self, MAX_STEPS, Notation, Prefix, Reading, Step},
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
    left_out: usize,
    is_out_of_steps: bool,
}

impl Level {
    /// Plays `solution`: LURD, the `b`, `m` and `M` steps, a list such as `up, left` or
    /// `["u", "l"]`, or a PDDL plan. It may stand in a longer reply that marks it as the answer, such
    /// as with `<answer>` tags. There it must give its steps, and cannot use `b`, `m` or `M`.
    ///
    /// Fails if it cannot be read, or passes a limit. An illegal step only ends the [`Replay`].
    pub fn verify(&self, solution: impl AsRef<[u8]>) -> Result<Replay, Error> {
        self.replay(&Written::alone(puzzle_parse::decode(solution.as_ref())?), &Notation::default())
    }

    /// Like [`verify`](Self::verify), by the rules of learning environments: a step that cannot be
    /// made does nothing, letter case means nothing, and play stops at the win.
    ///
    /// ```
    /// let level: sokoban_rules::Level = "#####\n#@$.#\n#####".parse()?;
    /// let replay = level.verify_leniently("<answer>Up || Right || Left</answer>")?;
    /// assert!(replay.is_solved());
    /// assert_eq!((replay.lurd().as_str(), replay.skipped_steps()), ("R", 1));
    /// # Ok::<(), sokoban_rules::Error>(())
    /// ```
    pub fn verify_leniently(&self, solution: impl AsRef<[u8]>) -> Result<Replay, Error> {
        let solution = Written::alone(puzzle_parse::decode(solution.as_ref())?);
        self.replay_by(Rules::LENIENT, &solution, &Notation::default())
    }

    /// [Verifies](Self::verify) each solution that was stored with the level.
    ///
    /// Saved games and reverse play are left out.
    pub fn verify_stored(&self) -> impl Iterator<Item = Result<Replay, Error>> + '_ {
        self.solutions().map(|solution| self.replay(solution, &Notation::default()))
    }

    /// Like [`verify`](Self::verify), for a solution in a known `notation`.
    pub fn replay(&self, solution: &Written, notation: &Notation) -> Result<Replay> {
        self.replay_by(Rules::STRICT, solution, notation)
    }

    /// Like [`replay`](Self::replay), by any `rules`.
    pub fn replay_by(
        &self,
        rules: Rules,
        solution: &Written,
        notation: &Notation,
    ) -> Result<Replay> {
        let read = |notation| {
            steps::read(solution, &self.board, notation)
                .map_err(|error| error.below(solution.lines_above))
        };
        let reading = read(notation)?;
        let doubt = reading.doubt;
        let replay = Replay::play(&self.board, rules, solution, reading)?;

        // If the integers could mean something else, and it would do better so, we cannot tell.
        if let Some([ours, other]) = doubt.filter(|_| !replay.is_solved())
            && let Ok(reading) = read(&Notation { prefix: Some(other), ..notation.clone() })
            && Replay::play(&self.board, rules, solution, reading)
                .is_ok_and(|again| again.rank() > replay.rank())
        {
            let [our_flag, other_flag] = [ours, other].map(Prefix::name);
            let [ours, other] = [ours, other].map(Prefix::describe);
            return Err(Error::new(format!(
                "its integers may be {ours} or {other}, and the steps do better as the latter: \
                 say which with `--prefix {our_flag}` or `--prefix {other_flag}`"
            )));
        }
        Ok(replay)
    }
}

impl Replay {
    /// The replay of the moves that `game` has made.
    pub fn of(game: &Game) -> Result<Self> {
        let solution = Written::alone(game.lurd());
        let reading = steps::read(&solution, &game.board, &Notation::default())?;
        Self::play(&game.board, Rules::STRICT, &solution, reading)
    }

    fn play(
        board: &Arc<Board>,
        rules: Rules,
        solution: &Written,
        reading: Reading,
    ) -> Result<Self> {
        let Written { text, lines_above, .. } = solution;
        let Reading { steps, left_out, .. } = reading;
        let located =
            |step: &Step, error: Error| error.at(Place::new(text, step.span())).below(*lines_above);

        let mut game = Game::new(board);
        game.moves.reserve(steps.len());
        let mut verifier = Verifier::new(game, rules, steps::is_mixed_case(&steps));
        let mut ends = Vec::with_capacity(steps.len());
        let mut illegal = None;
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
            if outcome.is_err() && rules.is_lenient {
                verifier.skipped_steps += 1;
            } else if let Err(reason) = outcome {
                let message = format!("step {} is illegal: {reason}", ends.len() + 1);
                illegal = Some(located(step, Error::new(message).of_kind(ErrorKind::IllegalStep)));
                break;
            }
            ends.push(moves as u32);
        }
        let is_out_of_steps = ends.len() < steps.len() && verifier.is_out_of_steps();
        let Verifier { game, skipped_steps, .. } = verifier;
        Ok(Self { game, steps, ends, illegal, skipped_steps, left_out, is_out_of_steps })
    }

    /// Solved is better than unfinished, and that is better than illegal.
    fn rank(&self) -> (bool, bool) {
        (self.is_solved(), self.illegal.is_none())
    }

    /// Why the level is not solved, if it is not.
    pub fn why_unsolved(&self) -> Option<&str> {
        match &self.illegal {
            Some(error) => Some(error.message()),
            None if self.is_solved() => None,
            None if self.is_out_of_steps => {
                Some("the steps pass --max-steps before every box is on a goal")
            }
            None if self.game.board.own_goals.is_some() => {
                Some("the steps end before every box is on its own goal")
            }
            None => Some("the steps end before every box is on a goal"),
        }
    }

    /// Says so if a part of the solution was not played.
    pub fn note(&self) -> Option<String> {
        let earlier = puzzle_parse::count(self.left_out, "earlier answer");
        (self.left_out > 0)
            .then(|| format!("left out: {earlier} in the reply, which --turns would play too"))
    }

    /// The game, where play ended.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many earlier answers of its reply were not played.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// Whether a budget of steps ended it before its last.
    pub fn is_out_of_steps(&self) -> bool {
        self.is_out_of_steps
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
    pub fn span_of_move(&self, index: usize) -> Option<Range<usize>> {
        self.steps.get(self.step_of_move(index)).map(Step::span)
    }

    /// The index of the step behind move `index`. Steps that were skipped count too.
    pub fn step_of_move(&self, index: usize) -> usize {
        self.ends.partition_point(|&end| end as usize <= index)
    }

    /// Whether its steps name any pusher or box by number.
    pub fn uses_numbers(&self) -> bool {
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
