//! The validated types: a cave, and that cave repeated.

mod cave;
mod tiled;

pub use cave::Cave;
pub(crate) use cave::{MAX_RISK, raised, rise};
pub(crate) use tiled::Tiled;
