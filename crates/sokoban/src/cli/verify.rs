//! `verify`: plays solutions, and says how each ends.

use std::io::Write;

use puzzle_cli::{Failure, Input, Status, console, progress};
use puzzle_parse::{Error, count, printable};

use super::{
    grading::{
        options::GradingOptions,
        report::{Out, RowWriter},
        row::Row,
    },
    source::{Levels, LoadedSolution, SolutionSource, heading, report},
};
use sokoban_rules::{Entry, Level, Replay, Rules, Score};

#[derive(clap::Args)]
pub(super) struct Verify {
    #[command(flatten)]
    options: GradingOptions,
    /// Give every level a row, and fail those with no stored solution
    #[arg(long)]
    all: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let options = &self.options;
        let rules = options.rules();
        options.grade_answers(&Verdicts, |levels, input| {
            if self.all && !options.solutions.is_given() {
                levels.good.iter().for_each(|(number, level)| note_reverse_play(*number, level));
                return options.grader(&Verdicts).grade_stored(levels);
            }
            play_each(
                levels,
                &options.solutions,
                input,
                rules,
                |number, level, solution, replay| {
                    if !options.json {
                        let verdict = verdict(solution, &replay);
                        console::print(format_args!("{}: {verdict}", heading(number, level)))?;
                    }
                    let row = Row::played(number, level, replay, solution.is_saved_game);
                    if options.json {
                        console::print_json(&row.object(rules))?;
                    }
                    Ok(Status::of(row.has_passed()))
                },
            )
        })
    }
}

struct Verdicts;

impl RowWriter for Verdicts {
    fn lists_unanswered_levels(&self) -> bool {
        true
    }

    fn heading(&self) -> String {
        line(["level", "status", "moves", "pushes", "on goals", "reason"].map(str::to_owned))
    }

    fn write(&self, row: &Row, json: Option<Rules>, out: &mut Out) -> Result<bool, Failure> {
        match json {
            Some(rules) => console::write_json(out, &row.object(rules))?,
            None => writeln!(out, "{}", line(row.cells()))?,
        }
        Ok(row.has_passed())
    }
}

fn line([level, status, moves, pushes, on_goals, reason]: [String; 6]) -> String {
    format!("{level:>5}  {status:10}  {moves:>5}  {pushes:>6}  {on_goals:>8}  {reason}")
        .trim_end()
        .to_owned()
}

/// Plays every solution and saved game. One that cannot be read is reported, and hides no other.
pub(super) fn each_replay(
    levels: &Levels,
    solutions: &SolutionSource,
    mut describe: impl FnMut(usize, &Level, &LoadedSolution, &Replay) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    play_each(levels, solutions, None, Rules::STRICT, |number, level, solution, replay| {
        describe(number, level, solution, &replay)
    })
}

/// Like [`each_replay`], by any `rules`. The solution file may have been read already, as `input`.
pub(super) fn play_each(
    levels: &Levels,
    solutions: &SolutionSource,
    input: Option<&Input>,
    rules: Rules,
    mut describe: impl FnMut(usize, &Level, &LoadedSolution, Replay) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let mut status = levels.status;
    let mut without_solution = 0;
    let notation = solutions.notation();
    for (number, level) in &levels.good {
        let own = match input {
            Some(input) => LoadedSolution::all_in(input, levels)?,
            None => solutions.open_in_file_order(levels, level)?,
        };
        if !solutions.is_given() {
            note_reverse_play(*number, level);
        }
        without_solution += usize::from(own.is_empty());
        for solution in own {
            let play = |_: &_| level.replay_by(rules, &solution.written, &notation);
            let outcome = match progress::watch("verifying", play) {
                Ok(replay) => {
                    replay.note().iter().for_each(console::note);
                    describe(*number, level, &solution, replay)?
                }
                Err(error) => report(&Failure::in_file(error, &solution.file)),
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

fn note_reverse_play(number: usize, level: &Level) {
    if level.entries().iter().any(|entry| matches!(entry, Entry::ReversePlay(_))) {
        console::note(format_args!("level {number}: reverse play was not checked"));
    }
}

fn verdict(solution: &LoadedSolution, replay: &Replay) -> String {
    let mut score = Score::of(replay.game()).to_string();
    if replay.skipped_steps() > 0 {
        score += &format!(" and {}", count(replay.skipped_steps(), "skipped step"));
    }
    let off_goals = replay.game().board().boxes_off_goals(replay.game().box_cells());
    match replay.illegal_step() {
        Some(error) => {
            format!("not solved after {score}\n{}, {error}\n{replay}", printable(&solution.file))
        }
        None if solution.is_saved_game && off_goals > 0 => {
            format!("a saved game, legal through {score}\n")
        }
        None if solution.is_saved_game => format!("solved in {score} (a saved game)\n"),
        None if off_goals > 0 => {
            let goals = if replay.game().board().own_goals.is_some() {
                "their own goals"
            } else {
                "the goals"
            };
            let budget =
                if replay.is_out_of_steps() { ", at the limit of --max-steps" } else { "" };
            format!(
                "not solved after {score}, with {} off {goals}{budget}\n{replay}",
                count(off_goals, "box")
            )
        }
        None => format!("solved in {score}\n"),
    }
}
