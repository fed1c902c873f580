//! One move, in full generality: gather the load, then shift it.

use crate::{
    Move, Warehouse,
    warehouse::{BOX, FLOOR, RIGHT_HALF, WALL},
};

/// What came of a move. Positions are a row and a column, from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// The robot stepped onto floor.
    Walked,
    /// The robot moved, and so did the boxes that were at these positions, nearest first.
    Pushed(Vec<(usize, usize)>),
    /// Nothing moved, because of the wall at this position, or with `None` the map's edge.
    Blocked(Option<(usize, usize)>),
}

impl Warehouse {
    /// Makes the robot try one move.
    pub fn step(&mut self, step: Move) -> Step {
        let next = self.robot.wrapping_add_signed(self.offset(step));
        let mut load = Vec::new();
        if let Err(wall) = self.push(next, step, &mut load) {
            let (row, column) = ((wall / self.stride).wrapping_sub(1), wall % self.stride);
            return Step::Blocked(
                (row < self.height() && column < self.width()).then_some((row, column)),
            );
        }
        self.robot = next;
        if load.is_empty() {
            return Step::Walked;
        }
        Step::Pushed(load.into_iter().map(|index| self.position(index)).collect())
    }

    /// Clears the cell `next` by pushing, or gives the wall that prevents it.
    ///
    /// `load` is left with the left cell of each box that was touched.
    pub(crate) fn push(
        &mut self,
        next: usize,
        step: Move,
        load: &mut Vec<usize>,
    ) -> Result<(), usize> {
        let (offset, wide) = (self.offset(step), usize::from(self.is_wide()));
        let cells = &mut self.cells[..];
        load.clear();
        press(cells, next, load)?;

        let mut gathered = 0;
        while let Some(&left) = load.get(gathered) {
            gathered += 1;
            let ahead = left.wrapping_add_signed(offset);
            if step != Move::Right {
                press(cells, ahead, load)?;
            }
            if step != Move::Left {
                press(cells, ahead + wide, load)?;
            }
        }
        // The farthest goes first, so that each box moves into cells already cleared.
        for &left in load.iter().rev() {
            let ahead = left.wrapping_add_signed(offset);
            (cells[left + wide], cells[left]) = (FLOOR, FLOOR);
            (cells[ahead + wide], cells[ahead]) = (RIGHT_HALF, BOX);
        }
        Ok(())
    }
}

/// Adds the box in cell `index`, if any, to the load. A wall there is the error.
#[inline(always)]
fn press(cells: &[u8], index: usize, load: &mut Vec<usize>) -> Result<(), usize> {
    let left = index - usize::from(cells[index] == RIGHT_HALF);
    match cells[index] {
        WALL => return Err(index),
        FLOOR => {}
        _ if load.last() == Some(&left) => {}
        _ => load.push(left),
    }
    Ok(())
}
