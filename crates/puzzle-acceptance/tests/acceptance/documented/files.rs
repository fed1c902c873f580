//! The files that the manual's examples name.

use std::fs;

use crate::{programs::root, scratch::Scratch};

/// The level's title, which proves on a screen that the file was read.
pub(super) const TITLE: &str = "My own level";
/// The level has one solution stored with it, and a longer one in a file.
#[cfg(unix)]
pub(super) const STORED_MOVES: usize = 2;
#[cfg(unix)]
pub(super) const FILED_MOVES: usize = 4;

pub(super) const FAILING_ANSWERS: &str = "attempts.jsonl";
/// The manual's answers to the levels that it generates.
const ATTEMPTS: &str = r#"{"level": 1, "solution": "right, right"}
{"level": 2, "solution": "down, down, left"}"#;

/// What a planner finds for the level.
const PLAN: &str = "(move player-01 pos-2-2 pos-3-2 dir-right)
(push-to-goal player-01 stone-01 pos-3-2 pos-4-2 pos-5-2 dir-right)";

/// A folder with an input for `program`, under each name that the manual uses for one.
pub(super) fn folder(program: &str) -> Scratch {
    let folder = Scratch::with(&[("my-solution.txt", "rlrR\n")]);
    folder.write("answers.jsonl", r#"{"level": 1, "solution": "right, right"}"#);
    folder.write("problem.pddl.soln", PLAN);
    let input = match program {
        "sokoban" => format!("######\n#@ $.#\n######\nTitle: {TITLE}\nSolution: rR\n"),
        // Fewer bricks would hardly touch, and a wrong solver could get them right.
        "day22-slabs" => folder.stdout("day22-slabs generate --size 100"),
        _ => folder.stdout(&format!("{program} generate --size 10")),
    };
    for name in ["my-input.txt", "your-input.txt", &format!("inputs/{program}/mine.txt")] {
        folder.write(name, &input);
    }
    if program == "sokoban" {
        folder.write("levels.sok", folder.stdout("sokoban generate --count 3 --size 8 --boxes 2"));
        folder.write(FAILING_ANSWERS, ATTEMPTS);
    }
    for name in ["progress.json", "sokoban-2.json"] {
        folder.write(name, r#"{"format": 2, "levels": {}}"#);
    }
    for picture in fs::read_dir(root().join("docs/pictures")).unwrap() {
        let name = picture.unwrap().file_name();
        folder.write(&format!("docs/pictures/{}", name.display()), "");
    }
    folder
}
