//! The tasks that are cargo commands: `ci`, `snapshots`, and building for `bench`.

use std::{env, ffi::OsString, process::Command};

use puzzle_cli::{Failure, Status, console};

use crate::{inputs::root, run_all};

pub(crate) fn ci() -> Result<Status, Failure> {
    let passed = cargo("fmt --all --check", &[])?
        && cargo("clippy --workspace --all-targets -- --deny warnings", &[])?
        && cargo(
            "clippy --workspace --exclude xtask --no-default-features -- --deny warnings",
            &[],
        )?
        && snapshots(false)? == Status::Done
        && cargo("test --workspace", &[])?
        && cargo("doc --workspace --no-deps", &[("RUSTDOCFLAGS", "--deny warnings")])?;
    if passed { run_all::run(Some(root().join("fixtures")), false) } else { Ok(Status::Wanting) }
}

pub(crate) fn snapshots(review: bool) -> Result<Status, Failure> {
    if !cargo("insta --version", &[])? {
        return Err(Failure::new(
            "cargo-insta is missing: run `cargo install cargo-insta --locked`",
        ));
    }
    // Under `CI=true` insta would otherwise write no pending file to review.
    let settings =
        [("INSTA_UPDATE", "new"), ("INSTA_OUTPUT", "diff"), ("INSTA_GLOB_FAIL_FAST", "0")];
    // A test passes with a pending snapshot, so its diff shows only if output is not captured.
    let test = "insta test --workspace --all-targets --unreferenced reject -- --nocapture";
    let mut passed = cargo(test, &settings)?;
    if review && !passed {
        passed = cargo("insta review --workspace", &[])?;
    }
    Ok(Status::of(passed))
}

/// Runs this program again, built for release.
pub(crate) fn optimised_xtask(
    arguments: impl Iterator<Item = OsString>,
) -> Result<Status, Failure> {
    let mut command = command("run --quiet --release --package xtask --manifest-path");
    Ok(match exit_code(command.arg(root().join("Cargo.toml")).arg("--").args(arguments))? {
        Some(0) => Status::Done,
        Some(1) => Status::Wanting,
        _ => Status::Refused,
    })
}

/// Runs cargo in the workspace, and says whether it succeeded.
fn cargo(arguments: &str, environment: &[(&str, &str)]) -> Result<bool, Failure> {
    console::aside(format_args!("$ cargo {arguments}"));
    Ok(exit_code(command(arguments).envs(environment.iter().copied()).current_dir(root()))?
        == Some(0))
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split(' '));
    command
}

fn exit_code(command: &mut Command) -> Result<Option<i32>, Failure> {
    let status =
        command.status().map_err(|error| Failure::new(format!("cannot run cargo: {error}")))?;
    Ok(status.code())
}
