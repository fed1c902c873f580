//! Solvers that are wrong on purpose, in the ways that people's often are.

use itertools::Itertools;
use puzzle_core::{Mistake, Part};

use crate::{
    Brick, Snapshot,
    model::{X, Y, Z},
    puzzle::answers,
    reference::{falls, settle, supporters, tower},
};

pub(super) fn all() -> Vec<Mistake<Snapshot>> {
    vec![
        mistake(
            "drops the bricks in the order of their lines, without sorting them by height",
            |bricks| falls(&settle(bricks)),
        ),
        mistake(
            "counts the cells that a brick rests on, where it should count distinct bricks",
            |bricks| {
                chain(bricks, |tower, brick, under, gone| {
                    under.iter().map(|&other| contact(&tower[brick], &tower[other])).sum::<u128>()
                        == gone as u128
                })
            },
        ),
        mistake("ignores the height of upright bricks", |bricks| {
            let flat = |brick: &Brick| Brick {
                high: [brick.high[X], brick.high[Y], brick.low[Z]],
                ..*brick
            };
            falls(&tower(&bricks.iter().map(flat).collect_vec()))
        }),
        mistake(EVERYTHING_ABOVE, |bricks| chain(bricks, |_, _, _, _| true)),
        mistake(EVERYTHING_ABOVE, |bricks| {
            let tower = tower(bricks);
            let carried = chain(bricks, |_, _, _, _| true);
            falls(&tower)
                .into_iter()
                .zip(carried)
                .map(|(falls, carried)| if falls > 0 { carried } else { 0 })
                .collect()
        }),
        mistake(EVERYTHING_ABOVE, |bricks| {
            let tower = tower(bricks);
            tower
                .iter()
                .map(|brick| tower.iter().filter(|other| other.low[Z] > brick.high[Z]).count())
                .collect()
        }),
        mistake(
            "lets a brick fall only if it has one supporter, but several can fall together",
            |bricks| chain(bricks, |_, _, under, _| under.len() == 1),
        ),
    ]
}

const EVERYTHING_ABOVE: &str =
    "counts everything above a brick as falling, even what has other support";

/// A mistake from its count, for each brick, of the others that fall without it.
fn mistake(description: &'static str, falls: fn(&[Brick]) -> Vec<usize>) -> Mistake<Snapshot> {
    Mistake::new(description, move |snapshot: &Snapshot, part: Part| {
        answers(&falls(snapshot.bricks())).get(part).unwrap_or(0) as u64
    })
}

/// Chain reactions in which `gives_way` decides, for a brick that has lost some of its supporters.
/// It is given the tower, the brick, its supporters, and how many of those are gone.
fn chain(bricks: &[Brick], gives_way: fn(&[Brick], usize, &[usize], usize) -> bool) -> Vec<usize> {
    let tower = tower(bricks);
    let supporters = supporters(&tower);
    let fall_without = |removed| {
        let mut gone = vec![false; tower.len()];
        for (brick, under) in supporters.iter().enumerate().skip(removed) {
            let lost = under.iter().filter(|&&other| gone[other]).count();
            gone[brick] = brick == removed || lost > 0 && gives_way(&tower, brick, under, lost);
        }
        gone.iter().filter(|&&gone| gone).count() - 1
    };
    (0..tower.len()).map(fall_without).collect()
}

/// The cells that two bricks' footprints share.
fn contact(one: &Brick, other: &Brick) -> u128 {
    let shared =
        |axis: usize| one.high[axis].min(other.high[axis]) - one.low[axis].max(other.low[axis]) + 1;
    shared(X) as u128 * shared(Y) as u128
}
