//! Shares the time among the searches, on any number of threads.
//!
//! The search that has been charged for the least work gets the next slice of time. Work is
//! counted and not timed, so on one thread a level always gets the same solution. On several, the
//! searches hear of each other's results in an order that varies.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use itertools::Itertools;

use crate::{
    budget::{Budget, Limit},
    position::Position,
    shared_budget::{BudgetShare, SharedBudget},
};

/// The positions of a solution, or `None` for a proof that there is none.
pub(super) type Outcome = Option<Vec<Position>>;
/// `Break` if the level is settled.
pub(super) type Step = Result<ControlFlow<Outcome>, Limit>;

/// A search that can be run a little at a time.
pub(super) trait Search: Send {
    /// Examines about one position, and charges `share` for it.
    fn step(&mut self, share: &mut BudgetShare) -> Step;
}

/// A search, and its claim on the time.
pub(super) struct ScheduledSearch<'a> {
    pub(super) search: Box<dyn Search + 'a>,
    /// It starts as if it had done this many slices of work, so the others go first.
    pub(super) delay: u64,
}

struct Scheduler<'a, 'w> {
    /// The searches that no thread is running.
    waiting: Mutex<Vec<(ScheduledSearch<'a>, BudgetShare<'a, 'w>)>>,
    slice: u64,
    /// The first answer, or the limit that stopped the searches.
    ending: OnceLock<Result<Outcome, Limit>>,
}

/// Runs the `searches`, each for `slice` work at a time, until one settles the level.
///
/// Whenever there are `idle_threads`, it borrows one more.
pub(super) fn run(
    searches: Vec<ScheduledSearch>,
    budget: &mut Budget,
    idle_threads: &AtomicUsize,
    slice: u64,
) -> Result<Outcome, Limit> {
    let shared = SharedBudget::new(budget.clone());
    let most_helpers = searches.len() - 1;
    let waiting = searches.into_iter().map(|search| (search, BudgetShare::new(&shared))).collect();
    let scheduler = Scheduler { waiting: Mutex::new(waiting), slice, ending: OnceLock::new() };
    let borrow = || idle_threads.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok();
    let help = || while scheduler.run_slice().is_continue() {};
    let mut helpers = 0;
    thread::scope(|scope| {
        // Easy levels end in their first slice, which takes less time than starting a thread.
        while scheduler.run_slice().is_continue() {
            while helpers < most_helpers && borrow() {
                helpers += 1;
                // A thread that cannot start only leaves more to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
        }
    });
    idle_threads.fetch_add(helpers, Relaxed);
    *budget = shared.lock().expect("no search panics").budget.clone();
    // With no ending, every search has been dropped for lack of memory.
    scheduler.ending.into_inner().unwrap_or(Err(Limit::Memory))
}

impl Scheduler<'_, '_> {
    /// Runs the next slice. `Break` if no more are of use.
    fn run_slice(&self) -> ControlFlow<()> {
        let lock = || self.waiting.lock().expect("no search panics");
        let charged = |(scheduled, share): &(ScheduledSearch, BudgetShare)| {
            scheduled.delay * self.slice + share.work
        };
        let (mut scheduled, mut share) = {
            let mut waiting = lock();
            let Some(next) = waiting.iter().map(charged).position_min() else { return Break(()) };
            waiting.remove(next)
        };
        let end = share.work + self.slice;
        let mut step = Ok(Continue(()));
        while share.work < end && matches!(step, Ok(Continue(()))) {
            if self.ending.get().is_some() {
                return Break(());
            }
            step = scheduled.search.step(&mut share);
        }
        let mut waiting = lock();
        waiting.push((scheduled, share));
        match step {
            Ok(Continue(())) => {}
            Ok(Break(outcome)) => drop(self.ending.set(Ok(outcome))),
            Err(Limit::Memory) => {
                // The others may still succeed, with the memory that the largest gives back.
                let largest = waiting.iter().position_max_by_key(|(_, share)| share.wanted);
                waiting.remove(largest.expect("one has just been added"));
            }
            Err(limit) => drop(self.ending.set(Err(limit))),
        }
        if self.ending.get().is_some() { Break(()) } else { Continue(()) }
    }
}
