//! Rounds that are played by keys, clicks and pasted moves.

use std::ops::ControlFlow;

use itertools::Itertools;
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;
use puzzle_testing::seeded;

use sokoban_solver::explain::Push;

use super::*;
use puzzle_testing::sokoban::levels;

const ROOM: &str = "8#|#@-$-.-#|#6-#|8#";

fn round(level: &str) -> Round {
    Round::new(&level.parse().unwrap())
}

fn search(round: &Round, search: Search) -> Finding {
    search.run(round.game(), &|_| ControlFlow::Continue(()))
}

#[test]
fn a_click_is_undone_whole_and_a_paste_move_by_move() {
    let mut round = round(ROOM);
    round.click(2, 3).unwrap();
    round.paste("lu").unwrap();
    assert_eq!(round.history().made, "rdr l u");
    assert!(round.undo() && round.undo());
    assert_eq!(round.game().lurd(), "rdr");
    assert!(round.undo() && !round.undo() && round.redo());
    assert_eq!(round.history(), WrittenHistory { made: "rdr".into(), undone: "l u".into() });

    assert!(!round.step(Direction::Down), "a blocked step keeps what can be redone");
    assert_eq!(round.history().undone, "l u");
    assert!(round.step(Direction::Right) && !round.redo());
}

#[test]
fn play_stops_at_a_win_until_it_is_undone() {
    let mut round = round(ROOM);
    round.paste("rRRR").unwrap();
    assert_eq!(round.game().lurd(), "rRR");
    assert!(!round.step(Direction::Down) && round.click(2, 1).is_err());
    assert!(round.paste("d").is_err());
    assert!(round.undo() && round.step(Direction::Down));
}

#[test]
fn a_paste_starts_here_and_keeps_the_moves_before_an_illegal_step() {
    let mut round = round(ROOM);
    assert_eq!(round.paste("r?").unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(round.game().moves(), 0);
    assert_eq!(round.paste("rRu").unwrap_err().kind(), ErrorKind::IllegalStep);
    round.paste("b 1 R").unwrap();
    assert_eq!(round.game().lurd(), "rRR");
}

#[test]
fn clicks_that_move_nothing_say_why() {
    let mut round = round("10#|#@-$-.-*-#|10#");
    let mut refusal = |row, column| round.click(row, column).err().map(|error| error.to_string());
    assert_eq!([refusal(0, 0), refusal(99, 99), refusal(1, 1)], [None, None, None]);
    assert_eq!(refusal(1, 4).unwrap(), "the pusher cannot walk there");
    assert_eq!(refusal(1, 7).unwrap(), "that box cannot be pushed from here");
    assert_eq!(refusal(1, 3), None);
    assert_eq!(refusal(1, 2).unwrap(), "the box cannot be pushed there");
    assert_eq!([refusal(1, 3), refusal(1, 3)], [None, None]);
    assert_eq!(round.selected(), None);
    assert_eq!(round.history(), WrittenHistory::default());
}

#[test]
fn a_click_switches_pusher_and_the_history_names_it() {
    let mut round = round("8#|#@-@$-.#|8#");
    for column in [3, 4, 5] {
        round.click(1, column).unwrap();
    }
    assert_eq!(round.history().made, "2R");
    assert_eq!(Round::resume(&round.level, &round.history()).unwrap().pusher(), 2);
}

#[test]
fn a_history_that_is_not_plain_legal_lurd_is_refused() {
    let level = ROOM.parse().unwrap();
    for (made, undone) in [("u", ""), ("r", "u"), ("2r", ""), ("b1R", ""), ("r r", ""), ("é", "")]
    {
        let written = WrittenHistory { made: made.into(), undone: undone.into() };
        assert!(Round::resume(&level, &written).is_err(), "{written:?}");
    }
}

#[test]
fn a_finding_that_comes_late_holds_only_where_it_is_true() {
    let mut round = round(ROOM);
    let winnable = search(&round, Search::Thorough);
    round.paste("drrruLL").unwrap();
    let lost = search(&round, Search::Quick);
    round.learn(&winnable);
    assert_eq!(round.hint(), None);

    round.reset();
    round.learn(&lost);
    assert!(!round.is_lost());
    assert_eq!(round.hint(), Some(Push { row: 1, column: 3, direction: Direction::Right }));
    while round.redo() {}
    assert!(round.is_lost());
}

/// The pusher's and the first box's cells after any moves that push no other box.
fn reachable(game: &Game) -> Vec<(usize, usize)> {
    let board = game.board();
    let is_open = |cell| board.inside[cell] && !game.box_cells()[1..].contains(&cell);
    let successors = |&(pusher, box_cell): &(usize, usize)| {
        let moved = Direction::ALL.map(|direction| {
            let ahead = board.next(pusher, direction);
            (ahead, if ahead == box_cell { board.next(ahead, direction) } else { box_cell })
        });
        moved.into_iter().filter(|&(pusher, box_cell)| is_open(pusher) && is_open(box_cell))
    };
    bfs_reach((game.pusher_cells()[0], game.box_cells()[0]), successors).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_marked_cells_are_those_that_the_box_can_reach(level in levels()) {
        let mut round = Round::new(&level);
        prop_assume!(!round.game.is_solved());
        let start = round.game.box_cells()[0];
        let cells = reachable(&round.game).into_iter().map(|(_, box_cell)| box_cell);
        let others = cells.filter(|&cell| cell != start).sorted().dedup();
        let expected = others.map(|cell| level.board().position(cell)).collect_vec();

        let (row, column) = level.board().position(start);
        let _ = round.click(row, column);
        prop_assert_eq!(round.destinations().collect_vec(), expected.clone());
        for (row, column) in expected {
            let mut pushed = round.clone();
            pushed.click(row, column).unwrap();
            let has_arrived = pushed.game.boxes().next() == Some((row, column));
            prop_assert!(has_arrived || pushed.game.is_solved());
        }
    }

    #[test]
    fn a_resumed_round_undoes_and_redoes_as_the_first_would(
        level in levels(),
        clicks in prop::collection::vec((0..8usize, 0..8usize), 40),
        undos in 0..5usize,
    ) {
        let mut round = Round::new(&level);
        for (row, column) in clicks {
            let _ = round.click(row, column);
        }
        for _ in 0..undos {
            round.undo();
        }
        let mut resumed = Round::resume(&level, &round.history()).unwrap();
        for turn in [Round::redo, Round::undo] {
            loop {
                prop_assert_eq!(resumed.game.lurd(), round.game.lurd());
                let has_moved = turn(&mut round);
                prop_assert_eq!(turn(&mut resumed), has_moved);
                if !has_moved {
                    break;
                }
            }
        }
    }

    #[test]
    fn following_the_hints_wins_unless_the_level_is_lost(level in levels()) {
        let mut round = Round::new(&level);
        round.learn(&search(&round, Search::Thorough));
        while let Some(Push { row, column, direction }) = round.hint() {
            let box_cell = level.board().cell(row, column).unwrap();
            round.push_to(box_cell, level.board().next(box_cell, direction)).unwrap();
        }
        prop_assert_ne!(round.game.is_solved(), round.is_lost());
    }
}
