//! Makes Sokoban levels whose fewest pushes are known.
//!
//! ```
//! use sokoban_generator::{Generator, Request};
//!
//! let mut generator = Generator::new(Request { min_pushes: 20, ..Request::default() })?;
//! let new = generator.next_level()?;
//! let replay = new.level().verify(&new.solution)?;
//! assert!(replay.is_solved() && replay.pushes() == new.fewest_pushes);
//! # Ok::<(), sokoban_rules::Error>(())
//! ```
//!
//! # The idea
//!
//! Work backward (Taylor and Parberry, 2011). Put a box on each goal of a random room, and pull the
//! boxes away in every possible order. The positions that come last are the hardest that the room
//! has, and each comes with a shortest solution.
//!
//! | File | Holds |
//! |---|---|
//! | `request.rs` | What can be asked for |
//! | `attempt.rs` | The steps from nothing to a level. Start here |
//! | `room.rs`, `pulls.rs` | The floor, and the search on it |
//! | `draft.rs` | Reworking a room whose solutions are too short |
//! | `lone_boxes.rs` | Whether the boxes get in each other's way |
//! | `canonical.rs` | Whether two levels are the same |
//! | `random.rs` | The random choices |
//!
//! **What a seed gives is a promise.** Every constant and every order of choices here is part of
//! it. So this crate shares no code with the solver, and only asks it for a level's fewest pushes,
//! which no change to the solver can alter.

mod attempt;
mod canonical;
mod draft;
mod lone_boxes;
mod pulls;
mod random;
mod request;
mod room;
#[cfg(test)]
mod tests;

use std::{collections::VecDeque, panic, thread};

use attempt::{Attempt, Selection, attempt};
use canonical::Canonical;
use itertools::Itertools;
use puzzle_parse::{Error, Result, count};
pub use request::Request;
use rustc_hash::FxHashSet;
use sokoban_rules::Level;

/// The search for a first level ends after this many positions, which take some seconds.
const FIRST_EFFORT: usize = 15_000_000;
/// A request that has been met once can be met again, so bad luck should not end it.
const LATER_EFFORT: usize = 20 * FIRST_EFFORT;
/// Carving a room and drawing a level take about as long as this many positions.
const EFFORT_PER_ATTEMPT: usize = 300;
/// After this many new levels whose boxes do not get in each other's way, any level will do. Small
/// boards and short solutions may allow no better.
const MAX_PASSED_OVER: usize = 10;
/// After this many repeats, the good levels of the request have nearly run out.
const MAX_REPEATS_OF_BEST: usize = 10;
/// After this many, so have all the others.
const MAX_REPEATS: usize = 500;
/// The most attempts that a thread makes at a time.
const MAX_BATCH: u64 = 32;

/// A level, which the verifier has seen solved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Generated {
    /// Its rows in XSB symbols, with a line break between them.
    pub board: String,
    /// No solution has fewer.
    pub fewest_pushes: usize,
    /// A solution with that many, in LURD.
    pub solution: String,
}

impl Generated {
    /// The level, to play or write.
    pub fn level(&self) -> Level {
        self.board.parse().expect("the generator has read it")
    }
}

/// The levels of one [`Request`], of which no two are the same under rotation, reflection or a
/// walk of the pusher.
pub struct Generator {
    request: Request,
    threads: usize,
    max_effort: usize,
    /// The levels of the series so far, which has the excluded ones too.
    taken: FxHashSet<Canonical>,
    excluded: FxHashSet<Canonical>,
    attempts_at_best: u64,
    attempts_at_any: u64,
    /// Attempts at the best that have been made ahead of need, in order.
    ready: VecDeque<Result<Attempt>>,
}

impl Generator {
    /// Fails if the `request` passes a limit, or plainly cannot be met.
    pub fn new(request: Request) -> Result<Self> {
        request.check()?;
        let (taken, excluded, ready) = Default::default();
        Ok(Self {
            request,
            threads: 1,
            max_effort: FIRST_EFFORT,
            taken,
            excluded,
            attempts_at_best: 0,
            attempts_at_any: 0,
            ready,
        })
    }

