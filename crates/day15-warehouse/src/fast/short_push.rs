//! Branchless pushes of a few boxes.
//!
//! Cells are bytes, so a window of eight is one integer, and masks do what a loop would
//! ([SWAR](https://en.wikipedia.org/wiki/SWAR), or SIMD within a register). Each function says
//! whether the robot moves, or gives `None` if the push is too long for it.

use std::hint::select_unpredictable as select;

use crate::model::{
    Move,
    warehouse::{BOX, FLOOR, RIGHT_HALF, WALL},
};

/// The cells that one integer holds.
const WINDOW: usize = size_of::<u64>();
const CELL_BITS: u32 = u8::BITS;

/// Pushes a line of up to four narrow boxes, which amounts to moving the first behind the last.
#[inline(always)]
pub(crate) fn narrow(cells: &mut [u8], first: usize, offset: isize) -> Option<bool> {
    // The nearest cell that is not a box, and what it holds. Going from far to near leaves it last.
    let mut end = 0;
    let mut stop = BOX;
    for distance in [4, 3, 2, 1] {
        let index = first.wrapping_add_signed(offset * distance);
        let cell = *cells.get(index).unwrap_or(&WALL);
        (end, stop) = select(cell == BOX, (end, stop), (index, cell));
    }
    if stop == BOX {
        return None;
    }
    let moved = stop == FLOOR;
    cells[end] = select(moved, BOX, WALL);
    cells[first] = select(moved, FLOOR, BOX);
    Some(moved)
}

/// Pushes up to three wide boxes along a row, by shifting eight cells as one integer.
#[inline(always)]
pub(crate) fn sideways(cells: &mut [u8], first: usize, step: Move) -> Option<bool> {
    let leftward = step == Move::Left;
    let window = cells
        .get_mut(first.wrapping_sub((WINDOW - 1) * usize::from(leftward))..)?
        .first_chunk_mut()?;
    let nearest_first = |line: u64| select(leftward, line.swap_bytes(), line);
    let line = nearest_first(u64::from_le_bytes(*window));
    // A bit for each cell that is not part of a box.
    let stops = !line & u64::from_le_bytes([BOX; WINDOW]);
    if stops == 0 {
        return None;
    }
    let box_bits = stops.trailing_zeros() / CELL_BITS * CELL_BITS;
    let moved = (line >> box_bits) as u8 == FLOOR;
    let boxes = line & ((1 << box_bits) - 1);
    *window = nearest_first(select(moved, line ^ boxes | boxes << CELL_BITS, line)).to_le_bytes();
    Some(moved)
}

/// Pushes wide boxes up or down, if they stand no more than three rows deep.
#[inline(always)]
pub(crate) fn vertical(cells: &mut [u8], touched: usize, offset: isize) -> Option<bool> {
    /// Three rows of boxes, and the row that the last of them moves into.
    const ROWS: usize = 4;
    /// The place of the touched cell in its window. A load widens by at most a cell a row on each
    /// side, so this leaves room for it.
    const MIDDLE: isize = 3;
    /// The lowest bit of every cell. The masks below use that bit to mark a cell.
    const LOW_BITS: u64 = u64::from_le_bytes([1; WINDOW]);
    /// The shifts that bring the bit for a box, and the bit for a right half, down to it.
    const BOX_SHIFT: u32 = BOX.trailing_zeros();
    const RIGHT_SHIFT: u32 = (RIGHT_HALF ^ BOX).trailing_zeros();

    let start = |row: usize| touched.wrapping_add_signed(offset * row as isize - MIDDLE);
    let mut rows = [0; ROWS];
    // For each row, all the bits of the cells that would move.
    let mut loads = [0; ROWS];
    // The cells of the current row that are pushed on.
    let mut pressed = 1 << (MIDDLE as u32 * CELL_BITS);
    let mut walls = 0;
    for row in 0..ROWS {
        rows[row] = u64::from_le_bytes(*cells.get(start(row)..)?.first_chunk()?);
        // Only a wall has its lowest bit set.
        walls |= rows[row] & pressed;
        let halves = rows[row] >> BOX_SHIFT & pressed;
        let is_right = rows[row] >> RIGHT_SHIFT & LOW_BITS;
        // Each half of a box takes its other half along.
        pressed = halves | (halves & is_right) >> CELL_BITS | (halves & !is_right) << CELL_BITS;
        loads[row] = pressed * u64::from(u8::MAX);
    }
    let moved = walls == 0;
    let is_too_deep = moved & (pressed != 0);
    let windows_overlap = offset.unsigned_abs() < WINDOW;
    if is_too_deep | windows_overlap {
        return None;
    }
    let mut arriving = 0;
    for row in 0..ROWS {
        let leaving = rows[row] & select(moved, loads[row], 0);
        *cells[start(row)..].first_chunk_mut()? = (rows[row] ^ leaving | arriving).to_le_bytes();
        arriving = leaving;
    }
    Some(moved)
}
