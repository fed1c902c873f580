//! Pushes a straight line of boxes of any length, without gathering them one by one.
//!
//! Boxes are all alike, so moving a line is the same as moving its first box to its far end.

use memchr::{memchr2, memrchr2};

use crate::model::{
    Move, Warehouse,
    warehouse::{BOX, FLOOR, RIGHT_HALF, WALL},
};

/// What came of a push.
pub(crate) struct Pushed {
    pub(crate) moved: bool,
    /// The boxes that it touched.
    pub(crate) boxes: usize,
}

impl Warehouse {
    /// Pushes the box in cell `next`, unless its load branches or bends.
    pub(crate) fn push_straight(&mut self, next: usize, step: Move) -> Option<Pushed> {
        match step {
            Move::Left | Move::Right => self.push_row(next, step),
            Move::Up | Move::Down => self.push_column(next, step),
        }
    }

    fn push_row(&mut self, next: usize, step: Move) -> Option<Pushed> {
        let box_width = 1 + usize::from(self.is_wide());
        let cells = &mut self.cells;
        let end = if step == Move::Right {
            next + memchr2(FLOOR, WALL, &cells[next..])?
        } else {
            memrchr2(FLOOR, WALL, &cells[..next])?
        };
        let moved = cells[end] == FLOOR;
        if moved {
            // Wide boxes move by half their width, so every cell of the row changes.
            if step == Move::Right {
                cells.copy_within(next..end, next + 1);
            } else {
                cells.copy_within(end + 1..=next, end);
            }
            cells[next] = FLOOR;
        }
        Some(Pushed { moved, boxes: end.abs_diff(next) / box_width })
    }

    fn push_column(&mut self, next: usize, step: Move) -> Option<Pushed> {
        let offset = self.offset(step);
        // From the left half of a box to its right half.
        let right = usize::from(self.is_wide());
        let cells = &mut self.cells[..];
        let first = next - usize::from(cells[next] == RIGHT_HALF);
        let mut end = first;
        let mut boxes = 0;
        while cells[end] == BOX {
            end = end.wrapping_add_signed(offset);
            boxes += 1;
        }
        match (cells[end], cells[end + right]) {
            (FLOOR, FLOOR) => {
                for half in 0..=right {
                    cells.swap(first + half, end + half);
                }
                Some(Pushed { moved: true, boxes })
            }
            (WALL, _) | (FLOOR, WALL) => Some(Pushed { moved: false, boxes }),
            _ => None,
        }
    }
}
