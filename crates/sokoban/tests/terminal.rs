//! `play` and `replay`, as real processes on a pseudo-terminal.
#![cfg(all(unix, feature = "cli"))]

use std::{fs, process::Command};

use puzzle_testing::terminal::{Signal, Terminal};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban");

/// A user's folder, which also takes their saved progress.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("level.sok", "Corridor\n######\n#@ $.#\n######\nSolution: rR\n"),
        ("steps.txt", "rlrR\n"),
        ("first.txt", "r\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Runs a shell `line` in which `sokoban` is our binary.
fn start(folder: &TempDir, line: &str) -> Terminal {
    let mut command = Command::new("sh");
    command.args(["-c", &line.replace("sokoban", r#"exec "$0""#), PROGRAM]);
    Terminal::start(command.current_dir(folder).env("PUZZLEWORKS_DATA", folder.path()))
}

#[test]
fn replay_takes_its_files_in_either_order() {
    let folder = folder();
    for (line, moves) in [
        ("sokoban replay level.sok", 2),
        ("sokoban replay level.sok steps.txt", 4),
        ("sokoban replay level.sok - < steps.txt", 4),
        ("sokoban replay - steps.txt < level.sok", 4),
        ("sokoban replay steps.txt level.sok", 4),
        ("sokoban replay - level.sok < steps.txt", 4),
        ("sokoban replay steps.txt - < level.sok", 4),
    ] {
        let mut terminal = start(&folder, line);
        terminal.wait_for("Corridor");
        terminal.wait_for(&format!("Move 0 of {moves}"));
        terminal.press(&"d".repeat(moves));
        terminal.wait_for("Solved!");
        terminal.press("q");
        assert!(terminal.wait_for_exit().success(), "{line}");
    }
}

#[test]
fn replay_takes_a_solution_alone_for_a_built_in_level() {
    let folder = folder();
    start(&folder, "sokoban replay first.txt --level 1").wait_for("Move 0 of 1");

    let mut without_a_level = start(&folder, "sokoban replay first.txt");
    assert_eq!(without_a_level.wait_for_exit().code(), Some(2));
    without_a_level.wait_for("first.txt");
}

#[test]
fn play_reads_levels_from_standard_input_and_keys_from_the_terminal() {
    let folder = folder();
    let mut terminal = start(&folder, "sokoban play - --level 1 < level.sok");
    terminal.wait_for("Corridor");
    terminal.press("dd");
    terminal.wait_for("Solved!");
    let saved = fs::read_to_string(folder.path().join("sokoban.json")).unwrap();
    assert!(saved.contains(r#""rR""#), "{saved}");
}

#[test]
fn closing_the_terminal_ends_a_screen_with_or_without_a_signal() {
    let folder = folder();
    for line in ["sokoban play", "sokoban replay", "trap '' HUP; sokoban play"] {
        let mut terminal = start(&folder, line);
        terminal.wait_for("quit");
        terminal.close();
        assert!(terminal.wait_for_exit().success(), "{line}");
    }
}

#[test]
fn a_signal_gives_the_terminal_back_even_in_the_middle_of_a_paste() {
    let folder = folder();
    for signal in [Signal::TERM, Signal::INT] {
        let mut terminal = start(&folder, "sokoban replay level.sok");
        terminal.wait_for("Move 0 of 2");
        terminal.press("d\x1b[200~never finished");
        terminal.wait_for("Move 1 of 2");
        assert!(terminal.is_taken_over());
        terminal.signal(signal);
        assert!(terminal.wait_for_exit().success());
        assert!(!terminal.is_taken_over());
    }
}
