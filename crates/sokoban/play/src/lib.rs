//! Playing Sokoban, for any front end. The terminal game and the page are two views of this crate,
//! which needs no terminal, browser, file or clock.
//!
//! | File | Holds |
//! |---|---|
//! | `round/` | One level in a player's hands: keys, clicks, undo, and the searches for hints |
//! | `coach.rs` | When to search, and what to tell the player |
//! | `level_set.rs`, `level_name.rs` | A collection, and what to call its levels |
//! | `new_level.rs` | Generated levels, in a few grades of difficulty |
//! | `progress/` | Best solutions and saved positions |
//! | `playback.rs`, `examples.rs` | The visualizer's state, and its built-in examples |
//! | `scene.rs` | A solution as frames for `puzzle-draw` |
//!
//! This crate is outside the compatibility promise, and may change in any release.

mod coach;
mod examples;
pub mod level_name;
mod level_set;
mod new_level;
mod playback;
mod progress;
mod round;
mod scene;

pub use coach::{Advice, Coach, Request};
pub use examples::{Example, examples};
pub use level_set::{LevelSet, comment};
pub use new_level::Grade;
pub use playback::Playback;
pub use progress::{Bests, Improvement, Progress, Solution, key};
pub use round::{Finding, Round, Search, WrittenHistory};
pub use scene::scene;

/// The built-in levels with their solutions, as a file that [`sokoban_rules::parse`] reads.
pub const BUILT_IN_LEVELS: &str = include_str!("../assets/levels.sok");
