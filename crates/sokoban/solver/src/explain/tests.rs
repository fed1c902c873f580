//! Each statement against a search that knows nothing but the rules.

use std::{collections::BTreeSet, time::Duration};

use itertools::Itertools;
use proptest::prelude::*;
use puzzle_testing::{seeded, sokoban::fewest_pushes};
use sokoban_rules::{Direction, Level};

use super::*;
use crate::{
    progress::UNWATCHED,
    tests::{levels, unhurried},
};

fn explainer() -> Explainer<'static> {
    Explainer { solver: unhurried(), watcher: UNWATCHED }
}

fn played(level: &Level, steps: &[usize]) -> Game {
    let mut game = level.play();
    steps.iter().for_each(|&step| drop(game.step(Direction::ALL[step])));
    game
}

/// The fewest pushes if `game` had only these `boxes`.
fn plain(game: &Game, boxes: &[usize]) -> Option<usize> {
    fewest_pushes(&game.board().rows(game.pusher_cells(), boxes, false).join("\n"))
}

fn is_lost(game: &Game) -> bool {
    plain(game, game.box_cells()).is_none()
}

fn games() -> impl Strategy<Value = Game> {
    let small = levels().prop_filter("slow for plain search", |level| level.boxes() < 4);
    (small, prop::collection::vec(0..4usize, 0..60))
        .prop_map(|(level, steps)| played(&level, &steps))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fewest_pushes_agree_with_plain_search(game in games(), effort in 0..40u64) {
        let expected = plain(&game, game.box_cells());
        let exact = expected.map_or(FewestPushes::Unsolvable, FewestPushes::Exactly);
        prop_assert_eq!(explainer().analyse(&game).fewest_pushes, exact, "\n{}", game);

        let hurried = Explainer { solver: unhurried().effort_limit(effort), ..explainer() };
        match hurried.analyse(&game).fewest_pushes {
            FewestPushes::Unknown { least, most, .. } => {
                prop_assert!(expected.is_none_or(|expected| least <= expected));
                prop_assert!(most.is_none_or(|most| expected.is_some_and(|expected| expected <= most)));
            }
            known => prop_assert_eq!(known, exact),
        }
    }

    #[test]
    fn the_fatal_move_agrees_with_plain_search(game in games(), effort in 0..40u64) {
        let expected = (0..=game.moves()).collect_vec().partition_point(|&moves| !is_lost(&game.after(moves)));
        let found = explainer().bisect(&game, None);
        prop_assert_eq!(found.lost, (expected <= game.moves()).then_some(expected), "\n{}", game);
        prop_assert_eq!((found.winnable, found.limit), (expected.checked_sub(1), None));

        if let Some(moves) = found.winnable {
            let before = game.after(moves);
            prop_assert_eq!(found.saving_push.is_none(), before.is_solved());
            if let Some(Push { row, column, direction }) = found.saving_push {
                let number = before.boxes().position(|place| place == (row, column)).unwrap();
                let step = format!("b {} {}", before.board().box_numbers[number], &direction.name()[..1].to_uppercase());
                let saved = before.as_level().verify(step).unwrap();
                prop_assert!(saved.pushes() == 1 && !is_lost(saved.game()));
            }
        }

        let found = Explainer { solver: unhurried().effort_limit(effort), ..explainer() }.bisect(&game, None);
        prop_assert!(found.winnable.is_none_or(|moves| moves < expected));
        prop_assert!(found.lost.is_none_or(|moves| moves >= expected));
        prop_assert!(found.limit.is_some() || found.winnable == expected.checked_sub(1));
    }

    #[test]
    fn a_square_is_dead_only_if_a_lone_box_is_lost_there(level in levels()) {
        let game = level.play();
        let pusher = game.pusher_cells()[0];
        for cell in dead_squares(&game).unwrap().into_iter().filter(|&cell| cell != pusher) {
            prop_assert_eq!(plain(&game, &[cell]), None);
        }
    }
}

#[test]
fn the_stuck_group_is_stuck_and_no_smaller_one_is() {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    let mut runner = TestRunner::new(seeded(1));
    let mut sizes = BTreeSet::new();
    for _ in 0..600 {
        let game = games().new_tree(&mut runner).unwrap().current();
        let Some(moves) = explainer().bisect(&game, None).lost else { continue };
        for (lost, was_fatal) in [(game.after(moves), true), (game, false)] {
            let StuckGroup { boxes, is_smallest, .. } = explainer().stuck_group(&lost, was_fatal);
            assert!(is_smallest && plain(&lost, &boxes).is_none(), "{boxes:?} in\n{lost}");
            let mut smaller = lost.box_cells().iter().copied().combinations(boxes.len() - 1);
            assert!(smaller.all(|fewer| plain(&lost, &fewer).is_some()), "{boxes:?} in\n{lost}");
            sizes.insert(boxes.len());
        }
    }
    assert_eq!(sizes, BTreeSet::from([1, 2, 3]));
}

#[test]
fn a_solution_that_is_known_settles_the_start_when_no_search_can() {
    let level: Level = "7#|#@$-.-#|7#".parse().unwrap();
    let solution = level.verify("RR").unwrap().game().clone();
    let hurried = Explainer { solver: unhurried().effort_limit(0), ..explainer() };
    assert_eq!(hurried.bisect(&solution.after(1), None).winnable, None);
    assert_eq!(hurried.bisect(&solution.after(1), Some(&solution)).winnable, Some(0));
    // A game that is won takes no search.
    assert_eq!(hurried.bisect(&solution, None).solution_pushes, Some(2));
}

#[test]
fn each_cause_is_named() {
    for (board, boxes, cause) in [
        ("7#|#@-.#$#|7#", 1, Cause::WalledOff),
        ("5#|#$@.#|#3-#|5#", 1, Cause::Corner),
        ("5#|#-$-#|#@-.#|5#", 1, Cause::DeadSquare),
        ("7#|#.@$2-#|7#", 1, Cause::WrongSide),
        ("8#|#-2$-2.#|#@5-#|8#", 2, Cause::Frozen),
        ("8#|#-$-$-.#|#@5-#|#4-.-#|8#", 2, Cause::TooFewGoals),
        ("7#|#*3-@#|#-5#|#-$-.2#|7#", 2, Cause::GoalsCutOff),
        ("8#|5#2-#|5#2-#|#2-@*2-#|2#-.$2-#|5#2-#|5#2-#|8#", 2, Cause::Corral),
    ] {
        let game = board.parse::<Level>().unwrap().play();
        let group = explainer().stuck_group(&game, false);
        assert!(is_lost(&game), "{game}");
        assert_eq!((group.boxes.len(), group.cause), (boxes, cause), "\n{game}");
    }
}

#[test]
fn with_no_time_the_group_is_every_box_and_is_not_called_the_smallest() {
    let game = "8#|#$-$-2.#|#@5-#|8#".parse::<Level>().unwrap().play();
    let hurried = Explainer { solver: unhurried().time_limit(Duration::ZERO), ..explainer() };
    let group = hurried.stuck_group(&game, false);
    assert_eq!((group.boxes.len(), group.is_smallest), (2, false));
}
