//! Finds the moves behind a high-level step.
//!
//! Breadth-first search that tries left, up, right and down in turn finds the shortest walk that
//! comes first in that order. A box's route is priced backward from its target, and then followed
//! forward, so that its ties are broken from the first move too.

use std::cell::Cell;

use pathfinding::prelude::{bfs, dijkstra_reach};
use rustc_hash::FxHashMap;

use crate::{direction::Direction, game::Game};

/// Cells that the searches for one solution may visit in all.
pub(crate) const MAX_EFFORT: usize = 50_000_000;

/// A box's cell, and the way that the pusher behind it is about to push.
type Stance = (usize, Direction);
/// Pushes in the high half and moves in the low, so that pushes count first.
type Cost = u64;
const PUSH: Cost = (1 << 32) + 1;

/// Routes for one pusher and one box, while all else stands still.
pub(crate) struct Routes<'a> {
    game: &'a Game,
    pusher: usize,
    load: usize,
    effort: &'a Cell<usize>,
}

impl<'a> Routes<'a> {
    /// `load` is the cell of the box. Once `effort` passes its limit, no route is found.
    pub(crate) fn new(game: &'a Game, pusher: u32, load: usize, effort: &'a Cell<usize>) -> Self {
        Self { game, pusher: game.pushers[pusher as usize], load, effort }
    }

    /// A walk to behind the box, and then one step at it.
    pub(crate) fn push(&self, direction: Direction) -> Option<Vec<Direction>> {
        self.approach(self.pusher, (self.load, direction))
    }

    /// The moves that take the box to `target` in the fewest pushes, and then the fewest moves.
    pub(crate) fn carry(&self, target: usize) -> Option<Vec<Direction>> {
        if target == self.load {
            return Some(Vec::new());
        } else if !self.is_open(target) || !self.is_open(self.load) {
            return None;
        }
        let mut single =
            Direction::ALL.into_iter().filter(|&way| self.next(self.load, way) == target);
        single.find_map(|way| self.push(way)).or_else(|| self.follow(&self.prices(target), target))
    }

    /// What it costs to finish from each stance, for all that a best route could pass through.
    fn prices(&self, target: usize) -> FxHashMap<Stance, Cost> {
        let earlier = |later: &Option<Stance>| {
            let (later, cell) = (*later, later.map_or(target, |(cell, _)| cell));
            Direction::ALL.into_iter().filter_map(move |way| {
                let from =
                    Some(self.next(cell, way.opposite())).filter(|&from| self.is_open(from))?;
                self.is_open(self.next(from, way.opposite())).then_some(())?;
                let walk =
                    later.map_or(Some(0), |later| Some(self.approach(from, later)?.len() - 1))?;
                Some((Some((from, way)), PUSH + walk as Cost))
            })
        };
        let (mut prices, mut fewest_pushes) = (FxHashMap::default(), None);
        for reached in dijkstra_reach(&None, earlier) {
            let (Some(stance), pushes) = (reached.node, reached.total_cost >> 32) else { continue };
            if fewest_pushes.is_some_and(|fewest| pushes > fewest) {
                break;
            } else if stance.0 == self.load && self.push(stance.1).is_some() {
                fewest_pushes = Some(pushes);
            }
            prices.insert(stance, reached.total_cost);
        }
        prices
    }

    fn follow(&self, prices: &FxHashMap<Stance, Cost>, target: usize) -> Option<Vec<Direction>> {
        let (mut pusher, mut load, mut route) = (self.pusher, self.load, Vec::new());
        while load != target {
            let options = Direction::ALL.into_iter().filter_map(|way| {
                let price = prices.get(&(load, way))?;
                self.approach(pusher, (load, way))
                    .map(|moves| (price + moves.len() as Cost, moves, way))
            });
            let (_, moves, way) = options.min()?;
            route.extend(moves);
            (pusher, load) = (load, self.next(load, way));
        }
        Some(route)
    }

    /// The shortest walk from `start` to a stance, and then its push.
    fn approach(&self, start: usize, (load, way): Stance) -> Option<Vec<Direction>> {
        let behind = self.is_open(load).then(|| self.next(load, way.opposite()))?;
        let steps = |&cell: &usize| {
            self.effort.set(self.effort.get() + 1);
            let neighbours = Direction::ALL.map(|way| self.next(cell, way)).into_iter();
            neighbours.filter(move |&next| {
                next != load && self.is_open(next) && self.effort.get() <= MAX_EFFORT
            })
        };
        let cells = self.is_open(behind).then(|| bfs(&start, steps, |&cell| cell == behind))??;
        let direction = |pair: &[usize]| {
            Direction::ALL.into_iter().find(|&way| self.next(pair[0], way) == pair[1])
        };
        Some(cells.windows(2).filter_map(direction).chain([way]).collect())
    }

    /// Whether a cell is free once the two that move have left theirs.
    fn is_open(&self, cell: usize) -> bool {
        self.game.is_free(cell)
            || self.game.board.inside[cell] && [self.pusher, self.load].contains(&cell)
    }

    fn next(&self, cell: usize, direction: Direction) -> usize {
        self.game.board.next(cell, direction)
    }
}
