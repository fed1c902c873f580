//! Finds and shortens Sokoban solutions, for one pusher.
//!
//! # The idea
//!
//! 1. **Search over pushes, not steps.** A *position* is the boxes and the region that the pusher
//!    can walk in. A *transposition table* stores each position once. The walks are filled in last.
//! 2. **Search from both ends.** Pulling boxes off the goals is the same game in reverse, so the
//!    same code runs forward and backward. This *bidirectional search* has a solution when both
//!    directions have reached one position, and has proved that there is none when either runs out.
//!
//!    ```text
//!    start --push--> . --push--> meeting <--pull-- . <--pull-- every box on a goal
//!    ```
//! 3. **Prune deadlocks.** A box cannot be pulled back, so many pushes lose the game: into a
//!    corner, against other boxes so that none can move, or shutting the pusher out for good.
//!    Nothing that could still be won is ever called a deadlock.
//! 4. **Try the most promising position first.**
//!    - For the fewest pushes, that is *A\**. Its lower bound is a *minimum-cost matching*: give
//!      each box its own goal, and count the pushes as if no other box were in the way.
//!    - For any solution, fast, it is *FESS*, feature space search. It makes *macro moves*, which
//!      take one box any distance. It groups positions by features, such as how many boxes are
//!      packed and how many regions the floor is cut into, and the groups take turns. So no single
//!      dead end can use up the time.
//! 5. **Try several ways at once.** No one search suits every level, so a *portfolio* of them
//!    shares the time and the threads. They also share what they learn: any forward search can
//!    meet any backward one, and a deadlock that one has proved is known to all. A search that
//!    stalls looks for the boxes that are to blame.
//! 6. **Make the problem smaller.** A level whose boxes fall into groups with goals of their own is
//!    *factored*, and solved a part at a time. A search that stalls goes on from its best
//!    position, with the finished boxes as walls.
//!
//! # Words
//!
//! | Word | Means |
//! |---|---|
//! | *shift* | A push in the forward search, or a pull in the backward one |
//! | *target* | Where a box must end: a goal going forward, and a box's start going backward |
//! | *packed* | Brought to a target |
//! | *live* | Of a cell: a lone box there could reach a target. Other cells are *dead squares* |
//! | *corral* | Floor that boxes fence the pusher out of |
//!
//! # Reading order
//!
//! For one whole search, read `position.rs` and then `search/a_star.rs`.
//!
//! | Read | For |
//! |---|---|
//! | `maze.rs`, `position.rs` | The floor as a graph, positions and macro moves |
//! | `search/a_star.rs` | The whole search for the fewest pushes |
//! | `search/evaluator.rs` | What both searches ask about each position |
//! | `search/fess.rs`, `portfolio/` | The search for any solution |
//! | `factoring.rs` | Solving a level's independent parts one at a time |
//! | `deadlocks/` | Which positions are lost: `freeze.rs`, and corrals |
//! | `heuristics/` | Which positions are promising |
//! | `analysis/` | Where the pusher can walk, and where it can take a box |
//! | `shortcuts.rs`, `moves.rs` | From a path of positions to the pusher's steps, with needless walks taken out |
//! | `move_graph/`, `fewest_moves/` | The search for the fewest moves, in which walks count |
//! | `optimizer/` | Shortening a solution |
//! | `explain/` | Where a game was lost, and which boxes are stuck |
//! | `budget.rs`, `shared_budget.rs`, `progress.rs` | The limits on time and memory, and how far a search has got |
//!
//! Each folder's `mod.rs` says what is in it. `search/` builds on `deadlocks/`, `heuristics/` and
//! `analysis/`, and `portfolio/` builds on `search/`.

mod analysis;
mod budget;
mod deadlocks;
pub mod explain;
mod factoring;
mod fewest_moves;
mod heuristics;
mod maze;
mod move_graph;
mod moves;
mod optimizer;
mod portfolio;
mod position;
mod progress;
mod search;
mod shared_budget;
mod shortcuts;
#[cfg(test)]
mod tests;

use std::{sync::atomic::AtomicUsize, time::Duration};

pub use budget::Limit;
use budget::{Budget, Clock};
use maze::Maze;
pub use move_graph::cost::Metric;
pub use optimizer::{Optimized, Optimizer, OptimizerProgress};
use progress::UNWATCHED;
pub use progress::{SearchProgress, Watcher};
use search::{a_star, evaluator::Evaluator};
use sokoban_rules::{Game, Level, Replay};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const GIBIBYTE: usize = 1 << 30;
const DEFAULT_MEMORY: usize = 2 * GIBIBYTE;

