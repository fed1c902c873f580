//! [Advent of Code 2021, day 15](https://adventofcode.com/2021/day/15): the safest path through a
//! cave.
//!
//! A cave is a rectangle of risks from 1 to 9. A path runs from the top left corner to the bottom
//! right, in steps up, down, left or right, and pays the risk of each cell that it enters.
//!
//! ```
//! let cave = day15_chiton::parse("191\n111\n991\n")?;
//! assert_eq!(day15_chiton::part1(&cave), 4);
//! assert_eq!(cave.safest_path(1)?, [(0, 0), (1, 0), (1, 1), (1, 2), (2, 2)]);
//! # Ok::<(), day15_chiton::Error>(())
//! ```
//!
//! # The idea
//!
//! No two cells of one anti-diagonal touch, and all their neighbours lie on the diagonals just
//! before and after. So a whole diagonal can be relaxed at once, many cells to an instruction:
//!
//! ```text
//! . . a b        each cell of b takes the lesser of its two neighbours in a,
//! . a b .        and adds its own risk
//! a b . .
//! ```
//!
//! Sweeping forward alone finds the best path that never goes up or left. Sweeping back and forth
//! until nothing changes finds the best of all. Winding mazes would need too many sweeps, so there
//! a search with a bucket queue takes over.

mod astar;
mod buckets;
mod cave;
mod chunks;
#[cfg(feature = "cli")]
mod cli;
mod diagonals;
mod flood;
mod generate;
mod grammar;
mod puzzle;
mod reader;
mod reference;
mod solver;
mod sweep;
#[cfg(test)]
mod tests;
mod tiled;
#[cfg(feature = "tools")]
mod tools;

pub use cave::Cave;
#[doc(hidden)]
pub use puzzle::Chiton;
pub use puzzle_parse::{Error, ErrorKind};

const NAME: &str = "day15-chiton";

/// How often part 2 repeats the cave in each direction.
const TILES: usize = 5;

/// Reads a cave: a line of digits from 1 to 9 for each row.
pub fn parse(input: impl AsRef<[u8]>) -> Result<Cave, Error> {
    let input = input.as_ref();
    reader::read(input).map_or_else(|| puzzle_parse::read(input, NAME, grammar::cave), Ok)
}

/// The least total risk of a path through the cave.
pub fn part1(cave: &Cave) -> u64 {
    solver::least_risk(cave.whole(), &|_| ())
}

/// The least total risk of a path through the cave repeated 5 × 5 times.
///
/// Fails only if that is more cells than the limit.
pub fn part2(cave: &Cave) -> Result<u64, Error> {
    cave.least_risk(TILES)
}
