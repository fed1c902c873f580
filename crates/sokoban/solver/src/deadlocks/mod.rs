//! Deadlocks: positions that can no longer be won.
//!
//! A test may miss a deadlock, but never reports a false one. That is why a search that runs out of
//! positions has proved a level unsolvable.
//!
//! | Module | The position is lost if |
//! |---|---|
//! | [`freeze`] | A box that can never move again is off its target |
//! | [`pi_corrals`] | Fenced-off floor needs work and cannot be entered. This also prunes pushes |
//! | [`corral_search`] | The boxes around such floor can neither open it nor all reach goals |
//! | [`patterns`] | It holds a group of boxes that some search has already proved lost |
//!
//! Two more kinds come free with the lower bound in `heuristics/`: a box on a *dead square*, from
//! which it can reach no target, and a *bipartite deadlock*, in which the boxes cannot each have a
//! target of their own.
//!
//! Frozen boxes that are on targets become walls to the distances. There are no tunnel or goal
//! macros, which could lose a solution.

pub(super) mod corral_search;
pub(super) mod freeze;
mod patterns;
pub(super) mod pi_corrals;
