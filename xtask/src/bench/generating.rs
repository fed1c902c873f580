//! Times `sokoban generate` and `sokoban explain` on one thread, as whole processes.

use std::{fs, process::Command};

use itertools::Itertools;
use puzzle_cli::Failure;
use serde_json::{Value, json};

use super::{
    grading::built_program,
    timing::{median, timed},
};
use crate::inputs::root;

const LEVELS: usize = 1000;
const RUNS: usize = 5;

pub(super) struct Job {
    pub(super) name: &'static str,
    /// It gives a row for `bench --large`, but for the name.
    measure: fn() -> Result<Value, Failure>,
}

pub(super) const JOBS: [Job; 3] = [
    Job { name: "generate", measure: || generate(0) },
    Job { name: "generate --min-pushes 20", measure: || generate(20) },
    Job { name: "explain", measure: explain },
];

impl Job {
    pub(super) fn row(&self) -> Result<Value, Failure> {
        let mut row = (self.measure)()?;
        row["shape"] = json!(self.name);
        Ok(row)
    }
}

fn generating(min_pushes: u64) -> Vec<String> {
    let line = format!("generate --json --threads 1 --count {LEVELS} --min-pushes {min_pushes}");
    line.split(' ').map(str::to_owned).collect()
}

fn generate(min_pushes: u64) -> Result<Value, Failure> {
    measure(&generating(min_pushes), |levels| {
        let pushes = levels
            .iter()
            .filter_map(|level| level["fewest_pushes"].as_u64())
            .sorted()
            .collect_vec();
        let is_right = pushes.len() == LEVELS && pushes[0] >= min_pushes;
        (format!("a median of {} pushes", pushes.get(LEVELS / 2).unwrap_or(&0)), is_right)
    })
}

/// Each answer follows the first half of a solution, and then wanders.
fn explain() -> Result<Value, Failure> {
    let answer = |level: &Value| {
        let solution = level["solution"].as_str().unwrap_or_default();
        let steps = format!("{}{}", &solution[..solution.len() / 2], "lluurrdd".repeat(3));
        json!({ "board": level["board"], "solution": steps })
    };
    let levels = lines_of(Command::new(built_program()?).args(generating(0)))?;
    let folder = root().join("target").join("bench").join("sokoban");
    let path = folder.join("failures.jsonl");
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(&path, levels.iter().map(answer).join("\n")))
        .map_err(|error| Failure::new(format!("cannot write the answers: {error}")))?;
    let arguments = ["explain", "--lenient", "--json", &path.to_string_lossy()].map(str::to_owned);
    measure(&arguments, |rows| {
        let lost = rows.iter().filter(|row| row["lost_at"].is_u64()).count();
        let agrees =
            |(row, level): (&Value, &Value)| row["fewest_pushes"] == level["fewest_pushes"];
        (format!("{lost} lost"), rows.len() == LEVELS && rows.iter().zip(&levels).all(agrees))
    })
}

/// `judge` describes the lines that were printed, and says whether they are right.
fn measure(
    arguments: &[String],
    judge: impl Fn(&[Value]) -> (String, bool),
) -> Result<Value, Failure> {
    let mut command = Command::new(built_program()?);
    let lines = lines_of(command.args(arguments))?;
    let times = (0..RUNS).map(|_| timed(|| command.output()).1).collect();
    let (outcome, is_right) = judge(&lines);
    Ok(json!({
        "puzzle": "sokoban",
        "shape": null,
        "size": LEVELS,
        "median_us": median(times).unwrap_or_default().as_micros() as u64,
        "peak_mib": null,
        "outcome": outcome,
        "right": is_right,
        "growth": null,
    }))
}

fn lines_of(command: &mut Command) -> Result<Vec<Value>, Failure> {
    let output =
        command.output().map_err(|error| Failure::new(format!("cannot run sokoban: {error}")))?;
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    lines.try_collect().map_err(|error| Failure::new(format!("sokoban printed no JSON: {error}")))
}
