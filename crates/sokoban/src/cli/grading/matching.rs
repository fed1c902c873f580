//! Sorts the answers by level, and warns of those that have none.

use puzzle_cli::console;
use puzzle_parse::{count, printable};

use crate::cli::{
    answers::{Answer, LevelKey},
    level_index::LevelIndex,
    source::Levels,
};

/// The most lines that are warned of one by one.
const MAX_WARNINGS: usize = 20;

pub(super) struct Matched {
    /// The answers to each of the good levels, in the order of their file.
    pub(super) by_level: Vec<Vec<Answer>>,
    /// The number of lines that are for no level of the file.
    pub(super) unmatched: usize,
}

/// Warns of each line that has no level. Answers to levels that were not picked are left out.
pub(super) fn match_to_levels(
    answers: impl Iterator<Item = Answer>,
    levels: &Levels,
    file: &str,
) -> Matched {
    let index = LevelIndex::new(levels);
    // Most levels have one answer.
    let by_level = levels.good.iter().map(|_| Vec::with_capacity(1)).collect();
    let mut matched = Matched { by_level, unmatched: 0 };
    let mut counts_from_zero = false;
    for answer in answers {
        counts_from_zero |= matches!(answer.level, Ok(LevelKey::Number(0) | LevelKey::Both(0, _)));
        match answer.level.as_ref().map_err(String::clone).and_then(|key| index.number(key)) {
            Ok(number) => {
                if let Ok(place) = levels.good.binary_search_by_key(&number, |&(good, _)| good) {
                    matched.by_level[place].push(answer);
                }
            }
            Err(reason) => {
                matched.unmatched += 1;
                if matched.unmatched <= MAX_WARNINGS {
                    let file = printable(file);
                    console::warning(format_args!("{file}, line {}: {reason}", answer.line));
                }
            }
        }
    }
    if matched.unmatched > MAX_WARNINGS {
        let unnamed = count(matched.unmatched - MAX_WARNINGS, "more line");
        console::warning(format_args!("no level was found for {unnamed}"));
    }
    if counts_from_zero {
        console::warning(
            "if the answers count levels from 0, each was played on the wrong level: add 1 to \
             every `level`, or give the level's `title` in its place",
        );
    }
    matched
}
