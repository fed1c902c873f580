//! A small brick near the origin, in one integer.
//!
//! That is a sixth of the memory, and large inputs spend most of their time waiting for memory.

use crate::{
    Brick,
    brick::{X, Y, Z},
};

/// Where each field starts and how many bits it has: the low corner, and the length less one.
const LOW: [(u32, u32); 3] = [(0, 12), (12, 12), (38, 26)];
const EXTENT: [(u32, u32); 3] = [(24, 4), (28, 4), (32, 6)];

/// Its bottom is in the top bits, so these sort from the lowest up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Packed(pub(crate) u64);

impl Packed {
    /// A brick that reaches at least as far as any of `bricks` on each axis, and not much farther.
    pub(crate) fn bound(bricks: &[Self]) -> Self {
        Self(bricks.iter().fold(0, |bits, brick| bits | brick.0))
    }

    /// `brick`, if it fits.
    #[inline(always)]
    pub(crate) fn new(brick: &Brick) -> Option<Self> {
        let (mut bits, mut excess) = (0, 0);
        for axis in [X, Y, Z] {
            for (value, (start, width)) in
                [(brick.low[axis], LOW[axis]), (brick.length(axis) - 1, EXTENT[axis])]
            {
                bits |= (value as u64) << start;
                excess |= value >> width;
            }
        }
        (excess == 0).then_some(Self(bits))
    }

    #[inline(always)]
    pub(crate) fn low(self, axis: usize) -> usize {
        self.field(LOW[axis])
    }

    /// Its length along `axis`, less one.
    #[inline(always)]
    pub(crate) fn extent(self, axis: usize) -> usize {
        self.field(EXTENT[axis])
    }

    #[inline(always)]
    pub(crate) fn high(self, axis: usize) -> usize {
        self.low(axis) + self.extent(axis)
    }

    pub(crate) fn unpack(self) -> Brick {
        Brick {
            low: [X, Y, Z].map(|axis| self.low(axis) as i64),
            high: [X, Y, Z].map(|axis| self.high(axis) as i64),
        }
    }

    #[inline(always)]
    fn field(self, (start, width): (u32, u32)) -> usize {
        (self.0 >> start & ((1 << width) - 1)) as usize
    }
}
