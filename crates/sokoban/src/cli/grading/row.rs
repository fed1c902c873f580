//! How one solution ended, as a row of a table or as JSON.

use serde_json::{Value, json};

use crate::{Level, Replay, verifier::Rules};

pub(super) const HEADINGS: [&str; 6] =
    [">level", "status", ">moves", ">pushes", ">on goals", "reason"];

pub(in crate::cli) struct Row<'a> {
    pub(super) number: usize,
    pub(super) level: &'a Level,
    pub(super) outcome: Outcome,
    /// The line of the answer file that it grades.
    pub(super) answer_line: Option<usize>,
    pub(super) is_saved_game: bool,
}

pub(in crate::cli) enum Outcome {
    Played(Box<Replay>),
    /// With the reason.
    Missing(String),
    Unreadable(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Solved,
    Unfinished,
    Illegal,
    Unreadable,
    Missing,
}

impl Grade {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
            Self::Missing => "missing",
        }
    }
}

impl<'a> Row<'a> {
    pub(super) fn new(number: usize, level: &'a Level, outcome: Outcome) -> Self {
        Self { number, level, outcome, answer_line: None, is_saved_game: false }
    }

    pub(super) fn missing(number: usize, level: &'a Level, reason: &str) -> Self {
        Self::new(number, level, Outcome::Missing(reason.to_owned()))
    }

    pub(in crate::cli) fn played(
        number: usize,
        level: &'a Level,
        replay: Replay,
        is_saved_game: bool,
    ) -> Self {
        Self { is_saved_game, ..Self::new(number, level, Outcome::Played(Box::new(replay))) }
    }

    pub(super) fn grade(&self) -> Grade {
        match &self.outcome {
            Outcome::Played(replay) if replay.is_solved() => Grade::Solved,
            Outcome::Played(replay) if replay.illegal_step().is_some() => Grade::Illegal,
            Outcome::Played(_) => Grade::Unfinished,
            Outcome::Missing(_) => Grade::Missing,
            Outcome::Unreadable(_) => Grade::Unreadable,
        }
    }

    /// A saved game need only be legal.
    pub(in crate::cli) fn has_passed(&self) -> bool {
        self.grade() == Grade::Solved || self.is_saved_game && self.grade() == Grade::Unfinished
    }

    fn replay(&self) -> Option<&Replay> {
        match &self.outcome {
            Outcome::Played(replay) => Some(replay),
            Outcome::Missing(_) | Outcome::Unreadable(_) => None,
        }
    }

    /// Where play ended, or at the start if nothing was played.
    fn boxes_on_goals(&self) -> usize {
        let board = &self.level.board;
        let boxes = self.replay().map_or(&board.boxes, |replay| &replay.game.boxes);
        boxes.iter().filter(|&&cell| board.is_goal(cell)).count()
    }

    /// Why the level is not solved.
    fn reason(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Played(replay) if replay.is_solved() => None,
            Outcome::Played(replay) => Some(match replay.illegal_step() {
                Some(error) => error.message(),
                None => "the steps end before every box is on a goal",
            }),
            Outcome::Missing(reason) | Outcome::Unreadable(reason) => Some(reason),
        }
    }

    pub(super) fn cells(&self) -> [String; HEADINGS.len()] {
        let is_legal_saved_game = self.is_saved_game && self.has_passed();
        let reason = match (self.reason(), self.answer_line) {
            _ if is_legal_saved_game => String::new(),
            (None, _) => String::new(),
            (Some(reason), Some(line)) => format!("answer {line}: {reason}"),
            (Some(reason), None) => reason.to_owned(),
        };
        [
            self.number.to_string(),
            if is_legal_saved_game { "saved game" } else { self.grade().name() }.to_owned(),
            self.replay().map_or(0, Replay::moves).to_string(),
            self.replay().map_or(0, Replay::pushes).to_string(),
            format!("{}/{}", self.boxes_on_goals(), self.level.boxes()),
            reason,
        ]
    }

    pub(in crate::cli) fn object(&self, rules: Rules) -> Value {
        let mut object = json!({
            "level": self.number,
            "solved": self.grade() == Grade::Solved,
            "moves": self.replay().map_or(0, Replay::moves),
            "pushes": self.replay().map_or(0, Replay::pushes),
            "boxes": self.level.boxes(),
            "boxes_on_goals": self.boxes_on_goals(),
            "status": self.grade().name(),
            "reason": self.reason(),
        });
        if let Some(line) = self.answer_line {
            object["answer_line"] = json!(line);
        }
        if self.is_saved_game {
            object["saved_game"] = json!(true);
        }
        if rules == Rules::Lenient {
            object["skipped"] = json!(self.replay().map_or(0, Replay::skipped_steps));
            object["solution"] = json!(self.replay().map(Replay::lurd));
        }
        if let Some(replay) = self.replay()
            && let Some(error) = replay.illegal_step()
        {
            object["illegal"] = json!({
                "line": error.line(),
                "column": error.column(),
                "reason": error.message(),
                "board": replay.to_string(),
            });
        }
        object
    }
}
