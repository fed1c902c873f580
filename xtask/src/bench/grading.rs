//! Times `sokoban verify` on a large file of answers, as a whole process.

use std::{
    env, fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Command, Stdio},
    time::Duration,
};

use itertools::Itertools;
use puzzle_cli::Failure;
use serde_json::{Value, json};

use super::timing::{median, timed};
use crate::{cargo, inputs::root};

const ANSWERS: usize = 100_000;
const RUNS: usize = 5;
pub(super) const ROUND_TRIP: &str = "one round trip";

/// Like Boxoban's levels, it has 10 × 10 cells and four boxes. Every answer has a copy of it.
const BOARD: &str = "\
##########
#  #     #
# $  ##. #
#  # $   #
## #  # ##
#. $ @#  #
#  ##  $ #
# .   #. #
#   #    #
##########";
const SOLUTION: &str = "ddllluuuuluurDDDDDuuuurrurrrddddDlluluuRRldddrruuUlllddLL";

/// A way to write the solution.
pub(super) struct Notation {
    pub(super) name: &'static str,
    write: fn(&str) -> String,
}

pub(super) const NOTATIONS: [Notation; 2] = [
    Notation { name: "answers in LURD", write: str::to_owned },
    Notation { name: "answers in words", write: reply },
];

fn reply(lurd: &str) -> String {
    let word = |letter: char| match letter.to_ascii_lowercase() {
        'l' => "Left",
        'u' => "Up",
        'r' => "Right",
        _ => "Down",
    };
    format!("<think>Easy.</think><answer>{}</answer>", lurd.chars().map(word).join(" || "))
}

/// A row for `bench --large`.
pub(super) fn measure(notation: &Notation) -> Result<Value, Failure> {
    let cannot = |error| Failure::new(format!("cannot write or grade the answers: {error}"));
    let folder = root().join("target").join("bench").join("sokoban");
    let solution = (notation.write)(SOLUTION);
    let level = |number| format!("; {number}\n{BOARD}\n\n");
    let answer = |number| format!("{}\n", json!({ "level": number, "solution": solution }));
    fs::create_dir_all(&folder).map_err(cannot)?;
    fs::write(folder.join("levels.txt"), (1..=ANSWERS).map(level).join("")).map_err(cannot)?;
    fs::write(folder.join("answers.jsonl"), (1..=ANSWERS).map(answer).join("")).map_err(cannot)?;

    let mut verify = Command::new(built_program()?);
    verify.current_dir(&folder).args(["verify", "levels.txt", "answers.jsonl"]);
    let mut times = Vec::new();
    let mut are_all_solved = true;
    for _ in 0..RUNS {
        let (output, elapsed) = timed(|| verify.output());
        are_all_solved &= output.map_err(cannot)?.status.success();
        times.push(elapsed);
    }
    Ok(row(notation.name, times, are_all_solved))
}

fn row(shape: &str, times: Vec<Duration>, are_all_solved: bool) -> Value {
    json!({
        "puzzle": "sokoban",
        "shape": shape,
        "size": ANSWERS,
        "median_us": median(times).unwrap_or_default().as_micros() as u64,
        "peak_mib": null,
        "outcome": if are_all_solved { "all solved" } else { "not all solved" },
        "right": are_all_solved,
        "growth": null,
    })
}

/// A row for `bench --large`: one process is sent a board and a reply, and its row is awaited.
pub(super) fn measure_round_trip() -> Result<Value, Failure> {
    let cannot = |error| Failure::new(format!("cannot talk to the grader: {error}"));
    let mut verify = Command::new(built_program()?);
    verify.args(["verify", "-", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut grader = verify.stderr(Stdio::null()).spawn().map_err(cannot)?;
    let mut lines = grader.stdin.take().expect("it is piped");
    let mut rows = BufReader::new(grader.stdout.take().expect("it is piped"));
    let line = format!("{}\n", json!({ "board": BOARD, "solution": reply(SOLUTION) }));
    let mut times = Vec::new();
    for _ in 0..ANSWERS {
        let (outcome, elapsed) = timed(|| {
            lines.write_all(line.as_bytes())?;
            rows.read_line(&mut String::new())
        });
        outcome.map_err(cannot)?;
        times.push(elapsed);
    }
    drop(lines);
    Ok(row(ROUND_TRIP, times, grader.wait().map_err(cannot)?.success()))
}

/// Builds `sokoban` for release, which puts it beside this program. `cargo run` would add its own
/// time to every run.
pub(super) fn built_program() -> Result<PathBuf, Failure> {
    let mut build = cargo::command("build --quiet --release --package sokoban");
    if cargo::exit_code(build.current_dir(root()))? != Some(0) {
        return Err(Failure::new("cannot build sokoban"));
    }
    let running = env::current_exe()
        .map_err(|error| Failure::new(format!("cannot find this program: {error}")))?;
    Ok(running.with_file_name(format!("sokoban{}", env::consts::EXE_SUFFIX)))
}
