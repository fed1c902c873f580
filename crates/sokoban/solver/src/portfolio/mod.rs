//! Any solution, fast: an *algorithm portfolio*.
//!
//! No one search suits every level, and one that suits a level is mostly quick. So searches of
//! different kinds share the time, until one has a solution or has run out of moves.
//!
//! | Module | Holds |
//! |---|---|
//! | [`retargeting`] | A forward and a backward FESS that aim at each other, and often start again |
//! | [`legs`] | The choices that they make at each start |
//! | [`pattern_search`] | What they learn from a stall |
//! | [`scheduler`] | Whose turn it is, on one thread or several |
//! | [`meeting`] | The positions that any search has reached, in each direction |
//! | [`tables`] | All else that the searches share |
//!
//! | Searches | Method | Suits |
//! |---|---|---|
//! | 1 | Retargeting, which first follows a packing order | Goal rooms |
//! | 1 | The same, which keeps the other boxes away | Goal rooms with a narrow way in |
//! | 3 | Retargeting, which first scatters the boxes | Most others |
//! | 1 | Greedy best-first search over single pushes | Cramped levels |
//! | 1 | A\* | Open rooms |

mod legs;
mod meeting;
mod pattern_search;
mod retargeting;
mod scheduler;
mod tables;
#[cfg(test)]
mod tests;

use std::{ops::ControlFlow::Break, sync::atomic::AtomicUsize};

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{
    budget::{Budget, Limit},
    maze::Maze,
    search::a_star::{AStar, Order},
    shared_budget::BudgetShare,
};
use legs::{Leg, Opening};
use retargeting::Retargeting;
use scheduler::{Outcome, ScheduledSearch, Search, Step};
use tables::Tables;

/// The work in one slice of time: a few milliseconds, so that a search's tables stay in the cache.
const SLICE: u64 = 150_000;
/// The work of about a tenth of a second.
const SOON: u64 = 7_500_000;
/// A level with no more floor than this may be settled by trying nearly everything.
const CRAMPED: usize = 80;
/// The turns that the shortest attempts at retargeting may take without finding a better position.
const PATIENCE: u64 = 300;

/// The positions of some solution, or `None` if there is no solution.
pub(super) fn search(
    maze: &Maze,
    budget: &mut Budget,
    idle_threads: &AtomicUsize,
) -> Result<Outcome, Limit> {
    budget.with_caches(Tables::CACHES, |budget, cache_bytes| {
        let tables = Tables::new(maze, cache_bytes);
        scheduler::run(searches(&tables, PATIENCE), budget, idle_threads, SLICE)
    })
}

#[derive(Clone, Copy)]
enum Method {
    Retargeting(Opening),
    SinglePushes(Order),
}

struct Row {
    method: Method,
    /// The slices that the others get first, so that an easy level does not pay to set them all up.
    delay: u64,
}

const SEARCHES: [Row; 7] = [
    Row { method: Method::Retargeting(Leg::plan), delay: 0 },
    Row { method: Method::SinglePushes(Order::FewestPushes), delay: 2 },
    Row { method: Method::SinglePushes(Order::Greedy), delay: 2 },
    Row { method: Method::Retargeting(Leg::scatter), delay: 2 },
    Row { method: Method::Retargeting(Leg::scatter), delay: 10 },
    Row { method: Method::Retargeting(Leg::clear_and_plan), delay: 10 },
    Row { method: Method::Retargeting(Leg::scatter), delay: 20 },
];

fn searches<'a>(tables: &'a Tables<'a>, patience: u64) -> Vec<ScheduledSearch<'a>> {
    let schedule = |(seed, Row { method, delay })| {
        let search: Box<dyn Search> = match method {
            Method::Retargeting(opening) => {
                Box::new(Retargeting::new(tables, Pcg32::seed_from_u64(seed), opening, patience))
            }
            Method::SinglePushes(order) => Box::new(SinglePushes { tables, order, search: None }),
        };
        ScheduledSearch { search, delay }
    };
    (0..).zip(SEARCHES).map(schedule).collect()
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

impl Search for SinglePushes<'_> {
    fn step(&mut self, share: &mut BudgetShare) -> Step {
        let search = self
            .search
            .get_or_insert_with(|| AStar::new(self.tables.evaluators.clone(), self.order));
        share.spend(search.bytes())?;
        let step = search.step();
        let work = 1 + search.take_work() as u64;
        let is_cramped = self.tables.maze.cells().len() <= CRAMPED;
        // These searches get twice the usual time at first. One that has not finished soon seldom
        // does, so it then gets a quarter.
        share.work += match self.order {
            _ if share.work < SOON => work.div_ceil(2),
            Order::Greedy if is_cramped => work,
            _ => work * 4,
        };
        let visit = |(direction, table, id)| self.tables.meeting.visit(direction, table, id);
        let solution = if step.is_continue() { search.newest().and_then(visit) } else { None };
        Ok(if solution.is_some() { Break(solution) } else { step })
    }
}
