//! Turns a path of positions into moves.

use std::iter;

use itertools::Itertools;
use pathfinding::prelude::bfs;

use super::{
    hauls::Hauls,
    maze::{Maze, Sense},
    positions::Position,
    regions::Regions,
};
use crate::{direction::Direction, game::Game};

/// Plays `path`, in which each position is one haul on from the one before.
pub(super) fn play(mut game: Game, maze: &Maze, path: &[Position]) -> Game {
    for (before, after) in path.iter().tuple_windows() {
        for (load, direction) in pushes(maze, before, after).expect("a search found this haul") {
            let behind = game.board.next(load, direction.opposite());
            let walk = walk(&game, behind).expect("a search found this push");
            for way in walk.into_iter().chain([direction]) {
                game.make(game.attempt(0, way).expect("a route is legal"));
            }
        }
    }
    game
}

/// The pusher's shortest walk to `end`.
fn walk(game: &Game, end: usize) -> Option<Vec<Direction>> {
    let board = &game.board;
    let steps = |&cell: &usize| {
        Direction::ALL
            .map(|way| board.next(cell, way))
            .into_iter()
            .filter(|&next| game.is_free(next))
    };
    let cells = bfs(&game.pushers[0], steps, |&cell| cell == end)?;
    let direction =
        |(from, to)| Direction::ALL.into_iter().find(|&way| board.next(from, way) == to);
    cells.into_iter().tuple_windows().map(direction).collect()
}

/// The fewest pushes of one box that lead from `before` to `after`: the box's place, and the way.
fn pushes(maze: &Maze, before: &Position, after: &Position) -> Option<Vec<(usize, Direction)>> {
    let (mut regions, mut hauls) = ([Regions::new(maze), Regions::new(maze)], Hauls::new(maze));
    regions[0].enter(maze, &mut before.clone());
    regions[1].enter(maze, &mut after.clone());
    let only = |one: &Position, other: &Position| {
        one.boxes.iter().copied().find(|cell| !other.boxes.contains(cell))
    };
    // If no box differs, one went out and came back to let the pusher by.
    let moved = only(before, after).zip(only(after, before));
    let candidates = moved.map_or_else(
        || before.boxes.iter().map(|&cell| (cell, cell)).collect(),
        |moved| vec![moved],
    );
    candidates.into_iter().find_map(|(from, to)| {
        hauls.explore(maze, Sense::Push, &regions[0], from, &maze.table(true));
        let last = hauls
            .stops
            .iter()
            .find(|stop| stop.cell == to && regions[1].is_reached(maze.next[to][stop.side]))?;
        let stops = iter::successors(Some(last), |stop| {
            stop.previous.map(|index| &hauls.stops[index as usize])
        });
        let pushes = stops.map(|stop| {
            (maze.places[maze.next[stop.cell][stop.side]], Direction::ALL[stop.side].opposite())
        });
        Some(pushes.collect_vec().into_iter().rev().collect())
    })
}
