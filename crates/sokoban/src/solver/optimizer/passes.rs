//! Goes over a solution again and again, in vicinities that grow.

use super::{
    classes::Vicinity,
    stretch::{Pieces, Stretch},
    vicinity,
    work::Work,
};
use crate::{
    game::Move,
    solver::{budget::Limit, maze::Maze, move_graph::cost::Metric},
};

/// The pushes in a stretch at first. Most solutions are then one stretch.
const STRETCH_PUSHES: usize = 1024;
/// Where memory runs out, stretches are halved down to this many pushes.
const MIN_STRETCH_PUSHES: usize = 16;

/// What one pass over the whole solution achieved.
struct Pass {
    has_gained: bool,
    /// Whether every stretch is now as short as it can be.
    is_exhaustive: bool,
    stretches: usize,
    limit: Option<Limit>,
}

/// Shortens `solution` until it is proven to be the shortest, or until a limit is met.
pub(super) fn shorten(
    maze: &Maze,
    metric: Metric,
    solution: &mut Vec<Move>,
    work: &mut Work,
) -> Result<(), Limit> {
    let mut vicinity = Vicinity { boxes: 2, width: 4 };
    let mut stretch_pushes = STRETCH_PUSHES;
    let mut is_staggered = false;
    let mut grown = 0;
    loop {
        // Every other pass starts with half a stretch, so that no place is always between two.
        let is_long = super::work::pushes_among(solution) > stretch_pushes;
        let first = if is_staggered && is_long { stretch_pushes / 2 } else { stretch_pushes };
        is_staggered = !is_staggered;
        let lengths = [first].into_iter().chain(std::iter::repeat(stretch_pushes));
        let pass = pass(maze, metric, solution, lengths, vicinity, work);
        match pass.limit {
            Some(Limit::Memory) if stretch_pushes > MIN_STRETCH_PUSHES => stretch_pushes /= 2,
            Some(limit) => return Err(limit),
            None if pass.is_exhaustive && pass.stretches <= 1 => return Ok(()),
            None if pass.has_gained => {}
            None if pass.is_exhaustive => stretch_pushes *= 2,
            None => {
                grown += 1;
                vicinity.width = vicinity.width.saturating_mul(2);
                if grown % 2 == 0 {
                    vicinity.boxes = maze.boxes.len().min(vicinity.boxes + 1);
                }
            }
        }
    }
}

/// Searches each stretch in turn. `lengths` gives the most pushes in each.
fn pass(
    maze: &Maze,
    metric: Metric,
    solution: &mut Vec<Move>,
    lengths: impl Iterator<Item = usize>,
    vicinity: Vicinity,
    work: &mut Work,
) -> Pass {
    let mut pass = Pass { has_gained: false, is_exhaustive: true, stretches: 0, limit: None };
    let mut shortened = Vec::with_capacity(solution.len());
    let mut rest = &solution[..];
    let mut pieces = Pieces { boxes: maze.boxes.clone(), pusher: maze.pusher };
    for max_pushes in lengths {
        if rest.is_empty() || pass.limit.is_some() {
            break;
        }
        let stretch = Stretch::new(maze, pieces, rest, max_pushes);
        let finding = vicinity::search(maze, metric, &stretch, vicinity, work);
        let moves = finding.shorter.as_deref().unwrap_or(stretch.moves);
        work.replaced(stretch.moves, moves);
        shortened.extend(moves);
        pass.has_gained |= finding.shorter.is_some();
        pass.is_exhaustive &= finding.is_exhaustive;
        pass.stretches += 1;
        pass.limit = finding.limit;
        rest = &rest[stretch.moves.len()..];
        pieces = stretch.end;
    }
    shortened.extend(rest);
    *solution = shortened;
    pass
}
