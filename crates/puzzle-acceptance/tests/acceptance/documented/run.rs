//! Runs one example, and judges what came of it.

use super::{example::Example, files};
use crate::scratch::{Outcome, Scratch};

pub(super) fn assert_works(example: &Example) {
    let (last, earlier) = example.stages.split_last().unwrap();
    let folder = files::folder(&last[0]);
    if needs_terminal(last) {
        // Only Unix has pseudo-terminals.
        #[cfg(unix)]
        on_terminal(&folder, last);
        return;
    }

    let mut piped = String::new();
    if has(last, "-") {
        piped = String::from_utf8(folder.read("my-input.txt")).unwrap();
    }
    for stage in earlier {
        piped = run(&folder, stage, &piped, 0).stdout;
    }
    let outcome = if has(last, "--answer") {
        folder.write("input.txt", folder.stdout(&format!("{} generate", last[0])));
        // The example's number is not the answer to our input.
        run(&folder, last, "", 1)
    } else if has(last, "check") {
        check(&folder, last, example.prints.is_some())
    } else {
        run(
            &folder,
            last,
            &piped,
            i32::from(has(last, "verify") && has(last, files::FAILING_ANSWERS)),
        )
    };

    let written = ["--out", "--save", ">"].into_iter().find_map(|flag| value_of(last, flag));
    match written {
        Some(name) => assert!(!folder.read(name).is_empty(), "`{example}` left {name} empty"),
        None => assert!(!outcome.stdout.is_empty(), "`{example}` printed nothing"),
    }
    if let Some(line) = &example.prints {
        assert_eq!(outcome.stdout.lines().next(), Some(line.as_str()), "{example}");
    }
}

fn has(words: &[String], wanted: &str) -> bool {
    words.iter().any(|word| word == wanted)
}

/// The word after `flag`.
fn value_of<'a>(words: &'a [String], flag: &str) -> Option<&'a str> {
    words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1].as_str())
}

/// Runs `words`, which may end in `> FILE`, and asserts the exit status.
fn run(folder: &Scratch, words: &[String], input: &str, status: i32) -> Outcome {
    let command = words.split(|word| word == ">").next().unwrap();
    let outcome = folder.run_words(command, input);
    assert_eq!(outcome.status, status, "{}\n{}{}", words.join(" "), outcome.stdout, outcome.stderr);
    if let Some(name) = value_of(words, ">") {
        folder.write(name, &outcome.stdout);
    }
    outcome
}

/// Runs `check` with our own solver in place of the user's, so that the test needs only Rust.
///
/// The stand-in takes its input as the example's program would. It makes the puzzle's first known
/// mistake if the example shows a report, or saves a failing input.
fn check(folder: &Scratch, words: &[String], shows_report: bool) -> Outcome {
    let dashes = words.iter().position(|word| word == "--").expect("`check` needs a program");
    let (ours, users) = words.split_at(dashes + 1);
    let is_wrong = shows_report || has(ours, "--save");

    if shows_report {
        // The manual's user has a real input.
        folder.write("input.txt", folder.stdout(&format!("{} generate", words[0])));
    }
    let mut stand_in = vec![words[0].as_str()];
    if is_wrong {
        stand_in.extend(["check", "--as-mistake", "0"]);
    } else if let Some(name) = value_of(ours, "--input-name") {
        stand_in.push(name);
    } else if has(users, "{}") {
        stand_in.push("{}");
    }
    let mut command = ours.to_vec();
    command.extend(stand_in.into_iter().map(str::to_owned));
    run(folder, &command, "", i32::from(is_wrong))
}

fn needs_terminal(words: &[String]) -> bool {
    let has_no_command = words == ["sokoban"] || words == ["sokoban", "my-input.txt"];
    has_no_command || ["play", "replay", "--animate"].iter().any(|word| has(words, word))
}

#[cfg(unix)]
fn on_terminal(folder: &Scratch, words: &[String]) {
    let mut command = folder.command(words);
    if has(words, "-") {
        // The shell gives it the file as standard input, and leaves it the terminal for its keys.
        let direct = command;
        command = std::process::Command::new("sh");
        command.args(["-c", r#"exec "$@" < my-input.txt"#, "sh"]);
        command.arg(direct.get_program()).args(direct.get_args());
        command.current_dir(folder.path("")).env("PUZZLEWORKS_DATA", folder.path("data"));
    }
    let mut terminal = puzzle_testing::terminal::Terminal::start(&command);

    if !has(words, "--animate") {
        terminal.wait_for("quit");
        if has(words, "my-input.txt") || has(words, "-") {
            terminal.wait_for(files::TITLE);
            if has(words, "replay") {
                let is_filed = has(words, "my-solution.txt");
                let moves = if is_filed { files::FILED_MOVES } else { files::STORED_MOVES };
                terminal.wait_for(&format!("Move 0 of {moves},"));
            }
        }
        terminal.press("q");
    }
    assert!(terminal.wait_for_exit().success(), "{}\n{}", words.join(" "), terminal.screen());
}
