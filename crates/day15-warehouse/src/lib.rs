//! [Advent of Code 2024, day 15](https://adventofcode.com/2024/day/15): a robot that pushes boxes.
//!
//! The robot follows a list of moves and pushes whatever boxes are in its way, unless a wall stops
//! any of them. Each box then scores 100 × row + column. Part 2 doubles the map's width first.
//!
//! ```
//! use day15_warehouse::{Move, Step};
//!
//! let plan = day15_warehouse::parse("#####\n#@O.#\n#####\n\n>>\n")?;
//! assert_eq!(day15_warehouse::part1(&plan)?, Some(3 + 100));
//!
//! let mut warehouse = plan.warehouse().widened();
//! assert_eq!(warehouse.step(Move::Right), Step::Walked);
//! assert_eq!(warehouse.step(Move::Right), Step::Pushed(vec![(1, 4)]));
//! # Ok::<(), day15_warehouse::Error>(())
//! ```
//!
//! # The idea
//!
//! A wide box can rest on two others, so a push spreads like a tree, whose branches may join:
//!
//! ```text
//!   []         Gathering the load a row at a time, left to right, puts the two
//!  [][]        sightings of the top box next to each other, so it is taken once.
//!   []         Nothing moves until the whole load is known to be free.
//!   @
//! ```

#[cfg(feature = "cli")]
mod cli;
mod generate;
mod grammar;
mod plan;
mod push;
mod puzzle;
mod reader;
mod reference;
mod short_push;
mod solver;
mod straight_push;
#[cfg(test)]
mod tests;
#[cfg(feature = "tools")]
mod tools;
mod warehouse;

pub use plan::{Move, Plan};
pub use push::Step;
#[doc(hidden)]
pub use puzzle::WarehouseWoes;
pub use puzzle_parse::{Error, ErrorKind};
pub use warehouse::Warehouse;

const NAME: &str = "day15-warehouse";

/// Reads a map, a blank line, and the robot's moves.
pub fn parse(input: impl AsRef<[u8]>) -> Result<Plan, Error> {
    let input = input.as_ref();
    reader::read(input).map_or_else(|| puzzle_parse::read(input, NAME, grammar::plan), Ok)
}

/// The boxes' total score after every move, or `None` if the map is already wide.
///
/// Fails only if the pushes pass the effort limit.
pub fn part1(plan: &Plan) -> Result<Option<u64>, Error> {
    if plan.warehouse.is_wide() {
        return Ok(None);
    }
    Ok(Some(solver::run(plan.warehouse.clone(), &plan.moves)?.score()))
}

/// The boxes' total score after every move, in the warehouse of double width.
///
/// Fails only if the pushes pass the effort limit.
pub fn part2(plan: &Plan) -> Result<u64, Error> {
    Ok(solver::run(plan.warehouse.widened(), &plan.moves)?.score())
}
