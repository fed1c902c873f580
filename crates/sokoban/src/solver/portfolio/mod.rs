//! Any solution, fast: an *algorithm portfolio*.
//!
//! No one search suits every level, and one that suits a level is mostly quick. So searches of
//! different kinds share the time, until one has a solution or has run out of moves.
//!
//! | Module | Holds |
//! |---|---|
//! | [`style`] | The ways in which a FESS can go about its work |
//! | [`pair`] | A forward and a backward FESS, which try to meet |
//! | [`no_restarts`] | A pair that keeps going |
//! | [`retargeting`] | A pair whose halves aim at each other, and often start again |
//! | [`scheduler`] | Whose turn it is, on one thread or several |
//! | [`tables`] | What the searches share |

mod no_restarts;
mod pair;
mod retargeting;
mod scheduler;
mod style;
mod tables;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{
    account::Account,
    budget::{Budget, Limit},
    maze::Maze,
    search::a_star::{AStar, Order},
};
use no_restarts::NoRestarts;
use pair::Pair;
use retargeting::{Opening, Retargeting};
use scheduler::{Entrant, Member, Outcome, Step};
use style::{GREEDY_PLAN, LOOSE_PLAN, OPEN_FLOOR, STRICT_PLAN, UNPLANNED};
use tables::Tables;

/// The work in one slice of time: a few milliseconds, so that a search's tables stay in the cache.
const SLICE: u64 = 150_000;
/// The work of about a fifth of a second.
const SOON: u64 = 15_000_000;
/// The turns that the shortest attempts at retargeting may take without finding a better position.
const PATIENCE: u64 = 400;
/// How many [`entrants`] there are. They share the room for cached distances.
const ENTRANTS: usize = 8;

/// The positions of some solution, or `None` if there is no solution.
pub(super) fn search(maze: &Maze, budget: Budget, threads: usize) -> Result<Outcome, Limit> {
    let tables = Tables::new(maze, budget.cache_bytes() / ENTRANTS);
    if tables.is_start_a_deadlock() {
        return Ok(None);
    }
    scheduler::run(entrants(&tables, PATIENCE), budget, threads, SLICE)
}

/// Each is given with its delay in slices, so that an easy level does not pay to set them all up.
fn entrants<'a>(tables: &'a Tables<'a>, patience: u64) -> Vec<Entrant<'a>> {
    let pair = |seed| Pair::new(tables, Pcg32::seed_from_u64(seed));
    let single_pushes = |order| SinglePushes { tables, order, search: None };
    let entrants: [Entrant; ENTRANTS] = [
        entrant(0, NoRestarts::new(pair(0), [STRICT_PLAN, UNPLANNED], 3)),
        Entrant { charge: charge_for_a_star, ..entrant(2, single_pushes(Order::FewestPushes)) },
        Entrant { charge: charge_for_greedy, ..entrant(2, single_pushes(Order::Greedy)) },
        entrant(2, Retargeting::new(pair(1), Opening::Scatter, patience)),
        entrant(4, NoRestarts::new(pair(0), [GREEDY_PLAN, OPEN_FLOOR], 5)),
        entrant(20, Retargeting::new(pair(2), Opening::Scatter, patience)),
        entrant(20, Retargeting::new(pair(3), Opening::Plan, patience)),
        entrant(20, NoRestarts::new(pair(0), [LOOSE_PLAN, OPEN_FLOOR], 2)),
    ];
    entrants.into()
}

/// A* that has not finished soon seldom does. It gets two shares until then, and half of one after.
fn charge_for_a_star(work: u64) -> u64 {
    work.min(SOON) / 2 + work.saturating_sub(SOON) * 2
}

/// The greedy search gets two shares at first, and then one.
fn charge_for_greedy(work: u64) -> u64 {
    work.min(SOON) / 2 + work.saturating_sub(SOON)
}

fn entrant<'a>(delay: u64, member: impl Member + 'a) -> Entrant<'a> {
    Entrant { member: Box::new(member), delay, charge: |work| work }
}

/// A search that makes one push at a time, and so examines about ten times as many positions.
///
/// A* is the quickest where the lower bound is nearly exact, as in an open room. The greedy search
/// suits cramped levels, in which there is little to do but try everything.
struct SinglePushes<'a> {
    tables: &'a Tables<'a>,
    order: Order,
    /// It is set up in its first turn.
    search: Option<AStar<'a>>,
}

impl Member for SinglePushes<'_> {
    fn step(&mut self, account: &mut Account) -> Step {
        let search = self
            .search
            .get_or_insert_with(|| AStar::new(self.tables.evaluators.clone(), self.order));
        account.spend(search.bytes())?;
        let step = search.step();
        account.work += 1 + search.take_work() as u64;
        Ok(step)
    }
}
