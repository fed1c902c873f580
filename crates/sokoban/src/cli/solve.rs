//! `solve`: a level on each core, reported in order.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use itertools::Itertools;
use puzzle_cli::{Failure, Status, console, progress, seconds};
use puzzle_parse::{Error, count};
use serde_json::json;

use super::source::{LevelSource, heading, in_level, report};
use crate::{Level, Limit, Solver, Verdict, tools::score::Score};

const MEBIBYTE: usize = 1 << 20;
const PROGRESS_TICK: Duration = Duration::from_millis(250);

/// What a worker found for one level.
struct Report {
    /// The level's place among those to solve.
    index: usize,
    verdict: Verdict,
    time: Duration,
}

#[derive(clap::Args)]
pub(super) struct Solve {
    #[command(flatten)]
    levels: LevelSource,
    /// Find a solution with the fewest pushes
    #[arg(long)]
    optimal: bool,
    /// The time for each level
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// The memory for all the searches that run at once
    #[arg(long, value_name = "MIB", default_value_t = 1536, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Levels to solve at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let start = Instant::now();
        let mut levels = self.levels.open()?;
        for (number, level) in
            levels.good.extract_if(.., |(_, level)| level.board.pushers.len() > 1)
        {
            let error = Error::limit(format!(
                "it has {} pushers, and the solver handles one",
                level.board.pushers.len()
            ));
            levels.status = report(&in_level(number, error, &levels.input));
        }
        let good = Arc::new(levels.good);
        let mut outcomes = Vec::new();
        let bar = progress::bar(good.len() as u64);
        bar.enable_steady_tick(PROGRESS_TICK);
        let results = self.start_workers(&good)?;
        // Reports wait here until those of all earlier levels have been printed.
        let mut early = BTreeMap::new();
        for (index, (number, level)) in good.iter().enumerate() {
            bar.set_message(format!("solving level {number}"));
            let Report { verdict, time, .. } = loop {
                if let Some(result) = early.remove(&index) {
                    break result;
                }
                let result =
                    results.recv().map_err(|_| Failure::new("the solver stopped unexpectedly"))?;
                early.insert(result.index, result);
                bar.inc(1);
            };
            bar.suspend(|| console::print(self.describe(*number, level, &verdict, time)))?;
            outcomes.push(status(&verdict));
        }
        bar.finish_and_clear();

        if good.len() > 1 {
            let tally = outcomes
                .iter()
                .sorted()
                .dedup_with_count()
                .map(|(levels, status)| format!("{levels} {status}"))
                .join(", ");
            console::aside(format_args!(
                "{} in {}: {tally}",
                count(good.len(), "level"),
                console::duration(start.elapsed())
            ));
        }
        Ok(levels.status.max(Status::of(outcomes.iter().all(|&status| status == "solved"))))
    }

    /// The workers are not waited for, so that a closed pipe ends the program at once.
    fn start_workers(
        &self,
        levels: &Arc<Vec<(usize, Level)>>,
    ) -> Result<mpsc::Receiver<Report>, Failure> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from).min(levels.len());
        let memory = (self.memory_limit as usize).saturating_mul(MEBIBYTE) / threads.max(1);
        let solver =
            Solver::new().optimal(self.optimal).time_limit(self.time_limit).memory_limit(memory);
        let (sender, results) = mpsc::channel();
        let next = Arc::new(AtomicUsize::new(0));
        for _ in 0..threads {
            let levels = Arc::clone(levels);
            let sender = sender.clone();
            let next = Arc::clone(&next);
            let work = move || loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some((_, level)) = levels.get(index) else { break };
                let start = Instant::now();
                let verdict = solver.solve(level);
                if sender.send(Report { index, verdict, time: start.elapsed() }).is_err() {
                    break;
                }
            };
            thread::Builder::new()
                .spawn(work)
                .map_err(|error| Failure::new(format!("cannot start a thread: {error}")))?;
        }
        Ok(results)
    }

    fn describe(&self, number: usize, level: &Level, verdict: &Verdict, time: Duration) -> String {
        let replay = if let Verdict::Solved(replay) = verdict { Some(replay) } else { None };
        if self.json {
            let object = json!({
                "level": number,
                "status": status(verdict),
                "solution": replay.map(|replay| replay.lurd()),
                "moves": replay.map(|replay| replay.moves()),
                "pushes": replay.map(|replay| replay.pushes()),
                "seconds": time.as_micros() as f64 / 1e6,
            });
            return format!("{object}\n");
        }
        let outcome = match verdict {
            Verdict::Solved(replay) => {
                format!("solved in {}", Score::of(&replay.game))
            }
            Verdict::Unsolvable => "unsolvable".to_owned(),
            Verdict::GaveUp(Limit::Time) => {
                "gave up at the time limit, which --time-limit raises".to_owned()
            }
            Verdict::GaveUp(Limit::Memory) => {
                "gave up at the memory limit, which --memory-limit raises".to_owned()
            }
            Verdict::GaveUp(_) => "gave up, as it passes the solver's limit on size".to_owned(),
        };
        let solution = replay.map(|replay| replay.lurd() + "\n").unwrap_or_default();
        format!("{}: {outcome} ({})\n{solution}", heading(number, level), console::duration(time))
    }
}

fn status(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Solved(_) => "solved",
        Verdict::Unsolvable => "unsolvable",
        Verdict::GaveUp(_) => "gave-up",
    }
}
