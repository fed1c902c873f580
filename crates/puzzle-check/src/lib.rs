//! Runs someone's own solver, compares its answers with ours, and shrinks an input on which it
//! fails. It knows no puzzle.
//!
//! A puzzle implements `Cases`, and names `Check` as its subcommand. This crate serves the
//! workspace's own binaries, and its items are outside the compatibility promise.
//!
//! ```
//! // What to cut out of four moves, boldest first.
//! let cuts: Vec<_> = puzzle_check::stretches(4).collect();
//! assert_eq!(cuts, [0..4, 2..4, 0..2, 3..4, 2..3, 1..2, 0..1]);
//! ```
#![doc(hidden)]

mod cases;
mod command;
mod examiner;
mod inquiry;
mod invocation;
mod naming;
mod process;
mod reading;
mod report;
mod shrink;
mod survey;
mod trial;

pub use cases::{Cases, Mistake, Standing};
pub use command::Check;
pub use reading::answers as read_answers;
pub use shrink::{stretches, without};
