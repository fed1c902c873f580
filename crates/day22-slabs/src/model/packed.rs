//! A small brick near the origin, as bit fields of one integer.
//!
//! That is a sixth of the memory, and large inputs spend most of their time waiting for memory.

use std::ops::RangeInclusive;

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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Packed(u64);

impl Packed {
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

/// The space that some packed bricks are in.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    /// The OR of their bits: a brick that reaches at least as far as any, and not much farther.
    far: Packed,
    /// The least and the greatest of their bottoms.
    lowest: usize,
    highest: usize,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { far: Packed(0), lowest: usize::MAX, highest: 0 };

    pub(crate) fn of(bricks: &[Packed]) -> Self {
        let one = |&far: &Packed| Self { far, lowest: far.low(Z), highest: far.low(Z) };
        bricks.iter().map(one).fold(Self::EMPTY, Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            far: Packed(self.far.0 | other.far.0),
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
        }
    }

    /// A length from 0 along `axis` that holds every brick.
    pub(crate) fn length(self, axis: usize) -> usize {
        self.far.high(axis) + 1
    }

    pub(crate) fn bottoms(self) -> RangeInclusive<usize> {
        self.lowest..=self.highest
    }
}
