//! The moves that a player has made and undone.

use puzzle_parse::{Error, Result};
use serde::{Deserialize, Serialize};

use sokoban_rules::{Level, Move};

/// The moves that were made, and after them those that can be redone.
#[derive(Debug, Clone, Default)]
pub(super) struct History {
    pub(super) moves: Vec<Move>,
    /// The number of moves by the end of each step or click, rising. Undo and redo stop there.
    stops: Vec<usize>,
}

/// A history as text. Both parts are LURD, with a space wherever undo and redo stop.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenHistory {
    /// The moves that lead to the position.
    pub made: String,
    /// The moves that can be redone from there.
    pub undone: String,
}

impl WrittenHistory {
    /// How many moves lead to the position.
    pub fn moves_made(&self) -> usize {
        moves_in(&self.made)
    }
}

impl History {
    pub(super) fn read(level: &Level, written: &WrittenHistory) -> Result<Self> {
        let mut lurd = String::new();
        let mut stops = Vec::new();
        let mut total = 0;
        for word in written.made.split_whitespace().chain(written.undone.split_whitespace()) {
            lurd += word;
            total += moves_in(word);
            stops.push(total);
        }
        let replay = level.verify(&lurd)?;
        if let Some(error) = replay.illegal_step() {
            return Err(error.clone());
        }
        // In any other form, a letter might not be exactly one move.
        if replay.lurd() != lurd {
            return Err(Error::new("the moves are not plain LURD"));
        }
        Ok(Self { moves: replay.game().history().to_vec(), stops })
    }

    /// The text of this history, when its first `made` moves are made.
    pub(super) fn write(&self, made: usize) -> WrittenHistory {
        let mut written = WrittenHistory::default();
        let mut start = 0;
        for &stop in &self.stops {
            let text = if stop <= made { &mut written.made } else { &mut written.undone };
            if !text.is_empty() {
                text.push(' ');
            }
            for step in &self.moves[start..stop] {
                step.write_to(text);
            }
            start = stop;
        }
        written
    }

    /// Adds `step` after the first `made` moves, in the place of all that could be redone.
    pub(super) fn add(&mut self, made: usize, step: Move) {
        if made < self.moves.len() {
            self.moves.truncate(made);
            self.stops.truncate(self.stops.partition_point(|&stop| stop <= made));
        }
        self.moves.push(step);
    }

    /// Ends a step or a click.
    pub(super) fn add_stop(&mut self) {
        self.stops.push(self.moves.len());
    }

    /// Makes undo and redo stop after this many `moves` too, though that may be within a click.
    pub(super) fn split_at(&mut self, moves: usize) {
        if let (1.., Err(place)) = (moves, self.stops.binary_search(&moves)) {
            self.stops.insert(place, moves);
        }
    }

    pub(super) fn stop_before(&self, made: usize) -> Option<usize> {
        if made == 0 {
            return None;
        }
        let earlier = &self.stops[..self.stops.partition_point(|&stop| stop < made)];
        Some(earlier.last().copied().unwrap_or(0))
    }

    pub(super) fn stop_after(&self, made: usize) -> Option<usize> {
        self.stops.get(self.stops.partition_point(|&stop| stop <= made)).copied()
    }
}

fn moves_in(lurd: &str) -> usize {
    lurd.bytes().filter(u8::is_ascii_alphabetic).count()
}
