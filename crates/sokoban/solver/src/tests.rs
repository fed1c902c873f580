//! The solver against a search that knows nothing but the rules.

use std::{ops::ControlFlow, time::Duration};

use itertools::Itertools;
use pathfinding::prelude::{Matrix, kuhn_munkres_min};
use proptest::prelude::*;
use puzzle_testing::seeded;

use super::{
    Limit, Solver, Verdict,
    budget::{Budget, Clock},
    heuristics::{distances::UNREACHABLE, matching::Matching},
    maze::Maze,
    portfolio,
    search::a_star,
};
use sokoban_rules::{Board, Level};

pub(crate) fn levels() -> impl Strategy<Value = Level> {
    puzzle_testing::sokoban::levels()
}

pub(crate) fn fewest_pushes(board: &Board) -> Option<usize> {
    puzzle_testing::sokoban::fewest_pushes(
        &board.rows(&board.pushers, &board.boxes, false).join("\n"),
    )
}

pub(crate) fn unhurried() -> Solver {
    Solver::new().time_limit(Duration::MAX)
}

fn pushes(solver: Solver, level: &Level) -> Option<usize> {
    match solver.solve(level) {
        Verdict::Solved(replay) => Some(replay.pushes()),
        Verdict::Unsolvable => None,
        Verdict::GaveUp(limit) => panic!("{limit:?} on\n{level}"),
    }
}

/// The largest matching that is tested. There is one more row of costs, for a box that moves.
const MAX_BOXES: usize = 6;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn both_modes_agree_with_plain_search(level in levels()) {
        let expected = fewest_pushes(level.board());
        prop_assert_eq!(pushes(unhurried().optimal(true), &level), expected, "\n{}", level);
        prop_assert_eq!(pushes(unhurried(), &level).is_some(), expected.is_some(), "\n{}", level);
        prop_assert_eq!(pushes(unhurried().threads(3), &level).is_some(), expected.is_some());
    }

    #[test]
    fn a_matching_is_the_cheapest_however_it_was_reached(
        size in 1..=MAX_BOXES,
        costs in prop::collection::vec(
            prop_oneof![3 => 0..20u16, 1 => Just(UNREACHABLE)],
            (MAX_BOXES + 1) * MAX_BOXES,
        ),
    ) {
        let cheapest = |rows: &[&[u16]]| {
            let matrix = Matrix::from_fn(size, size, |(row, column)| i64::from(rows[row][column]));
            let (total, _) = kuhn_munkres_min(&matrix);
            if total < UNREACHABLE.into() { Some(total as u32) } else { None }
        };
        let mut rows = costs.chunks(size).take(size + 1).collect_vec();
        let other = rows.pop().unwrap();
        let mut solved = Matching::default();
        solved.is_incremental = true;
        let boxes = (1..=size as u16).collect_vec();
        solved.solve(&boxes, &[&[other], &rows[1..]].concat());
        prop_assert_eq!(solved.solve(&boxes, &rows), cheapest(&rows));
        if cheapest(&rows).is_some() {
            rows[size / 2] = other;
            prop_assert_eq!(Matching::default().adjust(&solved, &rows, size / 2), cheapest(&rows));
        }
    }
}

#[test]
fn the_random_levels_are_of_both_kinds() {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    let mut runner = TestRunner::new(seeded(1));
    let found = (0..200)
        .map(|_| fewest_pushes(levels().new_tree(&mut runner).unwrap().current().board()))
        .collect_vec();
    assert!(found.iter().filter(|pushes| pushes.is_none()).count() > 40);
    assert!(found.iter().flatten().filter(|&&pushes| pushes > 4).count() > 25, "{found:?}");
}

#[test]
fn the_built_in_levels_are_solved_in_no_more_pushes_than_their_stored_solutions() {
    let levels = sokoban_rules::parse(include_str!("../../play/assets/levels.sok")).unwrap();
    assert_eq!(levels.len(), 15);
    for level in levels.iter().map(|level| level.as_ref().unwrap()) {
        let stored = level.verify_stored().exactly_one().ok().unwrap().unwrap();
        assert!(stored.is_solved() && pushes(unhurried(), level).is_some(), "{level}");
        assert_eq!(pushes(unhurried().optimal(true), level), Some(stored.pushes()), "{level}");
    }
}

/// Two levels side by side, with a winding way between them that no box can take.
fn joined(left: &Level, right: &Level) -> Option<Level> {
    let left = left.to_string();
    let right = right.to_string().replace('@', " ").replace('+', ".");
    let width = left.lines().map(str::len).max()?;
    let row = |text: &str, row| text.lines().nth(row).unwrap_or("").to_owned();
    let both = |index| format!("{:#<width$}{:#<width$}####", row(&left, index), row(&right, index));
    let mut rows = (0..left.lines().count().max(right.lines().count())).map(both).collect_vec();
    rows[0].replace_range(width - 2..width + 2, "    ");
    rows.insert(0, "#".repeat(2 * width + 4));
    rows.join("\n").parse().ok()
}

