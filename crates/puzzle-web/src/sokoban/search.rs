//! The long work: hints, solving and optimizing.
//!
//! The libraries have no clock in WebAssembly. So their own limits on time are put out of the way,
//! and a watcher that can ask the browser for the time ends the work.

use std::{ops::ControlFlow, time::Duration};

use puzzle_parse::{Error, Result, count, grouped};
use serde::{Deserialize, Serialize};
use sokoban_play::{Round, Search, key};
use sokoban_rules::{Level, Score};
use sokoban_solver::{
    Limit, Metric, Optimizer, OptimizerProgress, SearchProgress, Solver, Verdict,
};
use tsify::Tsify;

use super::visualizer::SokobanPuzzle;
use crate::host;

/// A browser may end a tab that holds much more.
const MEMORY_MEBIBYTES: usize = 512;
const NO_TIME_LIMIT: Duration = Duration::from_secs(u32::MAX as u64);
const HINT_SECONDS: f64 = 30.0;

/// The time that some work has had, and may have.
struct Timer {
    start: f64,
    seconds: f64,
}

impl Timer {
    fn start(seconds: f64) -> Self {
        Self { start: host::seconds(), seconds }
    }

    /// Tells the page how the work is going, and ends it if its time is up.
    fn report(&self, detail: impl FnOnce() -> String) -> ControlFlow<()> {
        let fraction = (host::seconds() - self.start) / self.seconds;
        if host::is_report_due() {
            host::report_detail(fraction, &detail());
        }
        if fraction < 1.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

fn describe(progress: SearchProgress, level: &Level) -> String {
    let mut facts = vec![format!("{} positions", grouped(progress.positions.into()))];
    if let Some(packed) = progress.packed {
        facts.push(format!("{packed} of {} on goals", count(level.boxes(), "box")));
    }
    if let Some(bound) = progress.lower_bound {
        facts.push(format!("none shorter than {bound}"));
    }
    facts.join(" · ")
}

fn why_it_stopped(limit: Limit) -> String {
    match limit {
        Limit::Time => "the time ran out".to_owned(),
        Limit::Memory => format!("it reached the limit of {MEMORY_MEBIBYTES} MiB of memory"),
        Limit::Pushers => "the search takes only one pusher".to_owned(),
        Limit::OwnGoals => "each box has its own goal, which the search cannot honour".to_owned(),
        _ => "the level is too large for the search".to_owned(),
    }
}

/// What to look for. The page only passes it on, and shows progress unless it is `Quick`.
#[derive(Serialize, Deserialize, Tsify)]
pub(crate) struct SearchKind(
    #[tsify(type = "\"Quick\" | \"Thorough\" | \"Back\"")] pub(crate) Search,
);

/// A position in a game.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    board: String,
    lurd: String,
    search: SearchKind,
}

impl Question {
    /// Looks for a way to win from it.
    pub(crate) fn advise(&self) -> Result<Finding> {
        let level = key::level_of(&self.board)?;
        let mut round = Round::new(&level);
        if !self.lurd.is_empty() {
            round.paste(&self.lurd)?;
        }
        let timer = Timer::start(HINT_SECONDS);
        let watcher = |progress| timer.report(|| describe(progress, &level));
        Ok(match self.search.0.run(round.game(), &watcher) {
            sokoban_play::Finding::Winnable(lurd) => Finding::Winnable(lurd),
            sokoban_play::Finding::Lost { lurd, stuck } => Finding::Lost(lurd, stuck),
            sokoban_play::Finding::LastWinnable { moves, is_certain } => {
                Finding::LastWinnable(moves, is_certain)
            }
            sokoban_play::Finding::Unknown(Limit::Time) => Finding::OutOfTime,
            sokoban_play::Finding::Unknown(Limit::Memory) => Finding::OutOfMemory,
            sokoban_play::Finding::Unknown(Limit::Pushers) => Finding::SeveralPushers,
            sokoban_play::Finding::Unknown(_) => Finding::TooLarge,
        })
    }
}

/// A finding as JSON, on its way from the worker that searched to the one that plays.
#[derive(Serialize, Deserialize, Tsify)]
pub(crate) enum Finding {
    Winnable(String),
    Lost(String, Vec<usize>),
    LastWinnable(usize, bool),
    OutOfTime,
    OutOfMemory,
    SeveralPushers,
    TooLarge,
}

impl From<Finding> for sokoban_play::Finding {
    fn from(finding: Finding) -> Self {
        match finding {
            Finding::Winnable(lurd) => Self::Winnable(lurd),
            Finding::Lost(lurd, stuck) => Self::Lost { lurd, stuck },
            Finding::LastWinnable(moves, is_certain) => Self::LastWinnable { moves, is_certain },
            Finding::OutOfTime => Self::Unknown(Limit::Time),
            Finding::OutOfMemory => Self::Unknown(Limit::Memory),
            Finding::SeveralPushers => Self::Unknown(Limit::Pushers),
            Finding::TooLarge => Self::Unknown(Limit::Size),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Aim {
    Any,
    Moves,
    Pushes,
}

/// A request to solve a level, or to shorten its solution.
#[derive(Deserialize, Tsify)]
pub(crate) struct Order {
    puzzle: SokobanPuzzle,
    solution: String,
    aim: Aim,
    seconds: f64,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Found {
    lurd: Option<String>,
    outcome: String,
}

impl Order {
    pub(crate) fn solve(&self) -> Result<Found> {
        let level = self.puzzle.level()?;
        let solver = Solver::new()
            .optimal(self.aim != Aim::Any)
            .minimize(self.metric().0)
            .time_limit(NO_TIME_LIMIT)
            .memory_limit(MEMORY_MEBIBYTES << 20);
        let timer = Timer::start(self.seconds);
        let watcher = |progress| timer.report(|| describe(progress, &level));
        let (lurd, outcome) = match solver.solve_watched(&level, &watcher) {
            Verdict::Solved(found) if !self.is_improved_by(Score::of(found.game()), &level) => {
                let score = Score::of(found.game());
                (None, format!("Found a solution of {score}. Yours is no worse, so it stays."))
            }
            Verdict::Solved(found) if self.aim == Aim::Any => {
                (Some(found.lurd()), "Found a solution. Optimize may shorten it.".to_owned())
            }
            Verdict::Solved(found) => {
                let counted = self.metric().1;
                (Some(found.lurd()), format!("Found a solution with the fewest {counted}."))
            }
            Verdict::Unsolvable => (None, "It is proven that there is no solution.".to_owned()),
            Verdict::GaveUp(limit) => {
                (None, format!("No solution was found, as {}.", why_it_stopped(limit)))
            }
        };
        Ok(Found { lurd, outcome })
    }

    pub(crate) fn optimize(&self) -> Result<Found> {
        let original = self.puzzle.level()?.verify(&self.solution)?;
        if !original.is_solved() {
            return Err(Error::argument("only a solution that solves its level can be optimized"));
        }
        let (metric, counted) = self.metric();
        let timer = Timer::start(self.seconds);
        let optimizer = Optimizer::new()
            .minimize(metric)
            .time_limit(NO_TIME_LIMIT)
            .memory_limit(MEMORY_MEBIBYTES << 20);
        let watcher = |best: OptimizerProgress| {
            timer.report(|| format!("so far {}", Score { moves: best.moves, pushes: best.pushes }))
        };
        let optimized = optimizer.optimize_reporting(&original, watcher, host::report_best)?;

        let found = optimized.solution;
        let before = Score::of(original.game());
        let after = Score::of(found.game());
        let is_better = after != before;
        let change = if is_better {
            format!("Improved from {before} to {after}.")
        } else {
            "Nothing better was found.".to_owned()
        };
        let proof = match optimized.limit {
            None => format!("No solution has fewer {counted}."),
            Some(limit) => format!("There may be a better one, as {}.", why_it_stopped(limit)),
        };
        Ok(Found { lurd: is_better.then(|| found.lurd()), outcome: format!("{change} {proof}") })
    }

    /// Whether a solution with the score `found` should replace the one in the box.
    fn is_improved_by(&self, found: Score, level: &Level) -> bool {
        let replay = level.verify(&self.solution).ok();
        let valid = replay.filter(|replay| replay.is_solved() && replay.illegal_step().is_none());
        let Some(own) = valid.map(|replay| Score::of(replay.game())) else { return true };
        match self.aim {
            Aim::Moves => (found.moves, found.pushes) < (own.moves, own.pushes),
            Aim::Pushes => (found.pushes, found.moves) < (own.pushes, own.moves),
            Aim::Any => found != own && found.moves <= own.moves && found.pushes <= own.pushes,
        }
    }

    /// What to have the fewest of, and its name.
    fn metric(&self) -> (Metric, &'static str) {
        match self.aim {
            Aim::Pushes => (Metric::Pushes, "pushes"),
            Aim::Moves | Aim::Any => (Metric::Moves, "moves"),
        }
    }
}
