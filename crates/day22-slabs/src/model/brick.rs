//! One brick.

use std::fmt;

/// The largest coordinate, either side of 0. Any difference of two fits 64 bits.
pub(crate) const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// The axes, as indices into a corner. Z points up.
pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const Z: usize = 2;

/// A cuboid of unit cubes, above the ground at z = 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Brick {
    pub(crate) low: [i64; 3],
    pub(crate) high: [i64; 3],
}

impl Brick {
    /// The brick with these opposite corners.
    #[inline]
    pub(crate) fn between(one: [i64; 3], other: [i64; 3]) -> Self {
        let low = [X, Y, Z].map(|axis| one[axis].min(other[axis]));
        Self { low, high: [X, Y, Z].map(|axis| one[axis].max(other[axis])) }
    }

    /// The least x, y and z of its cubes.
    pub fn low(&self) -> [i64; 3] {
        self.low
    }

    /// The greatest x, y and z of its cubes.
    pub fn high(&self) -> [i64; 3] {
        self.high
    }

    /// Its length in cubes along `axis`.
    #[inline]
    pub(crate) fn length(&self, axis: usize) -> i64 {
        self.high[axis] - self.low[axis] + 1
    }

    /// The same brick with its lowest cubes at `bottom`.
    pub(crate) fn at_height(mut self, bottom: i64) -> Self {
        self.high[Z] = bottom + self.length(Z) - 1;
        self.low[Z] = bottom;
        self
    }
}

impl fmt::Display for Brick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y, z] = self.low;
        let [far_x, far_y, far_z] = self.high;
        write!(f, "{x},{y},{z}~{far_x},{far_y},{far_z}")
    }
}
