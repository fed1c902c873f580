//! A board with what its file says about it, and a file of those.

use std::{fmt, str::FromStr, sync::Arc};

use itertools::Itertools;
use puzzle_parse::{Error, Result};

use crate::{Replay, board::Board, labels::Label, steps::Prefix};

#[derive(Debug, Default)]
pub(crate) struct Collection {
    /// The lines that come before the first level.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) header: Vec<String>,
    pub(crate) levels: Vec<Result<Level>>,
    /// What was read, but perhaps not as its author meant.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) warnings: Vec<String>,
}

/// A valid level: it has a pusher, as many boxes as goals, and walls all around.
///
/// It is displayed as its board, in XSB symbols.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub(crate) board: Arc<Board>,
    pub(crate) title: Option<String>,
    /// The line above the board, if it would be the title but for a `Title:` below.
    pub(crate) title_line: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) appendix: Vec<Entry>,
}

/// Something that follows a board in its file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Entry {
    Note(String),
    Solution(Written),
    /// Moves that must be legal, but need not solve the level.
    SavedGame(Written),
    /// Pulls that start from the solved position. They are kept, but never played.
    ReversePlay(Written),
}

impl Entry {
    /// What `moves` are, given the `label` that their file puts on them.
    pub(crate) fn of_moves(label: Option<Label>, moves: Written) -> Self {
        let mut steps = moves.text.lines().filter_map(|line| line.split('%').next());
        let marks_a_position = steps.any(|line| line.contains('*'));
        match label {
            // Reverse play starts with a jump, even if that is empty.
            _ if moves.text.trim_start().starts_with('[') => Self::ReversePlay(moves),
            Some(Label::SavedGame) => Self::SavedGame(moves),
            None if marks_a_position => Self::SavedGame(moves),
            _ => Self::Solution(moves),
        }
    }

    pub(crate) fn as_note(&self) -> Option<&str> {
        match self {
            Self::Note(note) => Some(note),
            _ => None,
        }
    }
}

/// A solution as it was written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) text: String,
    /// The lines of its file that come before it.
    pub(crate) lines_above: usize,
}

impl Written {
    pub(crate) fn alone(text: impl Into<String>) -> Self {
        Self { text: text.into(), lines_above: 0 }
    }
}

impl Level {
    pub(crate) fn new(board: Board) -> Self {
        Self {
            board: Arc::new(board),
            title: None,
            title_line: None,
            author: None,
            appendix: Vec::new(),
        }
    }

    /// Its title, with any control character spelled out.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The number of boxes, which is also the number of goals.
    pub fn boxes(&self) -> usize {
        self.board.boxes.len()
    }

    /// Plays `solution`: LURD, or the `b`, `m` and `M` steps.
    ///
    /// Fails if it cannot be read, or passes a limit. An illegal step only ends the [`Replay`].
    pub fn verify(&self, solution: impl AsRef<[u8]>) -> Result<Replay, Error> {
        self.replay(&Written::alone(puzzle_parse::decode(solution.as_ref())?), None)
    }

    /// [Verifies](Self::verify) each solution that was stored with the level.
    ///
    /// Saved games and reverse play are left out.
    pub fn verify_stored(&self) -> impl Iterator<Item = Result<Replay, Error>> + '_ {
        self.solutions().map(|solution| self.replay(solution, None))
    }

    pub(crate) fn replay(&self, solution: &Written, prefix: Option<Prefix>) -> Result<Replay> {
        Replay::new(&self.board, solution, prefix)
    }

    pub(crate) fn solutions(&self) -> impl Iterator<Item = &Written> {
        self.appendix.iter().filter_map(|entry| match entry {
            Entry::Solution(solution) => Some(solution),
            _ => None,
        })
    }
}

/// Reads a text that holds exactly one level.
impl FromStr for Level {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self, Error> {
        let only = crate::parse(input)?.into_iter().exactly_one();
        only.map_err(|levels| Error::new(format!("expected one level, found {}", levels.count())))?
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.board.fmt(f)
    }
}
