//! `bench`: measures speed, always in an optimised build.

mod generating;
mod grading;
mod large;
mod official;
mod shapes;
mod sokoban;
mod timing;

use std::{env, path::PathBuf};

use puzzle_cli::{Failure, Status};

pub(crate) use large::measure_this_process;

use crate::cargo;

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// Time DIR/PUZZLE/*.txt [default: 32 generated inputs of the official shape]
    dir: Option<PathBuf>,
    /// Time large and hostile inputs instead, a process for each, with their peak memory
    #[arg(long, conflicts_with = "dir")]
    large: bool,
    /// Only the puzzles or shapes whose names contain this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    collection: sokoban::Options,
}

pub(crate) fn run(bench: &Bench) -> Result<Status, Failure> {
    if let Some(file) = &bench.collection.sokoban {
        sokoban::run(file, &bench.collection, bench.json)
    } else if cfg!(debug_assertions) {
        cargo::optimised_xtask(env::args_os().skip(1))
    } else if bench.large {
        large::run(&bench.only, bench.json)
    } else {
        official::run(bench.dir.as_deref(), &bench.only, bench.json)
    }
}
