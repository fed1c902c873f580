//! Makes warehouses like the official ones.

use puzzle_core::{Random, within_size};
use puzzle_parse::{Grid, Result};
use rand::RngExt;

use crate::model::{Move, Plan, Warehouse};

pub(crate) const OFFICIAL_SIDE: usize = 50;
const MAX_SIDE: usize = 3000;
/// Room for the robot within its walls.
const MIN_SIDE: usize = 3;
/// At the official side, this makes the official 20,000 moves.
const MOVES_PER_CELL: usize = 8;
/// The boxes and the walls in every thousand inner cells.
const BOXES_PER_MILLE: i32 = 250;
const WALLS_PER_MILLE: i32 = 85;

pub(crate) fn plan(random: &mut Random, side: Option<usize>) -> Result<Plan> {
    let side = within_size(side.unwrap_or(OFFICIAL_SIDE), MIN_SIDE..=MAX_SIDE)?;
    let middle = (side - 1) / 2;
    let map = Grid::from_fn(side, side, |row, column| {
        let roll = random.random_range(0..1000);
        let is_border = row % (side - 1) == 0 || column % (side - 1) == 0;
        if is_border {
            b'#'
        } else if (row, column) == (middle, middle) {
            b'@'
        } else if roll < BOXES_PER_MILLE {
            b'O'
        } else if roll < BOXES_PER_MILLE + WALLS_PER_MILLE {
            b'#'
        } else {
            b'.'
        }
    });
    let random_move = |_| Move::ALL[random.random_range(0..Move::ALL.len())];
    let moves = (0..MOVES_PER_CELL * side * side).map(random_move).collect();
    Ok(Plan { warehouse: Warehouse::from_symbols(&map), moves })
}
