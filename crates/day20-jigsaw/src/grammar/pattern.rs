//! The format of a pattern, and the sea monster drawn in it.

use std::{str::FromStr, sync::LazyLock};

use itertools::Itertools;
use puzzle_parse::{Error, Text, within_limit};

use crate::model::Pattern;

/// The most `#` cells in a pattern, and the most rows or columns. Each cell is a pass over the image.
const MAX_CELLS: usize = 1024;

static SEA_MONSTER: LazyLock<Pattern> = LazyLock::new(|| {
    let drawing = "\
        ..................#.\n\
        #....##....##....###\n\
        .#..#..#..#..#..#...";
    drawing.parse().expect("the drawing is a pattern")
});

impl Pattern {
    /// The official monster.
    pub fn sea_monster() -> &'static Self {
        &SEA_MONSTER
    }

    /// Reads a drawing in `#`, with `.` or spaces between. Rows may be ragged, and margins are dropped.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        puzzle_parse::read(input.as_ref(), crate::NAME, Self::from_text)
    }

    fn from_text(text: Text) -> Result<Self, Error> {
        let mut cells = Vec::new();
        for (row, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty()) {
            let symbols = text.row(line, "`#`, `.` or a space", |symbol| {
                if b"#. ".contains(&symbol) { Some(()) } else { None }
            })?;
            let columns = || symbols.iter().positions(|&symbol| symbol == b'#');
            within_limit(
                "`#` cells in the pattern",
                (cells.len() + columns().count()) as u128,
                MAX_CELLS,
            )?;
            cells.extend(columns().map(|column| (row, column)));
        }
        let Some((top, bottom)) = cells.iter().map(|&(row, _)| row).minmax().into_option() else {
            return Err(text.error(text.first_line(), "this pattern has no `#`"));
        };
        let columns = cells.iter().map(|&(_, column)| column);
        let (left, right) = columns.minmax().into_option().expect("there is a cell");
        let size = (bottom - top + 1, right - left + 1);
        within_limit("rows or columns in the pattern", size.0.max(size.1) as u128, MAX_CELLS)?;
        Ok(Self {
            cells: cells.into_iter().map(|(row, column)| (row - top, column - left)).collect(),
            size,
        })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self, Error> {
        Self::parse(input)
    }
}
