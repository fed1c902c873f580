//! Factoring: a level whose boxes fall into groups, each with goals of its own, is solved a part
//! at a time.
//!
//! ```text
//! ###########
//! #.$ # $  .#     No box can reach the goal in the other room,
//! #  @      #     so this level has two parts.
//! ###########
//! ```
//!
//! A search of the whole would try every position of one part with every position of the other.
//! So each part is solved with the other boxes taken away, and the solutions are interleaved. That
//! can fail, because the parts share the floor and the pusher. The whole is then searched after all.

use std::sync::atomic::AtomicUsize;

use itertools::Itertools;
use pathfinding::prelude::{dfs, strongly_connected_components};

use crate::{
    budget::{Budget, Limit, bytes_of},
    heuristics::distances::UNREACHABLE,
    maze::{Maze, NO_CELL, SearchDirection},
    moves::Router,
    portfolio,
    position::{MacroMove, Position},
    search::evaluator::{self, Evaluator},
    shortcuts,
};

/// Each part costs a search to set up, so many small groups of boxes share this many parts.
const MAX_PARTS: usize = 8;
/// A part with more of the boxes than this is as hard as the whole, and its solution may not fit.
const MAX_PERCENT: usize = 75;
/// How many orders of the parts are tried.
const MAX_ORDERS: usize = 24;
/// The positions that one order may take, for each macro move that there is to make.
const POSITIONS_PER_MOVE: usize = 10;

/// The positions of some solution, or `None` if there is no solution.
pub(crate) fn search(
    maze: &Maze,
    budget: &mut Budget,
    idle_threads: &AtomicUsize,
) -> Result<Option<Vec<Position>>, Limit> {
    let mut evaluator = Evaluator::new(maze, SearchDirection::Forward, 0);
    let mut start = Position { pusher: maze.pusher, boxes: maze.boxes.clone() };
    evaluator.normalise(&mut start);
    if evaluator.evaluate(&start, NO_CELL).is_none() {
        return Ok(None);
    }
    let parts = parts(&evaluator, &start);
    drop(evaluator);
    if parts.iter().all(|part| 100 * part.boxes.len() <= MAX_PERCENT * maze.boxes.len()) {
        budget.reserve(parts.iter().map(Maze::bytes).sum())?;
        let mut solutions = Vec::new();
        for part in &parts {
            // More boxes never help, so a part that is lost alone loses the level.
            let Some(path) = portfolio::search(part, budget, idle_threads)? else {
                return Ok(None);
            };
            solutions.push(shortcuts::macro_moves(&path));
        }
        for order in solutions.iter().permutations(parts.len()).take(MAX_ORDERS) {
            if let Some(path) = interleave(maze, &start, &order, budget)? {
                return Ok(Some(path));
            }
        }
    }
    portfolio::search(maze, budget, idle_threads)
}

/// The parts of the `start`, which `evaluator` has just evaluated. Each is a level of its own.
///
/// Boxes that are already packed could only be in the way, so every part has those too.
fn parts(evaluator: &Evaluator, start: &Position) -> Vec<Maze> {
    let maze = evaluator.maze;
    let rows = evaluator::rows(maze, &evaluator.distances, start);
    let owners = evaluator.matching.pairs().map(|(_, owner)| owner).collect_vec();
    // A box can only end on another's goal if that box takes a third's, and so on back to the
    // first. So the parts are strongly connected components (Dulmage and Mendelsohn, 1958).
    let within_reach = |&goal: &usize| {
        rows[owners[goal]].iter().positions(|&distance| distance != UNREACHABLE).collect_vec()
    };
    let groups = strongly_connected_components(&(0..owners.len()).collect_vec(), within_reach);
    let level_of = |goals: &[usize]| Maze {
        boxes: goals.iter().map(|&goal| maze.boxes[owners[goal]]).sorted().collect(),
        goals: goals.iter().map(|&goal| maze.goals[goal]).sorted().collect(),
        ..maze.clone()
    };
    let is_packed = |goals: &Vec<usize>| {
        goals
            .iter()
            .all(|&goal| goals.iter().any(|&own| maze.goals[own] == maze.boxes[owners[goal]]))
    };
    let (packed, unpacked): (Vec<_>, Vec<_>) = groups.into_iter().partition(is_packed);
    let packed = packed.concat();
    // The library gives the groups in an order that varies from run to run.
    let unpacked =
        unpacked.into_iter().sorted_by_key(|goals| (goals.len(), goals.iter().copied().min()));
    let dealt = (0..MAX_PARTS).cycle().zip(unpacked).into_group_map();
    let part = |index| Some(level_of(&[dealt.get(&index)?.concat(), packed.clone()].concat()));
    (0..MAX_PARTS).filter_map(part).collect()
}

/// Makes all the moves of the `solutions` in some legal order, and those of the first by choice.
fn interleave(
    maze: &Maze,
    start: &Position,
    solutions: &[&Vec<MacroMove>],
    budget: &mut Budget,
) -> Result<Option<Vec<Position>>, Limit> {
    let mut router = Router::new(maze);
    let lengths = solutions.iter().map(|solution| solution.len()).collect_vec();
    let mut positions_left = POSITIONS_PER_MOVE * lengths.iter().sum::<usize>();
    let mut outcome = Ok(());
    let mut bytes = 0;
    // A node is a position, and how many moves of each solution have been made.
    let successors = |(position, made): &(Position, Vec<usize>)| {
        let mut nodes = Vec::new();
        if positions_left == 0 || outcome.is_err() {
            return nodes;
        }
        outcome = budget.spend(bytes);
        positions_left -= 1;
        for (part, solution) in solutions.iter().enumerate() {
            let Some(&MacroMove { from, to, .. }) = solution.get(made[part]) else { continue };
            let mut made = made.clone();
            made[part] += 1;
            let arrivals = router.arrivals(position, from, to);
            nodes.extend(arrivals.into_iter().map(|next| (next, made.clone())));
        }
        // The library keeps each node twice.
        bytes += 2 * nodes.len() * (bytes_of(&position.boxes) + bytes_of(made));
        nodes
    };
    let first = (start.clone(), vec![0; solutions.len()]);
    let path = dfs(first, successors, |(_, made)| *made == lengths);
    outcome.map(|()| Some(path?.into_iter().map(|(position, _)| position).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{budget::Clock, moves, tests::unhurried};

    #[test]
    fn a_part_waits_where_its_next_move_would_shut_the_pusher_out_of_another() {
        // The left box would block the passage on its goal, so the right one must go first.
        let level: crate::Level = "10#|#@-$.-$-.#|2#-#-5#|2#3-5#|10#".parse().unwrap();
        let maze = Maze::new(&level.play()).unwrap().unwrap();
        let mut evaluator = Evaluator::new(&maze, SearchDirection::Forward, 0);
        let mut start = Position { pusher: maze.pusher, boxes: maze.boxes.clone() };
        evaluator.normalise(&mut start);
        evaluator.evaluate(&start, NO_CELL).unwrap();
        let parts = parts(&evaluator, &start);
        assert_eq!(parts.len(), 2);

        let way = |part: &Maze| {
            vec![MacroMove { from: part.boxes[0], to: part.goals[0], pusher: NO_CELL }]
        };
        let solutions = [&way(&parts[0]), &way(&parts[1])];
        let path = interleave(&maze, &start, &solutions, &mut unhurried().budget(Clock::start()));
        let game = moves::play(level.play(), &maze, &path.unwrap().unwrap(), || Ok(())).unwrap();
        assert_eq!(game.lurd(), "rddrruurRRlllddlluuR");
    }
}
