//! The puzzle's nouns, from loose [`Tiles`] through an [`Assembly`] to an [`Image`] and the
//! [`Sightings`] of a [`Pattern`] in it.

mod assembly;
pub(crate) mod image;
mod jigsaw;
mod orientation;
mod oriented_tile;
mod pattern;
pub(crate) mod sightings;
pub(crate) mod tiles;

pub(crate) use assembly::Assembly;
pub use image::Image;
pub use jigsaw::Jigsaw;
pub use orientation::Orientation;
pub(crate) use oriented_tile::OrientedTile;
pub use pattern::Pattern;
pub use sightings::Sightings;
pub(crate) use tiles::Tiles;
