//! Finds the level that an answer is for.

use std::collections::HashMap;

use itertools::Itertools;

use super::{
    answers::{LevelKey, quoted},
    selection::no_such_level,
    source::Levels,
};

pub(super) struct LevelIndex<'a> {
    total: usize,
    /// Levels that were not picked are here too, so that picking changes no answer's level.
    numbers_by_title: HashMap<&'a str, Vec<usize>>,
    /// The titles that are integers, so that `007` and `7` can find each other.
    numbers_by_integer: HashMap<u64, Vec<usize>>,
}

impl<'a> LevelIndex<'a> {
    pub(super) fn new(levels: &'a Levels) -> Self {
        let all = levels.good.iter().chain(&levels.others);
        let titles = all.filter_map(|(number, level)| Some((level.title()?, *number)));
        let integers =
            titles.clone().filter_map(|(title, number)| Some((title.parse().ok()?, number)));
        Self {
            total: levels.total,
            numbers_by_integer: integers.into_group_map(),
            numbers_by_title: titles.into_group_map(),
        }
    }

    /// The number of the level that `key` names, or why it names none.
    pub(super) fn number(&self, key: &LevelKey) -> Result<usize, String> {
        let shown = |title: &str| quoted(&title.into());
        match key {
            LevelKey::Board(_) => {
                Err("the line brings its own `board`, which only `verify` and `explain` read"
                    .to_owned())
            }
            LevelKey::Number(number) => self.existing(*number),
            LevelKey::Title(title) => match self.titled(title) {
                &[number] => Ok(number),
                [] => Err(format!("no level has the title {}", shown(title))),
                _ => Err(format!("several levels have the title {}", shown(title))),
            },
            LevelKey::Both(number, title) => match self.titled(title) {
                numbers @ [other, ..] if !numbers.contains(number) => Err(format!(
                    "the `level` is {number}, but the title {} is that of level {other}",
                    shown(title)
                )),
                // A title that no level has may be the name of a run.
                _ => self.existing(*number),
            },
        }
    }

    fn existing(&self, number: usize) -> Result<usize, String> {
        if (1..=self.total).contains(&number) {
            return Ok(number);
        }
        Err(no_such_level(number, self.total).to_string())
    }

    fn titled(&self, title: &str) -> &[usize] {
        let by_integer = || self.numbers_by_integer.get(&title.parse().ok()?);
        self.numbers_by_title.get(title).or_else(by_integer).map_or(&[], Vec::as_slice)
    }
}
