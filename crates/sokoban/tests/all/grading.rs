//! `verify` with a file of answers, and with `--all`.
#![cfg(feature = "cli")]

use std::{fs, process::Command};

use insta::assert_snapshot;
use puzzle_testing::output;
use serde_json::{Value, json};

/// `RR` solves it. One of its two boxes starts on a goal.
const BOARD: &str = "7#|#@$-.*#|7#";

/// Levels that are titled from 0, as Boxoban's are.
fn levels(count: usize) -> String {
    (0..count).map(|title| format!("; {title}\n{BOARD}\n\n")).collect()
}

/// Runs the binary in a folder with `levels.sok` and `answers.jsonl`.
pub(crate) fn run(
    line: &str,
    levels: &str,
    answers: impl AsRef<[u8]>,
    input: &str,
) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("levels.sok"), levels).unwrap();
    fs::write(folder.path().join("answers.jsonl"), answers).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban"));
    output(command.current_dir(&folder).args(line.split_whitespace()), input)
}

fn grade(flags: &str, levels: &str, answers: impl AsRef<[u8]>) -> (i32, String, String) {
    run(&format!("verify levels.sok answers.jsonl {flags}"), levels, answers, "")
}

pub(crate) fn column(json: &str, key: &str) -> Value {
    json.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].clone()).collect()
}

const MIXED: &str = r#"Loading the model...
{"level": 2, "solution": ["right", "right"]}
{"level": 1, "solution": "RR", "model": "any"}

