//! `sokoban`.

use std::{fmt::Display, str::FromStr, time::Duration};

use sokoban::{Error, Level, Limit, Replay, Solver, Verdict, parse};

use super::{Bytes, implements};
use crate::release::inputs::{BOARD, COLLECTION};

#[test]
fn signatures() {
    let _: fn(Bytes) -> Result<Vec<Result<Level, Error>>, Error> = parse;

    implements!(Level: Eq + Display + FromStr<Err = Error>);
    let _: fn(&Level) -> Option<&str> = Level::title;
    let _: fn(&Level) -> usize = Level::boxes;
    let _: fn(&Level, Bytes) -> Result<Replay, Error> = Level::verify;

    implements!(Replay: Display);
    let _: fn(&Replay) -> bool = Replay::is_solved;
    let _: fn(&Replay) -> usize = Replay::moves;
    let _: fn(&Replay) -> usize = Replay::pushes;
    let _: fn(&Replay) -> String = Replay::lurd;
    let _: fn(&Replay) -> Option<&Error> = Replay::illegal_step;

    implements!(Solver: Copy + Default);
    let _: fn() -> Solver = Solver::new;
    let _: fn(Solver, bool) -> Solver = Solver::optimal;
    let _: fn(Solver, Duration) -> Solver = Solver::time_limit;
    let _: fn(Solver, usize) -> Solver = Solver::memory_limit;
    let _: fn(&Solver, &Level) -> Verdict = Solver::solve;

    implements!(Verdict: Clone);
    let _: fn(Replay) -> Verdict = Verdict::Solved;
    let _: fn(Limit) -> Verdict = Verdict::GaveUp;
    let _ = |verdict: Verdict| match verdict {
        Verdict::Solved(_) | Verdict::Unsolvable | Verdict::GaveUp(_) => (),
    };

    // `Limit` is non-exhaustive, so it may gain variants after these.
    implements!(Limit: Copy + Eq);
    let limits = [Limit::Time, Limit::Memory, Limit::Size, Limit::Pushers];
    assert_eq!(limits.map(|limit| limit as u8), [0, 1, 2, 3]);
}

#[test]
fn levels_and_replays() {
    let levels = parse(Bytes(COLLECTION)).unwrap();
    assert_eq!(levels.len(), 2);
    let level = levels[0].as_ref().unwrap();
    assert_eq!(level.title(), Some("Near"));
    assert_eq!(level.boxes(), 1);
    assert_eq!(level.to_string(), BOARD);

    let stored: Vec<Result<Replay, Error>> = level.verify_stored().collect();
    let replay = stored[0].as_ref().unwrap();
    assert!(replay.is_solved());
    assert_eq!((replay.moves(), replay.pushes()), (2, 1));
    assert_eq!(replay.lurd(), "rR");
    assert_eq!(replay.to_string(), "######\n#  @*#\n######\n");

    let too_far = level.verify(Bytes("rRR")).unwrap();
    assert!(!too_far.is_solved());
    assert_eq!(too_far.illegal_step().unwrap().column(), Some(3));
}

#[test]
fn verdicts() {
    let solve = |board: &str| Solver::new().optimal(true).solve(&board.parse().unwrap());
    assert!(matches!(solve(BOARD), Verdict::Solved(replay) if replay.pushes() == 1));
    assert!(matches!(solve("#####\n#$@.#\n#####"), Verdict::Unsolvable));
    assert!(matches!(solve("######\n#2@$.1@#\n######"), Verdict::GaveUp(Limit::Pushers)));
}
