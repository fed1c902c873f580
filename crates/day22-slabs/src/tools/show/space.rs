//! The box of cubes that a picture takes in, and which brick fills each cube.

use std::ops::RangeInclusive;

use itertools::iproduct;

use crate::{
    Brick,
    model::{X, Y, Z},
};

/// The most cubes drawn along each axis. A longer axis is scaled down.
const MAX_CUBES: [i64; 3] = [32, 32, 480];

#[derive(Clone, Copy)]
pub(super) struct Space {
    /// The real coordinates of the first drawn cube.
    pub(super) origin: [i64; 3],
    /// Real cubes to each drawn one.
    pub(super) grain: [i64; 3],
    /// Drawn cubes along each axis.
    pub(super) size: [usize; 3],
}

/// A drawn cube that a brick fills.
pub(super) struct Cube {
    pub(super) at: [usize; 3],
    pub(super) brick: u32,
}

impl Space {
    /// Takes in all of `bricks`, down to the ground. There is at least one.
    pub(super) fn around(bricks: impl Iterator<Item = Brick>) -> Self {
        let mut origin = [i64::MAX, i64::MAX, 1];
        let mut far = [i64::MIN; 3];
        for brick in bricks {
            for axis in [X, Y, Z] {
                origin[axis] = origin[axis].min(brick.low[axis]);
                far[axis] = far[axis].max(brick.high[axis]);
            }
        }
        let reach = [X, Y, Z].map(|axis| far[axis] - origin[axis]);
        let grain = [X, Y, Z].map(|axis| reach[axis] / MAX_CUBES[axis] + 1);
        let size = [X, Y, Z].map(|axis| (reach[axis] / grain[axis] + 1) as usize);
        Self { origin, grain, size }
    }

    /// The drawn cubes that `brick` reaches along `axis`.
    pub(super) fn span(&self, brick: Brick, axis: usize) -> RangeInclusive<usize> {
        let drawn = |at: i64| ((at - self.origin[axis]) / self.grain[axis]) as usize;
        drawn(brick.low[axis])..=drawn(brick.high[axis])
    }

    /// The real coordinate at which a drawn cube starts, as written on its axis.
    pub(super) fn number(&self, axis: usize, cube: usize) -> String {
        (self.origin[axis] + cube as i64 * self.grain[axis]).to_string()
    }

    /// The characters in the longest number on `axis`.
    pub(super) fn digits(&self, axis: usize) -> usize {
        self.number(axis, 0).len().max(self.number(axis, self.size[axis] - 1).len())
    }

    /// The cubes of `bricks`, which come with their indices, in order of z, then y, then x. Each
    /// view paints them in that order, so that nearer cubes cover farther ones.
    pub(super) fn cubes(&self, bricks: impl Iterator<Item = (usize, Brick)>) -> Vec<Cube> {
        let [width, depth, height] = self.size;
        let mut filled = vec![None; width * depth * height];
        for (index, brick) in bricks {
            for (z, y) in iproduct!(self.span(brick, Z), self.span(brick, Y)) {
                filled[(z * depth + y) * width..][self.span(brick, X)].fill(Some(index as u32));
            }
        }
        let places = iproduct!(0..height, 0..depth, 0..width);
        let cube =
            |((z, y, x), brick): (_, Option<u32>)| Some(Cube { at: [x, y, z], brick: brick? });
        places.zip(filled).filter_map(cube).collect()
    }
}
