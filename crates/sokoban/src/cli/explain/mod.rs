//! `explain`: whether a level can be solved, and where a solution lost it.

mod findings;
mod story;

use std::{cell::RefCell, io::Write, ops::ControlFlow, time::Duration};

use puzzle_cli::{Failure, Status, console, progress, seconds};
use puzzle_parse::Error;
use serde_json::{Value, json};
use sokoban_rules::{Board, Level, Replay, Rules};
use sokoban_solver::{
    Solver,
    explain::{Analysis, Explainer},
};

use super::{
    grading::{
        options::GradingOptions,
        report::{Out, RowWriter},
        row::{Grade, Row},
    },
    solve::check_one_pusher,
    source::{Levels, heading},
    verify::play_each,
    workers::MEBIBYTE,
};
use findings::Findings;

#[derive(clap::Args)]
#[command(
    mut_arg("file", |arg| arg.index(1)),
    mut_arg("solution", |arg| arg.index(2).help("A solution file, answers as JSON Lines, or `-` for standard input [default: explain the levels]"))
)]
pub(super) struct Explain {
    #[command(flatten)]
    options: GradingOptions,
    /// The time for each search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// The memory for each search
    #[arg(long, value_name = "MIB", default_value_t = 1536, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
}

impl Explain {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let memory = (self.memory_limit as usize).saturating_mul(MEBIBYTE);
        let solver = Solver::new().time_limit(self.time_limit).memory_limit(memory);
        let explainer = Explainer { solver, watcher: &|_| ControlFlow::Continue(()) };
        let writer = &Explanations { explainer, last_level: RefCell::new(None) };
        let options = &self.options;
        options.grade_answers(writer, |levels, input| {
            if !options.solutions.is_given() {
                return self.explain_levels(writer, levels);
            }
            play_each(
                levels,
                &options.solutions,
                input,
                options.rules(),
                |number, level, _, replay| {
                    let findings = writer.findings(level, Some(&replay));
                    if options.json {
                        let row = Row::played(number, level, replay, false);
                        console::print_json(&object(&row, Some(&findings), options.rules()))?;
                    } else {
                        console::print(format_args!(
                            "{}: {}",
                            heading(number, level),
                            findings.solution_story(&replay)
                        ))?;
                    }
                    Ok(Status::of(findings.are_complete()))
                },
            )
        })
    }

    fn explain_levels(&self, writer: &Explanations, levels: &Levels) -> Result<Status, Failure> {
        let mut status = levels.status;
        for (index, (number, level)) in levels.good.iter().enumerate() {
            let findings = writer.findings(level, None);
            status = status.max(Status::of(findings.are_complete()));
            if self.options.json {
                let mut object = json!({ "level": number, "title": level.title() });
                findings.keys().into_iter().for_each(|(key, value)| object[key] = value);
                let is_plainly_solvable = findings.is_solvable() == Some(true);
                object["reason"] = json!((!is_plainly_solvable).then(|| findings.reason()));
                console::print_json(&object)?;
            } else {
                let gap = if index == 0 { "" } else { "\n" };
                console::print(format_args!(
                    "{gap}{}: {}",
                    heading(*number, level),
                    findings.level_story()
                ))?;
            }
        }
        Ok(status)
    }
}

struct Explanations<'a> {
    explainer: Explainer<'a>,
    /// The answers to a level mostly come together, so its fewest pushes are found only once.
    last_level: RefCell<Option<(Board, Analysis)>>,
}

impl Explanations<'_> {
    fn findings(&self, level: &Level, replay: Option<&Replay>) -> Findings {
        progress::watch("explaining", |_| {
            let mut last_level = self.last_level.borrow_mut();
            last_level.take_if(|(board, _)| board != level.board());
            let search = || (level.board().clone(), self.explainer.analyse(&level.play()));
            Findings::new(self.explainer, level, &last_level.get_or_insert_with(search).1, replay)
        })
    }
}

impl RowWriter for Explanations<'_> {
    fn check(&self, level: &Level) -> Result<(), Error> {
        level.board().refuse_own_goals("the solver").and_then(|()| check_one_pusher(level))
    }

    fn lists_unanswered_levels(&self) -> bool {
        false
    }

    fn heading(&self) -> String {
        line(["level", "status", "lost at", "pushes left", "reason"].map(str::to_owned))
    }

    fn write(&self, row: &Row, json: Option<Rules>, out: &mut Out) -> Result<bool, Failure> {
        let findings = row.level.map(|level| self.findings(level, row.replay()));
        let findings = findings.as_ref();
        if let Some(rules) = json {
            console::write_json(out, &object(row, findings, rules))?;
        } else {
            let shown = |value: Option<Value>| match value {
                None | Some(Value::Null) => "-".to_owned(),
                Some(Value::String(word)) => word,
                Some(number) => number.to_string(),
            };
            let cells = [
                row.level_cell(),
                row.grade().name().to_owned(),
                shown(findings.map(Findings::lost_at)),
                shown(findings.map(|findings| findings::pushes(findings.pushes_left))),
                row.remarks(reason(row, findings)),
            ];
            writeln!(out, "{}", line(cells))?;
        }
        // The next row may take a while.
        out.flush()?;
        Ok(row.grade() != Grade::Unreadable && findings.is_some_and(Findings::are_complete))
    }
}

fn line([level, status, lost_at, pushes_left, reason]: [String; 5]) -> String {
    format!("{level:>5}  {status:10}  {lost_at:>7}  {pushes_left:>11}  {reason}")
        .trim_end()
        .to_owned()
}

/// Why the answer fails. A lost position comes before whatever then ended the play.
fn reason(row: &Row, findings: Option<&Findings>) -> Option<String> {
    match (row.grade(), findings) {
        (Grade::Solved, _) => None,
        (_, Some(findings)) if findings.lost.is_some() => Some(findings.reason()),
        (Grade::Unfinished, Some(findings)) => Some(findings.reason()),
        (Grade::Illegal, Some(findings)) => {
            Some(format!("{}; {}", row.reason()?, findings.reason()))
        }
        _ => row.reason().map(str::to_owned),
    }
}

/// The row that `verify` would print, with the findings added.
fn object(row: &Row, findings: Option<&Findings>, rules: Rules) -> impl serde::Serialize {
    let mut keys = findings.map_or_else(Findings::no_keys, Findings::keys);
    keys.insert("reason".to_owned(), json!(reason(row, findings)));
    row.object_with(rules, keys)
}
