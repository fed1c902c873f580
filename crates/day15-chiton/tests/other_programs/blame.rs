//! A program is blamed only for what it gets wrong, and only once that is certain.

use super::home::{Home, Outcome, real_input};

/// Checks a `script` that has the cave in `$cave`, in a project with no input of its own.
fn check(flags: &str, script: &str) -> Outcome {
    check_in(&Home::new(), flags, script)
}

fn check_with_real_input(flags: &str, script: &str) -> Outcome {
    let home = Home::new();
    home.write("aoc/input.txt", &real_input());
    check_in(&home, flags, script)
}

fn check_in(home: &Home, flags: &str, script: &str) -> Outcome {
    let preamble = r#"file=$(cat; echo .); cave=$(echo "${file%.}")
        answer() { echo "$cave" | solve --part "$@"; }"#;
    home.script("aoc/mine.sh", &format!("{preamble}\n{script}"));
    home.check("aoc", format!("{flags} -- sh mine.sh").trim_start())
}

#[test]
fn the_reading_of_its_output_is_learned_and_stated() {
    check("", "echo 5; answer 2").is(0, &["part 2 is the last number", "only part 2"]);
    check("", "echo Answer 1: $(answer 1); echo part 2: None").is(0, &["only part 1"]);
    check("", "echo risk $(answer 1) of $$ >&2").is(0, &["N in the last `risk N of _`"]);
}

#[test]
fn a_failure_that_does_not_repeat_is_called_erratic() {
    check("", "echo Part 1: $(( $(answer 1) + $$ ))").is(1, &["erratic", "again"]);
}

#[test]
fn a_slow_first_run_is_no_time_out() {
    let script = r#"[ -e "$TMPDIR/built" ] || { sleep 5; touch "$TMPDIR/built"; }; answer 1"#;
    let flags = "--timeout 4 --budget 600 --part 1 --input input.txt";
    check_with_real_input(flags, script).is(0, &["part 1 is right"]);
}

#[test]
fn a_program_that_cannot_start_is_not_checked() {
    for script in [
        "no-such-tool",
        "echo \"ModuleNotFoundError: No module named 'numpy'\" >&2; exit 1",
        "echo 'Error: Could not find or load main class Day15' >&2; exit 1",
        "cat missing.txt",
    ] {
        check("", script).is(2, &["cannot start", "The end of its standard error"]);
    }
}

#[test]
fn a_slow_program_that_ignores_our_input_is_not_checked() {
    check_with_real_input("--timeout 2 --budget 600", r#"sleep 3; solve "$HOME/aoc/input.txt""#)
        .is(2, &["not reading our input"]);
    check("--timeout 0.2 --budget 600", "sleep 60").is(2, &["finished no input"]);
}

#[test]
fn a_crash_on_the_final_newline_is_no_bug_unless_their_file_has_one() {
    let script = r#"[ "$file" = "$cave." ] || exit 3; answer 1"#;
    check("", script).is(0, &["no final newline"]);
    check_with_real_input("", script)
        .is(1, &["your program crashes", "better with no final newline"]);
}

#[test]
fn a_hard_coded_size_is_noticed_without_a_crash() {
    let script = "[ ${#cave} = 10099 ] && tiles=5 || tiles=3; answer 1; answer 2 --tiles $tiles";
    check("", script).is(0, &["hard-codes", "agrees"]);
}

#[test]
fn a_hard_coded_size_is_noticed_in_a_program_that_hangs_on_other_sizes() {
    let script = "[ ${#cave} = 10099 ] || sleep 60; answer 1";
    check_with_real_input("--timeout 3 --budget 40", script).is(0, &["hard-codes", "agrees"]);
}

#[test]
fn a_time_out_at_full_size_says_that_small_inputs_agree() {
    check("--timeout 3 --budget 30", "[ ${#cave} -gt 9999 ] && sleep 60; answer 1")
        .is(1, &["times out after 3s on this input of 100 × 100", "small inputs"]);
}

#[test]
fn a_failure_that_spoils_their_input_comes_first() {
    let script = r#"[ "$cave" = "$(printf '11\n11')" ] && echo Part 1: 0 || echo Part 1: $(answer 1)
        echo Part 2: $(answer 2 --tiles 4)"#;
    check_with_real_input("", script)
        .is(1, &["part 1 is right, and part 2 is too low", "gets part 2 wrong"]);
}

#[test]
fn an_assertion_of_their_own_answer_is_no_bug() {
    let script = r#"answer 1; cmp -s input.txt "$HOME/aoc/input.txt" || { echo AssertionError >&2; exit 1; }"#;
    check_with_real_input("", script).is(2, &["right on your input", "assertion"]);
    check("", "echo AssertionError >&2; exit 1").is(2, &["an assertion on every input"]);
}

#[test]
fn the_verdict_is_on_the_last_screen() {
    let outcome = check_with_real_input("", r#"echo "$cave" | solve check --as-mistake 0"#);
    let last_screen: Vec<&str> = outcome.is(1, &[]).text.lines().rev().take(12).collect();
    for sign in ["gets part", "yours  ours", "Likely mistake"] {
        assert!(last_screen.iter().any(|line| line.contains(sign)), "{}", outcome.text);
    }
}

#[test]
fn an_assertion_is_not_taken_for_a_hard_coded_size() {
    let script = r#"answer 1; cmp -s input.txt "$HOME/aoc/input.txt" || { echo AssertionError >&2; exit 1; }
        answer 2 --tiles 4"#;
    let outcome = check_with_real_input("", script);
    outcome.is(1, &["part 2 is too low", "an assertion on every other input"]);
    assert!(!outcome.text.contains("hard-codes"), "{}", outcome.text);
}

#[test]
fn right_answers_count_whatever_the_exit_status_always_is() {
    let flags = "--input input.txt";
    check_with_real_input(flags, "answer 1; answer 2; exit 12").is(0, &["is ignored"]);
    let unfinished = "answer 1; echo NotImplementedError >&2; exit 1";
    check_with_real_input(&format!("{flags} --part 1"), unfinished).is(0, &["is ignored"]);
    check_with_real_input(flags, unfinished).is(1, &["part 1 is right, and your program crashes"]);
}

#[test]
fn a_silent_crash_on_every_input_is_not_shrunk() {
    check("", "kill -SEGV $$").is(2, &["may not be finding its file"]);
}
