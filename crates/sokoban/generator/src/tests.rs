//! The generator against a search that knows nothing but the rules.

use itertools::Itertools;
use proptest::prelude::*;
use puzzle_testing::{seeded, sokoban::fewest_pushes};

use super::*;

fn levels(request: Request, threads: usize, count: usize) -> Vec<Generated> {
    let mut generator = Generator::new(request).unwrap().threads(threads);
    (0..count).map(|_| generator.next_level().unwrap()).collect()
}

fn turned(board: &str) -> String {
    let rows = board.lines().collect_vec();
    (0..rows[0].len())
        .map(|column| rows.iter().rev().map(|row| &row[column..=column]).join(""))
        .join("\n")
}

fn mirrored(board: &str) -> String {
    board.lines().rev().join("\n")
}

fn canonical(board: &str) -> Canonical {
    Canonical::of(board.parse::<Level>().unwrap().board())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_level_is_as_requested_and_its_fewest_pushes_agree_with_plain_search(
        seed: u64,
        rows in 7..=9usize,
        columns in 7..=9usize,
        boxes in 1..=3usize,
        min_pushes in 0..=7usize,
        max_pushes in prop::option::of(7..20usize),
    ) {
        let request = Request { seed, rows, columns, boxes, min_pushes, max_pushes };
        for new in levels(request, 1, 2) {
            let level = new.level();
            prop_assert_eq!(fewest_pushes(&new.board), Some(new.fewest_pushes), "\n{}", level);
            prop_assert!((min_pushes..=max_pushes.unwrap_or(1000)).contains(&new.fewest_pushes));
            prop_assert_eq!((level.play().size(), level.boxes()), ((rows, columns), boxes));
            prop_assert!(!new.board.contains('*'));
        }
    }
}

#[test]
fn a_level_from_a_beam_has_the_solvers_fewest_pushes() {
    let request = Request { boxes: 6, ..Request::default() };
    for new in levels(request, 1, 3) {
        let verdict = sokoban_solver::Solver::new().optimal(true).solve(&new.level());
        let sokoban_solver::Verdict::Solved(replay) = verdict else { panic!("{}", new.board) };
        assert_eq!(replay.pushes(), new.fewest_pushes);
    }
}

#[test]
fn threads_change_nothing() {
    let request = Request { rows: 8, columns: 8, boxes: 3, ..Request::default() };
    assert_eq!(levels(request, 1, 40), levels(request, 3, 40));
}

#[test]
fn a_level_is_the_same_however_it_is_turned_or_walked_in() {
    let board = "#######\n#@ $ .#\n# #####\n#######";
    let mut other = board.to_owned();
    for _ in 0..4 {
        other = turned(&other);
        assert!(
            canonical(&other) == canonical(board)
                && canonical(&mirrored(&other)) == canonical(board)
        );
    }
    assert!(canonical("########\n########\n##  $ .#\n##@#####\n########") == canonical(board));
    for different in ["#  $@.#", "#@ $. #", "#@$  .#"] {
        assert!(canonical(&board.replace("#@ $ .#", different)) != canonical(board));
    }
}

#[test]
fn excluded_levels_are_left_out_however_they_are_turned() {
    let request = Request { rows: 7, columns: 7, boxes: 1, ..Request::default() };
    let all = levels(request, 1, 601);
    let mut generator = Generator::new(request).unwrap();
    all[..600]
        .iter()
        .for_each(|new| generator.exclude(&mirrored(&turned(&new.board)).parse().unwrap()));
    assert_eq!(generator.next_level().unwrap(), all[600]);
}

#[test]
fn by_default_the_boxes_get_in_each_others_way() {
    for new in levels(Request { rows: 8, columns: 8, boxes: 2, ..Request::default() }, 1, 20) {
        // Each box alone with each goal alone.
        let alone = |box_index: usize, goal_index: usize| {
            let mut board = new.board.replace('+', "@");
            let goals = new.board.match_indices(['.', '+']).map(|(place, _)| place).collect_vec();
            let other_box = new.board.match_indices('$').nth(1 - box_index).unwrap().0;
            board.replace_range(other_box..=other_box, " ");
            board = board.replace('.', " ");
            let goal = goals[goal_index];
            board.replace_range(goal..=goal, &new.board[goal..=goal]);
            fewest_pushes(&board).unwrap_or(1000)
        };
        let apart = (alone(0, 0) + alone(1, 1)).min(alone(0, 1) + alone(1, 0));
        assert!(new.fewest_pushes > apart, "\n{}", new.board);
    }
}
