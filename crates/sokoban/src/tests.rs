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
    board::Square,
    direction::Direction,
    game::Game,
    routes::{Routes, Tables},
};

/// Small walled levels. Most are made by pulling boxes off their goals, and some by chance alone.
pub(crate) fn levels() -> impl Strategy<Value = Level> {
    let walls = prop::collection::vec(prop::bool::weighted(0.2), 36);
    let picks = prop::collection::vec(any::<Index>(), 10);
    let pulls = prop::collection::vec((0..4usize, prop::bool::weighted(0.8)), 400);
    (3..=6usize, 4..=6usize, walls, 2..=4usize, picks, pulls, 0..3, select(&[2, 4, 36][..]))
        .prop_filter_map(
            "too little floor",
            |(height, width, walls, count, picks, pulls, luck, spread)| {
                let is_wall = |row: usize, column: usize| {
                    row.is_multiple_of(height + 1)
                        || column.is_multiple_of(width + 1)
                        || walls[row * 6 + column - 7]
                };
                let mut map = Grid::from_fn(height + 2, width + 2, |row, column| {
                    if is_wall(row, column) { '#' } else { '-' }
                });
                let mut floor = map.cells.iter().positions(|&symbol| symbol == '-').collect_vec();
                let (mut picks, is_roomy) = (picks.iter(), floor.len() > count + 2);
                let mut pick = |among: usize| {
                    floor.remove(picks.next().unwrap().index(among.min(floor.len())))
                };
                // Goals that crowd the top wall must be filled in the right order.
                let goals = is_roomy.then(|| (0..count).map(|_| pick(spread)).collect_vec())?;
                let (mut boxes, mut pusher) = (goals.clone(), pick(usize::MAX));
                for (way, is_pull) in pulls {
                    let step = [-1, -(map.width as isize), 1, map.width as isize][way];
                    let (ahead, behind) =
                        (pusher.wrapping_add_signed(step), pusher.wrapping_add_signed(-step));
                    if map.cells[ahead] == '-' && !boxes.contains(&ahead) {
                        boxes
                            .iter_mut()
                            .filter(|cell| is_pull && **cell == behind)
                            .for_each(|cell| *cell = pusher);
                        pusher = ahead;
                    }
                }
                // One piece out of place makes a level that is only just lost, or only just not.
                match Some(pick(usize::MAX)).filter(|cell| *cell != pusher && !boxes.contains(cell))
                {
                    Some(cell) if luck == 0 => boxes[0] = cell,
                    Some(cell) if luck == 1 => pusher = cell,
                    _ => {}
                }
                goals.iter().for_each(|&cell| map.cells[cell] = '.');
                boxes.iter().for_each(|&cell| {
                    map.cells[cell] = if goals.contains(&cell) { '*' } else { '$' }
                });
                map.cells[pusher] = if goals.contains(&pusher) { '+' } else { '@' };
                map.to_text(|&symbol| symbol).parse().ok()
            },
        )
}

/// The best moves that take box 0 to `target`: a search over every place of the pusher and the box.
fn best_route(game: &Game, target: usize) -> Option<Vec<Direction>> {
    let board = &game.board;
    let is_open = |cell| board.inside[cell] && !game.boxes[1..].contains(&cell);
    let priced = |(pusher, load): (usize, usize), way| {
        let ahead = Some(board.next(pusher, way)).filter(|&ahead| is_open(ahead))?;
        let (load, price) = if ahead == load { (board.next(load, way), 10_001) } else { (load, 1) };
        is_open(load).then_some(((ahead, load), price))
    };
    let steps = |&from: &_| Direction::ALL.into_iter().filter_map(move |way| priced(from, way));
    let cost = |from| dijkstra(&from, steps, |&(_, load)| load == target).map(|(_, cost)| cost);

    let (mut state, mut route) = ((game.pushers[0], game.boxes[0]), Vec::new());
    while let left @ 1.. = cost(state)? {
        let is_best = |&(_, (next, price)): &(_, (_, u32))| {
            cost(next).is_some_and(|rest| rest + price == left)
        };
        let (way, (next, _)) = Direction::ALL
            .into_iter()
            .filter_map(|way| Some((way, priced(state, way)?)))
            .find(is_best)?;
        route.push(way);
        state = next;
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

    #[cfg(feature = "cli")]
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
