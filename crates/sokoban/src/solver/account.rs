//! One search's use of a [`Budget`] that several share, perhaps from several threads.

use std::sync::{Mutex, MutexGuard};

use super::budget::{Budget, Limit};

/// Puts the time slices of all the searches in one order, which no timing can change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    /// The work that the search had been charged for when the slice began.
    pub(super) work: u64,
    /// Which search it is.
    pub(super) search: usize,
}

/// What the searches share.
pub(super) struct Ledger<'a> {
    budget: Budget<'a>,
    /// The bytes that all of them hold.
    held: usize,
    /// The earliest turn that has settled the level or run out of time. Later turns are of no use.
    last_turn: Option<Turn>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Mutex<Self> {
        Mutex::new(Self { budget, held: 0, last_turn: None })
    }
}

pub(super) struct Account<'a, 'w> {
    ledger: &'a Mutex<Ledger<'w>>,
    held: usize,
    pub(super) turn: Turn,
    /// Stands in for time, since a clock would make the solution depend on the machine. A unit is
    /// about what it takes to visit one cell in a flood fill.
    pub(super) work: u64,
}

impl<'a, 'w> Account<'a, 'w> {
    pub(super) fn new(ledger: &'a Mutex<Ledger<'w>>, turn: Turn) -> Self {
        Self { ledger, held: 0, turn, work: 0 }
    }

    fn ledger(&self) -> MutexGuard<'a, Ledger<'w>> {
        self.ledger.lock().expect("no search has panicked")
    }

    /// Pays for one more position, while this search holds this many `bytes`.
    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Limit> {
        let mut ledger = self.ledger();
        if ledger.last_turn.is_some_and(|last| last < self.turn) {
            return Err(Limit::Time);
        }
        let held = ledger.held - self.held + bytes;
        ledger.budget.spend(held)?;
        ledger.held = held;
        self.held = bytes;
        Ok(())
    }

    /// Leaves this search's memory to the others.
    pub(super) fn close(self) {
        self.ledger().held -= self.held;
    }

    /// Ends every turn that comes after this one.
    pub(super) fn end_here(&self) {
        let mut ledger = self.ledger();
        ledger.last_turn = Some(ledger.last_turn.map_or(self.turn, |last| last.min(self.turn)));
    }

    /// Tells the watcher that a position has this many boxes on goals.
    pub(super) fn report_packed(&self, packed: usize) {
        let progress = &mut self.ledger().budget.progress;
        progress.packed = progress.packed.max(Some(packed));
    }
}
