//! Relaxes whole anti-diagonals with SIMD minimums and additions, until nothing changes.
//!
//! To *relax* a cell is to lower its total if a neighbour offers a better one. Doing so until no
//! total changes is the Bellman-Ford algorithm, here in the order of the fast sweeping method
//! (Zhao, 2005). No two cells of one anti-diagonal touch, and all their neighbours lie on the
//! diagonals just before and after, so one instruction can relax many cells:
//!
//! ```text
//! . . a b        each cell of b takes the lesser of its two neighbours in a,
//! . a b .        and adds its own risk
//! a b . .
//! ```
//!
//! Sweeping forward alone finds the best path that never goes up or left.
//!
//! The front advances a few diagonals, then sweeps back and forth until every total behind it is
//! the best that can be had without going past it. When the front reaches the exit, that is the
//! answer. Paths seldom double back far, so only a window of recent diagonals is kept, and it
//! stays in the processor's cache.
//!
//! Totals have 16 bits and additions saturate, so a total is either exact or [`ROCK`].

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x32};

use super::diagonals::{Diagonals, LANES};
use crate::model::Tiled;

/// Diagonals that the front advances at a time.
const STRIDE: usize = 8;
/// Diagonals kept. A path that doubles back further ends the sweeps.
const WINDOW: usize = 64;
/// Sweeps of a diagonal, on average, beyond which a search is quicker.
const MAX_SWEEPS_PER_DIAGONAL: usize = 48;
/// The risk and the total of a lane outside the cave, and the total of a cell not yet reached.
const ROCK: u16 = u16::MAX;
/// About what a step of a safest path costs, on average.
const TYPICAL_RISK: usize = 3;

/// The least total risk, unless the cave is too winding or the total too large.
pub(crate) fn least_risk(level: Level, area: Tiled) -> Option<u64> {
    // The total of a longer path is unlikely to fit 16 bits.
    if area.diagonals() > usize::from(ROCK) / TYPICAL_RISK {
        return None;
    }
    let diagonals = Diagonals::new(area);
    let last = area.diagonals() - 1;
    let total =
        dispatch!(level, simd => Window::new(simd, &diagonals, &mut Vec::new()).cross(last))?;
    if total == ROCK {
        return None;
    }
    Some(total.into())
}

/// The last [`WINDOW`] diagonals, as a ring buffer of lines with a margin of rock on either side.
struct Window<'a, S> {
    simd: S,
    diagonals: &'a Diagonals,
    /// The distance from the start of one line to the start of the next.
    pitch: usize,
    risks: &'a mut [u16],
    totals: &'a mut [u16],
    sweeps: usize,
}

impl<'a, S: Simd> Window<'a, S> {
    #[inline(always)]
    fn new(simd: S, diagonals: &'a Diagonals, memory: &'a mut Vec<u16>) -> Self {
        let pitch = diagonals.lanes.next_multiple_of(LANES) + 2 * LANES;
        let length = WINDOW * pitch + LANES;
        memory.resize(2 * length + LANES, ROCK);
        // A vector that straddles two cache lines costs twice as much, so align the lines.
        let skip = memory.as_ptr().addr().wrapping_neg() / size_of::<u16>() % LANES;
        let (risks, totals) = memory[skip..].split_at_mut(length);
        Self { simd, diagonals, pitch, risks, totals, sweeps: 0 }
    }

    /// The total at the exit, which is the only cell of diagonal `last`.
    #[inline(always)]
    fn cross(mut self, last: usize) -> Option<u16> {
        self.open(0);
        self.totals[LANES] = 0;
        for first in (1..=last).step_by(STRIDE) {
            let front = last.min(first + STRIDE - 1);
            for diagonal in first..=front {
                self.open(diagonal);
            }
            self.sweep_forward(first, front);
            self.converge(first, front)?;
        }
        Some(self.totals[self.start(last) + self.diagonals.lanes - 1])
    }

    /// Sweeps back and forth until nothing changes, given changes from diagonal `changed` on.
    /// Gives up if that takes too many sweeps, or a change reaches the back of the window.
    #[inline(always)]
    fn converge(&mut self, mut changed: usize, front: usize) -> Option<()> {
        while self.sweeps <= MAX_SWEEPS_PER_DIAGONAL * (front + WINDOW) {
            let mut earliest = None;
            for diagonal in (0..front).rev() {
                if front - diagonal == WINDOW {
                    return None;
                } else if self.relax(diagonal, self.start(diagonal + 1)) {
                    earliest = Some(diagonal);
                } else if diagonal < changed {
                    break;
                }
            }
            let Some(earliest) = earliest else { return Some(()) };
            let Some(next) = self.sweep_forward(earliest + 1, front) else { return Some(()) };
            changed = next;
        }
        None
    }

    /// Relaxes each diagonal from the one before it. Returns the first that changed.
    #[inline(always)]
    fn sweep_forward(&mut self, first: usize, front: usize) -> Option<usize> {
        let mut changed = None;
        for diagonal in first..front + 1 {
            if self.relax(diagonal, self.start(diagonal - 1) - 1) {
                changed = changed.or(Some(diagonal));
            }
        }
        changed
    }

    /// Lets lane `i` of `diagonal` be entered from `totals[from + i]` or the total after that.
    /// Returns whether anything improved.
    #[inline(always)]
    fn relax(&mut self, diagonal: usize, from: usize) -> bool {
        let simd = self.simd;
        let lanes = self.vectors(diagonal);
        let to = self.start(diagonal) + lanes.start;
        let from = from + lanes.start;
        let length = lanes.len();
        let [totals, neighbours] = self
            .totals
            .get_disjoint_mut([to..to + length, from..from + length + 1])
            .expect("lines do not overlap");
        let pairs = vectors(&neighbours[..length]).zip(vectors(&neighbours[1..]));
        let cells = totals.as_chunks_mut().0.iter_mut().zip(vectors(&self.risks[to..to + length]));

        let load = |lanes: &[u16; LANES]| u16x32::load_array_ref(simd, lanes);
        let mut changes = u16x32::splat(simd, 0);
        for ((totals, risks), (one, other)) in cells.zip(pairs) {
            let old = load(totals);
            let new = load(one).min(load(other)).saturating_add(load(risks)).min(old);
            new.store_array(totals);
            changes |= new ^ old;
        }
        self.sweeps += 1;
        changes.simd_eq(0).any_false()
    }

    /// Brings `diagonal` into the window, in place of the oldest.
    #[inline(always)]
    fn open(&mut self, diagonal: usize) {
        let start = self.start(diagonal);
        let span = self.diagonals.span(diagonal);
        self.diagonals.copy(diagonal, &mut self.risks[start..]);
        self.risks[start + span.start - LANES..][..LANES].fill(ROCK);
        self.risks[start + span.end..][..LANES].fill(ROCK);
        let lanes = self.vectors(diagonal);
        self.totals[start + lanes.start - 1..=start + lanes.end].fill(ROCK);
    }

    /// Where lane 0 of `diagonal` is kept.
    #[inline(always)]
    fn start(&self, diagonal: usize) -> usize {
        diagonal % WINDOW * self.pitch + LANES
    }

    /// The lanes of `diagonal`, rounded out to whole vectors.
    #[inline(always)]
    fn vectors(&self, diagonal: usize) -> Range<usize> {
        let span = self.diagonals.span(diagonal);
        span.start / LANES * LANES..span.end.div_ceil(LANES) * LANES
    }
}

#[inline(always)]
fn vectors(lanes: &[u16]) -> std::slice::Iter<'_, [u16; LANES]> {
    lanes.as_chunks().0.iter()
}
