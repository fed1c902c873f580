//! The same answers, sooner. Property tests compare each file with the code that it speeds up.
//!
//! | File | Speeds up | Technique |
//! |---|---|---|
//! | `reader.rs` | `grammar::plan` | Loops that the compiler vectorises (SIMD) |
//! | `run.rs` | `solver::run` | Branchless steps, and both parts in one loop |
//! | `short_push.rs` | `Warehouse::push`, for a few boxes | Branchless bit masks (SWAR) |
//! | `straight_push.rs` | `Warehouse::push`, for a line of boxes | Finding the end of the line |
//!
//! The reader leaves unusual text to the grammar. A push is tried as a short one, then as a
//! straight one, and what is neither goes to the plain solver's search.

mod reader;
mod run;
mod short_push;
mod straight_push;

pub(crate) use reader::read;
#[cfg(test)]
pub(crate) use run::run_within;
pub(crate) use run::{run, run_both};
