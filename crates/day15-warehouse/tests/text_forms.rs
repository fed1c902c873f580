//! What `explain` and `show` print for the sample.
#![cfg(feature = "cli")]

#[test]
fn explain_and_show() {
    let lines = [
        "explain --sample",
        "explain --sample --part 2 --step 7",
        "explain --sample --trace --step 3",
        "explain --sample --part 1 --step 2 --json",
        "explain --sample --step 999",
        "show --sample",
        "show --sample --part 2 --step 7",
    ];
    let shown = puzzle_testing::transcript(env!("CARGO_BIN_EXE_day15-warehouse"), &lines);
    insta::assert_snapshot!(shown);
}