/// How to search. By default it looks for any solution, for a minute, in 2 GiB.
#[derive(Debug, Clone, Copy)]
pub struct Solver {
    optimal: bool,
    metric: Metric,
    time: Duration,
    memory: usize,
    threads: usize,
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

impl Default for Solver {
    fn default() -> Self {
        Self {
            optimal: false,
            metric: Metric::Pushes,
            time: DEFAULT_TIME,
            memory: DEFAULT_MEMORY,
            threads: 1,
            effort: u64::MAX,
        }
    }
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the solution must have the fewest pushes, or whatever is to be [minimized](Self::minimize).
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// What an [optimal](Self::optimal) solution has the fewest of. The default is pushes.
    ///
    /// Among solutions with the fewest moves, it has the fewest pushes. One with the fewest pushes
    /// may have more moves than it needs, which the [`Optimizer`] can save.
    pub fn minimize(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The time for one level.
    ///
    /// `wasm32-unknown-unknown` has no clock. There the search may instead examine 50,000 positions
    /// for each second of `time`, however long that takes, and then gives up with [`Limit::Time`].
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// The bytes that the search for one level may hold.
    pub fn memory_limit(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The most threads that the search for one level may use, with the calling one. The default
    /// is 1.
    ///
    /// More find a solution sooner, but not always the same one. Up to seven are of use, but none
    /// to an optimal search.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The most positions to examine: a limit on time that does not depend on the machine.
    pub fn effort_limit(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Searches for a solution. On one thread and with the same limits, a level always gets the
    /// same solution, unless the time runs short.
    pub fn solve(&self, level: &Level) -> Verdict {
        self.solve_watched(level, UNWATCHED)
    }

    /// Like [`solve`](Self::solve), with a `watcher` that may end the search.
    pub fn solve_watched(&self, level: &Level, watcher: Watcher) -> Verdict {
        self.solve_helped(level, watcher, &self.own_threads())
    }

    /// Like [`solve_watched`](Self::solve_watched), for several levels that are solved at once.
    ///
    /// In place of its own [`threads`](Self::threads), each search borrows from one count of
    /// `idle_threads`. Raise that at any time, and as many more threads join the searches.
    pub fn solve_helped(
        &self,
        level: &Level,
        watcher: Watcher,
        idle_threads: &AtomicUsize,
    ) -> Verdict {
        match self.search(level.play(), watcher, idle_threads) {
            Ok(None) => Verdict::Unsolvable,
            Ok(Some(game)) => match Replay::of(&game) {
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
    pub fn finish(&self, game: Game, watcher: Watcher) -> Result<Option<Game>, Limit> {
        self.search(game, watcher, &self.own_threads())
    }

    /// The threads besides the calling one.
    fn own_threads(&self) -> AtomicUsize {
        AtomicUsize::new(self.threads.saturating_sub(1))
    }

    fn search(
        &self,
        mut game: Game,
        watcher: Watcher,
        idle_threads: &AtomicUsize,
    ) -> Result<Option<Game>, Limit> {
        Maze::check_rules(&game)?;
        if game.is_solved() {
            return Ok(Some(game));
        }
        let clock = Clock::start();
        let mut budget = self.budget(clock).watched_by(watcher);
        let Some(maze) = Maze::new(&game)? else { return Ok(None) };
        if self.optimal && self.metric == Metric::Moves {
            let Some(moves) = fewest_moves::search(&maze, &mut budget)? else { return Ok(None) };
            moves.into_iter().for_each(|step| game.make(step));
            return Ok(Some(game));
        }
        budget.reserve(maze.bytes() + Evaluator::set_up_bytes(&maze))?;
        let path = if self.optimal {
            a_star::search(&maze, &mut budget)?
        } else {
            factoring::search(&maze, &mut budget, idle_threads)?
        };
        let Some(mut path) = path else { return Ok(None) };
        if !self.optimal {
            // Enough time must be left to play it.
            shortcuts::shorten(&maze, &mut path, || clock.check(self.time / 10 * 9).is_ok());
        }
        moves::play(game, &maze, &path, || clock.check(self.time)).map(Some)
    }

    fn budget<'a>(&self, clock: Clock) -> Budget<'a> {
        Budget::new(clock, self.time, self.effort, self.memory)
    }
}
