//! Each search alone against plain breadth-first search, and all of them together.

use std::{
    ops::ControlFlow::Continue,
    sync::{LazyLock, atomic::Ordering::Relaxed},
};

use itertools::{Itertools, iproduct};
use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use puzzle_testing::seeded;

use super::*;
use crate::{
    analysis::regions,
    budget::Clock,
    maze::{NO_CELL, SearchDirection},
    moves,
    position::Position,
    search::{a_star, evaluator::Evaluator, transposition_table::TranspositionTable},
    shared_budget::SharedBudget,
    shortcuts,
    tests::{fewest_pushes, levels, unhurried},
};
use sokoban_rules::Game;

/// With these, even a tiny level takes several attempts and several slices.
const NO_PATIENCE: u64 = 1;
const TINY_SLICE: u64 = 1;
const AMPLE_CACHE: usize = 1 << 20;

struct Case {
    game: Game,
    maze: Maze,
    is_solvable: bool,
}

/// Random levels that take a search to settle, with plenty of each kind.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(cases);

fn cases() -> Vec<Case> {
    let mut runner = TestRunner::new(seeded(1));
    let mut cases = Vec::new();
    for _ in 0..1500 {
        let level = levels().new_tree(&mut runner).unwrap().current();
        let game = level.play();
        let Some(maze) = Maze::new(&game).unwrap() else { continue };
        let is_solvable = fewest_pushes(level.board()).is_some();
        let mut evaluator = Evaluator::new(&maze, SearchDirection::Forward, 0);
        let mut start = Position { pusher: maze.pusher, boxes: maze.boxes.clone() };
        evaluator.normalise(&mut start);
        if evaluator.evaluate(&start, NO_CELL).is_none() {
            assert!(!is_solvable, "{level}");
        } else if !game.is_solved() {
            cases.push(Case { game, maze, is_solvable });
        }
    }
    let kinds = cases.iter().counts_by(|case| case.is_solvable);
    assert!(kinds[&true] >= 300 && kinds[&false] >= 20, "{kinds:?}");
    cases
}

impl Case {
    fn check(&self, outcome: &Outcome, search: impl std::fmt::Debug) {
        assert_eq!(outcome.is_some(), self.is_solvable, "{search:?} on\n{}", self.game);
        if let Some(mut path) = outcome.clone() {
            let found = path.len();
            shortcuts::shorten(&self.maze, &mut path, || true);
            assert!(path.len() <= found);
            assert!(
                moves::play(self.game.clone(), &self.maze, &path, || Ok(())).unwrap().is_solved(),
                "{}",
                self.game
            );
        }
    }
}

fn budget() -> Budget<'static> {
    unhurried().budget(Clock::start())
}

#[test]
fn each_search_alone_agrees_with_plain_search() {
    for case in &*CASES {
        let tables = Tables::new(&case.maze, 0);
        for (index, scheduled) in searches(&tables, NO_PATIENCE).into_iter().enumerate() {
            case.check(
                &scheduler::run(vec![scheduled], &mut budget(), &0.into(), SLICE).unwrap(),
                index,
            );
        }
    }
}

#[test]
fn searches_that_meet_and_learn_together_agree_with_plain_search() {
    // With little room, the shared tables fill up on the way.
    for (case, (helpers, cache_bytes)) in
        iproduct!(&*CASES, [(0, AMPLE_CACHE), (0, 200), (2, AMPLE_CACHE)])
    {
        let tables = Tables::new(&case.maze, cache_bytes);
        let idle_threads = AtomicUsize::new(helpers);
        let outcome = scheduler::run(
            searches(&tables, NO_PATIENCE),
            &mut budget(),
            &idle_threads,
            TINY_SLICE,
        );
        case.check(&outcome.unwrap(), (helpers, cache_bytes));
        assert_eq!(idle_threads.load(Relaxed), helpers);
    }
}

/// The built-in levels, which are larger than the random ones, each with a solution.
fn built_in() -> impl Iterator<Item = (Maze, Vec<Position>)> {
    let levels = sokoban_rules::parse(include_str!("../../../play/assets/levels.sok")).unwrap();
    levels.into_iter().map(|level| {
        let maze = Maze::new(&level.unwrap().play()).unwrap().unwrap();
        let path = a_star::search(&maze, &mut budget()).unwrap().unwrap();
        (maze, path)
    })
}

#[test]
fn a_position_that_an_ended_search_reached_is_met() {
    for (maze, path) in built_in().filter(|(_, path)| path.len() > 3) {
        let tables = Tables::new(&maze, AMPLE_CACHE);
        let follow = |direction, positions: Vec<&Position>| {
            let mut table = TranspositionTable::new(maze.boxes.len());
            let mut id = table.add(positions[0], None);
            positions[1..].iter().find_map(|position| {
                id = table.add(position, Some(id));
                tables.meeting.visit(direction, &table, id)
            })
        };
        let middle = path.len() / 2;
        assert_eq!(follow(SearchDirection::Forward, path[..=middle].iter().collect()), None);
        let met = follow(SearchDirection::Backward, path[middle..].iter().rev().collect());
        assert_eq!(met.as_ref(), Some(&path));
    }
}

