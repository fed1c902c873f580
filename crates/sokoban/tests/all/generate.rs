//! `generate`, and the way from its levels to graded and explained answers.
#![cfg(feature = "cli")]

use insta::assert_snapshot;
use itertools::Itertools;
use serde_json::json;

use crate::grading::{column, run};

fn generate(flags: &str) -> String {
    let (status, levels, errors) = run(&format!("generate {flags}"), "", "", "");
    assert_eq!((status, errors.as_str()), (0, ""));
    levels
}

/// What a seed gives is a promise to users, so this snapshot may never change.
#[test]
fn a_seed_always_gives_the_same_levels() {
    let requests = [
        "--count 200",
        "--count 20 --seed 18446744073709551615 --min-pushes 30",
        "--count 20 --size 7x12 --boxes 3 --max-pushes 9",
        "--count 3 --size 14 --boxes 5",
        "--count 600 --size 6 --boxes 1",
    ];
    // Each level depends on those before it, so the last and a checksum stand for all.
    let summary = |flags: &str| {
        let levels = generate(&format!("{flags} --threads 1"));
        assert_eq!(levels, generate(&format!("{flags} --threads 3")));
        let checksum =
            levels.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        format!("{flags}: {checksum}\n{}", levels.split("\n\n").last().unwrap())
    };
    assert_snapshot!(requests.map(summary).join("\n"));
}

#[test]
fn its_lines_verify_as_they_are_and_answer_its_collection() {
    let (levels, lines) = (generate("--count 20"), generate("--count 20 --json"));
    let fewest_pushes = column(&lines, "fewest_pushes");
    let (status, rows, _) = run("verify - --json", "", "", &lines);
    assert_eq!((status, &column(&rows, "pushes")), (0, &fewest_pushes));
    assert_eq!(
        column(&run("explain levels.sok --json", &levels, "", "").1, "fewest_pushes"),
        fewest_pushes
    );
}

#[test]
fn failures_on_its_levels_are_graded_and_explained() {
    let flags = "--count 10 --size 8 --boxes 2";
    let boards = column(&generate(&format!("{flags} --json")), "board");
    let wander = "luurrddllu".repeat(3);
    let answers = (1..=10).map(|level| json!({ "level": level, "solution": wander })).join("\n");
    let rows = |command| {
        run(
            &format!("{command} levels.sok answers.jsonl --lenient --json"),
            &generate(flags),
            &answers,
            "",
        )
    };
    let (graded, explained) = (rows("verify"), rows("explain"));
    assert_eq!((graded.0, explained.0), (1, 0));

    let mut lost = 0;
    for (index, moves) in column(&explained.1, "lost_at").as_array().unwrap().iter().enumerate() {
        let Some(moves) = moves.as_u64() else { continue };
        let level: sokoban::Level = boards[index].as_str().unwrap().parse().unwrap();
        let game = level.verify_leniently(&wander).unwrap().game().clone();
        let can_be_won = |moves| {
            puzzle_testing::sokoban::fewest_pushes(&game.after(moves).to_string()).is_some()
        };
        assert!(can_be_won(moves as usize - 1) && !can_be_won(moves as usize), "{game}");
        lost += 1;
    }
    assert!(lost >= 3);
}

#[test]
fn levels_are_excluded_from_a_collection_or_from_lines() {
    let third = column(&generate("--count 3 --json"), "board")[2].clone();
    let lines = generate("--count 2 --json");
    for flags in [
        "--exclude levels.sok",
        "--exclude answers.jsonl",
        "--exclude answers.jsonl --exclude levels.sok",
    ] {
        let (_, next, _) =
            run(&format!("generate --json {flags}"), &generate("--count 2"), &lines, "");
        assert_eq!(column(&next, "board")[0], third);
    }
}

#[test]
fn a_request_that_cannot_be_met_prints_no_level_and_says_why() {
    for (flags, reason) in [
        ("--size 4", "from 5 to 20"),
        ("--size big", "expected a side"),
        ("--boxes 0", "from 1 to 10"),
        ("--size 5 --boxes 5", "do not fit"),
        ("--count 0", "--count"),
        ("--min-pushes 9 --max-pushes 8", "at least 9 pushes and at most 8"),
        ("--max-pushes 3", "at least 4 pushes"),
        ("--min-pushes 18446744073709551615", "at most 1,000"),
        ("--size 5 --boxes 1 --count 5000", "only repeats"),
        ("--exclude missing.sok", "missing.sok"),
        ("--exclude levels.sok", "cannot be excluded"),
        ("--exclude answers.jsonl", "line 1: it has no"),
    ] {
        let (status, out, errors) =
            run(&format!("generate {flags}"), "5#|#@$.#|5#\n\n5#|#@$-#|5#", r#"{"level": 1}"#, "");
        assert!(status == 2 && out.is_empty() && errors.contains(reason), "{flags}: {errors}");
    }
}
