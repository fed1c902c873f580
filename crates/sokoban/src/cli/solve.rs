//! `solve`: finds solutions, and perhaps shortens them.

use std::time::{Duration, Instant};

use puzzle_cli::{Failure, Status, seconds};
use puzzle_parse::Error;

use super::{
    optimize,
    outcome::{Activity, Outcome},
    results::ResultOptions,
    source::{LevelSource, in_level, report},
    workers::{Monitor, Resources, Task},
};
use crate::{Level, Limit, Metric, Optimizer, Solver, Verdict};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("shortest").args(["optimal", "optimize"]).multiple(true))]
pub(super) struct Solve {
    #[command(flatten)]
    levels: LevelSource,
    /// Find a solution with the fewest pushes, or with the fewest of what --minimize names
    #[arg(long)]
    optimal: bool,
    /// Then shorten each solution, in the time that is left [default: 10 seconds]
    #[arg(long)]
    optimize: bool,
    /// What to have the fewest of [default: pushes with --optimal, and otherwise moves]
    #[arg(long, value_name = "COUNT", requires = "shortest", value_parser = optimize::metric())]
    minimize: Option<Metric>,
    /// The time for each level [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    results: ResultOptions,
}

/// What to do with each level.
#[derive(Clone, Copy)]
struct Plan {
    solver: Solver,
    optimizer: Option<Optimizer>,
    metric: Metric,
    /// For both of them together. Without one, each has its own default.
    time_limit: Option<Duration>,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let levels = self.levels.open()?;
        let results = self.results.open(&self.levels, &levels)?;
        let mut status = levels.status;
        let mut tasks = Vec::new();
        for (number, level) in levels.good {
            let pushers = level.board.pushers.len();
            if pushers > 1 {
                let message = format!("it has {pushers} pushers, and the solver handles one");
                status = report(&in_level(number, Error::limit(message), &levels.input));
            } else {
                tasks.push(Task { number, level, given: () });
            }
        }

        let shares = self.resources.share_among(tasks.len());
        let usual_metric = if self.optimal { Metric::Pushes } else { Metric::Moves };
        let metric = self.minimize.unwrap_or(usual_metric);
        let solver = Solver::new()
            .optimal(self.optimal)
            .minimize(metric)
            .memory_limit(shares.memory)
            .threads(shares.threads);
        let optimizer = Optimizer::new().minimize(metric).memory_limit(shares.memory);
        let plan = Plan {
            solver,
            optimizer: if self.optimize { Some(optimizer) } else { None },
            metric,
            time_limit: self.time_limit,
        };
        let work = move |task: &Task<()>, monitor: &Monitor| plan.carry_out(&task.level, monitor);
        Ok(status.max(results.gather(tasks, shares, self.optimize, work)?))
    }
}

impl Plan {
    fn carry_out(self, level: &Level, monitor: &Monitor) -> Outcome {
        let start = Instant::now();
        let verdict = if monitor.is_interrupted() {
            Verdict::GaveUp(Limit::Time)
        } else {
            let solver = self.time_limit.map_or(self.solver, |time| self.solver.time_limit(time));
            let watcher = |progress| monitor.report(Activity::Solving(progress, self.metric));
            solver.solve_watched(level, &watcher)
        };
        if let Verdict::Solved(solution) = &verdict
            && let Some(mut optimizer) = self.optimizer
        {
            if let Some(time) = self.time_limit {
                optimizer = optimizer.time_limit(time.saturating_sub(start.elapsed()));
            }
            return optimize::shorten(optimizer, solution, monitor);
        }
        Outcome { verdict, optimization: None, is_interrupted: monitor.is_interrupted() }
    }
}
