//! Finds the moves behind a high-level step.
//!
//! Breadth-first search that tries left, up, right and down in turn finds the shortest walk that
//! comes first in that order. A box's route is priced backward from its target, a push at a time,
//! and then followed forward, so that its ties are broken from the first move too.
//!
//! A board can have a million cells, so both searches index flat tables and hash nothing.

use crate::{direction::Direction, game::Game};

/// Cells that the searches for one solution may visit in all.
pub(crate) const MAX_EFFORT: usize = 50_000_000;

/// A box's cell, and the way that the pusher behind it is about to push.
type Stance = (usize, Direction);
/// Pushes in the high half and moves in the low, so that pushes count first.
type Cost = u64;
const PUSHES_SHIFT: u32 = 32;
const PUSH: Cost = (1 << PUSHES_SHIFT) + 1;
/// No stance is free, so a table of zeros has no price in it.
const UNPRICED: Cost = 0;

/// What the searches for one solution share. Each clears only what the one before it wrote.
#[derive(Default)]
pub(crate) struct Tables {
    /// Cells visited so far. Once this passes its limit, no route is found.
    pub(crate) effort: usize,
    /// The move that first entered each cell, and the cells in the order that they were reached.
    entered_by: Vec<Option<Direction>>,
    reached: Vec<usize>,
    /// The cost of finishing from each stance, and the stances from the fewest pushes up.
    prices: Vec<[Cost; 4]>,
    priced: Vec<Stance>,
}

/// Routes for one pusher and one box, while all else stands still.
pub(crate) struct Routes<'a> {
    game: &'a Game,
    pusher: usize,
    load: usize,
    tables: &'a mut Tables,
}

impl<'a> Routes<'a> {
    /// `load` is the cell of the box.
    pub(crate) fn new(game: &'a Game, pusher: u32, load: usize, tables: &'a mut Tables) -> Self {
        tables.entered_by.resize(game.board.inside.len(), None);
        Self { game, pusher: game.pushers[pusher as usize], load, tables }
    }

    /// A walk to behind the box, and then one step at it.
    pub(crate) fn push(&mut self, direction: Direction) -> Option<Vec<Direction>> {
        self.approach(self.pusher, (self.load, direction))
    }

    /// The moves that take the box to `target` in the fewest pushes, and then the fewest moves.
    pub(crate) fn carry(&mut self, target: usize) -> Option<Vec<Direction>> {
        if target == self.load {
            return Some(Vec::new());
        } else if !self.is_open(target) || !self.is_open(self.load) {
            return None;
        }
        let single = Direction::ALL.into_iter().find(|&way| self.next(self.load, way) == target);
        if let Some(route) = single.and_then(|way| self.push(way)) {
            return Some(route);
        }
        self.set_prices(target)?;
        self.follow(target)
    }

    /// Prices every stance that a best route could pass through, if there is a route.
    fn set_prices(&mut self, target: usize) -> Option<()> {
        self.clear_prices();
        for way in Direction::ALL {
            if let Some(last) = self.stance_into(target, way) {
                self.offer(last, PUSH);
            }
        }
        // The stances of one layer all need the same number of pushes.
        let mut layer = 0..self.tables.priced.len();
        while !layer.is_empty() {
            for index in layer.clone() {
                let (cell, way) = self.tables.priced[index];
                if cell == self.load && self.push(way).is_some() {
                    return Some(());
                }
            }
            for index in layer.clone() {
                self.price_earlier(self.tables.priced[index]);
                self.within_limit()?;
            }
            layer = layer.end..self.tables.priced.len();
        }
        None
    }

    fn clear_prices(&mut self) {
        let Tables { prices, priced, .. } = self.tables;
        if prices.is_empty() {
            *prices = vec![[UNPRICED; 4]; self.game.board.inside.len()];
        }
        for (cell, way) in priced.drain(..) {
            prices[cell][way as usize] = UNPRICED;
        }
    }

    /// Prices the stances that are one push before `later`.
    fn price_earlier(&mut self, later: Stance) {
        let price = self.price(later) + PUSH;
        for way in Direction::ALL {
            let Some(earlier) = self.stance_into(later.0, way) else { continue };
            self.tables.effort += 1;
            let known = self.price(earlier);
            if known != UNPRICED && known <= price {
                continue;
            }
            // That push leaves the pusher where the box was.
            if let Some(walk) = self.walk_round(earlier.0, later) {
                self.offer(earlier, price + walk);
            }
        }
    }

