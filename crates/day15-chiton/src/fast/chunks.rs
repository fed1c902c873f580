//! The part of a tiled cave that a search is passing through, in small squares.
//!
//! A chunk's risks are worked out when the search first touches it, and its memory is reused once
//! the search has left. So memory follows the frontier and not the area, and a cell's neighbours
//! nearly always share its page of memory.

use crate::model::{Tiled, raised, rise};

/// The side of a chunk.
const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE;

/// Stands in for the risk of a cell that has been reached, or lies outside the cave.
pub(crate) const CLOSED: u8 = 0;
/// A cell that is always closed. Its slot stands for every chunk that is finished or outside.
const NOWHERE: usize = 0;
/// In the directory, a chunk that the search has not come to.
const UNTOUCHED: u32 = u32::MAX;

/// The memory that one chunk is using, and where that chunk lies.
#[derive(Clone, Copy, Default)]
struct Slot {
    top: usize,
    left: usize,
    /// Cells that the search has yet to leave.
    remaining: usize,
}

/// Cells are named by their index in `risks`.
pub(crate) struct Chunks<'a> {
    area: Tiled<'a>,
    pub(crate) risks: Vec<u8>,
    slots: Vec<Slot>,
    /// The free list: slots whose chunks are finished.
    spare: Vec<usize>,
    /// Each chunk's slot, row by row.
    directory: Vec<u32>,
}

impl<'a> Chunks<'a> {
    pub(crate) fn new(area: Tiled<'a>) -> Self {
        let directory = vec![UNTOUCHED; area.height.div_ceil(SIDE) * area.width.div_ceil(SIDE)];
        Self {
            area,
            risks: vec![CLOSED; CELLS],
            slots: vec![Slot::default()],
            spare: Vec::new(),
            directory,
        }
    }

    /// The cell at `row` and `column`, which may be outside the cave.
    #[inline]
    pub(crate) fn cell(&mut self, row: usize, column: usize) -> usize {
        if row >= self.area.height || column >= self.area.width {
            return NOWHERE;
        }
        let entry = self.entry(row, column);
        if self.directory[entry] == UNTOUCHED {
            self.directory[entry] = self.load(row - row % SIDE, column - column % SIDE) as u32;
        }
        self.directory[entry] as usize * CELLS + row % SIDE * SIDE + column % SIDE
    }

    #[inline]
    pub(crate) fn position(&self, cell: usize) -> (usize, usize) {
        let slot = self.slots[cell / CELLS];
        (slot.top + cell % CELLS / SIDE, slot.left + cell % SIDE)
    }

    #[inline(always)]
    pub(crate) fn neighbours(&mut self, cell: usize) -> [usize; 4] {
        let is_inner = |place: usize| (1..SIDE - 1).contains(&(place % SIDE));
        if is_inner(cell) & is_inner(cell / SIDE) {
            return [cell - SIDE, cell - 1, cell + 1, cell + SIDE];
        }
        let (row, column) = self.position(cell);
        [
            self.cell(row.wrapping_sub(1), column),
            self.cell(row, column.wrapping_sub(1)),
            self.cell(row, column + 1),
            self.cell(row + 1, column),
        ]
    }

    /// Records that the search is done with `cell` and its neighbours.
    #[inline(always)]
    pub(crate) fn leave(&mut self, cell: usize) {
        let slot = &mut self.slots[cell / CELLS];
        slot.remaining -= 1;
        if slot.remaining == 0 {
            let Slot { top, left, .. } = *slot;
            let entry = self.entry(top, left);
            self.directory[entry] = NOWHERE as u32;
            self.spare.push(cell / CELLS);
        }
    }

    fn entry(&self, row: usize, column: usize) -> usize {
        row / SIDE * self.area.width.div_ceil(SIDE) + column / SIDE
    }

    /// Fills a slot with the chunk whose first cell is at `top` and `left`.
    #[cold]
    fn load(&mut self, top: usize, left: usize) -> usize {
        // A spare slot is all closed already.
        let slot = self.spare.pop().unwrap_or_else(|| {
            self.risks.resize(self.risks.len() + CELLS, CLOSED);
            self.slots.push(Slot::default());
            self.slots.len() - 1
        });
        let height = SIDE.min(self.area.height - top);
        let width = SIDE.min(self.area.width - left);
        self.slots[slot] = Slot { top, left, remaining: height * width };

        let cave = self.area.cave;
        for (row, line) in
            (top..top + height).zip(self.risks[slot * CELLS..].chunks_exact_mut(SIDE))
        {
            let source = &cave.risks.cells[row % cave.height() * cave.width()..][..cave.width()];
            let mut column = left;
            while column < left + width {
                let rise = rise(row / cave.height() + column / cave.width());
                let run =
                    line[column - left..width].iter_mut().zip(&source[column % cave.width()..]);
                column += run.len();
                run.for_each(|(to, &risk)| *to = raised(risk, rise));
            }
        }
        slot
    }
}
