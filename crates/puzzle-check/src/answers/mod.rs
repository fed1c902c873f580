//! Reads a program's answers from its ordinary output.
//!
//! `printed` finds every number that could be an answer. `layout` compares a few runs with our own
//! answers, and so settles which of those numbers are the program's.

mod layout;
mod printed;
#[cfg(test)]
mod tests;

pub(crate) use layout::{Layout, Sample};
pub use printed::Printed;
