//! A small brick near the origin, as bit fields of one integer.
//!
//! That is a sixth of the memory, and large inputs spend most of their time waiting for memory.

use super::brick::{Brick, X, Y, Z};

/// A run of bits.
#[derive(Clone, Copy)]
struct Field {
    start: u32,
    width: u32,
}

/// For each axis, the field of the low corner, and that of the length less one.
const LOW: [Field; 3] =
    [Field { start: 0, width: 12 }, Field { start: 12, width: 12 }, Field { start: 38, width: 26 }];
const EXTENT: [Field; 3] =
    [Field { start: 24, width: 4 }, Field { start: 28, width: 4 }, Field { start: 32, width: 6 }];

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
        let mut bits = 0;
        // Gathers the bits that do not fit, so that one branch tests every field.
        let mut excess = 0;
        for axis in [X, Y, Z] {
            for (value, Field { start, width }) in
                [(brick.low[axis], LOW[axis]), (brick.length(axis) - 1, EXTENT[axis])]
            {
                bits |= (value as u64) << start;
                excess |= value >> width;
            }
        }
        if excess == 0 { Some(Self(bits)) } else { None }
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
    fn field(self, Field { start, width }: Field) -> usize {
        (self.0 >> start & ((1 << width) - 1)) as usize
    }
}
