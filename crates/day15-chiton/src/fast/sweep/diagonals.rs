//! Serves the risks of a tiled cave one anti-diagonal at a time.
//!
//! Each row of the cave is stored rotated by its row number, so that a diagonal's cells lie side
//! by side. Cells that the rotation wraps round belong to a repeat, and are stored as they are
//! there:
//!
//! ```text
//! a b c        diagonal 0:  a  f' h'       ' marks a cell of the repeat to the left,
//! d e f   ->   diagonal 1:  b  d  i'         whose risk is one less
//! g h i        diagonal 2:  c  e  g
//! ```
//!
//! Any diagonal of any repeat is then one of these lines, with one number added to all of it.

use std::ops::Range;

use super::block::{LANES, OUTSIDE};
use crate::model::{MAX_RISK, Tiled, raised, rise};

/// Lanes that are filled together: few enough that their rows stay in the processor's cache.
const LANES_AT_ONCE: usize = 128;
/// The most lanes that a narrow cave's lines are widened to, and the most bytes spent on that.
const WIDENED_LANES: usize = 512;
const MAX_WIDENED_BYTES: usize = 1 << 24;

/// The rotated cave. A place along a line is a lane, and lanes count along the shorter side.
pub(super) struct Skewed {
    /// A line after a line, and a vector to spare, because lines are read in whole vectors.
    risks: Vec<u8>,
    line_lanes: usize,
    lines: usize,
    /// How many repeats of the cave lie side by side in a line.
    repeats: usize,
    /// The shorter and the longer side of the tiled cave.
    lanes: usize,
    length: usize,
}

impl Skewed {
    pub(super) fn new(area: Tiled) -> Self {
        let height = area.cave.height();
        let width = area.cave.width();
        let line_lanes = height.min(width);
        let lines = height.max(width);
        // Mirroring the cave in its main diagonal changes no answer.
        let (lane_stride, stride) = if height <= width { (width, 1) } else { (1, width) };

        let mut risks = vec![0; line_lanes * lines + LANES];
        let cells = &area.cave.risks.cells[..];
        for first in (0..line_lanes).step_by(LANES_AT_ONCE) {
            let end = line_lanes.min(first + LANES_AT_ONCE);
            for (diagonal, line) in risks.chunks_exact_mut(line_lanes).take(lines).enumerate() {
                // The lanes from here on have wrapped round.
                let wrap = (diagonal + 1).clamp(first, end);
                for (lane, risk) in (first..).zip(&mut line[first..wrap]) {
                    *risk = cells[lane * lane_stride + (diagonal - lane) * stride];
                }
                for (lane, risk) in (wrap..).zip(&mut line[wrap..end]) {
                    *risk = cells[lane * lane_stride + (lines + diagonal - lane) * stride];
                }
                for risk in &mut line[wrap..end] {
                    // Risks wrap, so adding 8 takes 1 away.
                    *risk = raised(*risk, MAX_RISK - 1);
                }
            }
        }
        let lanes = area.height.min(area.width);
        let length = area.height.max(area.width);
        Self { risks, line_lanes, lines, repeats: 1, lanes, length }.widened()
    }

    /// Copying a short line costs as much as copying a few vectors, so this stores several repeats
    /// of a narrow cave in each.
    fn widened(self) -> Self {
        let repeats = (WIDENED_LANES / self.line_lanes)
            .min(self.lanes / self.line_lanes)
            .min(MAX_WIDENED_BYTES / self.risks.len());
        if repeats <= 1 {
            return self;
        }
        // After this many diagonals the risks are the same again. Starting there keeps every
        // lane's column from being negative.
        let period = usize::from(MAX_RISK) * self.lines;
        let line_lanes = repeats * self.line_lanes;
        let mut risks = vec![0; self.lines * line_lanes + LANES];
        for line in 0..self.lines {
            self.copy(line + repeats * period, 0..line_lanes, &mut risks[line * line_lanes..]);
        }
        Self { risks, line_lanes, repeats, ..self }
    }

    /// The lanes in which `diagonal` lies inside the cave. Past the exit there are none.
    #[inline(always)]
    fn span(&self, diagonal: usize) -> Range<usize> {
        let end = self.lanes.min(diagonal + 1);
        diagonal.saturating_sub(self.length - 1).min(end)..end
    }

    /// Writes the risks in these `lanes` of `diagonal` to `output`, and then junk up to [`LANES`].
    #[inline(always)]
    fn copy(&self, diagonal: usize, lanes: Range<usize>, output: &mut [u8]) {
        // A diagonal is made of pieces, each a stored line with a rise of its own.
        for piece in lanes.start / self.line_lanes..lanes.end.div_ceil(self.line_lanes) {
            let piece_start = piece * self.line_lanes;
            let along = diagonal - piece_start;
            let rise = rise(piece * self.repeats + along / self.lines);
            let line = &self.risks[along % self.lines * self.line_lanes..];

            let start = lanes.start.max(piece_start);
            let end = lanes.end.min(piece_start + self.line_lanes);
            let from = &line[start - piece_start..][..(end - start).next_multiple_of(LANES)];
            let to = output[start - lanes.start..].as_chunks_mut::<LANES>().0;
            for (to, from) in to.iter_mut().zip(from.as_chunks::<LANES>().0) {
                *to = from.map(|risk| raised(risk, rise));
            }
        }
    }
}

/// The diagonals in order from one corner. From the exit, the cave is seen turned by half a turn,
/// which leaves its shape as it was.
#[derive(Clone, Copy)]
pub(super) struct Diagonals<'a> {
    skewed: &'a Skewed,
    is_turned: bool,
}

impl<'a> Diagonals<'a> {
    pub(super) fn from_start(skewed: &'a Skewed) -> Self {
        Self { skewed, is_turned: false }
    }

    pub(super) fn from_exit(skewed: &'a Skewed) -> Self {
        Self { skewed, is_turned: true }
    }

    /// The number of blocks that cover the longest diagonal.
    pub(super) fn blocks_across(&self) -> usize {
        self.skewed.lanes.div_ceil(LANES)
    }

    /// The lanes in which `diagonal` lies inside the cave.
    #[inline(always)]
    pub(super) fn span(&self, diagonal: usize) -> Range<usize> {
        self.skewed.span(diagonal)
    }

    /// Writes the risks in these `lanes` of `diagonal` to `output`, with rock where there is no
    /// cave. `output` needs [`LANES`] bytes to spare.
    #[inline(always)]
    pub(super) fn copy(&self, diagonal: usize, lanes: &Range<usize>, output: &mut [u8]) {
        let span = self.span(diagonal);
        let start = span.start.clamp(lanes.start, lanes.end);
        let end = span.end.clamp(lanes.start, lanes.end);
        let (before, inside) = output.split_at_mut(start - lanes.start);
        if start < end {
            let Skewed { lanes: all, length, .. } = *self.skewed;
            let last = all + length - 2;
            let source = if self.is_turned { last - diagonal } else { diagonal };
            let source_lanes = if self.is_turned { all - end..all - start } else { start..end };
            self.skewed.copy(source, source_lanes, inside);
            if self.is_turned {
                inside[..end - start].reverse();
            }
        }
        before.fill(OUTSIDE);
        inside[end - start..lanes.end - start].fill(OUTSIDE);
    }
}
