//! Looks for the reason that a search has stalled: a *pattern search* (Junghanns and Schaeffer, 1998).
//!
//! The best position is often lost already, through a few boxes that can all still move but cannot
//! all get out. No quick test sees that, and each new attempt would make the same mistake. So
//! small groups of neighbouring boxes are played out alone, and one that is lost is learned.

use itertools::Itertools;
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;

use crate::{
    budget::Limit,
    maze::Cell,
    position::Position,
    search::{a_star, evaluator::Evaluator},
    shared_budget::BudgetShare,
};

/// A larger group can seldom be played out.
const MAX_BOXES: usize = 6;
/// The positions that may go to one group.
const EFFORT: u64 = 2000;
/// A position takes about two flood fills.
const WORK_PER_CELL: usize = 2;

/// Tries one random group of the boxes of `stalled`. Returns whether it is lost.
pub(super) fn try_group(
    evaluator: &mut Evaluator,
    stalled: &Position,
    random: &mut Pcg32,
    share: &mut BudgetShare,
) -> Result<bool, Limit> {
    let maze = evaluator.maze;
    let held = share.wanted + Evaluator::clone_bytes(maze);
    let position = |boxes: &[Cell]| Position {
        pusher: stalled.pusher,
        boxes: boxes.iter().copied().sorted().collect(),
    };
    let mut is_lost = |boxes: &[Cell]| {
        let spend = |bytes| {
            share.work += (WORK_PER_CELL * maze.cells().len()) as u64;
            share.spend(held + bytes)
        };
        Ok(a_star::can_pack(evaluator.clone(), position(boxes), EFFORT, spend)? == Some(false))
    };
    let unpacked = stalled.boxes.iter().filter(|&&cell| !evaluator.is_target[cell]).collect_vec();
    let centre = unpacked.choose(random).map_or(stalled.pusher, |&&cell| cell);
    let walks = maze.walks_from(&[centre]);
    let nearest = stalled.boxes.iter().copied().sorted_by_key(|&cell| walks[cell]);
    let mut group = nearest.take(random.random_range(2..=MAX_BOXES)).collect_vec();
    if !is_lost(&group)? {
        return Ok(false);
    }
    // Without the boxes that do not matter, the pattern fits more positions.
    for index in (0..group.len()).rev() {
        let fewer = [&group[..index], &group[index + 1..]].concat();
        if is_lost(&fewer)? {
            group = fewer;
        }
    }
    evaluator.corral_search.remember(maze, position(&group));
    Ok(true)
}