#[test]
fn a_box_is_not_parked_where_it_need_not_stop() {
    let level: crate::Level = "8#|#@$3-.#|8#".parse().unwrap();
    let maze = Maze::new(&level.play()).unwrap().unwrap();
    let mut path = a_star::search(&maze, &mut budget()).unwrap().unwrap();
    assert_eq!(path.len(), 5);
    shortcuts::shorten(&maze, &mut path, || true);
    assert_eq!(path.len(), 2);
}

#[test]
fn boxes_that_stand_together_are_pushed_one_after_another() {
    let level: crate::Level = "20#|#.$8-@5-$.#|#.$14-$.#|20#".parse().unwrap();
    let game = level.play();
    let maze = Maze::new(&game).unwrap().unwrap();
    let mut path = regions::starts(&maze, SearchDirection::Forward);
    // Top left, top right, bottom left, bottom right.
    for (&from, &to) in maze.boxes.iter().zip(&maze.goals) {
        path.push(moves::Router::new(&maze).arrivals(&path[path.len() - 1], from, to).remove(0));
    }
    let moves =
        |path: &[Position]| moves::play(game.clone(), &maze, path, || Ok(())).unwrap().moves();
    let zigzag = moves(&path);
    shortcuts::shorten(&maze, &mut path, || true);
    assert!(moves(&path) + 10 < zigzag, "{} of {zigzag}", moves(&path));
}

#[test]
fn nothing_that_the_searches_learn_rejects_a_position_of_a_known_solution() {
    for (maze, path) in built_in() {
        let tables = Tables::new(&maze, AMPLE_CACHE);
        for scheduled in searches(&tables, NO_PATIENCE) {
            scheduler::run(vec![scheduled], &mut budget(), &0.into(), SLICE).unwrap();
        }
        let mut evaluator = tables.evaluators[SearchDirection::Forward as usize].clone();
        for mut position in path {
            evaluator.normalise(&mut position);
            assert!(
                position.boxes.iter().all(|&moved| evaluator.evaluate(&position, moved).is_some())
            );
        }
    }
}

#[test]
fn a_learned_deadlock_is_lost_to_plain_search_too() {
    let shared = SharedBudget::new(budget());
    let mut share = BudgetShare::new(&shared);
    let mut random = Pcg32::seed_from_u64(1);
    let (mut learned, mut found_by_pattern_search) = (0, 0);
    for case in &*CASES {
        let Case { game, maze, .. } = case;
        let mut evaluator = Evaluator::new(maze, SearchDirection::Forward, AMPLE_CACHE);
        let layouts = || {
            iproduct!(maze.cells().combinations(maze.boxes.len()).take(60), maze.cells().step_by(3))
        };
        for (boxes, pusher) in layouts().filter(|(boxes, pusher)| !boxes.contains(pusher)) {
            let mut position = Position { pusher, boxes };
            evaluator.normalise(&mut position);
            let moved = position.boxes[0];
            let is_learned = evaluator.is_learned_deadlock(&position, moved);
            let is_found = evaluator.evaluate(&position, moved).is_some()
                && pattern_search::try_group(&mut evaluator, &position, &mut random, &mut share)
                    .unwrap();
            learned += usize::from(is_learned);
            found_by_pattern_search += usize::from(is_found);
            if is_learned || is_found {
                let mut board = game.board().clone();
                board.boxes = position.boxes.iter().map(|&cell| maze.places[cell]).collect();
                board.pushers = vec![maze.places[pusher]];
                assert_eq!(fewest_pushes(&board), None, "{board}");
            }
        }
    }
    assert!(learned >= 20, "{learned}");
    assert!(found_by_pattern_search >= 20, "{found_by_pattern_search}");
}

/// A search that does nothing but double the bytes that it holds.
struct Hoarder(usize);

impl Search for Hoarder {
    fn step(&mut self, share: &mut BudgetShare) -> Step {
        share.work += 1;
        self.0 *= 2;
        share.spend(self.0).map(Continue)
    }
}

#[test]
fn a_search_that_runs_out_of_memory_leaves_it_to_the_others() {
    const MEMORY: usize = 1 << 20;
    let level: crate::Level = "6#|#@$-.#|6#".parse().unwrap();
    let maze = Maze::new(&level.play()).unwrap().unwrap();
    let tables = Tables::new(&maze, 0);
    let run = |searches| {
        let budget = &mut unhurried().memory_limit(MEMORY).budget(Clock::start());
        scheduler::run(searches, budget, &0.into(), SLICE)
    };
    assert_eq!(run(vec![scheduled(0, Hoarder(1))]), Err(Limit::Memory));
    let solver = searches(&tables, PATIENCE).remove(0);
    assert!(matches!(run(vec![scheduled(0, Hoarder(1)), solver]), Ok(Some(_))));
}

fn scheduled<'a>(delay: u64, search: impl Search + 'a) -> ScheduledSearch<'a> {
    ScheduledSearch { search: Box::new(search), delay }
}
