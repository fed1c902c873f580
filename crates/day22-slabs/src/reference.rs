//! The rules, literally: let the bricks fall, then take out each in turn and see what moves.

use itertools::Itertools;

use crate::model::{Brick, X, Y, Z};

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

/// The bricks at rest, from the lowest up.
pub(crate) fn tower(bricks: &[Brick]) -> Vec<Brick> {
    settle(&bricks.iter().copied().sorted_by_key(|brick| brick.low[Z]).collect_vec())
}

/// For each brick of `tower`, those that it rests on.
pub(crate) fn supporters(tower: &[Brick]) -> Vec<Vec<usize>> {
    let holds = |under: &Brick, over: &Brick| {
        under.high[Z] + 1 == over.low[Z] && meet(under, over, &[X, Y])
    };
    tower.iter().map(|over| tower.iter().positions(|under| holds(under, over)).collect()).collect()
}

/// For each brick of `tower`, how many others fall without it.
pub(crate) fn falls(tower: &[Brick]) -> Vec<usize> {
    let supporters = supporters(tower);
    let fall_without = |removed| {
        let mut gone = vec![false; tower.len()];
        for (brick, under) in supporters.iter().enumerate() {
            let is_unsupported = !under.is_empty() && under.iter().all(|&other| gone[other]);
            gone[brick] = brick == removed || is_unsupported;
        }
        gone.iter().filter(|&&gone| gone).count() - 1
    };
    (0..tower.len()).map(fall_without).collect()
}
