//! Why a program cannot be checked, and what to do about it. Each of these is exit status 2.

use puzzle_cli::{Failure, console};
use puzzle_core::{Cases, Parts};
use puzzle_parse::{Error, count};

use crate::test_run::TestRun;

pub(crate) const WAYS_IN: &str = "our input goes to standard input, and into the place of your real \
    input if that is a file in your project;\n\
    a path in place of \"{}\", or `--input-name input.txt`, can bring it too";

const WITHOUT_RUNNING: &str =
    "`check --input FILE --part N --answer NUMBER` checks an answer without running anything";

/// The `lines` at the end of a stream, under a heading.
pub(crate) fn quotation(stream: &str, lines: &[String]) -> Option<String> {
    if lines.is_empty() {
        return None;
    }
    let indented: String =
        lines.iter().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect();
    Some(format!("The end of its {stream}:\n{indented}"))
}

fn show_streams<P: Cases>(run: &TestRun<P>) {
    let streams = [quotation("output", &run.stdout), quotation("standard error", &run.stderr)];
    streams.into_iter().flatten().for_each(console::aside);
}

pub(crate) fn cannot_start<P: Cases>(run: &TestRun<P>) -> Failure {
    show_streams(run);
    let error =
        Error::new("your program cannot start: it does not build, or lacks a module or file");
    error
        .with_hint(format!("run `check` in the folder where you run your program;\n{WAYS_IN}"))
        .into()
}

pub(crate) fn dies_silently() -> Failure {
    let error = Error::new(
        "your program crashes on every input without a word, so it may not be finding its file",
    );
    error.with_hint(format!("{WAYS_IN};\n{WITHOUT_RUNNING}")).into()
}

pub(crate) fn ignores_input(answers: &[String], runs: usize) -> Failure {
    let error = Error::new(format!(
        "your program is not reading our input: it answered {} to each of {}",
        answers.join(" and "),
        count(runs, "input")
    ));
    let hint = format!(
        "{WAYS_IN};\nwe cannot replace an input at an absolute path, pasted into the source, \
         compiled in by an earlier build, or kept in a cache file;\n{WITHOUT_RUNNING}"
    );
    error.with_hint(hint).into()
}

pub(crate) fn never_finishes() -> Failure {
    let error = Error::new(
        "your program finished no input, not even an empty one, so it may not be reading ours",
    );
    let hint = format!("--timeout and --budget give it longer;\n{WAYS_IN};\n{WITHOUT_RUNNING}");
    error.with_hint(hint).into()
}

pub(crate) fn always_fails_an_assertion<P: Cases>(run: &TestRun<P>, passes_own: bool) -> Failure {
    show_streams(run);
    let error = Error::new(if passes_own {
        "your program is right on your input, but fails an assertion on every other that we tried"
    } else {
        "your program fails an assertion on every input that we tried"
    });
    error.with_hint("if it asserts one input's answers, take that out to have it checked").into()
}

/// For a program in whose output no answers were found.
pub(crate) fn unreadable<P: Cases>(run: &TestRun<P>, asked: Parts) -> Failure {
    if run.stdout.is_empty() {
        console::aside("Its standard output was empty.\n");
    }
    show_streams(run);
    let what = match asked.0 {
        Some(part) => format!("an answer to part {part}"),
        None => "an answer".to_owned(),
    };
    let hint = format!(
        "we look for numbers that change with the input, best after labels such as `Part 1:`;\n\
         {WAYS_IN};\n{WITHOUT_RUNNING}"
    );
    Error::new(format!("cannot find {what} in your program's output")).with_hint(hint).into()
}
