//! Hints, the news that a position is lost, and the way back from one.
//!
//! A [`Search`] needs only a [`Game`], so it can run on another thread or in a web worker while
//! play goes on. Its [`Finding`] holds moves from the start of the level, so it is still true when
//! it comes late. A round compares those with its own by their pushes alone, because walking never
//! wins or loses a game.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Round;
use sokoban_rules::Game;
use sokoban_solver::{
    Limit, Solver, Watcher,
    explain::{Explainer, Push},
};

const QUICK_TIME: Duration = Duration::from_secs(1);
const QUICK_POSITIONS: u64 = 3000;
const POSITIONS_FOR_STUCK_GROUP: u64 = 20_000;
const TIME_FOR_GOING_BACK: Duration = Duration::from_secs(5);
const TIME_FOR_FEWEST_PUSHES: Duration = Duration::from_millis(500);
const TIME_FOR_ANY_SOLUTION: Duration = Duration::from_secs(30);
const MEMORY: usize = 512 << 20;

/// What to look for, and how hard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Search {
    /// Short enough to follow every push. It notices most positions that are lost.
    Quick,
    /// For a hint: briefly for the fewest pushes, and then up to 30 s for any solution.
    Thorough,
    /// For the last position of the game that can be won.
    Back,
}

/// What a [`Search`] found out. Moves are LURD from the start of the level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Finding {
    /// These moves pass through the position, and win.
    Winnable(String),
    /// Nothing wins after these moves.
    Lost {
        /// The moves.
        lurd: String,
        /// The indices of the boxes to blame, or none if they were not found. Pushing on cannot
        /// free them.
        stuck: Vec<usize>,
    },
    /// The game can be won after this many of its moves.
    LastWinnable {
        /// The number of moves.
        moves: usize,
        /// Whether it is proved that no later position can be.
        is_certain: bool,
    },
    /// The search met a limit, or was ended.
    Unknown(Limit),
}

impl Search {
    /// Searches from the position of `game`, until it has an answer or `watcher` ends it.
    pub fn run(self, game: &Game, watcher: Watcher) -> Finding {
        let solver = Solver::new().memory_limit(MEMORY);
        let fewest = solver.optimal(true);
        let finish = |solver: Solver| solver.finish(game.clone(), watcher);
        let outcome = match self {
            Self::Quick => finish(fewest.time_limit(QUICK_TIME).effort_limit(QUICK_POSITIONS)),
            Self::Thorough => finish(fewest.time_limit(TIME_FOR_FEWEST_PUSHES))
                .or_else(|_| finish(solver.time_limit(TIME_FOR_ANY_SOLUTION))),
            Self::Back => {
                let solver = solver.time_limit(TIME_FOR_GOING_BACK);
                let found = Explainer { solver, watcher }.bisect(game, None);
                return match (found.winnable, found.limit) {
                    (Some(moves), limit) => {
                        Finding::LastWinnable { moves, is_certain: limit.is_none() }
                    }
                    (None, Some(limit)) => Finding::Unknown(limit),
                    (None, None) => lost(&game.restarted(), watcher),
                };
            }
        };
        match outcome {
            Ok(Some(won)) => Finding::Winnable(won.lurd()),
            Ok(None) => lost(game, watcher),
            Err(limit) => Finding::Unknown(limit),
        }
    }
}

fn lost(game: &Game, watcher: Watcher) -> Finding {
    let solver = Solver::new()
        .memory_limit(MEMORY)
        .time_limit(QUICK_TIME)
        .effort_limit(POSITIONS_FOR_STUCK_GROUP);
    let group = Explainer { solver, watcher }.stuck_group(game, false);
    // A search that could leave no box out has found nothing worth marking.
    let is_found = group.is_smallest || group.boxes.len() < game.box_cells().len();
    let stuck = game.box_cells().iter().positions(|cell| is_found && group.boxes.contains(cell));
    Finding::Lost { lurd: game.lurd(), stuck: stuck.collect() }
}

/// What a round has learned from searches, as pushes from the start of the level.
#[derive(Debug, Clone, Default)]
pub(super) struct Knowledge {
    winning: Vec<Push>,
    losing: Option<Vec<Push>>,
    /// The indices of the boxes that are stuck after those.
    stuck: Vec<usize>,
}

impl Round {
    /// Takes note of what a search of this round found, at this position or at an earlier one.
    pub fn learn(&mut self, finding: &Finding) {
        let pushes_of = |lurd: &str| Some(Push::all_of(self.level.verify(lurd).ok()?.game()));
        match finding {
            // Keeping to one way to win stops hints from going in circles.
            Finding::Winnable(lurd) if self.hint().is_none() => {
                self.knowledge.winning = pushes_of(lurd).unwrap_or_default();
            }
            // That the whole level is lost is news even in a position that is known to be.
            Finding::Lost { lurd, stuck } if !self.is_lost() || lurd.is_empty() => {
                self.knowledge.losing = pushes_of(lurd);
                self.knowledge.stuck.clone_from(stuck);
            }
            _ => {}
        }
    }

    /// The next push, if a search has found a way to win from here.
    pub fn hint(&self) -> Option<Push> {
        let to_come = self.knowledge.winning.strip_prefix(Push::all_of(&self.game).as_slice())?;
        to_come.first().copied()
    }

    /// Whether a search has proved that this position cannot be won.
    pub fn is_lost(&self) -> bool {
        self.knowledge
            .losing
            .as_ref()
            .is_some_and(|losing| Push::all_of(&self.game).starts_with(losing))
    }

    /// Whether a search has proved that the level was lost from the start.
    pub fn is_unsolvable(&self) -> bool {
        self.knowledge.losing.as_ref().is_some_and(Vec::is_empty)
    }

    /// The row and column of each box that is to blame, if the position is known to be lost.
    pub fn stuck_boxes(&self) -> Vec<(usize, usize)> {
        let stuck = if self.is_lost() { &self.knowledge.stuck[..] } else { &[] };
        stuck.iter().filter_map(|&index| self.game.boxes().nth(index)).collect()
    }
}
