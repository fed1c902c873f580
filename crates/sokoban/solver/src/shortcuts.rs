//! Takes needless walks out of a path, by making its macro moves in another order.
//!
//! A search cares nothing for walking. It goes back and forth between far corners, and parks boxes
//! to make room that it never uses.

use itertools::Itertools;
use pathfinding::prelude::dfs;

use crate::{
    maze::Maze,
    moves::Router,
    position::{MacroMove, Position},
};

/// A change takes in at most this many macro moves.
const WINDOW: usize = 60;
/// A swap takes in fewer, as the number of swaps grows with the square of this.
const SWAP_WINDOW: usize = 20;
/// How many of the most promising new orders are tried at each place.
const ORDERS_TRIED: usize = 8;

/// Shortens `path` while there `is_time_left`. Each position stays one macro move from the next.
pub(crate) fn shorten(maze: &Maze, path: &mut Vec<Position>, is_time_left: impl Fn() -> bool) {
    let mut router = Router::new(maze);
    // Each kind of change makes more of the other possible. A third round finds little.
    for find in [joins, swaps, joins, swaps] {
        let mut first = 1;
        while first < path.len() && is_time_left() {
            let start = first - 1;
            let window = &path[start..path.len().min(first + WINDOW)];
            let shorter = find(maze, &macro_moves(window)).into_iter().find_map(|change| {
                let positions = follow(&mut router, &window[..=change.replaced], &change.moves)?;
                Some((change.replaced, positions))
            });
            let length = path.len();
            if let Some((replaced, positions)) = shorter {
                path.splice(start..=start + replaced, positions);
            }
            // After a join, the same box may have a third move.
            first += usize::from(path.len() == length);
        }
        // A box that went out and came back may have left a move that does nothing.
        path.dedup();
    }
}

pub(crate) fn macro_moves(path: &[Position]) -> Vec<MacroMove> {
    path.iter().tuple_windows().map(|(before, after)| before.move_to(after)).collect()
}

/// Other moves, which may do the work of the first few of a window.
struct Change {
    replaced: usize,
    moves: Vec<MacroMove>,
}

/// Joins the first move to the next one of its box, which either waits or goes all the way at once.
fn joins(_: &Maze, moves: &[MacroMove]) -> Vec<Change> {
    let Some(between) = moves[1..].iter().position(|later| later.from == moves[0].to) else {
        return Vec::new();
    };
    let others = &moves[1..=between];
    let joined = [MacroMove { from: moves[0].from, ..moves[between + 1] }];
    let orders = [[others, &joined].concat(), [&joined, others].concat()];
    orders.into_iter().map(|moves| Change { replaced: between + 2, moves }).collect()
}

/// After the first move, swaps a run of moves with the next run, where that seems to save walking.
fn swaps(maze: &Maze, moves: &[MacroMove]) -> Vec<Change> {
    let moves = &moves[..moves.len().min(SWAP_WINDOW)];
    let distances = moves.iter().map(|step| maze.walks_from(&[step.to])).collect_vec();
    let walk = |earlier: usize, later: usize| distances[earlier][moves[later].from];
    let saving = |&[middle, end]: &[usize; 2]| {
        let before = walk(0, 1) + walk(middle - 1, middle) + walk(end - 1, end);
        before - walk(0, middle) - walk(end - 1, 1) - walk(middle - 1, end)
    };
    let runs = (2..moves.len()).array_combinations().filter(|runs| saving(runs) > 0);
    let swap = |[middle, end]: [usize; 2]| Change {
        replaced: end,
        moves: [&moves[..1], &moves[middle..end], &moves[1..middle]].concat(),
    };
    runs.k_largest_by_key(ORDERS_TRIED, saving).map(swap).collect()
}

/// The positions that `moves` pass through, if they lead from the first of `old` to its last.
fn follow(router: &mut Router, old: &[Position], moves: &[MacroMove]) -> Option<Vec<Position>> {
    let successors = |(made, position): &(usize, Position)| {
        let arrivals = moves.get(*made).map(|step| router.arrivals(position, step.from, step.to));
        arrivals.into_iter().flatten().map(|next| (made + 1, next)).collect_vec()
    };
    let end = (moves.len(), old.last()?.clone());
    let path = dfs((0, old[0].clone()), successors, |node| *node == end)?;
    Some(path.into_iter().map(|(_, position)| position).collect())
}
