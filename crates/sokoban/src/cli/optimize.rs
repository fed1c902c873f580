//! `optimize`: shortens the best solution that each level has.

use std::{collections::BTreeMap, time::Duration};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_cli::{Failure, Status, console, progress, seconds};
use puzzle_parse::{Error, count};

use super::{
    answers::{Answers, Solution},
    level_index::LevelIndex,
    outcome::{Activity, Optimization, Outcome},
    results::ResultOptions,
    source::{LevelSource, Levels, LoadedSolution, SolutionSource, report},
    workers::{Monitor, Resources, Task},
};
use sokoban_rules::{Level, Replay, Score, Written};
use sokoban_solver::{Metric, Optimizer, Verdict};

/// Solutions, by the number of their level.
type ByLevel = BTreeMap<usize, Vec<LoadedSolution>>;

#[derive(clap::Args)]
pub(super) struct Optimize {
    #[command(flatten)]
    levels: LevelSource,
    #[command(flatten)]
    solutions: SolutionSource,
    /// What to have the fewest of. The other count breaks ties
    #[arg(long, value_name = "COUNT", default_value = "moves", value_parser = metric())]
    minimize: Metric,
    /// The time for each level
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    results: ResultOptions,
}

/// Reads the value of `--minimize`.
pub(super) fn metric() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(["moves", "pushes"])
        .map(|name| if name == "moves" { Metric::Moves } else { Metric::Pushes })
}

impl Optimize {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let levels = self.levels.open()?.without_own_goals("the optimizer")?;
        let (mut solutions, mut status) = self.solutions_by_level(&levels)?;
        let mut tasks = Vec::new();
        let mut without_solution = 0;
        for (number, level) in &levels.good {
            let own = solutions.remove(number).unwrap_or_default();
            let (best, own_status) = self.best_solution(*number, level, own);
            status = status.max(own_status);
            match best {
                Some(given) => tasks.push(Task { number: *number, level: level.clone(), given }),
                None if own_status == Status::Done => without_solution += 1,
                None => {}
            }
        }
        if without_solution == levels.good.len() {
            if self.solutions.is_given() {
                return Err(Failure::new("no answer has a solution to any of these levels"));
            }
            let error = Error::new("no solution is stored here")
                .with_hint("name a solution file after the level file, or use `solve --optimize`");
            return Err(Failure::in_file(error, &levels.input.name));
        } else if without_solution > 0 {
            let levels = count(without_solution, "level");
            console::note(format_args!("left out, with no solution: {levels}"));
        }
        if tasks.is_empty() {
            return Ok(status);
        }

        let results = self.results.open(&self.levels, &levels)?;
        let shares = self.resources.share_among(tasks.len(), 0);
        let optimizer = Optimizer::new()
            .minimize(self.minimize)
            .time_limit(self.time_limit)
            .memory_limit(shares.memory);
        let work = move |task: &Task<Replay>, _, monitor: &Monitor| {
            shorten(optimizer, &task.given, monitor)
        };
        let has_best_so_far = true;
        Ok(status.max(results.gather(tasks, shares, has_best_so_far, work)?))
    }

    /// The solutions that were given or are stored, and the status of reading all the input.
    fn solutions_by_level(&self, levels: &Levels) -> Result<(ByLevel, Status), Failure> {
        let mut solutions = ByLevel::new();
        if let Some(input) = self.solutions.input(levels)? {
            if let Some(answers) = Answers::within(&input, levels.encoding)? {
                return answers_by_level(answers, levels);
            }
            solutions.insert(levels.good[0].0, LoadedSolution::all_in(&input, levels)?);
        } else {
            for (number, level) in &levels.good {
                solutions.insert(*number, self.solutions.open(levels, level)?);
            }
        }
        Ok((solutions, levels.status))
    }

    /// The best of a level's `own` solutions. Each that fails is reported, and shows in the status.
    fn best_solution(
        &self,
        number: usize,
        level: &Level,
        own: Vec<LoadedSolution>,
    ) -> (Option<Replay>, Status) {
        let mut status = Status::Done;
        let mut solutions = Vec::new();
        for solution in own {
            match progress::watch("verifying", |_| {
                solution.replay(level, &self.solutions.notation())
            }) {
                Ok(replay) if replay.is_solved() => solutions.push(replay),
                // A saved game makes no claim to solve the level.
                _ if solution.is_saved_game => {}
                Ok(replay) if replay.illegal_step().is_some() => {
                    status = status.max(solution.report_illegal(&replay));
                }
                Ok(replay) => {
                    let score = Score::of(replay.game());
                    let message =
                        format!("level {number}: the solution leaves it unsolved after {score}");
                    let failure = Failure::in_file(Error::new(message), &solution.file);
                    console::aside(failure.report());
                    status = status.max(Status::Wanting);
                }
                Err(failure) => status = report(&failure),
            }
        }
        let cost = |replay: &Replay| self.minimize.rank(replay);
        (solutions.into_iter().min_by_key(cost), status)
    }
}

/// The solutions in the `text` of an answer file. A line that cannot be read is reported.
fn answers_by_level(answers: Answers, levels: &Levels) -> Result<(ByLevel, Status), Failure> {
    let index = LevelIndex::new(levels);
    let mut solutions = ByLevel::new();
    let mut status = levels.status;
    let name = answers.name.clone();
    for answer in answers {
        let answer = answer?;
        let file = format!("{name}, answer {}", answer.line);
        match (answer.level.and_then(|key| index.number(&key)), answer.solution) {
            (Err(reason), _) | (_, Solution::Unreadable(reason)) => {
                status = report(&Failure::in_file(Error::new(reason), &file));
            }
            (_, Solution::Missing(_)) => {}
            (Ok(number), Solution::Text(moves)) => {
                let written = Written::answer(moves);
                let solution = LoadedSolution { written, file, is_saved_game: false };
                solutions.entry(number).or_default().push(solution);
            }
        }
    }
    Ok((solutions, status))
}

/// Optimizes a `solution` that is known to solve its level.
pub(super) fn shorten(optimizer: Optimizer, solution: &Replay, monitor: &Monitor) -> Outcome {
    let optimized = optimizer
        .optimize_watched(solution, |progress| monitor.report(Activity::Optimizing(progress)))
        .expect("the solution has been verified");
    let original = Score::of(solution.game());
    Outcome {
        verdict: Verdict::Solved(optimized.solution),
        proven_fewest: None,
        positions: None,
        optimization: Some(Optimization { original, limit: optimized.limit }),
        is_interrupted: monitor.is_interrupted(),
    }
}
