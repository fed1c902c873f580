//! The shared command line, as a real process. One puzzle stands for all four.
#![cfg(feature = "cli")]

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

const CAVE: &str = "191\n111\n991\n";

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_day15-chiton"));
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut child = start(arguments);
    // A usage error ends the program before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn answers_are_printed_exactly() {
    for (arguments, expected) in [
        (&["--tiles", "1"][..], "Part 1: 4\nPart 2: 4\n"),
        (&["-", "--part", "1"], "4\n"),
        (
            &["--json", "--tiles=1"],
            "{\"puzzle\":\"day15-chiton\",\"part1\":\"4\",\"part2\":\"4\"}\n",
        ),
        (&["--json", "--part=1"], "{\"puzzle\":\"day15-chiton\",\"part1\":\"4\"}\n"),
    ] {
        assert_eq!(run(arguments, CAVE), (0, expected.into(), String::new()));
    }
}

#[test]
fn timing_goes_to_standard_error() {
    let (_, stdout, stderr) = run(&["--part=1", "--time"], CAVE);
    assert!(stdout == "4\n" && stderr.starts_with("parsed and solved in"), "{stderr}");
}

#[test]
fn nothing_to_read_means_the_sample_and_says_so() {
    let (status, stdout, stderr) = run(&[], "");
    assert_eq!((status, stdout), (0, run(&["--sample"], CAVE).1));
    assert!(stderr.contains("sample"));
}

#[test]
fn a_silent_pipe_gets_a_note_and_is_still_read() {
    let mut child = start(&["--part=1"]);
    let mut note = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
    assert!(note.contains("--sample"), "{note}");
    child.stdin.take().unwrap().write_all(CAVE.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"4\n");
}

#[test]
fn refusals_exit_2_and_name_their_cause() {
    for (arguments, input, cause) in [
        (&["-"][..], "", "the input is empty"),
        (&[], "12\n3\x1b\n", "<stdin>:2:2"),
        (&["no\x1bsuch.txt"], "", "cannot read no\\u{1b}such.txt"),
        (&["--part=3"], CAVE, "--part"),
        (&["--tiles=0"], CAVE, "at least 1"),
        (&["--tiles=99999999999"], CAVE, "the limit is 4,000,000,000"),
        (&["generate", "--size=99999999"], "", "outside the limits"),
    ] {
        let (status, stdout, stderr) = run(arguments, input);
        assert_eq!((status, stdout.as_str()), (2, ""), "{arguments:?}");
        assert!(stderr.contains(cause) && !stderr.contains('\x1b'), "{stderr}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start(&["generate", "--size=1000"]);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
