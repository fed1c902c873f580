//! The validated input: a [`Plan`] is a [`Warehouse`] and a list of [`Move`]s.

mod moves;
pub(crate) mod plan;
pub(crate) mod warehouse;

pub use moves::Move;
pub use plan::Plan;
pub use warehouse::Warehouse;
