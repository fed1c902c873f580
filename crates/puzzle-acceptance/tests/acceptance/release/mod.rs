//! What the release 468dc5f promised. A failure here means that somebody's program would break.
//!
//! Mend the product, and leave the expected value as it is. Additions to the product need no change
//! here. Prose for people, pictures, and the choice among valid solutions are not promised.

mod generate;
mod grid_commands;
mod inputs;
mod json;
mod library;
#[cfg(unix)]
mod screens;
mod sokoban_commands;
mod stored;
