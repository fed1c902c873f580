//! Makes snapshots like the official ones.

use itertools::iproduct;
use puzzle_core::{Random, within_size};
use puzzle_parse::Result;
use rand::{RngExt, seq::SliceRandom};

use crate::{
    Brick,
    brick::{X, Y, Z},
    snapshot::MAX_BRICKS,
};

/// The side of the official floor.
pub(crate) const FLOOR: i64 = 10;

pub(crate) fn bricks(random: &mut Random, count: Option<usize>) -> Result<Vec<Brick>> {
    let count = count.unwrap_or_else(|| random.random_range(1300..=1500));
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
        let mut footprint = footprint.map(|(x, y)| (x as usize, y as usize));
        if footprint.clone().all(|(x, y)| reached[x][y] < level) {
            footprint.by_ref().for_each(|(x, y)| reached[x][y] = brick.high[Z]);
            bricks.push(brick);
        }
        level += i64::from(random.random_ratio(1, 5));
    }
    bricks.shuffle(random);
    bricks
}

fn straight(random: &mut Random, side: i64) -> Brick {
    let length = match random.random_range(0..100) {
        0..2 => 1,
        2..26 => 2,
        26..74 => 3,
        74..98 => 4,
        _ => 5,
    };
    let axis = if random.random_ratio(8, 100) { Z } else { random.random_range(X..=Y) };
    let mut extent = [0; 3];
    extent[axis] = side.min(length) - 1;
    let low =
        [random.random_range(0..side - extent[X]), random.random_range(0..side - extent[Y]), 0];
    Brick { low, high: [X, Y, Z].map(|axis| low[axis] + extent[axis]) }
}
