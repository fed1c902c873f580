//! What the commands are built on, and another front end can use too: a round of play, saved
//! progress, the built-in levels and examples, and the scene that `show` draws. They need no
//! terminal, file, process or clock.
//!
//! This module is outside the compatibility promise, and may change in any release.

mod examples;
mod inspect;
mod progress;
mod round;
mod scene;
pub(crate) mod score;

pub use examples::{Example, examples};
pub use inspect::{
    board_text, comment, decode_levels, is_inside, level_of_board, span_of_move, warnings,
};
pub use progress::{Bests, Improvement, Progress, Solution};
pub use round::{Finding, Hint, Round, Search, WrittenHistory};
pub use scene::scene;
pub use score::Score;

/// The built-in levels with their solutions, as a file that [`parse`](crate::parse) reads.
pub const BUILT_IN_LEVELS: &str = include_str!("../../assets/levels.sok");
