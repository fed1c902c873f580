//! Searches during play, on a thread, to give hints and to say when a position is lost.

use std::{
    io,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    thread::{self, JoinHandle},
};

use puzzle_parse::grouped;

use crate::{
    Limit, SearchProgress,
    game::Game,
    tools::{Finding, Hint, Round, Search},
};

#[derive(Default)]
pub(super) struct Coach {
    /// The number of pushes and the boxes' cells, when they were last looked at.
    seen: Option<(usize, Vec<usize>)>,
    is_hint_wanted: bool,
    running: Option<RunningSearch>,
    /// What ended the last search without an answer.
    limit: Option<Limit>,
}

impl Coach {
    pub(super) fn ask(&mut self, round: &Round) {
        let is_searching_already = self.is_hint_wanted && self.running.is_some();
        self.is_hint_wanted = true;
        if !is_searching_already {
            self.start(Search::Thorough, round);
        }
    }

    /// Must be told after anything that may have moved a box. Walking leaves a search running.
    pub(super) fn follow(&mut self, round: &Round) {
        let now = Some((round.game().pushes(), round.game().boxes.clone()));
        if self.seen != now {
            self.seen = now;
            self.is_hint_wanted = false;
            self.start(Search::Quick, round);
        }
    }

    /// Tells `round` what a finished search found. Says whether there is anything new to show.
    pub(super) fn tick(&mut self, round: &mut Round) -> bool {
        let Some(running) = &mut self.running else { return false };
        let Some(finding) = running.finding() else { return self.is_hint_wanted };
        self.running = None;
        if let Finding::Unknown(limit) = finding {
            self.limit = Some(limit);
        }
        round.learn(&finding);
        true
    }

    #[cfg(test)]
    pub(super) fn is_searching(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn hint(&self, round: &Round) -> Option<Hint> {
        if self.is_hint_wanted { round.hint() } else { None }
    }

    pub(super) fn remark(&self, round: &Round) -> Option<String> {
        if round.is_lost() && round.game().pushes() == 0 {
            return Some("This level cannot be solved.".to_owned());
        } else if round.is_lost() {
            return Some("This position is lost: undo, or reset.".to_owned());
        } else if !self.is_hint_wanted {
            return None;
        } else if let Some(hint) = round.hint() {
            return Some(format!("Hint: push the marked box {}.", hint.direction.name()));
        } else if let Some(running) = &self.running {
            let positions = grouped(running.shared.positions.load(Ordering::Relaxed).into());
            return Some(format!("Thinking... {positions} positions so far. You can play on."));
        }
        let excuse = match self.limit {
            Some(Limit::Pushers) => "There are no hints for several pushers.",
            Some(Limit::Size) => "This level is too large for hints.",
            Some(Limit::Time) => "No hint was found in the time allowed.",
            _ => "No hint was found in the memory allowed.",
        };
        Some(excuse.to_owned())
    }

    /// Ends any search, and starts another unless its answer is known.
    fn start(&mut self, search: Search, round: &Round) {
        self.running = None;
        self.limit = None;
        if !round.game().is_solved() && !round.is_lost() && round.hint().is_none() {
            self.running = RunningSearch::start(search, round.game().clone()).ok();
        }
    }
}

/// A search on a thread of its own. Dropping this ends it.
struct RunningSearch {
    thread: Option<JoinHandle<Finding>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    positions: AtomicU64,
    is_unwanted: AtomicBool,
}

impl RunningSearch {
    fn start(search: Search, game: Game) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        let watcher = move |progress: SearchProgress| {
            theirs.positions.store(progress.positions, Ordering::Relaxed);
            if theirs.is_unwanted.load(Ordering::Relaxed) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let thread = thread::Builder::new().spawn(move || search.run(&game, &watcher))?;
        Ok(Self { thread: Some(thread), shared })
    }

    /// What it found, once it has finished.
    fn finding(&mut self) -> Option<Finding> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.shared.is_unwanted.store(true, Ordering::Relaxed);
    }
}
