//! Shell scripts that crash, hang, flood and are interrupted.

use std::{path::Path, process::Stdio, thread, time::Duration};

use super::*;

/// Checks a shell `script`, which has the cave in `$cave` and our solver as `solve`.
fn command(folder: &Path, flags: &[&str], script: &str) -> Command {
    let preamble = r#"cave=$(cat input.txt); solve() { echo "$cave" | "$SOLVER" "$@"; }"#;
    fs::write(folder.join("mine.sh"), format!("{preamble}\n{script}")).unwrap();
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).env("SOLVER", PROGRAM).env("FOLDER", folder);
    command.args(["check", "--input-name", "input.txt"]).args(flags).args(["--", "sh", "mine.sh"]);
    command
}

fn report(flags: &[&str], script: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let (status, report, _) = output(&mut command(folder.path(), flags, script), "");
    (status, report)
}

#[test]
fn a_crash_is_shrunk_as_that_crash() {
    let script = r#"case $cave in *8*) printf 'IndexError\033[2J\a' >&2; exit 3;; 21*) exit 4;; esac; solve"#;
    let (status, report) = report(&[], script);
    assert!(
        status == 1 && report.contains("crashes (exit status: 3) on this input of 2 × 2"),
        "{report}"
    );
    assert!(report.contains("  IndexError\n") && !report.contains("Likely"), "{report}");
}

#[test]
fn a_hang_is_ended_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"case $cave in 99*) (while :; do echo >> "$FOLDER/pulse"; sleep 0.05; done) & wait;; esac; solve"#;
    let (status, report, _) = output(&mut command(folder.path(), &["--timeout", "2"], script), "");
    assert!(status == 1 && report.contains("times out after 2s"), "{report}");
    fs::remove_file(folder.path().join("pulse")).unwrap();
    thread::sleep(Duration::from_millis(300));
    assert!(!folder.path().join("pulse").exists());
}

#[test]
fn a_flood_is_ended() {
    let (status, report) = report(&[], r"case $cave in 99*99) yes;; esac; solve");
    assert!(status == 1 && report.contains("floods its output"), "{report}");
}

#[test]
fn a_hard_coded_size_is_noticed_and_kept() {
    let needs_100 = "[ ${#cave} = 10099 ] || exit 1; solve";
    let (status, right) = report(&[], needs_100);
    assert!(status == 0 && right.contains("hard-codes"), "{right}");
    let (status, wrong) = report(&["--part", "1"], &format!("{needs_100} check --as-mistake 1"));
    assert!(
        status == 1 && wrong.contains("hard-codes") && wrong.contains("of 100 × 100"),
        "{wrong}"
    );
}

#[test]
fn an_unknown_mistake_gets_no_name() {
    let (status, report) = report(&["--part", "2"], "solve --tiles 4");
    assert!(status == 1 && !report.contains("Likely"), "{report}");
}

#[test]
fn a_child_that_lingers_is_no_time_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cave"), "12\n34\n").unwrap();
    let script = "sleep 600 & solve";
    let (status, report, _) = output(&mut command(folder.path(), &["--input", "cave"], script), "");
    assert!(status == 0 && report.contains("agrees"), "{report}");
}

#[test]
fn a_program_that_dies_of_the_same_ctrl_c_is_not_blamed() {
    let (status, report) = report(&[], "kill -INT $PPID; exit 130");
    assert_eq!((status, report.as_str()), (2, ""));
}

#[test]
fn a_hang_up_ends_the_check_unless_it_runs_under_nohup() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cave"), "12\n34\n").unwrap();
    let mut plain = command(folder.path(), &["--input", "cave"], "kill -HUP $PPID; solve");

    let mut nohup = Command::new("nohup");
    nohup.arg(PROGRAM).args(plain.get_args()).env("SOLVER", PROGRAM).current_dir(&folder);
    let (status, report, error) = output(&mut nohup, "");
    assert!(status == 0 && report.contains("agrees"), "{report}{error}");

    // Tests that run under `nohup` themselves pass that on to every child.
    let hang_up = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
    let expected = if hang_up.success() { 0 } else { 2 };
    assert_eq!(output(&mut plain, "").0, expected);
}

#[test]
fn an_interruption_prints_the_best_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"echo >> "$FOLDER/ran"; [ $(wc -l < "$FOLDER/ran") -gt 20 ] && kill -INT $PPID && sleep 60; solve --tiles 4"#;
    let ended = command(folder.path(), &[], script).stdin(Stdio::null()).output().unwrap();
    let report = String::from_utf8(ended.stdout).unwrap();
    assert!(ended.status.code() == Some(1) && report.contains("was interrupted"), "{report}");
}
