//! How one solution ended, as a row of a table or as JSON.

use itertools::Itertools;
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};

use crate::cli::answers::{Answer, Members};
use sokoban_rules::{Level, Replay, Rules};

/// The keys that a row has only at times. An answer's own key of that name must not pass for ours.
const OCCASIONAL_KEYS: [&str; 6] =
    ["illegal", "saved_game", "skipped", "left_out", "note", "given"];

pub(in crate::cli) struct Row<'a> {
    /// The level's number in the level file, if it is from there.
    pub(in crate::cli) number: Option<usize>,
    pub(in crate::cli) level: Option<&'a Level>,
    pub(super) outcome: Outcome,
    /// The line of the answer file that it grades, and that line's other keys.
    pub(super) answer_line: Option<usize>,
    pub(super) others: Members,
    pub(super) is_saved_game: bool,
}

pub(in crate::cli) enum Outcome {
    Played(Box<Replay>),
    /// With the reason.
    Missing(String),
    Unreadable(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cli) enum Grade {
    Solved,
    Unfinished,
    Illegal,
    Unreadable,
    Missing,
}

impl Grade {
    pub(in crate::cli) fn name(self) -> &'static str {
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
    pub(super) fn new(number: Option<usize>, level: &'a Level, outcome: Outcome) -> Self {
        let others = Members::new();
        Self {
            number,
            level: Some(level),
            outcome,
            answer_line: None,
            others,
            is_saved_game: false,
        }
    }

    pub(super) fn missing(number: usize, level: &'a Level, reason: &str) -> Self {
        Self::new(Some(number), level, Outcome::Missing(reason.to_owned()))
    }

    pub(super) fn without_level(answer: Answer, reason: String) -> Self {
        Self {
            number: None,
            level: None,
            outcome: Outcome::Unreadable(reason),
            answer_line: Some(answer.line),
            others: answer.others,
            is_saved_game: false,
        }
    }

    pub(in crate::cli) fn played(
        number: usize,
        level: &'a Level,
        replay: Replay,
        is_saved_game: bool,
    ) -> Self {
        Self { is_saved_game, ..Self::new(Some(number), level, Outcome::Played(Box::new(replay))) }
    }

    pub(in crate::cli) fn grade(&self) -> Grade {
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

    pub(in crate::cli) fn replay(&self) -> Option<&Replay> {
        match &self.outcome {
            Outcome::Played(replay) => Some(replay),
            Outcome::Missing(_) | Outcome::Unreadable(_) => None,
        }
    }

    fn boxes(&self) -> usize {
        self.level.map_or(0, Level::boxes)
    }

    /// Where play ended, or at the start if nothing was played.
    fn boxes_on_goals(&self) -> usize {
        let Some(board) = self.level.map(Level::board) else { return 0 };
        let boxes = self.replay().map_or(&board.boxes[..], |replay| replay.game().box_cells());
        boxes.len() - board.boxes_off_goals(boxes)
    }

    fn board(&self) -> Option<String> {
        self.replay().map(Replay::to_string).or_else(|| self.level.map(Level::to_string))
    }

    /// Why the level is not solved.
    pub(in crate::cli) fn reason(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Played(replay) => replay.why_unsolved(),
            Outcome::Missing(reason) | Outcome::Unreadable(reason) => Some(reason),
        }
    }

    fn note(&self) -> Option<String> {
        self.replay()?.note()
    }

    /// The first cell of a table's row. A line with its own board may give that a number.
    pub(in crate::cli) fn level_cell(&self) -> String {
        let given =
            || self.others.get("level").filter(|_| self.level.is_some())?.get().parse().ok();
        self.number.or_else(given).map_or_else(|| "-".to_owned(), |number| number.to_string())
    }

    /// The last cell of a table's row: the `reason`, with any note and the answer's line.
    pub(in crate::cli) fn remarks(&self, reason: Option<String>) -> String {
        let remarks = reason.into_iter().chain(self.note()).join("; ");
        match self.answer_line {
            Some(line) if !remarks.is_empty() => format!("answer {line}: {remarks}"),
            _ => remarks,
        }
    }

    pub(in crate::cli) fn cells(&self) -> [String; 6] {
        let is_legal_saved_game = self.is_saved_game && self.has_passed();
        let reason = self.reason().filter(|_| !is_legal_saved_game).map(str::to_owned);
        [
            self.level_cell(),
            if is_legal_saved_game { "saved game" } else { self.grade().name() }.to_owned(),
            self.replay().map_or(0, Replay::moves).to_string(),
            self.replay().map_or(0, Replay::pushes).to_string(),
            format!("{}/{}", self.boxes_on_goals(), self.boxes()),
            self.remarks(reason),
        ]
    }

    pub(in crate::cli) fn object(&self, rules: Rules) -> impl Serialize {
        self.object_with(rules, Map::new())
    }

    /// The same, with `more` keys, which replace any of the same name.
    pub(in crate::cli) fn object_with(
        &self,
        rules: Rules,
        more: Map<String, Value>,
    ) -> impl Serialize {
        let mut object = json!({
            "level": self.number,
            "solved": self.grade() == Grade::Solved,
            "moves": self.replay().map_or(0, Replay::moves),
            "pushes": self.replay().map_or(0, Replay::pushes),
            "boxes": self.boxes(),
            "boxes_on_goals": self.boxes_on_goals(),
            "status": self.grade().name(),
            "reason": self.reason(),
            "title": self.level.and_then(Level::title),
            "board": self.board(),
        });
        if let Some(line) = self.answer_line {
            object["answer_line"] = json!(line);
        }
        if self.is_saved_game {
            object["saved_game"] = json!(true);
        }
        if rules.is_lenient {
            object["skipped"] = json!(self.replay().map_or(0, Replay::skipped_steps));
            object["solution"] = json!(self.replay().map(Replay::lurd));
        }
        if let Some(replay) = self.replay() {
            if let Some(note) = replay.note() {
                object["left_out"] = json!(replay.left_out());
                object["note"] = json!(note);
            }
            if let Some(error) = replay.illegal_step() {
                object["illegal"] = json!({
                    "line": error.line(),
                    "column": error.column(),
                    "reason": error.message(),
                    "board": replay.to_string(),
                });
            }
        }
        let Value::Object(mut ours) = object else { unreachable!("it is an object") };
        ours.extend(more);
        Object { ours, theirs: &self.others }
    }
}

/// A row's own keys, and those of its answer.
struct Object<'a> {
    ours: Map<String, Value>,
    theirs: &'a Members,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // An answer that brings its own board may call it what it likes.
        let is_theirs_to_name = |key: &str| ["level", "title"].contains(&key);
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in &self.ours {
            match self.theirs.get(key) {
                Some(theirs) if value.is_null() && is_theirs_to_name(key) => {
                    map.serialize_entry(key, theirs)?;
                }
                _ => map.serialize_entry(key, value)?,
            }
        }
        let mut given = indexmap::IndexMap::new();
        for (key, value) in self.theirs.iter().filter(|(key, _)| !is_theirs_to_name(key)) {
            if self.ours.contains_key(key) || OCCASIONAL_KEYS.contains(&key.as_str()) {
                given.insert(key, value);
            } else {
                map.serialize_entry(key, value)?;
            }
        }
        if !given.is_empty() {
            map.serialize_entry("given", &given)?;
        }
        map.end()
    }
}
