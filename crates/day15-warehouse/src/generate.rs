//! Makes warehouses like the official ones.

use puzzle_core::{Random, within_size};
use puzzle_parse::{Grid, Result};
use rand::RngExt;

use crate::{Move, Plan, Warehouse};

pub(crate) const OFFICIAL_SIDE: usize = 50;
const MAX_SIDE: usize = 3000;

pub(crate) fn plan(random: &mut Random, side: Option<usize>) -> Result<Plan> {
    let side = within_size(side.unwrap_or(OFFICIAL_SIDE), 3..=MAX_SIDE)?;
    let middle = (side - 1) / 2;
    let map = Grid::from_fn(side, side, |row, column| match random.random_range(0..1000) {
        _ if row % (side - 1) == 0 || column % (side - 1) == 0 => b'#',
        _ if (row, column) == (middle, middle) => b'@',
        0..250 => b'O',
        250..335 => b'#',
        _ => b'.',
    });
    // Eight moves a cell makes the official 20,000.
    let moves = (0..8 * side * side).map(|_| Move::ALL[random.random_range(0..4)]).collect();
    Ok(Plan { warehouse: Warehouse::from_symbols(&map), moves })
}
