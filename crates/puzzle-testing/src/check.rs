//! Runs a puzzle's `check` on its own binary.

use std::process::Command;

use crate::output;

/// A test may run on a slow machine, so no clock decides it.
const UNHURRIED: [&str; 4] = ["--budget", "6000", "--timeout", "600"];

/// `program check FLAGS -- program ARGUMENTS`.
pub fn check(program: &str, flags: &[&str], arguments: &[&str]) -> (i32, String, String) {
    // An empty folder has no input to find, and takes any that is too long to print.
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    command.current_dir(&folder).env("TMPDIR", folder.path()).env("TMP", folder.path());
    output(
        command.arg("check").args(UNHURRIED).args(flags).args(["--", program]).args(arguments),
        "",
    )
}

/// Runs every variant of every known mistake as a child, and asserts that it is caught and named.
///
/// Returns each one's description, and the numbers that measure its shrunk input.
pub fn shrunk_mistakes(program: &str, sample: &str) -> Vec<(String, Vec<usize>)> {
    let mut found = Vec::new();
    for index in (0..).map(|index| index.to_string()) {
        let as_mistake = ["check", "--as-mistake", &index];
        let (status, _, description) = output(Command::new(program).args(as_mistake), sample);
        if description.contains("there is no such mistake") {
            break;
        }
        assert_eq!(status, 0, "mistake {index}: {description}");
        let description = description.trim();
        let (status, report, _) = check(program, &[], &as_mistake);
        assert!(status == 1 && report.contains(description), "{index}: {description}\n{report}");
        let (_, measure) = report.split_once(" on this input of ").unwrap();
        let measure = measure.lines().next().unwrap();
        found.push((description.to_owned(), measure.split(' ').flat_map(str::parse).collect()));
    }
    found
}
