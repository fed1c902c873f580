//! What is left of a solver's limits.
//!
//! Memory is checked before it is taken. Tables whose size depends only on the maze are reserved
//! before they are built, and the tables that grow are counted at every position.
//!
//! Those fixed tables follow floor cells × boxes. The largest level needs about 30 MiB, and each of
//! the portfolio's searches up to 100 MiB more.

use std::time::{Duration, Instant};

use super::progress::{SearchProgress, UNWATCHED, Watcher};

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
    /// Each box has its own goal, as in some PDDL problems.
    OwnGoals,
}

/// The positions that stand for a second where there is no clock. The docs of
/// `Solver::time_limit` promise this figure.
const POSITIONS_PER_SECOND: u32 = 50_000;

/// The watcher hears of the first position, and then of one in this many.
const POSITIONS_PER_REPORT: u64 = 64;

/// The most room for one cache.
const MAX_CACHE_BYTES: usize = 128 << 20;
/// A cache also takes at most one part in this many of the memory limit.
const CACHE_SHARE: usize = 16;

/// How a search tells that its time is up.
#[derive(Clone, Copy)]
pub(crate) enum Clock {
    StartedAt(Instant),
    /// The platform has none, so the time limit becomes an allowance of positions.
    Absent,
}

impl Clock {
    pub(crate) fn start() -> Self {
        // WebAssembly with no operating system traps in `Instant::now`.
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            Self::Absent
        } else {
            Self::StartedAt(Instant::now())
        }
    }

    /// Fails once more than `time` has passed.
    pub(crate) fn check(self, time: Duration) -> Result<(), Limit> {
        match self {
            Self::StartedAt(start) if start.elapsed() > time => Err(Limit::Time),
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Budget<'a> {
    clock: Clock,
    time: Duration,
    positions_left: u64,
    /// The limit in bytes, and how much of it is set aside.
    memory: usize,
    reserved: usize,
    /// The searches keep this up to date, for the watcher.
    pub(crate) progress: SearchProgress,
    watcher: Watcher<'a>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(clock: Clock, time: Duration, max_positions: u64, memory: usize) -> Self {
        let positions_left = match clock {
            Clock::StartedAt(_) => max_positions,
            Clock::Absent => max_positions.min(time.saturating_mul(POSITIONS_PER_SECOND).as_secs()),
        };
        Self {
            clock,
            time,
            positions_left,
            memory,
            reserved: 0,
            progress: SearchProgress::default(),
            watcher: UNWATCHED,
        }
    }

    pub(crate) fn watched_by(self, watcher: Watcher<'a>) -> Self {
        Self { watcher, ..self }
    }

    /// Sets `bytes` aside until the search ends.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        self.allow(bytes)?;
        self.reserved += bytes;
        Ok(())
    }

    /// Checks that there is room for `bytes` beside what is reserved.
    pub(crate) fn allow(&self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.memory - self.reserved { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Pays for one more position, while holding this many `bytes`.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), Limit> {
        self.positions_left = self.positions_left.checked_sub(1).ok_or(Limit::Time)?;
        self.allow(bytes)?;
        let is_report_due = self.progress.positions.is_multiple_of(POSITIONS_PER_REPORT);
        self.progress.positions += 1;
        if is_report_due && (self.watcher)(self.progress).is_break() {
            return Err(Limit::Time);
        }
        self.clock.check(self.time)
    }

    /// Sets room aside for a number of `caches` while `search` runs, and tells it the room of each.
    pub(crate) fn with_caches<T>(
        &mut self,
        caches: usize,
        search: impl FnOnce(&mut Self, usize) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let room = MAX_CACHE_BYTES.min(self.memory / CACHE_SHARE);
        self.reserve(caches * room)?;
        let outcome = search(self, room);
        self.reserved -= caches * room;
        outcome
    }
}

/// The bytes that `list` has taken.
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// The bytes of a hash table that has room for `capacity` entries of type `T`.
pub(crate) fn hash_table_bytes<T>(capacity: usize) -> usize {
    // Each slot has a control byte, and there is a spare slot for every seven that may be filled.
    const FILLED_PER_SPARE: usize = 7;
    (capacity + capacity / FILLED_PER_SPARE) * (size_of::<T>() + size_of::<u8>())
}

/// The bytes of queues that hold `items` of type `T`. A queue doubles, so it may be half empty.
pub(crate) fn queue_bytes<T>(items: usize) -> usize {
    items * size_of::<[T; 2]>()
}

/// Makes room in `list` for `more` items, in small steps: doubling could leap far past the limit.
pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    const STEPS_TO_DOUBLE: usize = 8;
    if list.capacity() - list.len() < more {
        list.reserve_exact(more + list.len() / STEPS_TO_DOUBLE);
    }
}
