//! Works on a level on each core, and hands the results over in the order of the levels.
//!
//! The levels that run at once share the memory. One that runs out of its share is tried again
//! alone, with all of it, so that more cores do not solve fewer levels. A thread that has no level
//! of its own joins the search of another.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{
        Arc, Mutex, PoisonError, RwLock,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use puzzle_cli::{Failure, progress, signals::Interruption};

use super::outcome::{Activity, Outcome};
use sokoban_rules::Level;
use sokoban_solver::{Limit, Verdict};

pub(super) const MEBIBYTE: usize = 1 << 20;
/// The least memory for a level that the portfolio works on. With less, its searches would drop out
/// one by one, and the level would run out of time and not be tried again.
pub(super) const PORTFOLIO_SHARE: usize = 192 * MEBIBYTE;
const PROGRESS_TICK: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(super) struct Resources {
    /// The memory for all the searches that run at once
    #[arg(long, value_name = "MIB", default_value_t = 1536, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Threads, which take a level each, and share the last ones [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(super) fn threads_or_cores(threads: Option<u16>) -> usize {
    threads.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}

/// How the threads and the memory are shared out.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    workers: usize,
    /// The bytes for each worker.
    pub(super) memory: usize,
    /// The threads besides the workers.
    spare_threads: usize,
}

impl Resources {
    /// Runs no more levels at once than can have `least_share` bytes each.
    pub(super) fn share_among(&self, levels: usize, least_share: usize) -> Shares {
        let threads = threads_or_cores(self.threads);
        let memory = (self.memory_limit as usize).saturating_mul(MEBIBYTE);
        let workers = threads.min(levels).min(memory / least_share.max(1)).max(1);
        Shares { workers, memory: memory / workers, spare_threads: threads - workers }
    }
}

impl Shares {
    /// Everything, for one worker.
    fn pooled(self) -> Self {
        Self { workers: 1, memory: self.memory * self.workers, ..self }
    }
}

/// A level to work on, with whatever else the work starts from.
pub(super) struct Task<T> {
    pub(super) number: usize,
    pub(super) level: Level,
    pub(super) given: T,
}

/// Passes word between the work on one level and the user.
#[derive(Default)]
pub(super) struct Monitor {
    activity: Mutex<Option<Activity>>,
    interruption: Option<Arc<Interruption>>,
    /// One count for all the levels.
    pub(super) idle_threads: Arc<AtomicUsize>,
}

impl Monitor {
    pub(super) fn is_interrupted(&self) -> bool {
        self.interruption.as_ref().is_some_and(|interruption| interruption.has_come())
    }

    /// Notes how the work is going, and says whether it should go on.
    pub(super) fn report(&self, activity: Activity) -> ControlFlow<()> {
        *self.activity.lock().unwrap_or_else(PoisonError::into_inner) = Some(activity);
        if self.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// How many positions the solver has reported.
    pub(super) fn positions(&self) -> u64 {
        match self.activity() {
            Some(Activity::Solving(progress, _)) => progress.positions,
            _ => 0,
        }
    }

    fn activity(&self) -> Option<Activity> {
        *self.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a worker found for one level.
struct Report {
    /// The level's place among the tasks.
    index: usize,
    outcome: Outcome,
    time: Duration,
}

/// Does `work` on each of the `tasks`, and calls `finished` with each outcome and its time.
///
/// The workers are not waited for, so that a closed pipe ends the program at once.
pub(super) fn run<T: Send + Sync + 'static>(
    tasks: Vec<Task<T>>,
    shares: Shares,
    interruption: Option<&Arc<Interruption>>,
    work: impl Fn(&Task<T>, Shares, &Monitor) -> Outcome + Copy + Send + 'static,
    mut finished: impl FnMut(&Task<T>, Outcome, Duration) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let idle_threads = Arc::new(AtomicUsize::new(shares.spare_threads));
    let monitor = || Monitor {
        activity: Mutex::default(),
        interruption: interruption.cloned(),
        idle_threads: Arc::clone(&idle_threads),
    };
    let tasks: Arc<[_]> = tasks.into_iter().map(|task| (task, monitor())).collect();
    let reports = start_workers(&tasks, shares, &idle_threads, work)?;

    let bar = progress::bar(tasks.len() as u64);
    // Reports wait here until those of all earlier levels have been handed over.
    let mut early = BTreeMap::new();
    for (index, (task, monitor)) in tasks.iter().enumerate() {
        let Report { outcome, time, .. } = loop {
            if let Some(report) = early.remove(&index) {
                break report;
            }
            bar.set_message(match monitor.activity() {
                Some(activity) => activity.describe(task.number, &task.level),
                None => format!("level {}", task.number),
            });
            match reports.recv_timeout(PROGRESS_TICK) {
                Ok(report) => {
                    early.insert(report.index, report);
                    bar.inc(1);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Failure::new("the search stopped unexpectedly"));
                }
            }
        };
        bar.suspend(|| finished(task, outcome, time))?;
    }
    bar.finish_and_clear();
    Ok(())
}

fn start_workers<T: Send + Sync + 'static>(
    tasks: &Arc<[(Task<T>, Monitor)]>,
    shares: Shares,
    idle_threads: &Arc<AtomicUsize>,
    work: impl Fn(&Task<T>, Shares, &Monitor) -> Outcome + Copy + Send + 'static,
) -> Result<mpsc::Receiver<Report>, Failure> {
    let (sender, reports) = mpsc::channel();
    let next = Arc::new(AtomicUsize::new(0));
    // A worker holds this lock shared to use its share of the memory, and alone to use it all.
    let memory = Arc::new(RwLock::new(()));
    for _ in 0..shares.workers {
        let memory = Arc::clone(&memory);
        let tasks = Arc::clone(tasks);
        let sender = sender.clone();
        let next = Arc::clone(&next);
        let idle_threads = Arc::clone(idle_threads);
        let worker = move || loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some((task, monitor)) = tasks.get(index) else {
                idle_threads.fetch_add(1, Ordering::Relaxed);
                break;
            };
            let attempt = |shares| {
                let start = Instant::now();
                let outcome = work(task, shares, monitor);
                Report { index, outcome, time: start.elapsed() }
            };
            let share = memory.read();
            let mut report = attempt(shares);
            drop(share);
            if shares.workers > 1
                && matches!(report.outcome.verdict, Verdict::GaveUp(Limit::Memory))
            {
                let _all = memory.write();
                report = attempt(shares.pooled());
            }
            if sender.send(report).is_err() {
                break;
            }
        };
        thread::Builder::new()
            .spawn(worker)
            .map_err(|error| Failure::new(format!("cannot start a thread: {error}")))?;
    }
    Ok(reports)
}
