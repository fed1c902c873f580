#![no_main]

use std::time::Duration;

use puzzle_cli::Failure;
use sokoban::{Solver, Verdict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for level in sokoban::parse(bytes).unwrap_or_else(|error| vec![Err(error)]).into_iter().take(3)
    {
        let level = match level {
            Ok(level) => level,
            Err(error) => return fuzz::refusal(&Failure::in_file(error, "levels")),
        };
        assert!(!level.title().unwrap_or_default().contains(char::is_control));
        let is_known_solvable =
            level.verify_stored().take(2).flatten().any(|replay| replay.is_solved());
        let solver = Solver::new().time_limit(Duration::from_millis(5));
        let verdicts = [solver.solve(&level), solver.optimal(true).solve(&level)];
        let is_solved = verdicts.iter().any(|verdict| matches!(verdict, Verdict::Solved(_)));
        let is_refuted = verdicts.iter().any(|verdict| matches!(verdict, Verdict::Unsolvable));
        assert!(!(is_refuted && (is_solved || is_known_solvable)));
    }
});
