//! Chooses how to settle the bricks: on a height map if that suits them, or else by footprint.

use crate::{
    Brick,
    dominators::{Dominators, Tally},
    footprints::Footprints,
    height_map,
    packed::Packed,
};

/// Crossings that may be examined: this many, and `CROSSINGS_PER_BRICK` more for each brick.
const MAX_CROSSINGS: u64 = 50_000_000;
const CROSSINGS_PER_BRICK: u64 = 100;

/// Why bricks could not be settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// These two, by their place in the input, share a cube.
    Overlap(usize, usize),
    /// Their footprints cross more often than this limit.
    Crossings(u64),
}

/// Both answers.
pub(crate) fn tally(bricks: &[Brick]) -> Result<Tally, Trouble> {
    let packed: Option<Vec<_>> = bricks.iter().map(Packed::new).collect();
    let max_crossings = MAX_CROSSINGS + CROSSINGS_PER_BRICK * bricks.len() as u64;
    packed
        .and_then(|packed| height_map::tally(&packed))
        .map_or_else(|| tally_by_footprint(bricks, max_crossings), Ok)
}

pub(crate) fn tally_by_footprint(bricks: &[Brick], max_crossings: u64) -> Result<Tally, Trouble> {
    let mut tree = Dominators::with_capacity(bricks.len());
    Footprints::new(bricks, max_crossings).settle(|_, _, supporters| {
        tree.add_on(supporters);
    })?;
    Ok(tree.tally())
}
