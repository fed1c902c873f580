//! Turns a path of positions into moves.

use std::{cell::Cell, iter};

use itertools::Itertools;

use super::{
    hauls::Hauls,
    maze::{Maze, Sense},
    positions::Position,
    regions::Regions,
};
use crate::{direction::Direction, game::Game, routes::Routes};

/// Plays `path`, in which each position is one haul on from the one before.
pub(super) fn play(mut game: Game, maze: &Maze, path: &[Position]) -> Game {
    for (before, after) in path.iter().tuple_windows() {
        for (load, direction) in pushes(maze, before, after).expect("a search found this haul") {
            let route = Routes::new(&game, 0, load, &Cell::new(0)).push(direction);
            for way in route.expect("a search found this push") {
                game.make(game.attempt(0, way).expect("a route is legal"));
            }
        }
    }
    game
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
