//! Times text in memory to both answers.
//!
//! Inputs take turns. On one input repeated, the processor would learn its branches by heart.

use std::{
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use itertools::Itertools;
use puzzle_cli::{Failure, Input, Status, console, progress};
use puzzle_core::table;
use serde_json::json;

use super::Bench;
use crate::{
    inputs,
    puzzles::{Entry, PUZZLES},
};

const GENERATED: u64 = 32;
/// How long each puzzle's inputs go round.
const SPAN: Duration = Duration::from_secs(1);
/// The reference solvers would take minutes on larger inputs.
const MAX_REFERENCE_BYTES: usize = 64 << 10;

struct Timing {
    puzzle: &'static str,
    inputs: usize,
    ours: Duration,
    reference: Option<Duration>,
    all_right: bool,
}

/// An input, and the lines of its `.answers` file.
type Case = (Input, Option<Vec<String>>);

pub(super) fn run(bench: &Bench) -> Result<Status, Failure> {
    let mut timings = Vec::new();
    let mut status = Status::Done;
    for puzzle in PUZZLES.iter().filter(|puzzle| puzzle.name.contains(&bench.only)) {
        let (cases, failures): (Vec<_>, Vec<_>) =
            cases(puzzle, bench.dir.as_deref())?.into_iter().partition_result();
        for failure in failures {
            console::aside(failure.report());
            status = Status::Refused;
        }
        if !cases.is_empty() {
            timings.push(progress::watch(puzzle.name, |_| time(puzzle, &cases))?);
        }
    }
    if timings.is_empty() && status == Status::Done {
        return Err(bench
            .dir
            .as_deref()
            .map_or_else(|| Failure::new("no puzzle has such a name"), inputs::none_found));
    }
    console::print(if bench.json { json_lines(&timings) } else { summary(&timings) })?;
    Ok(status.max(Status::of(timings.iter().all(|timing| timing.all_right))))
}

fn cases(puzzle: &Entry, dir: Option<&Path>) -> Result<Vec<Result<Case, Failure>>, Failure> {
    let generated = |seed| {
        Ok((Input::built_in(&format!("seed {seed}"), &(puzzle.generate)(seed, None)?), None))
    };
    let stored = |path: &Path| {
        let input = Input::open(path)?;
        input.parse(puzzle.solve)?;
        Ok((input, inputs::recorded(path)?))
    };
    Ok(match dir {
        None => (1..=GENERATED).map(generated).collect(),
        Some(dir) => inputs::find(dir, puzzle.name)?.iter().map(|path| stored(path)).collect(),
    })
}

fn time(puzzle: &Entry, cases: &[Case]) -> Result<Timing, Failure> {
    let mut expected = Vec::new();
    let mut reference_times = Vec::new();
    let mut all_right = true;
    for (input, recorded) in cases {
        let answers = input.parse(puzzle.solve)?;
        let mut right =
            recorded.as_ref().is_none_or(|lines| inputs::agrees(lines, &answers.to_string()));
        if input.bytes.len() <= MAX_REFERENCE_BYTES && answers.warnings.is_empty() {
            let (reference, elapsed) = timed(|| input.parse(puzzle.reference));
            right &= reference?.to_string() == answers.to_string();
            reference_times.push(elapsed);
        }
        if !right {
            console::warning(format_args!(
                "{}: the answers to {} are not the expected ones",
                puzzle.name, input.name
            ));
        }
        all_right &= right;
        expected.push(answers);
    }

    let start = Instant::now();
    let mut times = Vec::new();
    while start.elapsed() < SPAN {
        for ((input, _), expected) in cases.iter().zip(&expected) {
            let (answers, elapsed) = timed(|| (puzzle.solve)(black_box(&input.bytes)));
            all_right &= answers.as_ref() == Ok(expected);
            times.push(elapsed);
        }
    }
    let ours = median(times).unwrap_or_default();
    let reference = median(reference_times);
    Ok(Timing { puzzle: puzzle.name, inputs: cases.len(), ours, reference, all_right })
}

pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

pub(super) fn median(mut times: Vec<Duration>) -> Option<Duration> {
    times.sort_unstable();
    times.get(times.len() / 2).copied()
}

fn summary(timings: &[Timing]) -> String {
    let row = |timing: &Timing| {
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
        [
            timing.puzzle.to_owned(),
            timing.inputs.to_string(),
            console::duration(timing.ours),
            or_dash(timing.reference.map(console::duration)),
            or_dash(
                timing.reference.map(|slow| format!("{:.0}×", slow.div_duration_f64(timing.ours))),
            ),
        ]
    };
    table(["puzzle", ">inputs", ">median", ">reference", ">ratio"], timings.iter().map(row))
}

fn json_lines(timings: &[Timing]) -> String {
    let micros = |time: Duration| time.as_nanos() as f64 / 1000.0;
    let object = |timing: &Timing| {
        json!({
            "puzzle": timing.puzzle,
            "inputs": timing.inputs,
            "median_us": micros(timing.ours),
            "reference_us": timing.reference.map(micros),
            "right": timing.all_right,
        })
    };
    timings.iter().map(|timing| format!("{}\n", object(timing))).collect()
}
