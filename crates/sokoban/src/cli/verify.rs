//! `verify`: plays solutions, and says how each ends.

use puzzle_cli::{Failure, Status, console, progress};
use puzzle_parse::{Error, count, printable};
use serde_json::{Value, json};

use super::source::{LevelSource, Levels, LoadedSolution, SolutionSource, heading, report};
use crate::{Level, Replay, level::Entry, tools::score::Score};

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
            if self.json {
                console::print_json(&object(number, solution, replay))?;
            } else {
                let verdict = verdict(solution, replay);
                console::print(format_args!("{}: {verdict}", heading(number, level)))?;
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
    mut describe: impl FnMut(usize, &Level, &LoadedSolution, &Replay) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut status = levels.status;
    let mut without_solution = 0;
    for (number, level) in &levels.good {
        let own = solutions.open_in_file_order(levels, level)?;
        let is_reverse = |entry: &Entry| matches!(entry, Entry::ReversePlay(_));
        if !solutions.is_given() && level.appendix.iter().any(is_reverse) {
            console::note(format_args!("level {number}: reverse play was not checked"));
        }
        without_solution += usize::from(own.is_empty());
        for solution in own {
            let outcome =
                match progress::watch("verifying", |_| solution.replay(level, solutions.prefix)) {
                    Ok(replay) => describe(*number, level, &solution, &replay)?,
                    Err(failure) => report(&failure),
                };
            status = status.max(outcome);
        }
    }
    if without_solution == levels.good.len() {
        let error = Error::new("no solution is stored here");
        return Err(Failure::in_file(
            error.with_hint("name a solution file after the level file"),
            &levels.input.name,
        ));
    } else if without_solution > 0 {
        console::note(format_args!(
            "left out, with no stored solution: {}",
            count(without_solution, "level")
        ));
    }
    Ok(status)
}

fn verdict(solution: &LoadedSolution, replay: &Replay) -> String {
    let score = Score::of(&replay.game);
    let off_goals =
        replay.game.boxes.iter().filter(|&&cell| !replay.game.board.is_goal(cell)).count();
    match replay.illegal_step() {
        Some(error) => {
            format!("not solved after {score}\n{}, {error}\n{replay}", printable(&solution.file))
        }
        None if solution.is_saved_game && off_goals > 0 => {
            format!("a saved game, legal through {score}\n")
        }
        None if solution.is_saved_game => format!("solved in {score} (a saved game)\n"),
        None if off_goals > 0 => format!(
            "not solved after {score}, with {} off the goals\n{replay}",
            count(off_goals, "box")
        ),
        None => format!("solved in {score}\n"),
    }
}

fn object(number: usize, solution: &LoadedSolution, replay: &Replay) -> Value {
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
