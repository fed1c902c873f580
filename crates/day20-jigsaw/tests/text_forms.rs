//! What `explain` and `show` print for the sample.
#![cfg(feature = "cli")]

#[test]
fn explain_and_show() {
    let lines = ["explain --sample", "explain --sample --json", "show --sample"];
    let shown = puzzle_testing::transcript(env!("CARGO_BIN_EXE_day20-jigsaw"), &lines);
    insta::assert_snapshot!(shown);
}
