//! Runs `sokoban solve` or `sokoban optimize` on a collection, and compares two such runs.

mod report;
mod run;

use std::{
    path::{Path, PathBuf},
    process::Stdio,
};

use puzzle_cli::{Failure, Input, Status, console};

use crate::cargo;
use run::Run;

/// The conditions of a run, unless the user's own flags say otherwise.
const DEFAULTS: [(&str, &str); 2] = [("--threads", "1"), ("--time-limit", "10")];

#[derive(clap::Args)]
pub(super) struct Options {
    /// Solve this Sokoban collection instead, or report on a .jsonl run that --json printed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dir", "large", "only"])]
    pub(super) sokoban: Option<PathBuf>,
    /// Compare with an earlier run, as --json printed it
    #[arg(long, value_name = "RUN", requires = "sokoban")]
    against: Option<PathBuf>,
    /// Flags for `sokoban solve`, or `optimize` and its flags [default: --threads 1 --time-limit 10]
    #[arg(last = true, requires = "sokoban")]
    flags: Vec<String>,
}

pub(super) fn run(file: &Path, options: &Options, json: bool) -> Result<Status, Failure> {
    // A mistake in this name should not wait for the end of a long run.
    let earlier = options.against.as_deref().map(|path| Run::read(&Input::open(path)?));
    let earlier = earlier.transpose()?;
    let is_saved_run = file.extension().is_some_and(|ending| ending == "jsonl");
    if is_saved_run && !options.flags.is_empty() {
        return Err(Failure::new("flags are for a collection, and this is a saved run"));
    }
    let printed = if is_saved_run { Input::open(file)? } else { measure(file, &options.flags)? };
    let run = Run::read(&printed)?;
    let report = match &earlier {
        Some(earlier) => report::comparison(&run, earlier),
        None => report::summary(&run),
    };
    if json {
        console::print(String::from_utf8_lossy(&printed.bytes))?;
        console::aside(report.trim_end());
    } else {
        console::print(report)?;
    }
    Ok(Status::Done)
}

/// What an optimised build of the program prints for `file`. It times each level itself.
fn measure(file: &Path, flags: &[String]) -> Result<Input, Failure> {
    let mut command = cargo::optimised_run("sokoban");
    command.args(arguments(flags)).arg("--").arg(file).stderr(Stdio::inherit());
    let output =
        command.output().map_err(|error| Failure::new(format!("cannot run cargo: {error}")))?;
    // A level that is unsolved or bad shows in the exit status, and the others still count.
    if output.stdout.is_empty() {
        return Err(Failure::new("sokoban gave no results"));
    }
    Ok(Input { name: "<sokoban>".to_owned(), bytes: output.stdout })
}

/// The program's command line, but for the file.
fn arguments(flags: &[String]) -> Vec<&str> {
    let mut arguments: Vec<&str> = flags.iter().map(String::as_str).collect();
    if !matches!(arguments.first(), Some(&"solve" | &"optimize")) {
        arguments.insert(0, "solve");
    }
    let is_given = |name| flags.iter().any(|flag| flag.split('=').next() == Some(name));
    for (name, value) in DEFAULTS.into_iter().filter(|&(name, _)| !is_given(name)) {
        arguments.extend([name, value]);
    }
    if !is_given("--json") {
        arguments.push("--json");
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_flags_take_the_place_of_the_defaults() {
        let line = |flags: &str| {
            let flags: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
            arguments(&flags).join(" ")
        };
        assert_eq!(line(""), "solve --threads 1 --time-limit 10 --json");
        assert_eq!(
            line("--optimal --threads=2"),
            "solve --optimal --threads=2 --time-limit 10 --json"
        );
        assert_eq!(line("optimize --time-limit 2"), "optimize --time-limit 2 --threads 1 --json");
    }
}