    /// The threads to use, which changes only the speed. The default is 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Keeps `level` from being generated, however it is turned. The other levels stay the same.
    pub fn exclude(&mut self, level: &Level) {
        self.excluded.insert(Canonical::of(level.board()));
    }

    /// Fails if a fixed amount of search finds no new level. That does not prove that there is none.
    pub fn next_level(&mut self) -> Result<Generated> {
        // An excluded level is no sign that levels are running out, so it is not counted as a repeat.
        loop {
            let (new, canonical) = self.next_in_series()?;
            let is_excluded = self.excluded.contains(&canonical);
            self.taken.insert(canonical);
            if !is_excluded {
                return Ok(new);
            }
        }
    }

    fn next_in_series(&mut self) -> Result<(Generated, Canonical)> {
        let mut effort = 0;
        let mut repeats = 0;
        let mut passed_over = 0;
        while effort < self.max_effort && repeats < MAX_REPEATS {
            let attempt = if repeats < MAX_REPEATS_OF_BEST {
                self.next_attempt_at_best()?
            } else {
                self.next_attempt_at_any()?
            };
            effort += attempt.effort + EFFORT_PER_ATTEMPT;
            let Some(new) = attempt.found.filter(|new| self.request.allows(new.fewest_pushes))
            else {
                continue;
            };
            let level = new.level();
            let canonical = Canonical::of(level.board());
            if self.taken.contains(&canonical) {
                repeats += 1;
            } else if !attempt.boxes_interact
                && self.request.boxes > 1
                && passed_over < MAX_PASSED_OVER
            {
                passed_over += 1;
            } else {
                let replay = level.verify(&new.solution)?;
                assert!(replay.is_solved() && replay.pushes() == new.fewest_pushes, "{new:?}");
                self.max_effort = LATER_EFFORT;
                return Ok((new, canonical));
            }
        }
        Err(self.why_none(repeats))
    }

    fn why_none(&self, repeats: usize) -> Error {
        let Request { rows, columns, boxes, .. } = self.request;
        let kind = format!("level of {rows} × {columns} with {}", count(boxes, "box"));
        if repeats >= MAX_REPEATS_OF_BEST {
            let error =
                Error::limit(format!("a long search found no new {kind}, but only repeats"));
            return error
                .with_hint("ask for fewer levels, a larger size or a wider range of pushes");
        }
        if self.request.min_pushes <= boxes {
            let error = Error::limit(format!("a long search found no {kind}"));
            return error.with_hint("ask for fewer boxes or a larger size, or try another seed");
        }
        let pushes = count(self.request.min_pushes, "push");
        let error =
            Error::limit(format!("a long search found no {kind} that takes at least {pushes}"));
        error.with_hint("ask for fewer pushes, or try another seed")
    }

    fn next_attempt_at_any(&mut self) -> Result<Attempt> {
        self.attempts_at_any += 1;
        attempt(&self.request, self.attempts_at_any, Selection::Any)
    }

    fn next_attempt_at_best(&mut self) -> Result<Attempt> {
        let first = self.attempts_at_best;
        if self.threads <= 1 {
            self.attempts_at_best += 1;
            return attempt(&self.request, first, Selection::Best);
        }
        if self.ready.is_empty() {
            let request = &self.request;
            // The first batches are small, so that a request for one level does not pay for many.
            let size = (first / MAX_BATCH).clamp(1, MAX_BATCH);
            let batch = move |thread: u64| {
                let numbers = first + thread * size..first + (thread + 1) * size;
                numbers.map(|number| attempt(request, number, Selection::Best)).collect_vec()
            };
            thread::scope(|scope| {
                let threads =
                    (0..self.threads as u64).map(|thread| scope.spawn(move || batch(thread)));
                for thread in threads.collect_vec() {
                    self.ready
                        .extend(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
                }
            });
            self.attempts_at_best += self.ready.len() as u64;
        }
        self.ready.pop_front().expect("it has just been filled")
    }
}
