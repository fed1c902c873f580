//! The fewest pushes: A* forward and A* backward, a push at a time.
//!
//! Each search alone proves a lower bound that rises as it goes. A position that both have reached
//! gives a solution, and the best of those is optimal once either bound has risen to meet it.

use std::rc::Rc;

use super::{
    Budget, Limit,
    budget::{bytes_of, make_room, queue_bytes},
    judge::{self, Judge},
    matching::Matching,
    maze::{Maze, SIDES, Sense, WALL},
    positions::{Haul, Id, Position, Positions},
    regions,
};

/// A push that is yet to be made. Most never are, so its position is not built until then.
#[derive(Clone, Copy)]
struct Pending {
    parent: Id,
    pushes: u32,
    haul: Haul,
}

struct Search<'a> {
    judge: Judge<'a>,
    positions: Positions,
    /// The fewest pushes to each position so far.
    pushes: Vec<u32>,
    /// By the least length of a solution through them. The newest goes first, to dive for the end.
    queues: Vec<Vec<Pending>>,
    waiting: usize,
    bound: usize,
    scratch: Matching,
}

pub(super) fn search(maze: &Maze, budget: &mut Budget) -> Result<Option<Vec<Position>>, Limit> {
    let mut searches = Sense::BOTH.map(|sense| Search::new(maze, sense, budget.cache_bytes()));
    let mut best: Option<(usize, Position)> = None;
    loop {
        let [forward, backward] = &mut searches;
        budget.spend(forward.bytes() + backward.bytes())?;
        let bound = forward.bound.max(backward.bound);
        if forward.waiting.min(backward.waiting) == 0
            || best.as_ref().is_some_and(|(pushes, _)| *pushes <= bound)
        {
            let both = [&forward.positions, &backward.positions];
            return Ok(best.and_then(|(_, meeting)| Positions::joined(both, &meeting)));
        }
        // The narrower search is likely to finish first.
        let (own, other) = if forward.waiting <= backward.waiting {
            (forward, backward)
        } else {
            (backward, forward)
        };
        if let Some((pushes, position)) = own.advance()
            && let Some(id) = other.positions.find(&position)
            && let total = (pushes + other.pushes[id as usize]) as usize
            && best.as_ref().is_none_or(|(best, _)| total < *best)
        {
            best = Some((total, position));
        }
    }
}

impl<'a> Search<'a> {
    fn new(maze: &'a Maze, sense: Sense, cache_bytes: usize) -> Self {
        let mut search = Self {
            judge: Judge::new(maze, sense, cache_bytes),
            positions: Positions::new(maze.boxes.len()),
            pushes: Vec::new(),
            queues: Vec::new(),
            waiting: 0,
            bound: 0,
            scratch: Matching::default(),
        };
        for mut start in regions::starts(maze, sense) {
            search.judge.enter(&mut start);
            search.pushes.push(0);
            let id = search.positions.add(&start, None);
            search.expand(id, &start);
        }
        search
    }

    /// Makes the most promising push. Returns its position, if that is the best way there so far.
    fn advance(&mut self) -> Option<(u32, Position)> {
        let Some(Pending { parent, pushes, haul }) = self.queues[self.bound].pop() else {
            self.queues[self.bound] = Vec::new();
            self.bound += 1;
            return None;
        };
        self.waiting -= 1;
        let mut position = self.positions.get(parent);
        position.apply(haul);
        self.judge.enter(&mut position);
        let id = self.positions.find(&position).unwrap_or_else(|| {
            make_room(&mut self.pushes, 1);
            self.pushes.push(u32::MAX);
            self.positions.add(&position, None)
        });
        if self.pushes[id as usize] <= pushes {
            return None;
        }
        (self.pushes[id as usize], self.positions.parents[id as usize]) = (pushes, Some(parent));
        self.expand(id, &position);
        Some((pushes, position))
    }

    fn expand(&mut self, parent: Id, position: &Position) {
        // Proving enclosures lost costs more here than it saves.
        let Some(outlook) = self.judge.assess(position, WALL) else { return };
        let (maze, distances, pushes) =
            (self.judge.maze, Rc::clone(&self.judge.distances), self.pushes[parent as usize] + 1);
        let mut rows = judge::rows(maze, &distances, position);
        for from in outlook.movers {
            let index = position.boxes.partition_point(|&cell| cell < from);
            let before = rows[index];
            for side in SIDES {
                let (regions, (to, pusher)) =
                    (&self.judge.regions, maze.shift(self.judge.sense, from, side));
                let haul = Haul { from, to, pusher };
                let is_legal = regions.is_reached(maze.next[from][side])
                    && regions.is_free(to)
                    && (pusher == from || regions.is_free(pusher));
                if !is_legal || !distances.is_live[to] || self.judge.freezes(position, haul) {
                    continue;
                }
                rows[index] = distances.beside(to, side);
                if let Some(rest) = self.scratch.adjust(&self.judge.matching, &rows, index) {
                    let bound = self.bound.max((pushes + rest) as usize);
                    self.queues.resize_with(self.queues.len().max(bound + 1), Vec::new);
                    self.queues[bound].push(Pending { parent, pushes, haul });
                    self.waiting += 1;
                }
            }
            rows[index] = before;
        }
    }

    fn bytes(&self) -> usize {
        let queues = queue_bytes::<Pending>(self.waiting);
        self.positions.bytes() + bytes_of(&self.pushes) + queues + self.judge.bytes()
    }
}
