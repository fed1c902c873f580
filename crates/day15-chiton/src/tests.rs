//! Every method agrees with the reference, and the fast reader with the grammar.

use fearless_simd::Level;
use itertools::Itertools;
use proptest::prelude::*;
use puzzle_parse::Grid;
use puzzle_testing::{damaged, seeded, vector_levels};

use crate::{
    Cave, Chiton, ErrorKind,
    fast::{
        self, astar, dijkstra,
        sweep::{self, Limits},
    },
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

/// Caves of 9s, crossed by a corridor of 1s that turns at a few random points. It may double back
/// any distance, and the caves are large enough for several blocks each way.
fn corridors() -> impl Strategy<Value = Cave> {
    (1..=200usize, 1..=200usize).prop_flat_map(|(height, width)| {
        prop::collection::vec((0..height, 0..width), 0..8).prop_map(move |mut turns| {
            turns.insert(0, (0, 0));
            turns.push((height - 1, width - 1));
            corridor(height, width, &turns)
        })
    })
}

/// A cave of 9s, with a corridor that goes from each of `turns` along its row and then along the
/// column of the next.
fn corridor(height: usize, width: usize, turns: &[(usize, usize)]) -> Cave {
    let mut risks = Grid::from_fn(height, width, |_, _| 9);
    for (&(row, column), &(next_row, next_column)) in turns.iter().tuple_windows() {
        for along in column.min(next_column)..=column.max(next_column) {
            risks[(row, along)] = 1;
        }
        for along in row.min(next_row)..=row.max(next_row) {
            risks[(along, next_column)] = 1;
        }
    }
    Cave { risks }
}

fn swept(level: Level, area: Tiled, limits: Limits) -> Option<u64> {
    sweep::least_risk(level, area, limits, &|_| ())
}

/// Limits under which one front crosses any cave of these tests, though it may have to start again.
const GENEROUS: Limits = Limits {
    stride: 3,
    strip: 1,
    first_window: 1,
    widest_window: 80,
    relaxations: usize::MAX,
    overlap: None,
    may_overtake: false,
};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn one_front_and_two_agree_with_the_plain_solver(
        cave in prop_oneof![3 => corridors(), 1 => caves(150)],
        tiles in 1..=2usize,
        stride in 1..=6usize,
        strip in 1..=3usize,
        overlap in 1..=40usize,
    ) {
        let area = Tiled::new(&cave, tiles)?;
        let expected = Some(solver::least_risk(area));
        let limits = Limits { stride, strip, ..GENEROUS };
        for level in vector_levels() {
            prop_assert_eq!(swept(level, area, limits), expected, "{:?}", level);
        }
        if 2 * overlap < area.diagonals() {
            for may_overtake in [false, true] {
                let limits = Limits { overlap: Some(overlap), may_overtake, ..limits };
                prop_assert_eq!(swept(Level::new(), area, limits), expected);
            }
        }
    }

    #[test]
    fn sweeps_under_tight_limits_are_exact_or_give_up(
        cave in corridors(),
        widest_window in 0..12usize,
        relaxations in 0..2000usize,
        overlap in prop::option::of(1..=40usize),
    ) {
        let area = Tiled::once(&cave);
        let overlap = overlap.filter(|overlap| 2 * overlap < area.diagonals());
        let limits = Limits { widest_window, relaxations, overlap, ..GENEROUS };
        if let Some(total) = swept(Level::new(), area, limits) {
            prop_assert_eq!(total, solver::least_risk(area));
        }
    }

    #[test]
    fn many_repeats_of_a_small_cave_are_swept(cave in caves(5), tiles in 1..=300usize) {
        let area = Tiled::new(&cave, tiles.min(300 / cave.height().min(cave.width())))?;
        let limits = Limits::suiting(area);
        prop_assert_eq!(swept(Level::new(), area, limits), Some(solver::least_risk(area)));
    }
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
            prop_assert_eq!(swept(level, area, Limits::suiting(area)), Some(expected), "{:?}", level);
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
            assert_eq!(swept(level, area, Limits::suiting(area)), Some(expected), "{level:?}");
        }
    }
}

/// A cave whose safest path goes right, back to the left by `distance`, and right again.
fn hairpin(distance: usize) -> Cave {
    // Cutting across costs more than going round.
    let gap = distance / 3;
    let width = distance + 20;
    let turns = [(0, 0), (gap, distance + 10), (2 * gap, 10), (2 * gap, width - 1)];
    corridor(2 * gap + 1, width, &turns)
}

#[test]
fn sweeps_give_up_at_each_limit_and_not_before() {
    let cave = hairpin(150);
    let area = Tiled::once(&cave);
    let expected = Some(solver::least_risk(area));
    let within = |limits| swept(Level::new(), area, limits);
    assert_eq!(within(Limits { widest_window: 14, ..GENEROUS }), expected);
    assert_eq!(within(Limits { widest_window: 6, ..GENEROUS }), None);
    assert_eq!(within(Limits { relaxations: 3000, ..GENEROUS }), expected);
    assert_eq!(within(Limits { relaxations: 50, ..GENEROUS }), None);
}

#[test]
fn two_fronts_find_a_path_that_crosses_the_middle_three_times() {
    let cave = hairpin(150);
    let area = Tiled::once(&cave);
    let expected = Some(solver::least_risk(area));
    for overlap in 1..area.diagonals() / 2 {
        let limits = Limits { overlap: Some(overlap), ..GENEROUS };
        assert_eq!(swept(Level::new(), area, limits), expected, "{overlap}");
    }
}

#[test]
fn the_longest_hairpins_are_swept_or_searched() {
    for (distance, is_swept) in [(1200, true), (1700, false)] {
        let cave = hairpin(distance);
        let area = Tiled::once(&cave);
        let expected = solver::least_risk(area);
        let total = swept(Level::new(), area, Limits::suiting(area));
        assert_eq!(total, if is_swept { Some(expected) } else { None });
        assert_eq!(crate::part1(&cave), expected);
    }
}

#[test]
fn totals_past_sixteen_bits_are_exact() {
    for (height, width) in [(3, 3_640), (3, 7_281), (30_000, 3), (70, 8_000)] {
        let cave = Cave { risks: Grid::from_fn(height, width, |_, _| 9) };
        let area = Tiled::once(&cave);
        let expected = Some(9 * (height + width - 2) as u64);
        for level in vector_levels() {
            assert_eq!(swept(level, area, GENEROUS), expected, "{level:?}");
        }
        assert_eq!(swept(Level::new(), area, Limits { overlap: Some(1), ..GENEROUS }), expected);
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
