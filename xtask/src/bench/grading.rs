//! Times `sokoban verify` on a large file of answers, as a whole process.

use std::{env, fs, path::PathBuf, process::Command};

use itertools::Itertools;
use puzzle_cli::Failure;
use serde_json::{Value, json};

use super::official::{median, timed};
use crate::{cargo, inputs::root};

const ANSWERS: usize = 100_000;
const RUNS: usize = 5;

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
    Ok(json!({
        "puzzle": "sokoban",
        "shape": notation.name,
        "size": ANSWERS,
        "median_us": median(times).unwrap_or_default().as_micros() as u64,
        "peak_mib": null,
        "outcome": if are_all_solved { "all solved" } else { "not all solved" },
        "right": are_all_solved,
        "growth": null,
    }))
}

/// Builds `sokoban` for release, which puts it beside this program. `cargo run` would add its own
/// time to every run.
fn built_program() -> Result<PathBuf, Failure> {
    let mut build = cargo::command("build --quiet --release --package sokoban");
    if cargo::exit_code(build.current_dir(root()))? != Some(0) {
        return Err(Failure::new("cannot build sokoban"));
    }
    let running = env::current_exe()
        .map_err(|error| Failure::new(format!("cannot find this program: {error}")))?;
    Ok(running.with_file_name(format!("sokoban{}", env::consts::EXE_SUFFIX)))
}
