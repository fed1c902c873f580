//! Makes snapshots like the official ones.

use std::ops::RangeInclusive;

use itertools::iproduct;
use puzzle_core::{Random, within_size};
use puzzle_parse::Result;
use rand::{RngExt, seq::SliceRandom};

use crate::model::{Brick, MAX_BRICKS, X, Y, Z};

/// The side of the official floor.
pub(crate) const FLOOR: i64 = 10;
/// How many bricks an official input has.
const OFFICIAL_COUNT: RangeInclusive<usize> = 1300..=1500;
/// Tries at placing a brick on each level, on average.
const TRIES_PER_LEVEL: u32 = 5;
const UPRIGHT_PERCENT: u32 = 8;

pub(crate) fn bricks(random: &mut Random, count: Option<usize>) -> Result<Vec<Brick>> {
    let count = count.unwrap_or_else(|| random.random_range(OFFICIAL_COUNT));
    Ok(over_floor(random, within_size(count, 1..=MAX_BRICKS)?, FLOOR))
}

/// Straight bricks over a square floor, about four to a level, in no order.
pub(crate) fn over_floor(random: &mut Random, count: usize, side: i64) -> Vec<Brick> {
    let mut reached = [[0; FLOOR as usize]; FLOOR as usize];
    let mut bricks = Vec::with_capacity(count);
    let mut level = 1;
    while bricks.len() < count {
        let brick = straight(random, side).at_height(level);
        let footprint = iproduct!(brick.low[X]..=brick.high[X], brick.low[Y]..=brick.high[Y]);
        let footprint = footprint.map(|(x, y)| (x as usize, y as usize));
        if footprint.clone().all(|(x, y)| reached[x][y] < level) {
            for (x, y) in footprint {
                reached[x][y] = brick.high[Z];
            }
            bricks.push(brick);
        }
        level += i64::from(random.random_ratio(1, TRIES_PER_LEVEL));
    }
    bricks.shuffle(random);
    bricks
}

fn straight(random: &mut Random, side: i64) -> Brick {
    // Each length has the percentage that it has in official inputs.
    let length = match random.random_range(0..100) {
        0..2 => 1,
        2..26 => 2,
        26..74 => 3,
        74..98 => 4,
        _ => 5,
    };
    let axis =
        if random.random_ratio(UPRIGHT_PERCENT, 100) { Z } else { random.random_range(X..=Y) };
    let mut extent = [0; 3];
    extent[axis] = side.min(length) - 1;
    let low =
        [random.random_range(0..side - extent[X]), random.random_range(0..side - extent[Y]), 0];
    Brick { low, high: [X, Y, Z].map(|axis| low[axis] + extent[axis]) }
}
