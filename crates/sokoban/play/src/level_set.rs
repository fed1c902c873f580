//! The levels that a game offers, and the solutions that are known for them.

use std::cell::OnceCell;

use itertools::Itertools;
use puzzle_parse::printable;

use sokoban_rules::{Entry, Format, Level};

use crate::{Bests, Progress, level_name};

/// A collection of levels, as a player goes through it. An `index` is a place among them, from 0.
pub struct LevelSet {
    /// The name of their file, or `None` for the built-in levels.
    file: Option<String>,
    header: Vec<String>,
    /// Each with its number in the file.
    pub levels: Vec<(usize, Level)>,
    /// The bests among each level's stored solutions. They are replayed when first needed.
    stored: Vec<OnceCell<Option<Bests>>>,
}

impl LevelSet {
    /// The `levels` of a `file`, which also had this `header`.
    pub fn new(file: Option<&str>, header: Vec<String>, levels: Vec<(usize, Level)>) -> Self {
        let stored = vec![OnceCell::new(); levels.len()];
        Self { file: file.map(printable), header, levels, stored }
    }

    /// Adds a level after the last, and gives its index.
    pub fn add(&mut self, level: Level) -> usize {
        let number = self.levels.last().map_or(1, |(last, _)| last + 1);
        self.levels.push((number, level));
        self.stored.push(OnceCell::new());
        self.levels.len() - 1
    }

    /// What to call the collection.
    pub fn name(&self) -> &str {
        self.file.as_deref().unwrap_or("Fifteen lessons")
    }

    /// The level at `index`.
    pub fn level(&self, index: usize) -> &Level {
        &self.levels[index].1
    }

    /// What to call a level at the top of a screen.
    pub fn heading(&self, index: usize) -> String {
        let (number, level) = &self.levels[index];
        level_name::heading(*number, level)
    }

    /// What to call a level in a list.
    pub fn label(&self, index: usize) -> String {
        let (number, level) = &self.levels[index];
        level_name::label(*number, level)
    }

    /// The level's `Comment:` line, which is shown under its board.
    pub fn comment(&self, index: usize) -> Option<&str> {
        comment(self.level(index))
    }

    /// The best of the player's solutions and the file's.
    pub fn bests(&self, index: usize, progress: &Progress) -> Option<Bests> {
        Bests::of_both(progress.bests(self.level(index)).cloned(), self.stored_bests(index))
    }

    /// Where the level was left, and its best by moves.
    pub fn remark(&self, index: usize, progress: &Progress) -> String {
        let level = self.level(index);
        let mut parts = Vec::new();
        if let moves @ 1.. = progress.moves_made(level) {
            parts.push(format!("left at move {moves}"));
        }
        if let Some(Bests { by_moves, .. }) = self.bests(index, progress) {
            let is_own = progress.bests(level).is_some_and(|own| own.by_moves == by_moves);
            parts.push(format!("{}{}", if is_own { "" } else { "in the file: " }, by_moves.score));
        }
        parts.join(" · ")
    }

    /// The first level that was left unfinished, or else the first that has no solution.
    pub fn next_to_play(&self, progress: &Progress) -> usize {
        let indices = || 0..self.levels.len();
        let unfinished = indices().find(|&index| progress.moves_made(self.level(index)) > 0);
        let unsolved = || indices().find(|&index| self.bests(index, progress).is_none());
        unfinished.or_else(unsolved).unwrap_or(0)
    }

    /// The player's best solutions and then the file's, each with what to call it.
    pub fn solutions(&self, index: usize, progress: &Progress) -> Vec<(&'static str, String)> {
        let own = (progress.bests(self.level(index)), ["your best", "your best by pushes"]);
        let stored = (self.stored_bests(index), ["the file's best", "the file's best by pushes"]);
        let mut solutions = Vec::new();
        for (bests, labels) in [own, stored] {
            let lurds =
                bests.into_iter().flat_map(Bests::solutions).map(|solution| solution.lurd.clone());
            solutions.extend(labels.into_iter().zip(lurds));
        }
        solutions
    }

    /// All the levels as SOK, with the player's solutions, unless there are none.
    pub fn export(&self, progress: &Progress) -> Option<String> {
        let levels = || self.levels.iter().map(|(_, level)| level);
        levels().find_map(|level| progress.bests(level))?;
        let solved = levels().map(|level| progress.with_solutions(level)).collect_vec();
        let solved = solved.iter().collect_vec();
        Some(Format::plainest_for(&solved).write(&self.header, &solved))
    }

    fn stored_bests(&self, index: usize) -> Option<&Bests> {
        // Every built-in level has a solution, so counting those would leave none to solve.
        self.file.as_ref()?;
        self.stored[index].get_or_init(|| Bests::stored_with(self.level(index))).as_ref()
    }
}

/// The text of a level's `Comment:` line.
pub fn comment(level: &Level) -> Option<&str> {
    level
        .entries()
        .iter()
        .filter_map(Entry::as_note)
        .find_map(|note| note.strip_prefix("Comment: "))
}
