//! Caves for `check`: traps, random ones, and ways to simplify one.

use std::ops::Range;

use itertools::iproduct;
use puzzle_core::{Cases, Mistake, Random, Realism, stretches};
use puzzle_parse::{Grid, Result};
use rand::RngExt;

use super::mistakes;
use crate::{
    Cave, Chiton,
    generate::{self, OFFICIAL_SIDE},
};

impl Cases for Chiton {
    const SIZES: &[usize] = &[3, 4, 5, 6, 8, 12, 20];
    const EDGE_CASES: &[&str] = &[
        "11\n11\n",
        "91\n23\n",
        "99\n99\n",
        // The safest path goes up, and then left.
        "19111\n19191\n11191\n99991\n99991\n",
        "11199\n99199\n11199\n19999\n11111\n",
        "7\n",
        "1928\n",
        "1\n9\n2\n",
        "19111\n11191\n",
    ];

    fn draw(random: &mut Random, side: Option<usize>, wild: bool) -> Result<String> {
        let mut risks = generate::cave(random, side)?.risks;
        if let Some(side) = side {
            let width = if wild { random.random_range(1..=2 * side) } else { side };
            // Walls of 9 among floors of 1 make paths wind.
            let is_maze = random.random_ratio(1, 3);
            risks = Grid::from_fn(side, width, |row, column| match risks[(row, column % side)] {
                _ if is_maze => [1, 9][usize::from(random.random_ratio(2, 5))],
                risk => risk,
            });
        }
        Ok(Cave { risks }.to_string())
    }

    fn realism(cave: &Cave) -> Realism {
        Realism::of(
            cave.width() == cave.height() && cave.width() > 1,
            cave.width() == OFFICIAL_SIDE,
        )
    }

    fn measure(cave: &Cave) -> String {
        format!("{} × {} risks", cave.height(), cave.width())
    }

    fn simpler(cave: &Cave) -> impl Iterator<Item = String> {
        let (height, width) = (cave.height(), cave.width());
        let square = iproduct!(stretches(height), stretches(width))
            .filter(|(rows, columns)| rows.len() == columns.len())
            // A large cave has too many pairs to try, so it loses like rows and columns.
            .filter(move |(rows, columns)| {
                height <= 16 || rows.len() > height / 8 || rows == columns
            });
        let oblong = stretches(height)
            .map(|rows| (rows, 0..0))
            .chain(stretches(width).map(|columns| (0..0, columns)));
        let cuts = square.chain(oblong).filter_map(|(rows, columns)| cut(cave, &rows, &columns));

        // Ones and nines read as floor and wall.
        let levelled = iproduct!([1, 9], stretches(height * width)).map(|(level, cells)| {
            let mut risks = cave.risks.clone();
            risks.cells[cells].iter_mut().filter(|risk| **risk != 1).for_each(|risk| *risk = level);
            risks
        });
        cuts.chain(levelled).map(|risks| Cave { risks }.to_string())
    }

    fn mistakes() -> Vec<Mistake<Cave>> {
        mistakes::all()
    }
}

/// The risks without these rows and columns, if any are left.
fn cut(cave: &Cave, rows: &Range<usize>, columns: &Range<usize>) -> Option<Grid<u8>> {
    let skip =
        |index, cut: &Range<usize>| if index < cut.start { index } else { index + cut.len() };
    let (height, width) = (cave.height() - rows.len(), cave.width() - columns.len());
    let risk = |row, column| cave.risks[(skip(row, rows), skip(column, columns))];
    (height * width > 0).then(|| Grid::from_fn(height, width, risk))
}
