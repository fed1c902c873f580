//! `run-all`, as a real process.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

/// The exit status, and each row's result, for these files in a folder of caves.
fn run_all(files: &[(&str, &[u8])]) -> (Option<i32>, Vec<String>) {
    run_all_of("day15-chiton", files)
}

fn run_all_of(puzzle: &str, files: &[(&str, &[u8])]) -> (Option<i32>, Vec<String>) {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join(puzzle)).unwrap();
    for (name, content) in files {
        fs::write(dir.path().join(Path::new(puzzle).join(name)), content).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["run-all", "--json"])
        .arg(dir.path())
        .output()
        .unwrap();
    let result =
        |line| serde_json::from_str::<Value>(line).unwrap()["result"].as_str().unwrap().to_owned();
    (output.status.code(), str::from_utf8(&output.stdout).unwrap().lines().map(result).collect())
}

const RIGHT: &str = "Part 1: 0\nPart 2: 38\n";

#[test]
fn answers_match_however_they_were_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{RIGHT}")
        .replace('\n', "\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [RIGHT.as_bytes(), &utf16, b"\n part 1 :0\nPART  2: 38"] {
        assert_eq!(
            run_all(&[("a.txt", b"7"), ("a.answers", saved)]),
            (Some(0), vec!["match".into()])
        );
    }
}

#[test]
fn a_wrong_or_partial_record_is_a_mismatch() {
    for saved in ["Part 1: 0\nPart 2: 39\n", "Part 1: 0\n", "Part 1: 0\nPart 2: 3 8\n"] {
        let outcome = run_all(&[("a.txt", b"7"), ("a.answers", saved.as_bytes())]);
        assert_eq!(outcome, (Some(1), vec!["mismatch".into()]));
    }
}

#[test]
fn a_bad_input_hides_no_other() {
    let outcome =
        run_all(&[("a.txt", b"x"), ("b.txt", b"7"), ("b.answers", b"1"), ("c.txt", b"7")]);
    assert_eq!(outcome, (Some(2), ["error", "mismatch", "unchecked"].map(String::from).to_vec()));
}

#[test]
fn no_inputs_is_an_error() {
    assert_eq!(run_all(&[]), (Some(2), Vec::new()));
}

#[test]
fn sokoban_solutions_are_verified_wherever_they_are_kept() {
    let level = b"6#|#@$-.#|6#\n";
    let stored = [level, &b"RR\n\nR\n"[..]].concat();
    let outcome = run_all_of(
        "sokoban",
        &[("a.sok", &stored), ("b.txt", level), ("b-sol.txt", b"2R"), ("c.xsb", level)],
    );
    assert_eq!(
        outcome,
        (Some(1), ["match", "mismatch", "match", "unchecked"].map(String::from).to_vec())
    );
}
