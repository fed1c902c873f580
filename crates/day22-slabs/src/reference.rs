//! The rules, literally: let the bricks fall, then take out each in turn and see what moves.

use itertools::Itertools;

use crate::{
    Brick,
    brick::{X, Y, Z},
};

/// Whether two bricks share a cube when only `axes` are looked at.
pub(crate) fn meet(one: &Brick, other: &Brick, axes: &[usize]) -> bool {
    axes.iter().all(|&axis| one.low[axis] <= other.high[axis] && other.low[axis] <= one.high[axis])
}

/// Drops each of `bricks`, in the order given, onto those before it.
pub(crate) fn settle(bricks: &[Brick]) -> Vec<Brick> {
    let mut landed: Vec<Brick> = Vec::new();
    for brick in bricks {
        let below = landed.iter().filter(|other| meet(brick, other, &[X, Y]));
        landed.push(brick.at_height(below.map(|other| other.high[Z]).max().unwrap_or(0) + 1));
    }
    landed
}

/// For each brick from the lowest up, how many others fall without it.
pub(crate) fn falls(bricks: &[Brick]) -> Vec<usize> {
    let tower = settle(&bricks.iter().copied().sorted_by_key(|brick| brick.low[Z]).collect_vec());
    let holds = |under: &Brick, over: &Brick| {
        under.high[Z] + 1 == over.low[Z] && meet(under, over, &[X, Y])
    };
    let supporters = |over| tower.iter().positions(|under| holds(under, over)).collect_vec();
    let supporters = tower.iter().map(supporters).collect_vec();

    let fall_without = |removed| {
        let mut gone = vec![false; tower.len()];
        for (brick, under) in supporters.iter().enumerate() {
            gone[brick] = brick == removed || !under.is_empty() && under.iter().all(|&i| gone[i]);
        }
        gone.iter().filter(|&&gone| gone).count() - 1
    };
    (0..tower.len()).map(fall_without).collect()
}