    /// The stance from which a push this `way` brings the box to `cell`, if there is room for it.
    fn stance_into(&self, cell: usize, way: Direction) -> Option<Stance> {
        let from = self.next(cell, way.opposite());
        let has_room = self.is_open(from) && self.is_open(self.next(from, way.opposite()));
        has_room.then_some((from, way))
    }

    fn price(&self, (cell, way): Stance) -> Cost {
        self.tables.prices[cell][way as usize]
    }

    /// Records `price` for a stance, unless it has a lower one.
    fn offer(&mut self, (cell, way): Stance, price: Cost) {
        let known = &mut self.tables.prices[cell][way as usize];
        if *known == UNPRICED {
            *known = price;
            self.tables.priced.push((cell, way));
        } else {
            *known = price.min(*known);
        }
    }

    /// The length of the shortest walk to a stance from `start`, which is next to its box.
    ///
    /// No walk is shorter than one that hugs the box, so where that is open no search is needed.
    fn walk_round(&mut self, start: usize, (load, way): Stance) -> Option<Cost> {
        const ROUND_ONE_CORNER: Cost = 2;
        const ROUND_TWO_CORNERS: Cost = 4;
        let behind = self.next(load, way.opposite());
        if start == behind {
            return Some(0);
        } else if start == self.next(load, way) {
            let can_pass = |side| {
                [start, load, behind].into_iter().all(|cell| self.is_open(self.next(cell, side)))
            };
            let mut sides =
                Direction::ALL.into_iter().filter(|&side| side != way && side != way.opposite());
            if sides.any(can_pass) {
                return Some(ROUND_TWO_CORNERS);
            }
        } else if self.is_open(self.next(start, way.opposite())) {
            return Some(ROUND_ONE_CORNER);
        }
        self.search(start, behind, load)?;
        Some(self.way_back(start, behind).count() as Cost)
    }

    fn follow(&mut self, target: usize) -> Option<Vec<Direction>> {
        let mut route = Vec::new();
        let mut pusher = self.pusher;
        let mut load = self.load;
        while load != target {
            let options = Direction::ALL.into_iter().filter_map(|way| {
                let price = self.price((load, way));
                if price == UNPRICED {
                    return None;
                }
                let moves = self.approach(pusher, (load, way))?;
                Some((price + moves.len() as Cost, moves, way))
            });
            let (_, moves, way) = options.min()?;
            self.within_limit()?;
            route.extend(moves);
            pusher = load;
            load = self.next(load, way);
        }
        Some(route)
    }

    /// The shortest walk from `start` to a stance, and then its push.
    fn approach(&mut self, start: usize, (load, way): Stance) -> Option<Vec<Direction>> {
        if !self.is_open(load) {
            return None;
        }
        let behind = self.next(load, way.opposite());
        if !self.is_open(behind) {
            return None;
        }
        self.search(start, behind, load)?;
        let mut moves: Vec<_> = self.way_back(start, behind).collect();
        moves.reverse();
        moves.push(way);
        Some(moves)
    }

    /// Spreads from `start`, round a box on `load`, until it reaches `end` or can go no farther.
    fn search(&mut self, start: usize, end: usize, load: usize) -> Option<()> {
        if start == end {
            return Some(());
        }
        for cell in self.tables.reached.drain(..) {
            self.tables.entered_by[cell] = None;
        }
        self.tables.reached.push(start);
        let mut done = 0;
        loop {
            let cell = *self.tables.reached.get(done)?;
            done += 1;
            self.tables.effort += 1;
            self.within_limit()?;
            for way in Direction::ALL {
                let next = self.next(cell, way);
                let is_new = next != start && self.tables.entered_by[next].is_none();
                if is_new && next != load && self.is_open(next) {
                    self.tables.entered_by[next] = Some(way);
                    self.tables.reached.push(next);
                    if next == end {
                        return Some(());
                    }
                }
            }
        }
    }

    /// The moves of the walk that was just found, from the last to the first.
    fn way_back(&self, start: usize, end: usize) -> impl Iterator<Item = Direction> {
        let mut cell = end;
        std::iter::from_fn(move || {
            if cell == start {
                return None;
            }
            let way = self.tables.entered_by[cell]?;
            cell = self.next(cell, way.opposite());
            Some(way)
        })
    }

    fn within_limit(&self) -> Option<()> {
        (self.tables.effort <= MAX_EFFORT).then_some(())
    }

    /// Whether a cell is free once the two that move have left theirs.
    fn is_open(&self, cell: usize) -> bool {
        self.game.is_free(cell)
            || self.game.board.inside[cell] && (cell == self.pusher || cell == self.load)
    }

    fn next(&self, cell: usize, direction: Direction) -> usize {
        self.game.board.next(cell, direction)
    }
}
