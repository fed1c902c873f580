//! Pushes of a few boxes, with no branch on what they meet.
//!
//! Cells are bytes, so a line of them is one integer, and masks do what a loop would. Each
//! function says whether the robot moves, or gives `None` if the push is too long for it.

use std::hint::select_unpredictable as select;

use crate::{
    Move,
    warehouse::{BOX, FLOOR, WALL},
};

/// Pushes a line of up to four narrow boxes, which amounts to moving the first behind the last.
#[inline(always)]
pub(crate) fn narrow(cells: &mut [u8], first: usize, offset: isize) -> Option<bool> {
    let (mut end, mut stop) = (0, BOX);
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
    let window =
        cells.get_mut(first.wrapping_sub(7 * usize::from(leftward))..)?.first_chunk_mut()?;
    let nearest_first = |line: u64| select(leftward, line.swap_bytes(), line);
    let line = nearest_first(u64::from_le_bytes(*window));
    let stops = !line & u64::from_le_bytes([BOX; 8]);
    if stops == 0 {
        return None;
    }
    let length = stops.trailing_zeros() / 8 * 8;
    let moved = (line >> length) as u8 == FLOOR;
    let boxes = line & ((1 << length) - 1);
    *window = nearest_first(select(moved, line ^ boxes | boxes << 8, line)).to_le_bytes();
    Some(moved)
}

/// Pushes wide boxes up or down, if they stand no more than three rows deep.
#[inline(always)]
pub(crate) fn vertical(cells: &mut [u8], touched: usize, offset: isize) -> Option<bool> {
    const EACH: u64 = u64::MAX / 255;
    // A load widens by a cell a row on each side, so it stays within eight cells.
    let start = |row: usize| touched.wrapping_add_signed(offset * row as isize - 3);
    let (mut rows, mut loads) = ([0; 4], [0; 4]);
    let (mut pressed, mut walls) = (1 << 24, 0);
    for row in 0..4 {
        rows[row] = u64::from_le_bytes(*cells.get(start(row)..)?.first_chunk()?);
        walls |= rows[row] & pressed;
        let (halves, is_right) = (rows[row] >> 1 & pressed, rows[row] >> 2 & EACH);
        pressed = halves | (halves & is_right) >> 8 | (halves & !is_right) << 8;
        loads[row] = pressed * 0xff;
    }
    let moved = walls == 0;
    // In a map under eight cells wide, the rows' windows would overlap.
    if moved & (pressed != 0) | (offset.unsigned_abs() < 8) {
        return None;
    }
    let mut arriving = 0;
    for row in 0..4 {
        let leaving = rows[row] & select(moved, loads[row], 0);
        *cells[start(row)..].first_chunk_mut()? = (rows[row] ^ leaving | arriving).to_le_bytes();
        arriving = leaving;
    }
    Some(moved)
}
