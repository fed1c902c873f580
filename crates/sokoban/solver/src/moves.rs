//! Turns a path of positions into moves.

use std::iter;

use itertools::Itertools;
use pathfinding::prelude::bfs;

use super::{
    analysis::{macro_moves::MoveGenerator, regions::Regions},
    budget::Limit,
    maze::{Cell, Maze, PerCell, SearchDirection, Side},
    position::{MacroMove, Position},
};
use sokoban_rules::{Direction, Game};

/// Plays `path`, in which each position is one macro move on from the one before.
///
/// The walks on a large board take long to find, so `check_time` may end it.
pub(crate) fn play(
    mut game: Game,
    maze: &Maze,
    path: &[Position],
    check_time: impl Fn() -> Result<(), Limit>,
) -> Result<Game, Limit> {
    let mut router = Router::new(maze);
    for (before, after) in path.iter().tuple_windows() {
        check_time()?;
        for (cell, side) in router.pushes(before, after).expect("a search found this macro move") {
            let behind = game.board().next(maze.places[cell], Direction::ALL[side]);
            let walk = walk(&game, behind).expect("a search found this push");
            for way in walk.into_iter().chain([Direction::ALL[side].opposite()]) {
                game.make(game.attempt(0, way).expect("a route is legal"));
            }
        }
    }
    Ok(game)
}

/// The pusher's shortest walk to `end`.
fn walk(game: &Game, end: usize) -> Option<Vec<Direction>> {
    let board = game.board();
    let steps = |&cell: &usize| {
        Direction::ALL
            .map(|way| board.next(cell, way))
            .into_iter()
            .filter(|&next| game.is_free(next))
    };
    let cells = bfs(&game.pusher_cells()[0], steps, |&cell| cell == end)?;
    let direction =
        |(from, to)| Direction::ALL.into_iter().find(|&way| board.next(from, way) == to);
    cells.into_iter().tuple_windows().map(direction).collect()
}

/// Finds the pushes that lead from one position to the next.
pub(crate) struct Router<'a> {
    maze: &'a Maze,
    generator: MoveGenerator,
    before: Regions,
    after: Regions,
    anywhere: PerCell<bool>,
}

impl<'a> Router<'a> {
    pub(crate) fn new(maze: &'a Maze) -> Self {
        let regions = Regions::new(maze);
        let generator = MoveGenerator::new(maze);
        Self {
            maze,
            generator,
            before: regions.clone(),
            after: regions,
            anywhere: maze.table(true),
        }
    }

    /// The positions, normalised, in which taking the box on `from` to `to` can end.
    ///
    /// There may be several, with the pusher on different sides of the box.
    pub(crate) fn arrivals(&mut self, before: &Position, from: Cell, to: Cell) -> Vec<Position> {
        if !before.boxes.contains(&from) || (from != to && before.boxes.contains(&to)) {
            return Vec::new();
        }
        self.look_at(before);
        let maze = self.maze;
        self.generator.explore(maze, SearchDirection::Forward, &self.before, from, &self.anywhere);
        let stops = self.generator.stops.iter().filter(|stop| stop.cell == to);
        let mut arrivals =
            stops.map(|stop| before.after(stop.macro_move(maze, from))).collect_vec();
        arrivals.iter_mut().for_each(|position| self.after.normalise(maze, position));
        arrivals.extend((from == to).then(|| before.clone()));
        arrivals
    }

    fn look_at(&mut self, before: &Position) {
        self.before.normalise(self.maze, &mut before.clone());
        self.before.label_all(self.maze);
        self.generator.lifted.forget_position();
    }

    /// The fewest pushes of one box that lead from `before` to `after`: the box's cell, and the
    /// side that it is pushed from.
    fn pushes(&mut self, before: &Position, after: &Position) -> Option<Vec<(Cell, Side)>> {
        let maze = self.maze;
        self.look_at(before);
        self.after.normalise(maze, &mut after.clone());
        let MacroMove { from, to, .. } = before.move_to(after);
        let candidates = if from != to {
            vec![(from, to)]
        } else if self.before.is_reached(after.pusher) {
            return Some(Vec::new());
        } else {
            // One box went out and came back to let the pusher by.
            before.boxes.iter().map(|&cell| (cell, cell)).collect()
        };
        candidates.into_iter().find_map(|(from, to)| {
            self.generator.explore(
                maze,
                SearchDirection::Forward,
                &self.before,
                from,
                &self.anywhere,
            );
            let stops = &self.generator.stops;
            let last = stops
                .iter()
                .find(|stop| stop.cell == to && self.after.is_reached(maze.next[to][stop.side]))?;
            let way_back = iter::successors(Some(last), |stop| {
                stop.previous.map(|index| &stops[index as usize])
            });
            let pushes = way_back.map(|stop| (maze.next[stop.cell][stop.side], stop.side));
            Some(pushes.collect_vec().into_iter().rev().collect())
        })
    }
}
