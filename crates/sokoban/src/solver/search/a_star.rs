//! The fewest pushes: bidirectional A* (Hart, Nilsson and Raphael, 1968; Pohl, 1971).
//!
//! A* always makes the push with the least *f*: the pushes so far, plus a lower bound on the rest.
//! No solution is shorter than that *f*, which rises as the search goes. A position that both
//! directions have reached gives a solution, and the best of those is optimal once the *f* of
//! either direction has risen to meet it.

use std::rc::Rc;

use super::{
    evaluator::{self, Evaluator},
    transposition_table::{Id, TranspositionTable},
};
use crate::solver::{
    analysis::regions,
    budget::{Budget, Limit, bytes_of, make_room, queue_bytes},
    heuristics::matching::Matching,
    maze::{Maze, SIDES, SearchDirection, WALL},
    position::{MacroMove, Position},
};

/// A push that is yet to be made. Most never are, so its position is not built until then.
#[derive(Clone, Copy)]
struct Pending {
    parent: Id,
    pushes: u32,
    macro_move: MacroMove,
}

/// A position that both directions have reached, and the pushes of the solution through it.
struct Meeting {
    pushes: usize,
    position: Position,
}

/// A* in one direction.
struct Search<'a> {
    evaluator: Evaluator<'a>,
    table: TranspositionTable,
    /// The fewest pushes to each position so far.
    pushes: Vec<u32>,
    /// The open list, as a bucket queue indexed by *f*. Within a bucket the newest push goes first,
    /// as it is likely to be nearest the end.
    queues: Vec<Vec<Pending>>,
    /// How many pushes are queued.
    waiting: usize,
    /// The current *f*. No solution that is yet to be found has fewer pushes.
    bound: usize,
    /// Where the lower bound after a push is worked out. The evaluator's own matching then stays
    /// that of the position before it, ready for the next push.
    scratch: Matching,
}

/// The positions of a solution with the fewest pushes, or `None` if there is no solution.
pub(crate) fn search(maze: &Maze, budget: &mut Budget) -> Result<Option<Vec<Position>>, Limit> {
    let mut searches =
        SearchDirection::BOTH.map(|direction| Search::new(maze, direction, budget.cache_bytes()));
    let mut best: Option<Meeting> = None;
    loop {
        let [forward, backward] = &mut searches;
        budget.spend(forward.bytes() + backward.bytes())?;
        let bound = forward.bound.max(backward.bound);
        budget.progress.lower_bound = Some(bound);
        let is_exhausted = forward.waiting == 0 || backward.waiting == 0;
        let is_optimal = best.as_ref().is_some_and(|best| best.pushes <= bound);
        if is_exhausted || is_optimal {
            let Some(best) = best else { return Ok(None) };
            return Ok(TranspositionTable::join_paths(
                &forward.table,
                &backward.table,
                &best.position,
            ));
        }
        // The search with fewer pushes queued is likely to finish first.
        let (own, other) = if forward.waiting <= backward.waiting {
            (forward, backward)
        } else {
            (backward, forward)
        };
        let Some((pushes, position)) = own.advance() else { continue };
        let Some(id) = other.table.find(&position) else { continue };
        let pushes = (pushes + other.pushes[id as usize]) as usize;
        if best.as_ref().is_none_or(|best| pushes < best.pushes) {
            best = Some(Meeting { pushes, position });
        }
    }
}

impl<'a> Search<'a> {
    fn new(maze: &'a Maze, direction: SearchDirection, cache_bytes: usize) -> Self {
        let mut search = Self {
            evaluator: Evaluator::new(maze, direction, cache_bytes),
            table: TranspositionTable::new(maze.boxes.len()),
            pushes: Vec::new(),
            queues: Vec::new(),
            waiting: 0,
            bound: 0,
            scratch: Matching::default(),
        };
        for mut start in regions::starts(maze, direction) {
            search.evaluator.normalise(&mut start);
            search.pushes.push(0);
            let id = search.table.add(&start, None);
            search.expand(id, &start);
        }
        search
    }

    /// Makes the most promising push. Returns its position, if that is the best way there so far.
    fn advance(&mut self) -> Option<(u32, Position)> {
        let Some(Pending { parent, pushes, macro_move }) = self.queues[self.bound].pop() else {
            self.queues[self.bound] = Vec::new();
            self.bound += 1;
            return None;
        };
        self.waiting -= 1;
        let mut position = self.table.get(parent);
        position.apply(macro_move);
        self.evaluator.normalise(&mut position);
        let id = self.table.find(&position).unwrap_or_else(|| {
            make_room(&mut self.pushes, 1);
            self.pushes.push(u32::MAX);
            self.table.add(&position, None)
        });
        if self.pushes[id as usize] <= pushes {
            return None;
        }
        self.pushes[id as usize] = pushes;
        self.table.parents[id as usize] = Some(parent);
        self.expand(id, &position);
        Some((pushes, position))
    }

    /// Queues each push from `position` that is not a known deadlock.
    fn expand(&mut self, parent: Id, position: &Position) {
        // `WALL` skips the search for corral deadlocks, which costs more here than it saves.
        let Some(evaluation) = self.evaluator.evaluate(position, WALL) else { return };
        let maze = self.evaluator.maze;
        let distances = Rc::clone(&self.evaluator.distances);
        let pushes = self.pushes[parent as usize] + 1;
        // A row is one box's distances to the targets. A push changes only that box's row.
        let mut rows = evaluator::rows(maze, &distances, position);
        for from in evaluation.boxes_to_try {
            let index = position.boxes.partition_point(|&cell| cell < from);
            let before = rows[index];
            for side in SIDES {
                let regions = &self.evaluator.regions;
                let (to, pusher) = maze.shift(self.evaluator.direction, from, side);
                let macro_move = MacroMove { from, to, pusher };
                let is_legal = regions.is_reached(maze.next[from][side])
                    && regions.is_free(to)
                    && (pusher == from || regions.is_free(pusher));
                if !is_legal
                    || !distances.is_live[to]
                    || self.evaluator.is_freeze_deadlock(position, macro_move)
                {
                    continue;
                }
                rows[index] = distances.beside(to, side);
                if let Some(rest) = self.scratch.adjust(&self.evaluator.matching, &rows, index) {
                    // Buckets below the current *f* are finished, so nothing may go there.
                    let bound = self.bound.max((pushes + rest) as usize);
                    self.queues.resize_with(self.queues.len().max(bound + 1), Vec::new);
                    self.queues[bound].push(Pending { parent, pushes, macro_move });
                    self.waiting += 1;
                }
            }
            rows[index] = before;
        }
    }

    fn bytes(&self) -> usize {
        let queues = queue_bytes::<Pending>(self.waiting);
        self.table.bytes() + bytes_of(&self.pushes) + queues + self.evaluator.bytes()
    }
}
