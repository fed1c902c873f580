//! The two bidirectional searches. Each returns a path of positions, or proves that there is none.
//!
//! | Module | Holds |
//! |---|---|
//! | [`a_star`] | The search for the fewest pushes |
//! | [`evaluator`] | The deadlock tests and the lower bound, in the order that they are applied |
//! | [`transposition_table`] | The positions that a search has seen, and the way back from each |
//! | [`fess`] | Feature space search, for any game with features |
//! | [`features`] | The features of Sokoban, worked out for each move |
//! | [`packing_order`] | A small FESS that finds the order in which to fill the targets |
//! | [`portfolio`] | The search for any solution: five FESS searches that take turns |

pub(super) mod a_star;
pub(super) mod evaluator;
mod features;
mod fess;
mod packing_order;
pub(super) mod portfolio;
mod transposition_table;
