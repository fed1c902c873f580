//! Runs someone's own solver, compares its answers with ours, and shrinks an input on which it
//! fails. It knows no puzzle.
//!
//! A puzzle implements [`puzzle_core::Cases`], and names [`Check`] as its subcommand. To follow the
//! code, start at `stages.rs`.
//!
//! This crate serves the workspace's own binaries. It is outside the compatibility promise, and may
//! change in any release.

mod case;
mod command;
mod find_failure;
mod invocation;
mod match_mistake;
mod process;
mod read_answers;
mod report;
mod runner;
mod shrink;
mod stages;
mod test_run;
mod verdict;

pub use command::Check;
pub use read_answers::answers as read_answers;
