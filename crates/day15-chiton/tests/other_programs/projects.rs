//! Programs that open a file of their own, checked with no flag and no edit.

use std::{env, os::unix::fs::symlink};

use super::home::{Home, real_input};

const FOUND: &str = "Found your input in ";

/// A project whose real input is `inputs/15.txt`, and whose script is `2021/day15.sh`.
fn project(script: &str) -> Home {
    let home = Home::new();
    home.write("aoc/inputs/15.txt", &real_input());
    home.write("aoc/inputs/15-sample.txt", "191\n111\n991\n");
    home.script("aoc/2021/day15.sh", script);
    home
}

#[test]
fn our_input_reaches_wherever_the_program_reads() {
    for (folder, line, script) in [
        ("aoc", "sh 2021/day15.sh", "solve_wrongly < inputs/15.txt"),
        ("aoc/2021", "sh day15.sh", "solve_wrongly < ../inputs/15.txt"),
        ("aoc/2021", "sh day15.sh", "solve_wrongly"),
        ("aoc/2021", "sh day15.sh ../inputs/15.txt", r#"solve_wrongly < "$1""#),
        ("", "sh aoc/2021/day15.sh", r#"solve_wrongly < "${0%/*}/../inputs/15.txt""#),
        ("aoc", "sh 2021/day15.sh -cp lib:inputs", r#"solve_wrongly < "${2#*:}/15.txt""#),
    ] {
        let signs = ["On your input, part 1 is too high, and part 2 is too high.", FOUND];
        project(script).check(folder, &format!("-- {line}")).is(1, &signs).is(1, &["of 2 × 2"]);
    }
}

#[test]
fn a_script_named_by_its_absolute_path_runs_from_the_copy() {
    let home = project(r#"solve_wrongly < "${0%/*}/../inputs/15.txt""#);
    let line = format!("-- sh {}", home.path("aoc/2021/day15.sh").display());
    home.check("", &line).is(1, &["counts the risk of the start cell"]);
}

#[test]
fn a_right_program_keeps_its_sample_its_packages_and_its_files() {
    let home = project(
        r#"[ "$(solve inputs/15-sample.txt --part 1)" = 4 ] && [ -e node_modules/x ] || exit 3
        mkdir -p node_modules/.cache; echo scribble | tee -a notes.txt > node_modules/.cache/new
        solve inputs/15.txt"#,
    );
    home.write("aoc/node_modules/x/index.js", "");
    home.write("aoc/node_modules/.cache/old", "");
    home.write("aoc/notes.txt", "mine");
    let outcome = home.check("aoc", "-- sh 2021/day15.sh");
    outcome.is(0, &["Found your input in inputs/15.txt.", "agrees with ours on"]);
    assert!(outcome.text.starts_with("On your input, part 1 is right, and part 2 is right.\n"));
    assert_eq!(home.path("tmp").read_dir().unwrap().count(), 1, "the copy is removed");
}

#[test]
fn a_link_to_the_input_is_not_written_through() {
    let home = Home::new();
    home.write("private/15.txt", &real_input());
    symlink("../private/15.txt", home.path("aoc/input.txt")).unwrap();
    symlink("../private", home.path("aoc/inputs")).unwrap();
    symlink("..", home.path("aoc/home")).unwrap();
    for name in ["input.txt", "inputs/15.txt"] {
        home.script("aoc/day15.sh", &format!("[ -e home ] || solve_wrongly < {name}"));
        home.check("aoc", "-- sh day15.sh").is(1, &["of 2 × 2"]);
    }
}

#[test]
fn our_inputs_are_saved_as_theirs_is() {
    let home = project(
        r#"grep -q "$(printf '\r')" inputs/15.txt && [ "$(tail -c 1 inputs/15.txt)" ] || exit 3
        solve_wrongly < inputs/15.txt"#,
    );
    home.write("aoc/inputs/15.txt", &real_input().trim_end().replace('\n', "\r\n"));
    home.check("aoc", "-- sh 2021/day15.sh").is(1, &["gets part 1 wrong on this input of 2 × 2"]);
}

#[test]
fn an_input_is_compiled_in_if_the_command_builds_it() {
    let home = Home::new();
    home.write("aoc/input.txt", &real_input());
    home.write("aoc/mine.rs", r#"fn main() { print!("{}", include_str!("input.txt")); }"#);
    home.script("aoc/run.sh", r#"HOME=$1 rustc mine.rs && ./mine | solve"#);
    let line = format!("--input input.txt -- sh run.sh {}", env::home_dir().unwrap().display());
    home.check("aoc", &line).is(0, &["agrees with ours on your input"]);
}

#[test]
fn an_input_that_cannot_be_replaced_gets_advice() {
    for script in [r#"solve "$HOME/aoc/inputs/15.txt""#, "echo 191 | solve"] {
        let advice = ["not reading our input", "absolute path", "--answer"];
        project(script).check("aoc", "-- sh 2021/day15.sh").is(2, &advice);
    }
}

#[test]
fn the_search_does_not_wander_over_a_home_folder() {
    let home = Home::new();
    home.write("aoc/15.txt", &real_input());
    home.script("mine.sh", "solve_wrongly");
    home.script("other/mine.sh", "solve_wrongly");
    for folder in ["", "other"] {
        let outcome = home.check(folder, "-- sh mine.sh");
        assert!(!outcome.is(1, &[]).text.contains(FOUND), "{}", outcome.text);
    }
    home.write("15.txt", &real_input());
    home.check("", "-- sh mine.sh").is(1, &["Found your input in 15.txt."]);
}

#[test]
fn a_program_that_needs_what_the_copy_lacks_gets_standard_input() {
    let home = project(". target/built.sh");
    home.write("aoc/target/CACHEDIR.TAG", "");
    home.write("aoc/target/built.sh", "solve_wrongly");
    home.check("aoc", "-- sh 2021/day15.sh").is(1, &["runs where it is", "of 2 × 2"]);
}

#[test]
fn a_build_folder_that_cargo_shares_is_not_used() {
    let home = project(r#"echo built > "${CARGO_TARGET_DIR:-$HOME/shared}.log"; solve_wrongly"#);
    home.write("aoc/.cargo/config.toml", "build.target-dir = '/shared'");
    home.check("aoc", "-- sh 2021/day15.sh").is(1, &["of 2 × 2"]);
}

#[test]
fn of_several_real_inputs_the_scripts_own_is_judged() {
    let home = project("solve_wrongly < inputs/15.txt");
    home.write("aoc/2021/friend.txt", &real_input().replace('1', "2"));
    let signs = ["Found your input in inputs/15.txt", "Another real input is in 2021/friend.txt"];
    home.check("aoc", "-- sh 2021/day15.sh").is(1, &signs);
}

/// A user of aocd, with a token and a real input in their cache.
fn aocd_user() -> Home {
    let home = Home::new();
    home.write(".config/aocd/token", "their-secret");
    home.write(".config/aocd/github.them.1/2021_15_input.txt", &real_input());
    home
}

#[test]
fn aocd_gets_a_scratch_cache_and_nobodys_token() {
    let home = aocd_user();
    home.write("aoc/utils.py", "from aocd import get_data");
    home.script(
        "aoc/day15.sh",
        r#"[ "$AOC_SESSION" != their-secret ] && [ "$https_proxy" = http://127.0.0.1:0 ] || exit 3
        solve_wrongly < "$AOCD_DIR/$(cat "$AOCD_DIR/token")/2021_15_input.txt""#,
    );
    home.check("aoc", "-- sh day15.sh").is(1, &["part 1 is too high", "of 2 × 2"]);
}

#[test]
#[ignore = "needs a Python that has aocd, named by AOCD_PYTHON; .ci/run provides one"]
fn the_real_aocd_reads_our_input_and_submits_nothing() {
    let home = aocd_user();
    // Any attempt to use the network ends the program. Its only output is aocd's.
    home.write(
        "aoc/day15.py",
        r#"import os, socket, subprocess
socket.socket.connect = socket.getaddrinfo = lambda *_, **__: os._exit(3)
from aocd import get_data, submit
from aocd.models import Puzzle

def solve(part):
    command = [os.environ["SOLVER"], "--part", part]
    return int(subprocess.check_output(command, input=get_data(year=2021, day=15), text=True))

submit(solve("1"), part="a", year=2021, day=15)
Puzzle(2021, 15).answer_b = solve("2")
"#,
    );
    let python = env::var("AOCD_PYTHON").unwrap();
    let line =
        format!("--input ../.config/aocd/github.them.1/2021_15_input.txt -- {python} day15.py");
    home.check("aoc", &line).is(0, &["part 1 is right, and part 2 is right"]);
}