{"level": 3, "solution": "R"}
{"level": 4, "solution": "<answer>Up || Right || Right || Left</answer>"}
{"level": 5, "solution": "no idea\u001b[2J"}
{"level": 6, "solution": null, "status": "gave-up"}
{"level": 8, "solution": "R
{"level": 9, "solution": "9999(9999(9999(rl)))"}
{"level": 10, "solution": 7}
{"level": 11, "solution": "RR"}
{"level": -1, "solution": "RR"}
"#;

#[test]
fn every_level_gets_a_row_whatever_its_answer() {
    let (status, json, _) = grade("--json", &levels(10), MIXED);
    assert_eq!(status, 1);
    assert_eq!(column(&json, "level"), json!([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]));
    let expected = "solved solved unfinished illegal unreadable missing missing unreadable \
                    unreadable unreadable";
    assert_eq!(column(&json, "status"), expected.split(' ').collect::<Value>());
    assert_eq!(column(&json, "moves"), json!([2, 2, 1, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!(column(&json, "boxes_on_goals"), json!([2, 2, 1, 1, 1, 1, 1, 1, 1, 1]));
    assert_eq!(column(&json, "answer_line"), json!([3, 2, 5, 6, 7, 8, null, 9, 10, 11]));

    let (_, table, warnings) = grade("", &levels(10), MIXED);
    assert_snapshot!(warnings + &table);
}

#[test]
fn lenient_rows_say_what_was_played() {
    let (status, json, _) = grade("--json --lenient --level 3-4", &levels(10), MIXED);
    assert_eq!((status, column(&json, "solved")), (1, json!([false, true])));
    assert_eq!(column(&json, "solution"), json!(["R", "RR"]));
    assert_eq!(column(&json, "skipped"), json!([0, 1]));
}

#[test]
fn what_solve_prints_is_graded_from_standard_input() {
    let (_, answers, _) = run("solve levels.sok --json", &levels(3), "", "");
    let (status, json, summary) = run("verify levels.sok - --json", &levels(3), "", &answers);
    assert_eq!((status, column(&json, "solved")), (0, json!([true, true, true])));
    assert_eq!(summary, "Solved 3 of 3 levels. 3 rows: 3 solved.\n");
}

#[test]
fn answers_are_read_as_other_programs_save_them() {
    let text = "\u{feff}{\"level\":\"1\",\"solution\":\"RR\"}\r\n\
                \u{feff}{\"level\":2.0,\"solution\":\"RR\"}\r\n{\"title\":2,\"solution\":\"RR\"}";
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(grade("", &levels(3), text).0, 0);
    assert_eq!(grade("", &levels(3), utf_16).0, 0);

    let not_text = b"{\"level\":1,\"solution\":\"\xff\"}\n{\"level\":2,\"solution\":\"RR\"}";
    let (_, json, _) = grade("--json", &levels(2), not_text);
    assert_eq!(column(&json, "status"), json!(["unreadable", "solved"]));
    let (status, json, _) = grade("--json", &levels(2), "");
    assert_eq!((status, column(&json, "status")), (1, json!(["missing", "missing"])));
}

#[test]
fn json_that_is_not_in_lines_is_refused() {
    for answers in [r#"[{"level": 1, "solution": "RR"}]"#, "{\n  \"level\": 1\n}"] {
        let (status, _, errors) = grade("", &levels(1), answers);
        assert!(status == 2 && errors.contains("jq -c"), "{errors}");
    }
}

#[test]
fn each_of_several_answers_to_a_level_is_graded() {
    let answers = "{\"level\":1,\"solution\":\"RR\"}\n{\"level\":1,\"solution\":\"R\"}";
    let (status, json, summary) = grade("--json", &levels(1), answers);
    assert_eq!((status, column(&json, "solved")), (1, json!([true, false])));
    assert!(summary.starts_with("Solved 1 of 1 level, by at least one answer"), "{summary}");
}

#[test]
fn an_answer_to_level_0_fails_the_run_and_is_explained() {
    let answers = "{\"level\":0,\"solution\":\"RR\"}\n{\"level\":1,\"solution\":\"RR\"}";
    let (status, _, warnings) = grade("", &levels(1), answers);
    assert!(status == 1 && warnings.contains("count levels from 0"), "{warnings}");
}

#[test]
fn a_bad_level_hides_no_other() {
    let answers = "{\"level\":1,\"solution\":\"RR\"}\n{\"level\":2,\"solution\":\"RR\"}";
    let (status, json, errors) = grade("--json", &format!("5#|#@$$#|5#\n\n{BOARD}"), answers);
    assert_eq!((status, column(&json, "level")), (2, json!([2])));
    assert!(errors.contains("Left out: 1 bad level."), "{errors}");
}

#[test]
fn all_fails_the_levels_that_have_no_stored_solution() {
    let file = format!("{BOARD}\nSolution: RR\n\n{BOARD}\n\n{BOARD}\nSaveGame: R\n");
    assert_eq!(run("verify levels.sok", &file, "", "").0, 0);
    assert_eq!(run("verify levels.sok --all --level 1", &file, "", "").0, 0);
    let (status, json, summary) = run("verify levels.sok --all --json", &file, "", "");
    assert_eq!((status, column(&json, "level")), (1, json!([1, 2, 3, 3])));
    assert_eq!(column(&json, "status"), json!(["solved", "missing", "unfinished", "missing"]));
    assert_eq!(summary, "Solved 1 of 3 levels. 3 rows: 1 solved, 2 missing.\n");
}

#[test]
fn other_commands_take_one_level_s_answer() {
    let convert = "convert levels.sok answers.jsonl --to lurd --level";
    assert_eq!(run(&format!("{convert} 2"), &levels(10), MIXED, "").1, "RR\n");
    let (status, _, errors) = run(&format!("{convert} 7"), &levels(10), MIXED, "");
    assert!(status == 2 && errors.contains("solution to level 7"), "{errors}");
}

#[test]
fn an_answer_whose_level_and_title_disagree_is_not_graded() {
    let answers = r#"{"level": 1, "title": 1, "solution": "RR"}
{"level": 2, "title": "1", "solution": "RR"}
{"level": 3, "title": "my run", "solution": "RR"}"#;
    let (status, json, warnings) = grade("--json", &levels(3), answers);
    assert_eq!((status, column(&json, "status")), (1, json!(["missing", "solved", "solved"])));
    assert!(warnings.contains(r#"the title "1" is that of level 2"#), "{warnings}");
}

#[test]
fn picking_a_level_does_not_change_what_a_title_names() {
    let joined = levels(1).repeat(2);
    let answers = "{\"title\":0,\"solution\":\"RR\"}\n{\"title\":7,\"solution\":\"RR\"}";
    let (status, json, warnings) = grade("--json --level 2", &joined, answers);
    assert_eq!((status, column(&json, "status")), (1, json!(["missing"])));
    assert!(warnings.contains("several levels") && warnings.contains("no level has"), "{warnings}");
    let convert = "convert levels.sok answers.jsonl --to lurd --level 2";
    assert_eq!(run(convert, &joined, answers, "").0, 2);
}

#[test]
fn numbered_actions_are_not_taken_for_cells() {
    let answers = "{\"level\":1,\"solution\":\"3, 3\"}\n{\"level\":2,\"solution\":\"9, 11\"}";
    let (_, json, _) = grade("--json --lenient", &levels(2), answers);
    assert_eq!(column(&json, "status"), json!(["unreadable", "unreadable"]));
}

#[test]
fn optimize_reports_an_answer_for_no_level() {
    let answers = "{\"level\":1,\"solution\":\"RR\"}\n{\"level\":9,\"solution\":\"RR\"}";
    let (status, _, errors) = run("optimize levels.sok answers.jsonl", &levels(1), answers, "");
    assert!(status == 2 && errors.contains("there is no level 9"), "{errors}");
}
