//! [Advent of Code 2023, day 22](https://adventofcode.com/2023/day/22): falling bricks, and what
//! holds them up.
//!
//! Bricks fall straight down until they rest. Part 1 counts those that could be taken out with
//! nothing falling. Part 2 adds up how many would fall for each.
//!
//! ```
//! let snapshot = day22_slabs::parse("0,0,1~2,0,1\n1,0,5~1,2,5\n1,2,9~1,2,10\n")?;
//! assert_eq!((day22_slabs::part1(&snapshot), day22_slabs::part2(&snapshot)), (1, 3));
//!
//! let tower = snapshot.tower();
//! assert_eq!(tower.bricks()[2].low(), [1, 2, 3]);
//! assert_eq!(tower.chain_reaction(0), [1, 2]);
//! # Ok::<(), day22_slabs::Error>(())
//! ```
//!
//! # The idea
//!
//! Brick B falls when A goes if every way down from B to the ground passes through A. In graph
//! terms A *dominates* B. Each brick's nearest dominator is the common ancestor of the bricks that
//! it rests on, so the tree of dominators can be grown as they land:
//!
//! ```text
//!   DDDDD                A
//!   B   C              / | \         D rests on B and C, so it hangs from A
//!   AAAAA             B  C  D
//! ```
//!
//! The safe bricks are the tree's leaves, and part 2 is the sum of its depths.

mod brick;
#[cfg(feature = "cli")]
mod cli;
mod dominators;
mod footprints;
mod generate;
mod grammar;
mod height_map;
mod labels;
mod landing;
mod packed;
mod puzzle;
mod reader;
mod reference;
mod snapshot;
mod solver;
#[cfg(test)]
mod tests;
#[cfg(feature = "tools")]
mod tools;
mod tower;

pub use brick::Brick;
#[doc(hidden)]
pub use puzzle::Slabs;
pub use puzzle_parse::{Error, ErrorKind};
pub use snapshot::Snapshot;
pub use tower::Tower;

use crate::packed::Packed;

const NAME: &str = "day22-slabs";

/// Reads bricks in mid-air, a line of `x,y,z~x,y,z` for each.
///
/// Overlaps show only as the bricks fall, so this lets them fall, and does nearly all the work.
pub fn parse(input: impl AsRef<[u8]>) -> Result<Snapshot, Error> {
    let input = input.as_ref();
    let packed = reader::read(input).map(|bits| bits.into_iter().map(Packed).collect());
    let canonical =
        packed.and_then(Snapshot::packed).or_else(|| Snapshot::new(reader::read(input)?).ok());
    canonical.map_or_else(|| puzzle_parse::read(input, NAME, grammar::snapshot), Ok)
}

/// The number of bricks whose removal lets nothing fall.
pub fn part1(snapshot: &Snapshot) -> u64 {
    snapshot.tally.safe
}

/// The sum, over every brick, of the other bricks that would fall without it.
pub fn part2(snapshot: &Snapshot) -> u64 {
    snapshot.tally.falls
}
