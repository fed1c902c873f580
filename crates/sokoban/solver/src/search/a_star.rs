//! The fewest pushes: bidirectional A* (Hart, Nilsson and Raphael, 1968; Pohl, 1971).
//!
//! A* always makes the push with the least *f*: the pushes so far, plus a lower bound on the rest.
//! No solution is shorter than that *f*, which rises as the search goes. A position that both
//! directions have reached gives a solution, and the best of those is optimal once the *f* of
//! either direction has risen to meet it.
//!
//! Leave the pushes so far out of *f*, and the same code is *greedy best-first search*, which
//! proves nothing about length but gets deep quickly.
//!
//! The direction with the shorter queue goes next. Among equally promising pushes, it keeps to the
//! box that it pushed last, which saves walking.

use std::{
    mem,
    ops::ControlFlow::{self, Break, Continue},
    sync::Arc,
};

use super::{
    evaluator::{self, Evaluator},
    transposition_table::{Id, TranspositionTable},
};
use crate::{
    analysis::regions,
    budget::{Budget, Limit, bytes_of, make_room, queue_bytes},
    heuristics::{distances::UNREACHABLE, matching::Matching},
    maze::{Cell, Maze, NO_CELL, SIDES, SearchDirection},
    position::{MacroMove, Position},
};

/// Repairing the matching looks at each box a few times.
const WORK_PER_ADJUSTED_BOX: usize = 3;

/// To the greedy search, cutting off one more region is as bad as this many more pushes to go.
const PUSHES_PER_REGION: u32 = 4;

/// Which push goes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    FewestPushes,
    Greedy,
}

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
    order: Order,
    evaluator: Evaluator<'a>,
    table: TranspositionTable,
    /// The fewest pushes to each position so far.
    pushes: Vec<u32>,
    /// The open list, as a bucket queue indexed by *f*. Within a bucket the newest push goes first,
    /// as it is likely to be nearest the end.
    queues: Vec<Vec<Pending>>,
    /// How many pushes are queued.
    waiting: usize,
    /// The current *f*. In A*, no solution that is yet to be found has fewer pushes.
    bound: usize,
    /// Where the lower bound after a push is worked out. The evaluator's own matching then stays
    /// that of the position before it, ready for the next push.
    scratch: Matching,
}

/// A* in both directions.
pub(crate) struct AStar<'a> {
    /// Forward, then backward.
    searches: [Search<'a>; 2],
    best: Option<Meeting>,
    /// The position that the last step reached, if any.
    newest: Option<(SearchDirection, Id)>,
}

/// The positions of a solution with the fewest pushes, or `None` if there is no solution.
pub(crate) fn search(maze: &Maze, budget: &mut Budget) -> Result<Option<Vec<Position>>, Limit> {
    budget.with_caches(Evaluator::CACHES, |budget, cache_bytes| {
        let evaluator = |direction| Evaluator::new(maze, direction, cache_bytes);
        let mut a_star = AStar::new(SearchDirection::BOTH.map(evaluator), Order::FewestPushes);
        loop {
            budget.spend(a_star.bytes())?;
            budget.progress.lower_bound = Some(a_star.bound());
            if let Break(solution) = a_star.step() {
                return Ok(solution);
            }
        }
    })
}

/// Whether the boxes of `start` can all be pushed to goals. There may be more goals than boxes.
///
/// The goals that they would end on are not known, so this can only search forward. It gives `None`
/// once it has examined `effort` positions. For each, it tells `spend` the bytes that it holds.
pub(crate) fn can_pack(
    evaluator: Evaluator,
    start: Position,
    effort: u64,
    mut spend: impl FnMut(usize) -> Result<(), Limit>,
) -> Result<Option<bool>, Limit> {
    let is_goal = evaluator.is_target.clone();
    let is_packed = |position: &Position| position.boxes.iter().all(|&cell| is_goal[cell]);
    spend(0)?;
    if is_packed(&start) {
        return Ok(Some(true));
    }
    let mut search = Search::new(evaluator, Order::Greedy, vec![start]);
    for _ in 0..effort {
        if search.waiting == 0 {
            return Ok(Some(false));
        }
        spend(search.bytes())?;
        if search.advance().is_some_and(|(_, position)| is_packed(&position)) {
            return Ok(Some(true));
        }
    }
    Ok(None)
}

