//! Finds the level of each answer.

use std::collections::HashMap;

use itertools::Itertools;
use puzzle_cli::console;
use puzzle_parse::{count, printable};

use crate::cli::{
    answers::{Answer, LevelKey, quoted},
    selection::no_such_level,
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
    let titles = levels.good.iter().enumerate();
    let titles = titles.filter_map(|(index, (_, level))| Some((level.title()?, index)));
    let by_title = titles.into_group_map();

    let mut matched =
        Matched { by_level: levels.good.iter().map(|_| Vec::new()).collect(), unmatched: 0 };
    let mut counts_from_zero = false;
    for answer in answers {
        counts_from_zero |= answer.level == Ok(LevelKey::Number(0));
        match index_of(&answer, levels, &by_title) {
            Ok(Some(index)) => matched.by_level[index].push(answer),
            Ok(None) => {}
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

/// Where the level of `answer` is among the good ones, unless it is bad or was not picked.
fn index_of(
    answer: &Answer,
    levels: &Levels,
    by_title: &HashMap<&str, Vec<usize>>,
) -> Result<Option<usize>, String> {
    match answer.level.as_ref()? {
        LevelKey::Number(number) if (1..=levels.total).contains(number) => {
            Ok(levels.good.binary_search_by_key(number, |&(number, _)| number).ok())
        }
        LevelKey::Number(number) => Err(no_such_level(*number, levels.total).to_string()),
        LevelKey::Title(title) => {
            let shown = || quoted(&title.as_str().into());
            match by_title.get(title.as_str()).map(Vec::as_slice) {
                Some(&[index]) => Ok(Some(index)),
                Some(_) => Err(format!("several levels have the title {}", shown())),
                None if levels.first_picked.is_some() => Ok(None),
                None => Err(format!("no level has the title {}", shown())),
            }
        }
    }
}
