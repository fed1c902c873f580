//! What is left of a solver's limits.
//!
//! Memory is checked before it is taken. What the maze alone decides is reserved before any of it
//! is built, and the tables that grow are counted at every position.

use std::time::Instant;

use super::{Limit, Solver};

/// The most room for one judge's cache of distances, and its greatest share of the memory limit.
const MAX_CACHE_BYTES: usize = 32 << 20;
const CACHE_SHARE: usize = 16;

pub(super) struct Budget {
    solver: Solver,
    start: Instant,
    reserved: usize,
}

impl Budget {
    pub(super) fn new(solver: Solver) -> Self {
        Self { solver, start: Instant::now(), reserved: 0 }
    }

    /// Sets `bytes` aside until the search ends.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        self.allow(bytes)?;
        self.reserved += bytes;
        Ok(())
    }

    /// Checks that there is room for `bytes` beside what is reserved.
    pub(super) fn allow(&self, bytes: usize) -> Result<(), Limit> {
        if self.reserved + bytes > self.solver.memory { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Pays for one more position, while holding this many `bytes`.
    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Limit> {
        self.solver.effort = self.solver.effort.checked_sub(1).ok_or(Limit::Time)?;
        self.allow(bytes)?;
        if self.start.elapsed() > self.solver.time { Err(Limit::Time) } else { Ok(()) }
    }

    /// The room that a judge may fill with distances that it could work out again.
    pub(super) fn cache_bytes(&self) -> usize {
        MAX_CACHE_BYTES.min(self.solver.memory / CACHE_SHARE)
    }
}

/// The bytes that `list` has taken.
pub(super) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// The bytes of a hash table that has room for `capacity` entries of type `T`.
pub(super) fn hash_table_bytes<T>(capacity: usize) -> usize {
    // Each slot has a control byte, and there is a spare slot for every seven that may be filled.
    const FILLED_PER_SPARE: usize = 7;
    (capacity + capacity / FILLED_PER_SPARE) * (size_of::<T>() + size_of::<u8>())
}

/// The bytes of queues that hold `items` of type `T`. A queue doubles, so it may be half empty.
pub(super) fn queue_bytes<T>(items: usize) -> usize {
    items * size_of::<[T; 2]>()
}

/// Makes room in `list` for `more` items, in small steps: doubling could leap far past the limit.
pub(super) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    const STEPS_TO_DOUBLE: usize = 8;
    if list.capacity() - list.len() < more {
        list.reserve_exact(more + list.len() / STEPS_TO_DOUBLE);
    }
}
