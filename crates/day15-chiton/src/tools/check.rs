//! Caves for `check`: traps, random ones, and ways to simplify one.

use std::ops::Range;

use itertools::iproduct;
use puzzle_core::{Cases, Mistake, Random, Variety, stretches};
use puzzle_parse::{Grid, Result};
use rand::RngExt;

use super::mistakes;
use crate::{
    Cave, Chiton,
    generate::{self, OFFICIAL_SIDE},
};

/// Up to this height, shrinking tries every pair of a run of rows and a run of columns.
const MAX_EXHAUSTIVE_HEIGHT: usize = 16;
/// Above it, only runs longer than the height divided by this are paired freely.
const LONG_RUN_DIVISOR: usize = 8;
/// The risks that make a cave read as a maze.
const FLOOR: u8 = 1;
const WALL: u8 = 9;

impl Cases for Chiton {
    const DATE: (u16, u8) = (2021, 15);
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

    fn draw(random: &mut Random, side: Option<usize>, variety: Variety) -> Result<String> {
        let mut risks = generate::cave(random, side)?.risks;
        if let Some(side) = side {
            let width =
                if variety == Variety::Wild { random.random_range(1..=2 * side) } else { side };
            // Walls of 9 among floors of 1 make paths wind.
            let is_maze = random.random_ratio(1, 3);
            risks = Grid::from_fn(side, width, |row, column| {
                if !is_maze {
                    risks[(row, column % side)]
                } else if random.random_ratio(2, 5) {
                    WALL
                } else {
                    FLOOR
                }
            });
        }
        Ok(Cave { risks }.to_string())
    }

    fn keeps_guarantees(cave: &Cave) -> bool {
        cave.width() == cave.height() && cave.width() > 1
    }

    fn is_full_size(cave: &Cave) -> bool {
        cave.width() == OFFICIAL_SIDE && cave.height() == OFFICIAL_SIDE
    }

    fn measure(cave: &Cave) -> String {
        format!("{} × {} risks", cave.height(), cave.width())
    }

    fn simpler(cave: &Cave) -> impl Iterator<Item = String> {
        let (height, width) = (cave.height(), cave.width());
        let square = iproduct!(stretches(height), stretches(width))
            .filter(|(rows, columns)| rows.len() == columns.len())
            // A large cave has too many pairs to try, so a short run of rows is cut only
            // with the columns of the same numbers.
            .filter(move |(rows, columns)| {
                height <= MAX_EXHAUSTIVE_HEIGHT
                    || rows.len() > height / LONG_RUN_DIVISOR
                    || rows == columns
            });
        let oblong = stretches(height)
            .map(|rows| (rows, 0..0))
            .chain(stretches(width).map(|columns| (0..0, columns)));
        let cuts = square.chain(oblong).filter_map(|(rows, columns)| cut(cave, &rows, &columns));

        let levelled = iproduct!([FLOOR, WALL], stretches(height * width)).map(|(level, cells)| {
            let mut risks = cave.risks.clone();
            for risk in &mut risks.cells[cells] {
                if *risk != FLOOR {
                    *risk = level;
                }
            }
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
    let height = cave.height() - rows.len();
    let width = cave.width() - columns.len();
    if height == 0 || width == 0 {
        return None;
    }
    let risk = |row, column| cave.risks[(skip(row, rows), skip(column, columns))];
    Some(Grid::from_fn(height, width, risk))
}
