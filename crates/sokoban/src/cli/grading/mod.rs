//! `verify` with an answer file or `--all`: a row for every level, and a summary.

mod matching;
pub(super) mod row;
mod summary;

use std::io::{self, BufWriter, Write};

use puzzle_cli::{Failure, Status, console, progress};
use puzzle_core::table;

use self::{
    row::{Outcome, Row},
    summary::Summary,
};
use super::{
    answers::{self, Answer, Solution},
    source::Levels,
};
use crate::{
    Level,
    level::{Entry, Written},
    steps::Prefix,
    verifier::Rules,
};

pub(super) struct Grader<'a> {
    pub(super) levels: &'a Levels,
    pub(super) prefix: Option<Prefix>,
    pub(super) rules: Rules,
    pub(super) json: bool,
}

impl Grader<'_> {
    /// Grades the answer file with this `text` and `name`.
    pub(super) fn grade_answers(&self, text: &str, name: &str) -> Result<Status, Failure> {
        let matched = matching::match_to_levels(answers::read(text), self.levels, name);
        let rows =
            self.levels.good.iter().zip(matched.by_level).flat_map(|((number, level), own)| {
                let missing =
                    own.is_empty().then(|| Row::missing(*number, level, "there is no answer"));
                own.into_iter().map(|answer| self.answer_row(*number, level, answer)).chain(missing)
            });
        self.print(rows, Summary::new(self.levels, matched.unmatched))
    }

    /// Grades the solutions and saved games that are stored with the levels.
    pub(super) fn grade_stored(&self) -> Result<Status, Failure> {
        let rows = self.levels.good.iter().flat_map(|(number, level)| {
            let stored = level.appendix.iter().filter_map(|entry| {
                let (Entry::Solution(moves) | Entry::SavedGame(moves)) = entry else { return None };
                let is_saved_game = matches!(entry, Entry::SavedGame(_));
                Some(Row { is_saved_game, ..Row::new(*number, level, self.play(level, moves)) })
            });
            let has_none = level.solutions().next().is_none();
            stored.chain(has_none.then(|| Row::missing(*number, level, "no solution is stored")))
        });
        self.print(rows, Summary::new(self.levels, 0))
    }

    fn answer_row<'a>(&self, number: usize, level: &'a Level, answer: Answer) -> Row<'a> {
        let outcome = match answer.solution {
            Solution::Text(text) => self.play(level, &Written::alone(text)),
            Solution::Missing(reason) => Outcome::Missing(reason),
            Solution::Unreadable(reason) => Outcome::Unreadable(reason),
        };
        Row { answer_line: Some(answer.line), ..Row::new(number, level, outcome) }
    }

    fn play(&self, level: &Level, moves: &Written) -> Outcome {
        match level.replay_by(self.rules, moves, self.prefix) {
            Ok(replay) => Outcome::Played(Box::new(replay)),
            Err(error) => Outcome::Unreadable(error.to_string()),
        }
    }

    /// Rows are made one at a time, since each holds a whole game.
    fn print<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
        mut summary: Summary,
    ) -> Result<Status, Failure> {
        let rows = rows.inspect(|row| summary.add(row));
        if self.json {
            self.print_objects(rows)?;
            // Standard output stays one kind of object.
            console::aside(&summary);
        } else {
            let cells = rows.map(|row| row.cells());
            let table = progress::watch("verifying", |_| table(row::HEADINGS, cells));
            console::print(format_args!("{table}\n{summary}\n"))?;
        }
        Ok(self.levels.status.max(Status::of(summary.has_passed())))
    }

    /// All rows share a buffer, which saves a system call for each.
    fn print_objects<'a>(&self, rows: impl Iterator<Item = Row<'a>>) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        for row in rows {
            serde_json::to_writer(&mut out, &row.object(self.rules))?;
            writeln!(out)?;
        }
        out.flush()
    }
}
