//! Finds solutions for one pusher.
//!
//! Every search works on pushes, and only at the end are the walks between them filled in. Pulling
//! boxes back from the goals is the same game in reverse, so each search runs in both senses until
//! the two meet.
//!
//! | Job | Modules |
//! |---|---|
//! | Board analysis | `maze`, `regions`, `cuts`, `hauls` |
//! | Lower bound | `distances`, `matching` |
//! | Deadlocks | `freeze`, `corrals`, `enclosures`, and `judge`, which asks them all |
//! | Fewest pushes | `optimal` |
//! | Any solution, fast | `quick`, `fess`, `features`, `obstruction`, `plan`, `unpacking` |
//! | Pushes to moves | `moves` |
//! | Time and memory | `budget` |

mod budget;
mod corrals;
mod cuts;
mod distances;
mod enclosures;
mod features;
mod fess;
mod freeze;
mod hauls;
mod judge;
mod matching;
mod maze;
mod moves;
mod obstruction;
mod optimal;
mod plan;
mod positions;
mod quick;
mod regions;
#[cfg(test)]
mod tests;
mod unpacking;

use std::time::Duration;

use crate::{Level, Replay, game::Game, level::Written};
use budget::Budget;
use judge::Judge;
use maze::Maze;

/// How to search. By default it looks for any solution, for a minute, in 2 GiB.
#[derive(Debug, Clone, Copy)]
pub struct Solver {
    optimal: bool,
    time: Duration,
    memory: usize,
    /// Positions that may be examined.
    effort: u64,
}

/// What a search found out.
#[derive(Debug, Clone)]
pub enum Verdict {
    /// A solution, which the verifier has replayed.
    Solved(Replay),
    /// It is proven that there is none.
    Unsolvable,
    /// It met a limit first.
    GaveUp(Limit),
}

/// What ended a search early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The level has more floor or boxes than the solver takes on, or its solution too many moves.
    Size,
    /// The level has several pushers.
    Pushers,
}

impl Default for Solver {
    fn default() -> Self {
        Self { optimal: false, time: Duration::from_secs(60), memory: 2 << 30, effort: u64::MAX }
    }
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the solution must have the fewest pushes.
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// The time for one level.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// The bytes that the search for one level may hold.
    pub fn memory_limit(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// A limit on time that does not depend on the machine.
    #[cfg(feature = "cli")]
    pub(crate) fn effort_limit(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Searches on the calling thread. Given the time, a level always gets the same solution.
    pub fn solve(&self, level: &Level) -> Verdict {
        match self.finish(Game::new(&level.board)) {
            Ok(None) => Verdict::Unsolvable,
            Ok(Some(game)) => match level.replay(&Written::alone(game.lurd()), None) {
                Ok(replay) => {
                    assert!(replay.is_solved(), "the solver's own solution fails: {}", game.lurd());
                    Verdict::Solved(replay)
                }
                Err(_) => Verdict::GaveUp(Limit::Size),
            },
            Err(limit) => Verdict::GaveUp(limit),
        }
    }

    /// Plays `game` on to a win, if it can still be won.
    pub(crate) fn finish(&self, game: Game) -> Result<Option<Game>, Limit> {
        if game.pushers.len() > 1 {
            return Err(Limit::Pushers);
        } else if game.is_solved() {
            return Ok(Some(game));
        }
        let mut budget = Budget::new(*self);
        let Some(maze) = Maze::new(&game)? else { return Ok(None) };
        budget.reserve(maze.bytes() + Judge::set_up_bytes(&maze))?;
        let search = if self.optimal { optimal::search } else { quick::search };
        Ok(search(&maze, &mut budget)?.map(|path| moves::play(game, &maze, &path)))
    }
}
