//! Runs someone's own solver, compares its answers with ours, and shrinks an input on which it
//! fails. It knows no puzzle.
//!
//! A puzzle implements [`puzzle_core::Cases`], and names [`Check`] as its subcommand.
//!
//! # Reading order
//!
//! | File | Job |
//! |---|---|
//! | `command.rs` | The flags, and the course of a check from start to end |
//! | `project/` | Finds the user's real input, and makes a private copy of their project |
//! | `invocation.rs`, `aocd.rs`, `process.rs`, `runner.rs` | Give the program an input, and run it |
//! | `stages.rs` | The stages of a check, which are the next four rows |
//! | `first_runs.rs`, `answers/` | Learn whether the program can be checked, and how it prints |
//! | `find_failure.rs` | Tries inputs until one fails |
//! | `shrink.rs` | Makes that input smaller |
//! | `match_mistake.rs` | Names the known mistake that explains the answers |
//! | `report.rs`, `refusals.rs` | The verdict in words, or why there is none |
//! | `guess.rs` | `--answer`, which needs no program |
//!
//! This crate serves the workspace's own binaries. It is outside the compatibility promise, and may
//! change in any release.

mod answers;
mod aocd;
mod case;
mod command;
mod file_style;
mod find_failure;
mod first_runs;
mod guess;
mod invocation;
mod match_mistake;
mod process;
mod project;
mod refusals;
mod report;
mod runner;
mod shrink;
mod stages;
mod test_run;
mod verdict;

pub use answers::Printed;
pub use command::Check;
