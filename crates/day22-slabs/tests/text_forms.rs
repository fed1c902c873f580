//! What `explain` and `show` print for the sample.
#![cfg(feature = "cli")]

#[test]
fn explain_and_show() {
    let lines = [
        "explain --sample",
        "explain --sample --brick 1",
        "explain --sample --json",
        "explain --sample --brick nobody",
        "show --sample",
        "show --sample --brick 1",
    ];
    let shown = puzzle_testing::transcript(env!("CARGO_BIN_EXE_day22-slabs"), &lines);
    insta::assert_snapshot!(shown);
}
