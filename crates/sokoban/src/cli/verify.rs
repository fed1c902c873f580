//! `verify`: plays solutions, and says how each ends.

use puzzle_cli::{Failure, Status, console, progress};
use puzzle_parse::{Error, count, printable};
use serde_json::{Value, json};

use super::source::{Filed, LevelSource, Levels, SolutionSource, heading, report, score};
use crate::{Level, Replay, level::Entry};

#[derive(clap::Args)]
pub(super) struct Verify {
    #[command(flatten)]
    levels: LevelSource,
    #[command(flatten)]
    solutions: SolutionSource,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<Status, Failure> {
        each_replay(&self.levels.open()?, &self.solutions, |number, level, solution, replay| {
            match self.json {
                true => console::print_json(&object(number, solution, replay))?,
                false => console::print(format_args!(
                    "{}: {}",
                    heading(number, level),
                    verdict(solution, replay)
                ))?,
            }
            let is_legal_saved_game = solution.is_saved_game && replay.illegal_step().is_none();
            Ok(Status::of(replay.is_solved() || is_legal_saved_game))
        })
    }
}

/// Plays every solution and saved game. One that cannot be read is reported, and hides no other.
pub(super) fn each_replay(
    levels: &Levels,
    solutions: &SolutionSource,
    mut judge: impl FnMut(usize, &Level, &Filed, &Replay) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut status = levels.status;
    let mut without = 0;
    for (number, level) in &levels.good {
        let own = solutions.open_in_file_order(levels, level)?;
        let is_reverse = |entry: &Entry| matches!(entry, Entry::ReversePlay(_));
        if !solutions.is_given() && level.appendix.iter().any(is_reverse) {
            console::note(format_args!("level {number}: reverse play was not checked"));
        }
        without += usize::from(own.is_empty());
        for solution in own {
            status = status.max(
                match progress::watch("verifying", |_| solution.replay(level, solutions.prefix)) {
                    Ok(replay) => judge(*number, level, &solution, &replay)?,
                    Err(failure) => report(&failure),
                },
            );
        }
    }
    if without == levels.good.len() {
        let error = Error::new("no solution is stored here");
        return Err(Failure::in_file(
            error.with_hint("name a solution file after the level file"),
            &levels.input.name,
        ));
    } else if without > 0 {
        console::note(format_args!(
            "left out, with no stored solution: {}",
            count(without, "level")
        ));
    }
    Ok(status)
}

fn verdict(solution: &Filed, replay: &Replay) -> String {
    let score = score(replay.moves(), replay.pushes());
    let astray = replay.game.boxes.iter().filter(|&&cell| !replay.game.board.is_goal(cell)).count();
    match replay.illegal_step() {
        Some(error) => {
            format!("not solved after {score}\n{}, {error}\n{replay}", printable(&solution.file))
        }
        None if solution.is_saved_game && astray > 0 => {
            format!("a saved game, legal through {score}\n")
        }
        None if solution.is_saved_game => format!("solved in {score} (a saved game)\n"),
        None if astray > 0 => format!(
            "not solved after {score}, with {} off the goals\n{replay}",
            count(astray, "box")
        ),
        None => format!("solved in {score}\n"),
    }
}

fn object(number: usize, solution: &Filed, replay: &Replay) -> Value {
    let mut object = json!({
        "level": number,
        "solved": replay.is_solved(),
        "moves": replay.moves(),
        "pushes": replay.pushes(),
    });
    if solution.is_saved_game {
        object["saved_game"] = json!(true);
    }
    if let Some(error) = replay.illegal_step() {
        object["illegal"] = json!({
            "line": error.line(),
            "column": error.column(),
            "reason": error.message(),
            "board": replay.to_string(),
        });
    }
    object
}
