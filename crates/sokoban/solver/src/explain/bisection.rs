//! Finds the push that lost a game.
//!
//! Whatever follows a lost position is lost too. So a game's positions are winnable up to some
//! push and lost from there on, and a binary search finds that push in a few tries.

use itertools::Itertools;
use sokoban_rules::{Direction, Game};

use super::Explainer;
use crate::{Limit, Solver};

/// The search for the fewest pushes gets this many positions first. It settles a small level
/// sooner than the portfolio can be set up.
const FIRST_EFFORT: u64 = 20_000;

/// A push that could be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Push {
    /// The row of the box.
    pub row: usize,
    /// The column of the box.
    pub column: usize,
    /// The way to push it.
    pub direction: Direction,
}

impl Push {
    /// The pushes that `game` has made, in order.
    pub fn all_of(game: &Game) -> Vec<Self> {
        let mut pushers = game.board().pushers.clone();
        let mut pushes = Vec::with_capacity(game.pushes());
        for step in game.history() {
            let cell = &mut pushers[step.pusher as usize];
            *cell = game.board().next(*cell, step.direction);
            // A push leaves the pusher on the cell that the box was pushed from.
            if step.is_push {
                let (row, column) = game.board().position(*cell);
                pushes.push(Self { row, column, direction: step.direction });
            }
        }
        pushes
    }
}

/// What is proved of a game's positions, each of which is named by the moves that had been made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bisection {
    /// The last position that can be won.
    pub winnable: Option<usize>,
    /// The first push of a way to win from there. There is none if it is won already.
    pub saving_push: Option<Push>,
    /// The pushes of the shortest solution to the whole level that was seen on the way.
    pub solution_pushes: Option<usize>,
    /// The first position that is lost.
    pub lost: Option<usize>,
    /// What kept the positions between those two from being settled, if there are any.
    pub limit: Option<Limit>,
}

impl Explainer<'_> {
    /// Finds where `game` was lost, if it was. A `solution` to its level saves a search.
    pub fn bisect(&self, game: &Game, solution: Option<&Game>) -> Bisection {
        // Walking neither wins nor loses, so only the start and the ends of pushes are tried.
        let ends = game.history().iter().positions(|step| step.is_push).map(|index| index + 1);
        let positions = [0].into_iter().chain(ends).collect_vec();
        let mut found = Bisection::default();
        let mut solver = self.solver;
        // These count in `positions`. All before `open` are winnable, and all after it are lost.
        let mut open = 0..positions.len();
        let mut unknown = Vec::new();
        // Many games are not lost at all, which one look at the end shows.
        let mut next = Some(positions.len() - 1);
        while let Some(index) = next {
            let known = solution.filter(|_| index == 0).map(|won| Ok(Some(won.clone())));
            match known.unwrap_or_else(|| self.way_to_win(solver, game, positions[index])) {
                Ok(Some(won)) => {
                    open.start = index + 1;
                    found.winnable =
                        Some(positions.get(index + 1).map_or(game.moves(), |end| end - 1));
                    found.saving_push = Push::all_of(&won).first().copied();
                    found.solution_pushes =
                        found.solution_pushes.into_iter().chain([index + won.pushes()]).min();
                }
                Ok(None) => {
                    open.end = index;
                    found.lost = Some(positions[index]);
                }
                Err(limit) => {
                    unknown.push(index);
                    found.limit = Some(limit);
                    // So all the searches that fail take at most twice the limit.
                    solver = solver.time_limit(solver.time / 2).effort_limit(solver.effort / 2);
                }
            }
            // Positions that are unknown leave a stretch to narrow at either end.
            unknown.retain(|index| open.contains(index));
            let early = open.start..unknown.iter().copied().min().unwrap_or(open.end);
            let late = unknown.iter().max().map_or(open.end, |last| last + 1)..open.end;
            let stretch = [late, early].into_iter().find(|stretch| !stretch.is_empty());
            next = stretch.map(|stretch| stretch.start.midpoint(stretch.end));
        }
        Bisection { limit: found.limit.filter(|_| !open.is_empty()), ..found }
    }

    /// A game that starts after this many `moves` of another, and is won.
    fn way_to_win(&self, solver: Solver, game: &Game, moves: usize) -> Result<Option<Game>, Limit> {
        let start = game.after(moves).as_level().play();
        let first = solver.optimal(true).effort_limit(solver.effort.min(FIRST_EFFORT));
        let any = |_| solver.optimal(false).finish(start.clone(), self.watcher);
        first.finish(start.clone(), self.watcher).or_else(any)
    }
}