#[test]
fn a_level_of_two_rooms_agrees_with_plain_search() {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    let mut runner = TestRunner::new(seeded(1));
    let rooms = std::iter::repeat_with(|| levels().new_tree(&mut runner).unwrap().current());
    let pairs = rooms.filter(|room| room.boxes() == 2 && room.board().inside.len() <= 42).tuples();
    let agrees = |level: Level| {
        let is_solvable = fewest_pushes(level.board()).is_some();
        assert_eq!(pushes(unhurried(), &level).is_some(), is_solvable, "\n{level}");
        is_solvable
    };
    let kinds =
        pairs.filter_map(|(left, right)| joined(&left, &right)).take(60).map(agrees).counts();
    assert!(kinds[&true] >= 5 && kinds[&false] >= 5, "{kinds:?}");
}

#[test]
fn a_solid_block_of_boxes_is_evaluated_without_blowing_up() {
    // Every box but one is on a goal. Trying each chain of neighbours would never end.
    let level = "24#|#@21-#|#-$19*-#|19(#-20*-#|)#21-.#|24#".parse().unwrap();
    assert!(matches!(unhurried().effort_limit(10).solve(&level), Verdict::Unsolvable));
}

#[test]
fn a_box_may_stop_in_a_tunnel() {
    // It must wait there while the pusher goes round.
    let level: Level = "9#|4#4-#|4#-2#-#|#.@$4-#|9#".parse().unwrap();
    assert_eq!(pushes(unhurried().optimal(true), &level), fewest_pushes(level.board()));
    assert!(pushes(unhurried(), &level).is_some());
}

#[test]
fn each_limit_is_named_and_proves_nothing() {
    let limit = |solver: Solver, level: &str| match solver.solve(&level.parse().unwrap()) {
        Verdict::GaveUp(limit) => Some(limit),
        _ => None,
    };
    for solver in [unhurried(), unhurried().optimal(true)] {
        assert_eq!(limit(solver.time_limit(Duration::ZERO), "6#|#@$-.#|6#"), Some(Limit::Time));
        assert_eq!(limit(solver.memory_limit(1), "6#|#@$-.#|6#"), Some(Limit::Memory));
        assert_eq!(limit(solver, "6#|#@$.@#|6#"), Some(Limit::Pushers));
        assert_eq!(limit(solver, "200#|#@$.195-#|99(#198-#|)200#"), Some(Limit::Size));
    }
}

#[test]
fn without_a_clock_a_second_is_fifty_thousand_positions() {
    let allowance = |solver: Solver| {
        let mut budget = solver.budget(Clock::Absent);
        (0..1_000_000).take_while(|_| budget.spend(0).is_ok()).count()
    };
    let within = |time| Solver::new().time_limit(time);
    assert_eq!(allowance(within(Duration::ZERO)), 0);
    assert_eq!(allowance(within(Duration::from_millis(1))), 50);
    assert_eq!(allowance(within(Duration::from_secs(2))), 100_000);
    assert_eq!(allowance(within(Duration::from_secs(2)).effort_limit(7)), 7);
    assert_eq!(allowance(within(Duration::MAX)), 1_000_000);
}

#[test]
fn without_a_clock_a_search_finds_the_same_solution_or_runs_out_of_time() {
    let level: Level = "9#|4#4-#|4#-2#-#|#.@$4-#|9#".parse().unwrap();
    let maze = Maze::new(&level.play()).unwrap().unwrap();
    let one_position = Duration::from_micros(20);
    for is_optimal in [false, true] {
        let search = |mut budget: Budget| {
            if is_optimal {
                a_star::search(&maze, &mut budget)
            } else {
                portfolio::search(&maze, &mut budget, &0.into())
            }
        };
        let expected = search(unhurried().budget(Clock::start()));
        assert!(matches!(expected, Ok(Some(_))));
        assert_eq!(search(Solver::new().budget(Clock::Absent)), expected);
        let short = Solver::new().time_limit(one_position).budget(Clock::Absent);
        assert_eq!(search(short), Err(Limit::Time));
    }
}

#[test]
fn a_watcher_can_end_a_search() {
    let level: Level = "6#|#@$-.#|6#".parse().unwrap();
    for solver in [unhurried(), unhurried().optimal(true)] {
        let verdict = solver.solve_watched(&level, &|_| ControlFlow::Break(()));
        assert!(matches!(verdict, Verdict::GaveUp(Limit::Time)));
    }
}
