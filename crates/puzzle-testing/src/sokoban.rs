//! Random Sokoban boards, and a plain search to check answers against.

use std::collections::BTreeSet;

use itertools::Itertools;
use pathfinding::prelude::{bfs, bfs_reach};
use proptest::{
    prelude::*,
    sample::{Index, select},
};
use puzzle_parse::Grid;

#[derive(Debug, Clone, Copy)]
enum Piece {
    Pusher,
    Box,
}

/// The valid ones among some random boards, read as the caller's type of level.
pub fn levels<Level: std::str::FromStr + std::fmt::Debug>() -> impl Strategy<Value = Level> {
    boards().prop_filter_map("not a valid level", |board| board.parse().ok())
}

/// The most rows of floor in a random level, and the most columns.
const MAX_SIDE: usize = 6;

/// The random choices that make a level.
struct Recipe {
    height: usize,
    width: usize,
    walls: Vec<bool>,
    boxes: usize,
    /// Choices among the cells of floor that are still unused.
    picks: Vec<Index>,
    /// The pusher's walk: left, up, right or down as 0 to 3, and whether it pulls a box along.
    walk: Vec<(usize, bool)>,
    misplaced: Option<Piece>,
    /// Each goal is among this many of the first unused cells.
    goal_spread: usize,
}

/// Small walled boards. They are made by pulling boxes off their goals, and some then have a piece
/// moved at random, so that they may be unsolvable.
fn boards() -> impl Strategy<Value = String> {
    let walls = prop::collection::vec(prop::bool::weighted(0.2), MAX_SIDE * MAX_SIDE);
    let picks = prop::collection::vec(any::<Index>(), 10);
    let walk = prop::collection::vec((0..4usize, prop::bool::weighted(0.8)), 400);
    let misplaced = (0..3).prop_map(|choice| match choice {
        0 => Some(Piece::Box),
        1 => Some(Piece::Pusher),
        _ => None,
    });
    let goal_spread = select(&[2, 4, MAX_SIDE * MAX_SIDE][..]);
    (3..=MAX_SIDE, 4..=MAX_SIDE, walls, 2..=4usize, picks, walk, misplaced, goal_spread)
        .prop_filter_map(
            "too little floor",
            |(height, width, walls, boxes, picks, walk, misplaced, goal_spread)| {
                Recipe { height, width, walls, boxes, picks, walk, misplaced, goal_spread }.board()
            },
        )
}

impl Recipe {
    fn board(self) -> Option<String> {
        let mut map = Grid::from_fn(self.height + 2, self.width + 2, |row, column| {
            let is_inside = (1..=self.height).contains(&row) && (1..=self.width).contains(&column);
            if is_inside && !self.walls[(row - 1) * MAX_SIDE + column - 1] { '-' } else { '#' }
        });
        let mut floor = map.cells.iter().positions(|&symbol| symbol == '-').collect_vec();
        if floor.len() <= self.boxes + 2 {
            return None;
        }
        let mut picks = self.picks.iter();
        let mut pick =
            |among: usize| floor.remove(picks.next().unwrap().index(among.min(floor.len())));
        // Goals that crowd the top wall must be filled in the right order.
        let goals = (0..self.boxes).map(|_| pick(self.goal_spread)).collect_vec();
        let mut boxes = goals.clone();
        let mut pusher = pick(usize::MAX);
        for &(direction, is_pull) in &self.walk {
            let offset = [-1, -(map.width as isize), 1, map.width as isize][direction];
            let ahead = pusher.wrapping_add_signed(offset);
            let behind = pusher.wrapping_add_signed(-offset);
            if map.cells[ahead] == '-' && !boxes.contains(&ahead) {
                if is_pull && let Some(pulled) = boxes.iter_mut().find(|cell| **cell == behind) {
                    *pulled = pusher;
                }
                pusher = ahead;
            }
        }
        // One piece out of place makes a level that is only just lost, or only just not.
        let spare = pick(usize::MAX);
        if spare != pusher && !boxes.contains(&spare) {
            match self.misplaced {
                Some(Piece::Box) => boxes[0] = spare,
                Some(Piece::Pusher) => pusher = spare,
                None => {}
            }
        }
        for &cell in &goals {
            map.cells[cell] = '.';
        }
        for &cell in &boxes {
            map.cells[cell] = if goals.contains(&cell) { '*' } else { '$' };
        }
        map.cells[pusher] = if goals.contains(&pusher) { '+' } else { '@' };
        Some(map.to_text(|&symbol| symbol))
    }
}

/// The fewest pushes that put every box of an XSB `board` on a goal, by breadth-first search with
/// no pruning at all. The board may have more goals than boxes.
pub fn fewest_pushes(board: &str) -> Option<usize> {
    let width = board.lines().map(str::len).max()?;
    let symbols =
        board.lines().flat_map(|row| format!("{row:#<width$}").into_bytes()).collect_vec();
    let cells =
        |wanted: &'static [u8]| symbols.iter().positions(move |symbol| wanted.contains(symbol));
    let goals: BTreeSet<usize> = cells(b".*+").collect();
    let offsets = [-1, -(width as isize), 1, width as isize];
    let pushes = |(pusher, boxes): &(usize, BTreeSet<usize>)| {
        let is_free = |cell: &usize| symbols[*cell] != b'#' && !boxes.contains(cell);
        let steps = |&cell: &usize| {
            offsets.map(|by| cell.wrapping_add_signed(by)).into_iter().filter(is_free)
        };
        let push = |(cell, by): (usize, isize)| {
            let from = Some(cell.wrapping_add_signed(by)).filter(|from| boxes.contains(from))?;
            let to = Some(from.wrapping_add_signed(by)).filter(is_free)?;
            Some((from, boxes.iter().map(|&cell| if cell == from { to } else { cell }).collect()))
        };
        bfs_reach(*pusher, steps).cartesian_product(offsets).filter_map(push).collect_vec()
    };
    let start = (cells(b"@+").next()?, cells(b"$*").collect());
    bfs(&start, pushes, |(_, boxes)| boxes.is_subset(&goals)).map(|path| path.len() - 1)
}
