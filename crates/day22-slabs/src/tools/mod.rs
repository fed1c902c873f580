//! What is built on the solver: the explanation, the pictures, and what `check` needs.

mod check;
mod explain;
mod mistakes;
pub(crate) mod naming;
pub(crate) mod pile;
mod show;
