//! One search's use of a [`Budget`] that several share, perhaps from several threads.

use std::sync::{Mutex, MutexGuard};

use super::budget::{Budget, Limit};

/// What the searches share.
pub(crate) struct SharedBudget<'a> {
    pub(crate) budget: Budget<'a>,
    /// The bytes that all of them hold.
    held: usize,
}

impl<'a> SharedBudget<'a> {
    pub(crate) fn new(budget: Budget<'a>) -> Mutex<Self> {
        Mutex::new(Self { budget, held: 0 })
    }
}

pub(crate) struct BudgetShare<'a, 'w> {
    shared: &'a Mutex<SharedBudget<'w>>,
    held: usize,
    /// The bytes that it last asked for, which it may have been refused.
    pub(crate) wanted: usize,
    /// Stands in for time, since a clock would make the solution depend on the machine. A unit is
    /// about what it takes to visit one cell in a flood fill.
    pub(crate) work: u64,
}

impl<'a, 'w> BudgetShare<'a, 'w> {
    pub(crate) fn new(shared: &'a Mutex<SharedBudget<'w>>) -> Self {
        Self { shared, held: 0, wanted: 0, work: 0 }
    }

    fn shared(&self) -> MutexGuard<'a, SharedBudget<'w>> {
        self.shared.lock().expect("no search panics")
    }

    /// Pays for one more position, while this search holds this many `bytes`.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), Limit> {
        self.wanted = bytes;
        let mut shared = self.shared();
        let held = shared.held - self.held + bytes;
        shared.budget.spend(held)?;
        shared.held = held;
        self.held = bytes;
        Ok(())
    }

    /// Tells the watcher that a position has this many boxes on goals.
    pub(crate) fn report_packed(&self, packed: usize) {
        let progress = &mut self.shared().budget.progress;
        progress.packed = progress.packed.max(Some(packed));
    }
}

/// Leaves this search's memory to the others.
impl Drop for BudgetShare<'_, '_> {
    fn drop(&mut self) {
        self.shared().held -= self.held;
    }
}
