//! Random levels, and what must hold for all of them.

use itertools::Itertools;
use pathfinding::prelude::dijkstra;
use proptest::{
    prelude::*,
    sample::{Index, select},
};
use puzzle_parse::Grid;
use puzzle_testing::{damaged, seeded};

use crate::{
    Level,
    board::{Piece, Square},
    direction::Direction,
    game::Game,
    routes::{Routes, Tables},
};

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
    /// The pusher's walk: an index into `Direction::ALL`, and whether it pulls a box along.
    walk: Vec<(usize, bool)>,
    misplaced: Option<Piece>,
    /// Each goal is among this many of the first unused cells.
    goal_spread: usize,
}

/// Small walled levels. They are made by pulling boxes off their goals, and some then have a piece
/// moved at random, so that they may be unsolvable.
pub(crate) fn levels() -> impl Strategy<Value = Level> {
    let walls = prop::collection::vec(prop::bool::weighted(0.2), MAX_SIDE * MAX_SIDE);
    let picks = prop::collection::vec(any::<Index>(), 10);
    let walk = prop::collection::vec((0..Direction::ALL.len(), prop::bool::weighted(0.8)), 400);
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
                Recipe { height, width, walls, boxes, picks, walk, misplaced, goal_spread }.level()
            },
        )
}

impl Recipe {
    fn level(self) -> Option<Level> {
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
        map.to_text(|&symbol| symbol).parse().ok()
    }
}

/// The best moves that take box 0 to `target`, by Dijkstra's algorithm over every pair of cells
/// that the pusher and the box can be on.
fn best_route(game: &Game, target: usize) -> Option<Vec<Direction>> {
    const WALK_COST: u32 = 1;
    /// More than all the walking in a small level, so that pushes count first.
    const PUSH_COST: u32 = 10_001;
    let board = &game.board;
    let is_open = |cell| board.inside[cell] && !game.boxes[1..].contains(&cell);
    let successor = |(pusher, box_cell): (usize, usize), direction| {
        let ahead = board.next(pusher, direction);
        if !is_open(ahead) {
            return None;
        }
        if ahead != box_cell {
            return Some(((ahead, box_cell), WALK_COST));
        }
        let beyond = board.next(box_cell, direction);
        if is_open(beyond) { Some(((ahead, beyond), PUSH_COST)) } else { None }
    };
    let successors = |&from: &_| {
        Direction::ALL.into_iter().filter_map(move |direction| successor(from, direction))
    };
    let cost_to_go = |from| {
        dijkstra(&from, successors, |&(_, box_cell)| box_cell == target).map(|(_, cost)| cost)
    };

    let mut state = (game.pushers[0], game.boxes[0]);
    let mut route = Vec::new();
    while state.1 != target {
        let remaining = cost_to_go(state)?;
        for direction in Direction::ALL {
            if let Some((next, cost)) = successor(state, direction)
                && cost_to_go(next).is_some_and(|rest| cost + rest == remaining)
            {
                route.push(direction);
                state = next;
                break;
            }
        }
    }
    Some(route)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_box_takes_the_fewest_pushes_then_moves_then_the_first_letters(level in levels()) {
        let game = Game::new(&level.board);
        let mut tables = Tables::default();
        for target in level.board.squares.cells.iter().positions(|&square| square != Square::Wall) {
            let route = Routes::new(&game, 0, game.boxes[0], &mut tables).carry(target);
            prop_assert_eq!(route, best_route(&game, target), "to {} on\n{}", target, level);
        }
    }

    #[test]
    fn a_game_agrees_with_the_verifier_and_undoes_to_each_earlier_board(
        level in levels(),
        directions in prop::collection::vec(select(&Direction::ALL[..]), 0..60),
    ) {
        let mut game = level.play();
        let mut earlier = Vec::new();
        for direction in directions {
            let before = game.to_string();
            match game.step(direction) {
                Ok(()) => earlier.push(before),
                Err(_) => prop_assert_eq!(game.to_string(), before),
            }
        }
        prop_assert_eq!(level.verify(game.lurd()).unwrap().to_string(), game.to_string());
        while let Some(board) = earlier.pop() {
            prop_assert!(game.undo());
            prop_assert_eq!(game.to_string(), board);
        }
        prop_assert!(!game.undo() && game.pushes() == 0);
    }

    #[test]
    fn a_board_survives_every_format(level in levels(), margin in 0..3usize, title in "[ -~]{0,8}") {
        use crate::write::Format::*;
        let blank = format!("\"{}\"\n", " ".repeat(level.board.squares.width + margin));
        let rows = level.to_string().lines().map(|row| format!("\"{row}\"\n")).join("");
        let size = (level.board.squares.height() + 2, level.board.squares.width + margin);
        let padded: Level = format!("{}, {},\n{blank}{rows}{blank}", size.0, size.1).parse().unwrap();
        let title = Some(title.split_whitespace().join(" ")).filter(|title| !title.is_empty());
        for (format, level) in [Sok, Rle, Slc, Numbered, Quoted].into_iter().cartesian_product([level, padded]) {
            let level = Level { title: title.clone(), ..level };
            let text = format.write(&Vec::from_iter(title.clone()), &[&level, &level]);
            let read = crate::parse(&text).unwrap().into_iter().map(Result::unwrap).collect_vec();
            prop_assert!(read.len() == 2 && read.iter().all(|read| read.board == level.board), "{}", text);
            prop_assert!(format == Quoted || title.is_none() || read[0].title == title, "{}", text);
        }
    }

    #[test]
    fn damage_gives_an_error_or_a_level_that_can_be_played(
        text in damaged(levels().prop_map(|level| level.to_string())),
        solution in damaged("([lurdLURD]|2\\(ud\\)|b 1 R|m 1, 2, 2, 2,|M 9, 10,){0,6}"),
    ) {
        for level in crate::parse(text).into_iter().flatten().flatten() {
            if let Ok(replay) = level.verify(&solution) {
                let again = level.verify(replay.lurd()).unwrap();
                prop_assert_eq!((again.illegal_step(), again.to_string()), (None, replay.to_string()));
            }
        }
    }
}
