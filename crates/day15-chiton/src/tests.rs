//! Every method agrees with the reference, and the fast reader with the grammar.

use proptest::prelude::*;
use puzzle_parse::Grid;
use puzzle_testing::{damaged, seeded, vector_levels};

use crate::{
    Cave, Chiton, ErrorKind,
    fast::{self, astar, dijkstra, sweep},
    grammar,
    model::Tiled,
    reference, solver,
};

/// Caves of any risks, and caves of only 1 and 9, whose best paths wind.
fn caves(most: usize) -> impl Strategy<Value = Cave> {
    (1..=most, 1..=most, any::<bool>()).prop_flat_map(|(height, width, is_maze)| {
        let risk = (1..=9u8).prop_map(move |risk| match risk {
            1..=5 if is_maze => 1,
            6..=9 if is_maze => 9,
            _ => risk,
        });
        prop::collection::vec(risk, height * width)
            .prop_map(move |cells| Cave { risks: Grid { width, cells } })
    })
}

/// Corridors that run down and up by turns, between walls too thick to be worth crossing.
fn serpentine(height: usize, bends: usize) -> Cave {
    let wall = height / 3;
    let risks = Grid::from_fn(height, bends * (wall + 1) + 1, |row, column| {
        let gap = if (column / (wall + 1)).is_multiple_of(2) { height - 1 } else { 0 };
        if column.is_multiple_of(wall + 1) || row == gap { 1 } else { 9 }
    });
    Cave { risks }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_method_agrees_with_the_reference(cave in caves(20), tiles in 1..=4usize) {
        let area = Tiled::new(&cave, tiles)?;
        let expected = reference::least_risk(&cave, tiles);
        prop_assert_eq!(solver::least_risk(area), expected);
        prop_assert_eq!(cave.least_risk(tiles)?, expected);
        for level in vector_levels() {
            prop_assert_eq!(sweep::least_risk(level, area), Some(expected), "{:?}", level);
        }
        prop_assert_eq!(astar::least_risk(area), Some(expected));
        prop_assert_eq!(dijkstra::least_risk(area, &|_| ()), expected);
    }

    #[test]
    fn the_path_is_connected_and_as_safe_as_any(cave in caves(12), tiles in 1..=11usize) {
        let path = cave.safest_path(tiles)?;
        prop_assert_eq!(path[0], (0, 0));
        prop_assert_eq!(path[path.len() - 1], (cave.height() * tiles - 1, cave.width() * tiles - 1));
        prop_assert!(path.windows(2).all(|w| w[0].0.abs_diff(w[1].0) + w[0].1.abs_diff(w[1].1) == 1));
        let total: u64 = path[1..].iter().map(|&(row, column)| u64::from(cave.risk(row, column))).sum();
        prop_assert_eq!(total, cave.least_risk(tiles)?);
    }

    #[test]
    fn the_reader_agrees_with_the_grammar(input in damaged(caves(5).prop_map(|cave| cave.to_string()))) {
        let defined = puzzle_parse::read(&input, "", grammar::cave).ok();
        let canonical = defined.filter(|cave| cave.to_string().as_bytes() == input);
        prop_assert_eq!(fast::read(&input), canonical);
    }
}

#[test]
fn official_caves_are_swept() {
    for seed in 0..4 {
        let cave: Cave = puzzle_core::generate::<Chiton>(seed, None).unwrap().parse().unwrap();
        let expected = reference::least_risk(&cave, 5);
        for level in vector_levels() {
            let area = Tiled::new(&cave, 5).unwrap();
            assert_eq!(sweep::least_risk(level, area), Some(expected), "{level:?}");
        }
    }
}

#[test]
fn sweeps_give_up_on_a_maze_and_a_search_takes_over() {
    let mut given_up = 0;
    for height in (3..150).step_by(7) {
        let cave = serpentine(height, 4);
        let expected = reference::least_risk(&cave, 1);
        let swept = sweep::least_risk(fearless_simd::Level::new(), Tiled::once(&cave));
        assert_eq!(swept.unwrap_or(expected), expected);
        assert_eq!(solver::least_risk(Tiled::once(&cave)), expected);
        assert_eq!(crate::part1(&cave), expected);
        given_up += usize::from(swept.is_none());
    }
    assert!(given_up > 0);
}

#[test]
fn totals_past_sixteen_bits_are_exact() {
    for length in [7_280, 7_281, 7_282, 30_000] {
        let cave = Cave { risks: Grid::from_fn(3, length, |_, _| 9) };
        let expected = 9 * (length as u64 + 1);
        for level in vector_levels() {
            let total = sweep::least_risk(level, Tiled::once(&cave));
            let fits = expected < u64::from(u16::MAX);
            assert_eq!(total, if fits { Some(expected) } else { None }, "{level:?}");
        }
        assert_eq!(crate::part1(&cave), expected);
    }
}

#[test]
fn the_estimate_does_not_count_a_cell_twice() {
    let cave: Cave = "129119\n919121\n112192\n911291\n111193\n329191\n".parse().unwrap();
    assert_eq!(astar::least_risk(Tiled::once(&cave)), Some(18));
}

#[test]
fn each_error_has_its_kind() {
    let cave: Cave = "1".parse().unwrap();
    assert_eq!(crate::parse("10\n").unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(cave.least_risk(0).unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(cave.least_risk(usize::MAX).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(cave.safest_path(20_000).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn tiles_are_limited() {
    let cave: Cave = "1".parse().unwrap();
    assert!(cave.least_risk(0).unwrap_err().message().contains("at least 1"));
    assert!(cave.least_risk(usize::MAX).unwrap_err().message().contains("limit"));
    assert!(cave.safest_path(20_000).unwrap_err().message().contains("limit"));
}
