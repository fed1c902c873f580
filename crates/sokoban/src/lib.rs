//! Sokoban: push every box onto a goal, one box at a time, and never pull.
//!
//! This library reads levels in every common format, verifies solutions, and finds them.
//!
//! ```
//! let level: sokoban::Level = "######\n#@ $.#\n######".parse()?;
//!
//! let replay = level.verify("b 1 R")?;
//! assert!(replay.is_solved());
//! assert_eq!((replay.lurd().as_str(), replay.moves(), replay.pushes()), ("rR", 2, 1));
//!
//! let verdict = sokoban::Solver::new().optimal(true).solve(&level);
//! assert!(matches!(verdict, sokoban::Verdict::Solved(found) if found.pushes() == 1));
//! # Ok::<(), sokoban::Error>(())
//! ```

mod board;
#[cfg(feature = "cli")]
mod cli;
mod direction;
mod game;
mod labels;
mod level;
mod read;
mod repeats;
mod replay;
mod routes;
mod solver;
mod steps;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod write;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
pub use level::Level;
pub use puzzle_parse::{Error, ErrorKind};
pub use replay::Replay;
pub use solver::{Limit, Solver, Verdict};

/// Reads a collection of levels, telling its format by its content.
///
/// A bad level is an error of its own in the list, and does not hide the others.
pub fn parse(input: impl AsRef<[u8]>) -> Result<Vec<Result<Level, Error>>, Error> {
    Ok(read::collection(input.as_ref(), None, None)?.levels)
}
