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

/// A [`Step`] in a quarter of the memory, since one push can move every box on the map.
pub(crate) enum Outcome {
    /// The robot moved, and so did the boxes that were at these indices of `cells`, if any.
    Moved(Vec<u32>),
    Blocked(Option<(usize, usize)>),
}

impl Warehouse {
    /// Makes the robot try one move.
    pub fn step(&mut self, step: Move) -> Step {
        match self.attempt(step) {
            Outcome::Moved(load) if load.is_empty() => Step::Walked,
            Outcome::Moved(load) => Step::Pushed(self.positions(&load).collect()),
            Outcome::Blocked(wall) => Step::Blocked(wall),
        }
    }

    pub(crate) fn attempt(&mut self, step: Move) -> Outcome {
        let next = self.robot.wrapping_add_signed(self.offset(step));
        let mut load = Vec::new();
        if let Err(wall) = self.push(next, step, &mut load) {
            let (row, column) = ((wall / self.stride).wrapping_sub(1), wall % self.stride);
            return Outcome::Blocked(
                (row < self.height() && column < self.width()).then_some((row, column)),
            );
        }
        self.robot = next;
        Outcome::Moved(load)
    }

    /// The row and column of each box in `load`.
    pub(crate) fn positions(&self, load: &[u32]) -> impl ExactSizeIterator<Item = (usize, usize)> {
        load.iter().map(|&index| self.position(index as usize))
    }

    /// Clears the cell `next` by pushing, or gives the wall that prevents it.
    ///
    /// `load` is left with the left cell of each box that was touched.
    pub(crate) fn push(
        &mut self,
        next: usize,
        step: Move,
        load: &mut Vec<u32>,
    ) -> Result<(), usize> {
        let (offset, wide) = (self.offset(step), usize::from(self.is_wide()));
        let cells = &mut self.cells[..];
        load.clear();
        press(cells, next, load)?;

        let mut gathered = 0;
        while let Some(&left) = load.get(gathered) {
            gathered += 1;
            let ahead = (left as usize).wrapping_add_signed(offset);
            if step != Move::Right {
                press(cells, ahead, load)?;
            }
            if step != Move::Left {
                press(cells, ahead + wide, load)?;
            }
        }
        // The farthest goes first, so that each box moves into cells already cleared.
        for left in load.iter().rev().map(|&left| left as usize) {
            let ahead = left.wrapping_add_signed(offset);
            (cells[left + wide], cells[left]) = (FLOOR, FLOOR);
            (cells[ahead + wide], cells[ahead]) = (RIGHT_HALF, BOX);
        }
        Ok(())
    }
}

/// Adds the box in cell `index`, if any, to the load. A wall there is the error.
#[inline(always)]
fn press(cells: &[u8], index: usize, load: &mut Vec<u32>) -> Result<(), usize> {
    let left = index as u32 - u32::from(cells[index] == RIGHT_HALF);
    match cells[index] {
        WALL => return Err(index),
        FLOOR => {}
        _ if load.last() == Some(&left) => {}
        _ => load.push(left),
    }
    Ok(())
}
