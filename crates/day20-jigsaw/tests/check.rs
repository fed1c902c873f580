//! `check`, with the known mistakes and our own solver as real child processes.
#![cfg(feature = "cli")]

const PROGRAM: &str = env!("CARGO_BIN_EXE_day20-jigsaw");

#[test]
fn each_mistake_is_caught_named_and_shrunk() {
    let found = puzzle_testing::shrunk_mistakes(PROGRAM, include_str!("../src/sample.txt"));
    assert_eq!(found.len(), 21);
    assert!(found.iter().all(|(_, size)| size[0] <= 4), "{found:?}");
}

#[test]
fn a_correct_solver_passes_even_on_wild_inputs() {
    let (status, report, errors) = puzzle_testing::check(PROGRAM, &["--wild"], &[]);
    assert_eq!(status, 0, "{report}{errors}");
}
