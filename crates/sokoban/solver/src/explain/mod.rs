//! Says whether a position can be won, where a game was lost, and which boxes are to blame.
//!
//! Every statement is proved. A search that meets a limit gives the range that is known.
//!
//! | Module | Answers |
//! |---|---|
//! | This one | How many pushes does it take? Which squares are dead? |
//! | `bisection` | Which push lost the game? |
//! | `stuck` | Which boxes are stuck, and why? |

mod bisection;
mod stuck;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use bisection::{Bisection, Push};
use sokoban_rules::Game;
pub use stuck::{Cause, StuckGroup};

use crate::{
    Limit, SearchProgress, Solver, Watcher,
    heuristics::distances::Distances,
    maze::{Maze, SearchDirection},
};

/// Runs the searches behind an explanation, each within the limits of one [`Solver`].
#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    /// Only its limits matter.
    pub solver: Solver,
    /// It hears of every search, and may end any.
    pub watcher: Watcher<'a>,
}

/// The fewest pushes that win from some position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FewestPushes {
    /// None do.
    Unsolvable,
    /// This many do, and no fewer.
    Exactly(usize),
    /// A search met a limit.
    Unknown {
        /// No fewer will do.
        least: usize,
        /// The pushes of a solution, if any was found.
        most: Option<usize>,
        /// What ended the search for the fewest.
        limit: Limit,
    },
}

impl FewestPushes {
    /// What is known once there is also a solution with this many `pushes`.
    pub fn given_solution(self, pushes: usize) -> Self {
        match self {
            Self::Unknown { least, .. } if least == pushes => Self::Exactly(pushes),
            Self::Unknown { least, most, limit } => Self::Unknown {
                least,
                most: Some(most.map_or(pushes, |most| most.min(pushes))),
                limit,
            },
            known => known,
        }
    }
}

/// What the searches found from one position.
#[derive(Debug, Clone)]
pub struct Analysis {
    /// The fewest pushes that win.
    pub fewest_pushes: FewestPushes,
    /// The best that was found: a game that starts at the position, and is won.
    pub solution: Option<Game>,
}

impl Explainer<'_> {
    /// Looks for the fewest pushes that win from where `game` stands, or else for any that do.
    pub fn analyse(&self, game: &Game) -> Analysis {
        let start = game.as_level().play();
        // Each box that is off a goal takes a push.
        let least = AtomicUsize::new(game.board().boxes_off_goals(game.box_cells()));
        let watcher = |progress: SearchProgress| {
            least.fetch_max(progress.lower_bound.unwrap_or(0), Relaxed);
            (self.watcher)(progress)
        };
        let exact = |solution: Option<Game>| {
            let pushes = solution.as_ref().map(Game::pushes);
            Analysis {
                fewest_pushes: pushes.map_or(FewestPushes::Unsolvable, FewestPushes::Exactly),
                solution,
            }
        };
        let unknown = match self.solver.optimal(true).finish(start.clone(), &watcher) {
            Ok(solution) => return exact(solution),
            Err(limit) => FewestPushes::Unknown { least: least.into_inner(), most: None, limit },
        };
        match self.solver.optimal(false).finish(start, self.watcher) {
            Ok(None) => exact(None),
            Ok(Some(won)) => Analysis {
                fewest_pushes: unknown.given_solution(won.pushes()),
                solution: Some(won),
            },
            Err(_) => Analysis { fewest_pushes: unknown, solution: None },
        }
    }
}

/// The cells from which a box could reach no goal, even if it were the only one.
pub fn dead_squares(game: &Game) -> Result<Vec<usize>, Limit> {
    let maze = Maze::within_reach(game)?;
    let is_live = Distances::new(&maze, SearchDirection::Forward, &[], maze.pusher).is_live;
    Ok(maze.cells().filter(|&cell| !is_live[cell]).map(|cell| maze.places[cell]).collect())
}
