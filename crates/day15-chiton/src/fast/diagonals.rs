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

use crate::model::{MAX_RISK, Tiled, raised, rise};

/// Lanes in a vector. Risks are copied in whole vectors, so a destination needs one to spare.
pub(crate) const LANES: usize = 32;

/// The cave's diagonals. A place along one is a lane, and lanes count along the shorter side.
pub(crate) struct Diagonals {
    /// The rotated cave, a line after a line.
    skewed: Vec<u8>,
    /// The shorter and the longer side of one repeat.
    tile_lanes: usize,
    tile_length: usize,
    /// The shorter side of the tiled cave.
    pub(crate) lanes: usize,
    /// Its longer side.
    length: usize,
}

impl Diagonals {
    pub(crate) fn new(area: Tiled) -> Self {
        let (height, width) = (area.cave.height(), area.cave.width());
        let tile_lanes = height.min(width);
        let tile_length = height.max(width);
        // Mirroring the cave in its main diagonal changes no answer.
        let (lane_stride, stride) = if height <= width { (width, 1) } else { (1, width) };

        let mut skewed = vec![0; tile_lanes * tile_length + LANES];
        for lane in 0..tile_lanes {
            let mut risks = area.cave.risks.cells[lane * lane_stride..].iter().step_by(stride);
            let (wrapped, straight) =
                skewed[..tile_lanes * tile_length].split_at_mut(lane * tile_lanes);
            for (line, &risk) in straight.chunks_exact_mut(tile_lanes).zip(&mut risks) {
                line[lane] = risk;
            }
            for (line, &risk) in wrapped.chunks_exact_mut(tile_lanes).zip(risks) {
                // Risks wrap, so adding 8 takes 1 away.
                line[lane] = raised(risk, MAX_RISK - 1);
            }
        }
        let lanes = area.height.min(area.width);
        let length = area.height.max(area.width);
        Self { skewed, tile_lanes, tile_length, lanes, length }
    }

    /// The lanes in which `diagonal` lies inside the cave.
    #[inline(always)]
    pub(crate) fn span(&self, diagonal: usize) -> Range<usize> {
        diagonal.saturating_sub(self.length - 1)..self.lanes.min(diagonal + 1)
    }

    /// Writes the risks of `diagonal` to its [span](Self::span) of `lanes`, and junk around that.
    #[inline(always)]
    pub(crate) fn copy(&self, diagonal: usize, lanes: &mut [u16]) {
        let span = self.span(diagonal);
        for tile in span.start / self.tile_lanes..=(span.end - 1) / self.tile_lanes {
            let first_lane = tile * self.tile_lanes;
            let along = diagonal - first_lane;
            let rise = rise(tile + along / self.tile_length);
            let line = &self.skewed[along % self.tile_length * self.tile_lanes..];
            let runs = line[..self.tile_lanes.next_multiple_of(LANES)].as_chunks::<LANES>().0;
            for (to, from) in lanes[first_lane..].as_chunks_mut::<LANES>().0.iter_mut().zip(runs) {
                *to = from.map(|risk| raised(risk, rise).into());
            }
        }
    }
}
