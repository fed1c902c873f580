//! Turns a piece of code from the manual into the command lines that it stands for.

use std::fmt;

use super::markdown::Code;
use crate::programs::GRID_PUZZLES;

const GRID_COMMANDS: [&str; 4] = ["explain", "show", "generate", "check"];
const SOKOBAN_COMMANDS: [&str; 10] = [
    "play", "list", "replay", "verify", "explain", "generate", "show", "convert", "solve",
    "optimize",
];

/// What to try for each placeholder. [`super::files`] makes the files.
const PLACEHOLDERS: [(&str, &[&str]); 5] = [
    ("FILE", &["my-input.txt"]),
    ("COLLECTION", &["my-input.txt"]),
    ("SOLUTION", &["my-solution.txt"]),
    ("FORMAT", &["sok", "rle", "slc", "numbered", "quoted", "pddl", "strips", "lurd"]),
    ("N", &["1"]),
];

/// Code that starts as a command does, but only names a flag.
const FRAGMENTS: [&str; 3] = ["check --save", "convert --to", "show --out"];

/// A command line with nothing left to fill in.
#[derive(Debug, PartialEq)]
pub(super) struct Example {
    /// The words of each command in a pipeline. The first word is one of our programs.
    pub(super) stages: Vec<Vec<String>>,
    /// The first line of its output, if the manual shows that.
    pub(super) prints: Option<String>,
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stages: Vec<String> = self.stages.iter().map(|words| words.join(" ")).collect();
        f.write_str(&stages.join(" | "))
    }
}

pub(super) fn programs() -> impl Iterator<Item = &'static str> {
    GRID_PUZZLES.into_iter().chain(["sokoban"])
}

fn is_program(word: &str) -> bool {
    programs().any(|program| program == word)
}

/// The examples that `code` on this `page` stands for: none, unless it runs one of our programs.
pub(super) fn read(page: &str, code: &Code) -> Vec<Example> {
    let mut examples = Vec::new();
    for line in with_program(page, &code.text) {
        // Some puzzles have no input as small as the usual N.
        let line = line.replace("--size N", "--size 3");
        for line in with_and_without_options(&line) {
            for words in filled_in(shlex::split(&line).expect("its quotes are closed")) {
                let stages = words.split(|word| word == "|").map(without_cargo).collect();
                examples.push(Example { stages, prints: code.prints.clone() });
            }
        }
    }
    examples
}

/// `text` as whole command lines. One that starts at its subcommand gets the page's programs.
fn with_program(page: &str, text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().take_while(|&word| word != "#").collect();
    let runs_a_program = match words.as_slice() {
        [] => false,
        ["cargo", "run", rest @ ..] => rest.iter().any(|word| is_program(word)),
        // Other cargo commands name a program as a package.
        ["cargo", ..] => false,
        _ => words.iter().any(|word| is_program(word.strip_prefix("./").unwrap_or(word))),
    };
    if runs_a_program && !words.iter().take(1).any(|word| GRID_COMMANDS.contains(word)) {
        return vec![text.to_owned()];
    }
    // A subcommand alone is only its name.
    if words.len() < 2 || FRAGMENTS.contains(&text) {
        return Vec::new();
    }
    let is_grid_command = GRID_COMMANDS.contains(&words[0]);
    let is_sokoban_command = SOKOBAN_COMMANDS.contains(&words[0]);
    let programs = if is_sokoban_command && (page.starts_with("sokoban") || !is_grid_command) {
        vec!["sokoban"]
    } else if !is_grid_command {
        Vec::new()
    } else if GRID_PUZZLES.contains(&page) {
        vec![page]
    } else if words[0] == "check" {
        // A whole check is slow, and the puzzles share the code that starts a user's program.
        vec!["day22-slabs"]
    } else {
        GRID_PUZZLES.to_vec()
    };
    programs.iter().map(|program| format!("{program} {text}")).collect()
}

/// Every way to keep or drop the parts of `line` that are in square brackets.
fn with_and_without_options(line: &str) -> Vec<String> {
    let Some((start, after)) = line.split_once(']') else { return vec![line.to_owned()] };
    let (before, option) = start.rsplit_once('[').expect("its brackets are in pairs");
    let mut lines = with_and_without_options(&format!("{before}{after}"));
    for line in with_and_without_options(&format!("{before}{option}{after}")) {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

/// Every way to fill in the placeholders among `words`.
fn filled_in(words: Vec<String>) -> Vec<Vec<String>> {
    let is_placeholder = |word: &String| word.chars().all(|letter| letter.is_ascii_uppercase());
    let Some(place) = words.iter().position(is_placeholder) else { return vec![words] };
    let Some((_, values)) = PLACEHOLDERS.iter().find(|(name, _)| *name == words[place]) else {
        panic!("add {} to PLACEHOLDERS, for `{}`", words[place], words.join(" "));
    };
    let mut filled = Vec::new();
    for value in *values {
        let mut words = words.clone();
        words[place] = value.to_string();
        filled.extend(filled_in(words));
    }
    filled
}

/// The command that `cargo run -p` would start, or else `words` as they are.
fn without_cargo(words: &[String]) -> Vec<String> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let command = match words.as_slice() {
        ["cargo", "run", "-p", program] => vec![*program],
        ["cargo", "run", "-p", program, "--", arguments @ ..] => [&[*program], arguments].concat(),
        _ => words.clone(),
    };
    assert!(is_program(command[0]), "teach this test to run `{}`", words.join(" "));
    command.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(page: &str, text: &str) -> Vec<String> {
        let code = Code { text: text.to_owned(), prints: None };
        read(page, &code).iter().map(Example::to_string).collect()
    }

    #[test]
    fn a_synopsis_stands_for_each_of_its_forms() {
        assert_eq!(
            lines("sokoban", "replay [FILE [SOLUTION]]"),
            [
                "sokoban replay",
                "sokoban replay my-input.txt",
                "sokoban replay my-input.txt my-solution.txt"
            ]
        );
        assert_eq!(lines("input", "generate [--seed N]").len(), 2 * GRID_PUZZLES.len());
        assert_eq!(lines("README", "cargo run -p sokoban -- list # all"), ["sokoban list"]);
        assert!(lines("README", "cargo doc -p sokoban").is_empty());
    }

    #[test]
    #[should_panic(expected = "teach this test")]
    fn a_command_that_is_not_understood_is_not_skipped() {
        lines("README", "time sokoban list");
    }
}
