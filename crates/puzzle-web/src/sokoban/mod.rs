//! The tasks of Sokoban.

pub(crate) mod collection;
mod pictures;
pub(crate) mod play;
pub(crate) mod progress;
pub(crate) mod search;
pub(crate) mod visualizer;
