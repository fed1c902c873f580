//! The command line that every Puzzleworks grid puzzle shares.
//!
//! A puzzle implements `Puzzle` and calls `main`. This crate serves the workspace's own binaries,
//! and its items are outside the compatibility promise.
//!
//! ```
//! let answers = puzzle_cli::Answers::new(None, Some(315));
//! assert_eq!(answers.to_string(), "Part 1: n/a\nPart 2: 315\n");
//! ```
#![doc(hidden)]

mod answers;
mod arguments;
mod commands;
pub mod console;
mod explain;
mod failure;
mod input;
mod output;
pub mod progress;
mod puzzle;
mod show;
pub mod signals;
mod table;

pub use answers::{Answers, Part, Parts};
pub use arguments::{command, seconds};
pub use commands::{Complete, main};
pub use explain::{Explain, Streamed, counted_listing, excerpt, listing};
pub use failure::{Failure, Status, finish};
pub use input::Input;
pub use output::Output;
pub use progress::Progress;
pub use puzzle::{NoFlags, Puzzle, Random, Task, generate, random, solve, within_size};
pub use show::{Medium, Picture, Request, Show};
pub use table::table;
