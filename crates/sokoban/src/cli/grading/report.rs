//! Writes the rows as they come, and their totals at the end.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    io::{self, BufWriter, StdoutLock, Write},
};

use itertools::Itertools;
use puzzle_cli::{Failure, Status, console};
use puzzle_parse::{Error, count, grouped};

use super::{
    Grader,
    row::{Grade, Row},
};
use crate::cli::source::Levels;
use sokoban_rules::{Level, Rules};

pub(in crate::cli) type Out = BufWriter<StdoutLock<'static>>;

/// What a command says of each answer.
pub(in crate::cli) trait RowWriter {
    /// Refuses a level that the command cannot work on.
    fn check(&self, _: &Level) -> Result<(), Error> {
        Ok(())
    }

    fn lists_unanswered_levels(&self) -> bool;

    /// The table's columns have fixed widths, so that a row need not wait for the others.
    fn heading(&self) -> String;

    /// Writes `row` in the table, or as `json` of play by those rules. Says whether all is well.
    fn write(&self, row: &Row, json: Option<Rules>, out: &mut Out) -> Result<bool, Failure>;
}

pub(super) struct Report<'a> {
    /// The level file, if there is one.
    levels: Option<&'a Levels>,
    grader: &'a Grader<'a>,
    out: Out,
    solved_levels: BTreeSet<usize>,
    /// The number of rows with each grade, apart from saved games.
    rows: BTreeMap<Grade, usize>,
    is_all_well: bool,
    pub(super) has_failed_row: bool,
    pub(super) has_bad_board: bool,
}

impl<'a> Report<'a> {
    pub(super) fn start(levels: Option<&'a Levels>, grader: &'a Grader) -> io::Result<Self> {
        let mut report = Self {
            levels,
            grader,
            out: BufWriter::new(io::stdout().lock()),
            solved_levels: BTreeSet::new(),
            rows: BTreeMap::new(),
            is_all_well: true,
            has_failed_row: false,
            has_bad_board: false,
        };
        if !grader.json {
            writeln!(report.out, "{}", grader.writer.heading())?;
        }
        Ok(report)
    }

    pub(super) fn add(&mut self, row: &Row) -> Result<(), Failure> {
        self.has_failed_row |= !row.has_passed();
        if !row.is_saved_game {
            *self.rows.entry(row.grade()).or_default() += 1;
            self.solved_levels.extend(row.number.filter(|_| row.grade() == Grade::Solved));
        }
        let Grader { writer, json, rules, .. } = *self.grader;
        self.is_all_well &= writer.write(row, json.then_some(rules), &mut self.out)?;
        Ok(())
    }

    pub(super) fn add_unanswered(&mut self, number: usize, level: &Level) -> Result<(), Failure> {
        if self.grader.writer.lists_unanswered_levels() {
            self.add(&Row::missing(number, level, "there is no answer"))?;
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// `ungraded` lines were for no level, and have no row.
    pub(super) fn finish(mut self, ungraded: usize) -> Result<Status, Failure> {
        let mut summary = self.to_string();
        if ungraded > 0 {
            summary += &format!(" Not graded: {} for no known level.", count(ungraded, "line"));
        }
        if let Some(bad @ 1..) = self.levels.map(|levels| levels.bad) {
            summary += &format!(" Left out: {}.", count(bad, "bad level"));
        }
        if !self.grader.json {
            writeln!(self.out, "\n{summary}")?;
        }
        self.flush()?;
        if self.grader.json {
            // Standard output stays one kind of object.
            console::aside(summary);
        }
        if self.has_bad_board || self.levels.is_some_and(|levels| levels.status == Status::Refused)
        {
            return Ok(Status::Refused);
        }
        Ok(Status::of(self.is_all_well && ungraded == 0 && !self.rows.is_empty()))
    }
}

/// The totals.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows: usize = self.rows.values().sum();
        if let Some(levels) = self.levels.map(|levels| levels.good.len()) {
            let solved = grouped(self.solved_levels.len() as u128);
            let by_any = if rows > levels { ", by at least one answer each" } else { "" };
            write!(f, "Solved {solved} of {}{by_any}. ", count(levels, "level"))?;
        }
        let tally = |(grade, &rows): (&Grade, &usize)| {
            format!("{} {}", grouped(rows as u128), grade.name())
        };
        write!(f, "{}: {}.", count(rows, "row"), self.rows.iter().map(tally).join(", "))
    }
}
