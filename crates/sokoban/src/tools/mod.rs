//! What the commands are built on, and another front end can use too: the built-in levels and the
//! scene that `show` draws. They need no terminal, process or clock.
//!
//! This module is outside the compatibility promise, and may change in any release.

mod scene;
pub(crate) mod score;

pub use scene::scene;

/// The built-in levels with their solutions, as a file that [`parse`](crate::parse) reads.
pub const BUILT_IN_LEVELS: &str = include_str!("../../assets/levels.sok");