impl<'a> AStar<'a> {
    pub(crate) fn new(evaluators: [Evaluator<'a>; 2], order: Order) -> Self {
        let searches = evaluators.map(|evaluator| {
            let starts = regions::starts(evaluator.maze, evaluator.direction);
            Search::new(evaluator, order, starts)
        });
        Self { searches, best: None, newest: None }
    }

    /// Makes one push or pull, or ends with the best solution, or with `None` if there is none.
    pub(crate) fn step(&mut self) -> ControlFlow<Option<Vec<Position>>> {
        let is_good_enough = self.best.as_ref().is_some_and(|best| {
            self.searches[0].order == Order::Greedy || best.pushes <= self.bound()
        });
        let [forward, backward] = &mut self.searches;
        if is_good_enough || forward.waiting == 0 || backward.waiting == 0 {
            return Break(self.best.as_ref().and_then(|best| {
                TranspositionTable::join_paths(&forward.table, &backward.table, &best.position)
            }));
        }
        // The search with fewer pushes queued is likely to finish first.
        let (own, other) = if forward.waiting <= backward.waiting {
            (forward, backward)
        } else {
            (backward, forward)
        };
        let reached = own.advance();
        self.newest = reached.as_ref().map(|&(id, _)| (own.evaluator.direction, id));
        let Some((id, position)) = reached else { return Continue(()) };
        let pushes = own.pushes[id as usize];
        let Some(id) = other.table.find(&position) else { return Continue(()) };
        let pushes = (pushes + other.pushes[id as usize]) as usize;
        if self.best.as_ref().is_none_or(|best| pushes < best.pushes) {
            self.best = Some(Meeting { pushes, position });
        }
        Continue(())
    }

    /// The position that the last step reached, with the direction and the table that it is in.
    pub(crate) fn newest(&self) -> Option<(SearchDirection, &TranspositionTable, Id)> {
        let (direction, id) = self.newest?;
        Some((direction, &self.searches[direction as usize].table, id))
    }

    /// No solution that is yet to be found has fewer pushes.
    fn bound(&self) -> usize {
        let [forward, backward] = &self.searches;
        forward.bound.max(backward.bound)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.searches.iter().map(Search::bytes).sum()
    }

    /// The work done since this was last called.
    pub(crate) fn take_work(&mut self) -> usize {
        self.searches.iter_mut().map(|search| mem::take(&mut search.evaluator.work)).sum()
    }
}

impl<'a> Search<'a> {
    fn new(mut evaluator: Evaluator<'a>, order: Order, starts: Vec<Position>) -> Self {
        let boxes = starts[0].boxes.len();
        evaluator.matching.is_incremental = boxes == evaluator.maze.goals.len();
        let mut search = Self {
            order,
            evaluator,
            table: TranspositionTable::new(boxes),
            pushes: Vec::new(),
            queues: Vec::new(),
            waiting: 0,
            bound: 0,
            scratch: Matching::default(),
        };
        for mut start in starts {
            search.evaluator.normalise(&mut start);
            search.pushes.push(0);
            let id = search.table.add(&start, None);
            search.expand(id, &start, None);
        }
        search
    }

    /// Makes the most promising push. Returns its position, if that is the best way there so far.
    fn advance(&mut self) -> Option<(Id, Position)> {
        let Some(Pending { parent, pushes, macro_move }) = self.queues[self.bound].pop() else {
            self.queues[self.bound] = Vec::new();
            self.bound += 1;
            return None;
        };
        self.waiting -= 1;
        let mut position = self.table.get(parent);
        position.apply(macro_move);
        self.evaluator.normalise(&mut position);
        if self.evaluator.is_learned_deadlock(&position, macro_move.to) {
            return None;
        }
        let known = self.table.find(&position);
        if known.is_some() && self.order == Order::Greedy {
            return None;
        }
        let id = known.unwrap_or_else(|| {
            make_room(&mut self.pushes, 1);
            self.pushes.push(u32::MAX);
            self.table.add(&position, None)
        });
        if self.pushes[id as usize] <= pushes {
            return None;
        }
        self.pushes[id as usize] = pushes;
        self.table.parents[id as usize] = Some(parent);
        self.expand(id, &position, Some(macro_move.to));
        Some((id, position))
    }

    /// Queues each push from `position` that is not a known deadlock.
    fn expand(&mut self, parent: Id, position: &Position, last_pushed: Option<Cell>) {
        // Keeping to one box saves the pusher walking back and forth between several.
        let preferred = last_pushed.filter(|_| self.order == Order::FewestPushes);
        // `NO_CELL` skips the search for corral deadlocks, which costs more here than it saves.
        let Some(mut evaluation) = self.evaluator.evaluate_preferring(position, NO_CELL, preferred)
        else {
            return;
        };
        // Its pushes are queued last, because the newest push goes first.
        evaluation.boxes_to_try.sort_by_key(|&cell| Some(cell) == preferred);
        let maze = self.evaluator.maze;
        let distances = Arc::clone(&self.evaluator.distances);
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
                let matching = &self.evaluator.matching;
                let rest = if self.order == Order::Greedy {
                    // Most pushes are never made, so an estimate will do.
                    let share = |row| matching.least_priced_distance(row);
                    let (after, before) = (share(rows[index]), share(before));
                    let is_astray = rows[index].iter().all(|&far| far == UNREACHABLE);
                    (!is_astray).then(|| evaluation.bound.saturating_add_signed(after - before))
                } else {
                    self.evaluator.work += WORK_PER_ADJUSTED_BOX * rows.len();
                    self.scratch.adjust(matching, &rows, index)
                };
                if let Some(rest) = rest {
                    self.queue(Pending { parent, pushes, macro_move }, rest);
                }
            }
            rows[index] = before;
        }
    }

    /// Queues a push from the position last evaluated, after which at least `rest` are needed.
    fn queue(&mut self, pending: Pending, rest: u32) {
        let regions = u32::from(self.evaluator.regions.count());
        let f = match self.order {
            // Buckets below the current *f* are finished, so nothing may go there.
            Order::FewestPushes => self.bound.max((pending.pushes + rest) as usize),
            Order::Greedy => (rest + PUSHES_PER_REGION * regions) as usize,
        };
        self.bound = self.bound.min(f);
        self.queues.resize_with(self.queues.len().max(f + 1), Vec::new);
        self.queues[f].push(pending);
        self.waiting += 1;
    }

    fn bytes(&self) -> usize {
        let queues = queue_bytes::<Pending>(self.waiting);
        self.table.bytes() + bytes_of(&self.pushes) + queues
    }
}
