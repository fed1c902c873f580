//! `solve`: finds solutions, and perhaps shortens them.

use std::time::{Duration, Instant};

use puzzle_cli::{Failure, Status, seconds};
use puzzle_parse::Error;

use super::{
    optimize,
    outcome::{Activity, Optimization, Outcome},
    results::ResultOptions,
    source::{LevelSource, in_level, report},
    workers::{Monitor, PORTFOLIO_SHARE, Resources, Shares, Task},
};
use sokoban_rules::{Level, Score};
use sokoban_solver::{Limit, Metric, Optimizer, Solver, Verdict};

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
    is_optimal: bool,
    /// For both of them together. Without one, each has its own default.
    time_limit: Option<Duration>,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let levels = self.levels.open()?.without_own_goals("the solver")?;
        let results = self.results.open(&self.levels, &levels)?;
        let mut status = levels.status;
        let mut tasks = Vec::new();
        for (number, level) in levels.good {
            match check_one_pusher(&level) {
                Ok(()) => tasks.push(Task { number, level, given: () }),
                Err(error) => status = report(&in_level(number, error, &levels.input)),
            }
        }

        let least_share = if self.optimal { 0 } else { PORTFOLIO_SHARE };
        let shares = self.resources.share_among(tasks.len(), least_share);
        let usual_metric = if self.optimal { Metric::Pushes } else { Metric::Moves };
        let metric = self.minimize.unwrap_or(usual_metric);
        let solver = Solver::new().optimal(self.optimal).minimize(metric);
        let optimizer = Optimizer::new().minimize(metric);
        let plan = Plan {
            solver,
            optimizer: if self.optimize { Some(optimizer) } else { None },
            metric,
            is_optimal: self.optimal,
            time_limit: self.time_limit,
        };
        let work = move |task: &Task<()>, shares, monitor: &Monitor| {
            plan.within(shares).carry_out(&task.level, monitor)
        };
        Ok(status.max(results.gather(tasks, shares, self.optimize, work)?))
    }
}

pub(super) fn check_one_pusher(level: &Level) -> Result<(), Error> {
    match level.board().pushers.len() {
        1 => Ok(()),
        pushers => {
            Err(Error::limit(format!("it has {pushers} pushers, and the solver handles one")))
        }
    }
}

impl Plan {
    fn within(self, shares: Shares) -> Self {
        Self {
            solver: self.solver.memory_limit(shares.memory),
            optimizer: self.optimizer.map(|optimizer| optimizer.memory_limit(shares.memory)),
            ..self
        }
    }

    fn carry_out(self, level: &Level, monitor: &Monitor) -> Outcome {
        let start = Instant::now();
        let verdict = if monitor.is_interrupted() {
            Verdict::GaveUp(Limit::Time)
        } else {
            let solver = self.time_limit.map_or(self.solver, |time| self.solver.time_limit(time));
            let watcher = |progress| monitor.report(Activity::Solving(progress, self.metric));
            solver.solve_helped(level, &watcher, &monitor.idle_threads)
        };
        let positions = Some(monitor.positions());
        let is_proven = self.is_optimal && matches!(verdict, Verdict::Solved(_));
        let proven_fewest = is_proven.then_some(self.metric);
        let mut optimization = None;
        if let Verdict::Solved(solution) = &verdict
            && let Some(mut optimizer) = self.optimizer
        {
            if let Some(time) = self.time_limit {
                optimizer = optimizer.time_limit(time.saturating_sub(start.elapsed()));
            }
            // The fewest moves come with the fewest pushes among them, which leaves nothing to shorten.
            if proven_fewest != Some(Metric::Moves) {
                return Outcome {
                    proven_fewest,
                    positions,
                    ..optimize::shorten(optimizer, solution, monitor)
                };
            }
            optimization = Some(Optimization { original: Score::of(solution.game()), limit: None });
        }
        Outcome {
            verdict,
            proven_fewest,
            positions,
            optimization,
            is_interrupted: monitor.is_interrupted(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fewest_moves_stay_proven_though_the_optimizer_could_not_prove_them() {
        let level: Level = "6#|#@$-.#|6#".parse().unwrap();
        for is_optimal in [false, true] {
            let plan = Plan {
                solver: Solver::new().optimal(true).minimize(Metric::Moves),
                optimizer: Some(Optimizer::new().memory_limit(0)),
                metric: Metric::Moves,
                is_optimal,
                time_limit: None,
            };
            let row = plan.carry_out(&level, &Monitor::default()).to_json(1, Duration::ZERO);
            assert_eq!(row["original_moves"], 2);
            assert_eq!(row["optimal"], is_optimal);
        }
    }
}
