//! `verify` and `explain` with an answer file: a row for every answer, and a summary.

mod matching;
pub(super) mod options;
pub(super) mod report;
pub(super) mod row;

use puzzle_cli::{Failure, Status};

use self::{
    matching::Matcher,
    report::{Report, RowWriter},
    row::{Outcome, Row},
};
use super::{
    answers::{Answer, Answers, LevelKey, Solution},
    source::{LevelSource, Levels},
};
use sokoban_rules::{Entry, Level, Notation, Rules, Written};

pub(super) struct Grader<'a> {
    /// The flags that say how boards are written.
    source: &'a LevelSource,
    notation: Notation,
    rules: Rules,
    json: bool,
    writer: &'a dyn RowWriter,
}

impl Grader<'_> {
    /// Grades a whole file, and gives the rows in the order of the `levels`.
    fn grade_by_level(&self, levels: &Levels, answers: Answers) -> Result<Status, Failure> {
        let mut matcher = Matcher::new(levels, &answers.name);
        // Most levels have one answer.
        let mut by_level: Vec<Vec<Answer>> =
            levels.good.iter().map(|_| Vec::with_capacity(1)).collect();
        let mut with_boards = Vec::new();
        for answer in answers {
            let answer = answer?;
            if let Ok(LevelKey::Board(_)) = answer.level {
                with_boards.push(answer);
            } else if let Ok(Some(place)) = matcher.place(&answer) {
                by_level[place].push(answer);
            }
        }

        let mut report = Report::start(Some(levels), self)?;
        for ((number, level), own) in levels.good.iter().zip(by_level) {
            if own.is_empty() {
                report.add_unanswered(*number, level)?;
            }
            for answer in own {
                report.add(&self.answer_row(Some(*number), level, answer))?;
            }
        }
        for answer in with_boards {
            self.grade_alone(answer, &mut report)?;
        }
        report.flush()?;
        matcher.finish(report.has_failed_row);
        report.finish(matcher.unmatched)
    }

    /// Writes a row for each line as soon as it arrives, since its sender may be waiting for that.
    fn grade_by_line(&self, levels: Option<&Levels>, answers: Answers) -> Result<Status, Failure> {
        let good = levels.map_or(&[][..], |levels| &levels.good);
        let mut matcher = levels.map(|levels| Matcher::new(levels, &answers.name));
        let mut is_answered = vec![false; good.len()];
        let mut report = Report::start(levels, self)?;
        for answer in answers {
            let answer = answer?;
            match &mut matcher {
                Some(matcher) if !matches!(answer.level, Ok(LevelKey::Board(_))) => {
                    match matcher.place(&answer) {
                        Ok(Some(place)) => {
                            is_answered[place] = true;
                            let (number, level) = &good[place];
                            report.add(&self.answer_row(Some(*number), level, answer))?;
                        }
                        Ok(None) => {}
                        Err(reason) => report.add(&Row::without_level(answer, reason))?,
                    }
                }
                _ => self.grade_alone(answer, &mut report)?,
            }
            report.flush()?;
        }
        for ((number, level), _) in
            good.iter().zip(is_answered).filter(|&(_, is_answered)| !is_answered)
        {
            report.add_unanswered(*number, level)?;
        }
        if let Some(matcher) = matcher {
            matcher.finish(report.has_failed_row);
        }
        report.finish(0)
    }

    /// Grades an answer on the board that it brings.
    fn grade_alone(&self, answer: Answer, report: &mut Report) -> Result<(), Failure> {
        let level = match &answer.level {
            Ok(LevelKey::Board(board)) => self.source.level_of(board).map_err(|error| {
                report.has_bad_board = true;
                format!("the board is bad: {error}")
            }),
            Ok(_) => Err("the line has no `board`, and no level file is named".to_owned()),
            Err(reason) => Err(reason.clone()),
        };
        match level {
            Ok(level) => report.add(&self.answer_row(None, &level, answer)),
            Err(reason) => report.add(&Row::without_level(answer, reason)),
        }
    }

    /// Grades the solutions and saved games that are stored with the levels.
    pub(super) fn grade_stored(&self, levels: &Levels) -> Result<Status, Failure> {
        let mut report = Report::start(Some(levels), self)?;
        for (number, level) in &levels.good {
            for entry in level.entries() {
                let (Entry::Solution(moves) | Entry::SavedGame(moves)) = entry else { continue };
                let row = Row::new(Some(*number), level, self.play(level, moves));
                report.add(&Row { is_saved_game: matches!(entry, Entry::SavedGame(_)), ..row })?;
            }
            if level.solutions().next().is_none() {
                report.add(&Row::missing(*number, level, "no solution is stored"))?;
            }
        }
        report.finish(0)
    }

    fn answer_row<'a>(&self, number: Option<usize>, level: &'a Level, answer: Answer) -> Row<'a> {
        let outcome = match answer.solution {
            Solution::Text(text) => self.play(level, &Written::answer(text)),
            Solution::Missing(reason) => Outcome::Missing(reason),
            Solution::Unreadable(reason) => Outcome::Unreadable(reason),
        };
        Row {
            answer_line: Some(answer.line),
            others: answer.others,
            ..Row::new(number, level, outcome)
        }
    }

    fn play(&self, level: &Level, moves: &Written) -> Outcome {
        match level.replay_by(self.rules, moves, &self.notation) {
            Ok(replay) => Outcome::Played(Box::new(replay)),
            Err(error) => Outcome::Unreadable(error.to_string()),
        }
    }
}
