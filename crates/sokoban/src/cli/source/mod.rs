//! The arguments that say which levels and solutions to work on.

mod levels;
mod solutions;

pub(super) use levels::{LevelSource, Levels, heading, in_level, report};
pub(super) use solutions::{LoadedSolution, SolutionSource};
