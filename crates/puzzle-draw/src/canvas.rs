//! One frame, as a grid of tile numbers that is never too large to hold.

use puzzle_parse::Grid;

/// The most cells along a side of a frame.
pub const MAX_SIDE: usize = 1600;

/// Painted in the scene's own rows and columns, though it may keep only one cell in every few.
#[derive(Debug, Clone)]
pub struct Canvas {
    pub(crate) grid: Grid<u16>,
    /// The scene's cells to each of ours, along a side.
    pub(crate) shrink: usize,
}

impl Canvas {
    /// A canvas for all of a scene of this `size`, scaled down to fit `room`.
    pub(crate) fn shrunk(size: (usize, usize), room: (usize, usize)) -> Self {
        let shrink = size.0.div_ceil(room.0).max(size.1.div_ceil(room.1));
        Self {
            grid: Grid::from_fn(size.0.div_ceil(shrink), size.1.div_ceil(shrink), |_, _| 0),
            shrink,
        }
    }

    /// A canvas for as much of the top left of a scene as fits `room`.
    pub(crate) fn cropped(size: (usize, usize), room: (usize, usize)) -> Self {
        Self::shrunk((size.0.min(room.0), size.1.min(room.1)), room)
    }

    /// Paints every cell with the tile that `tile` gives its row and column.
    #[inline]
    pub fn paint(&mut self, tile: impl Fn(usize, usize) -> usize) {
        for (row, cells) in self.grid.cells.chunks_exact_mut(self.grid.width).enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = tile(row * self.shrink, column * self.shrink) as u16;
            }
        }
    }

    /// Paints one cell, which then shows however far the picture is scaled down.
    pub fn mark(&mut self, (row, column): (usize, usize), tile: usize) {
        let cell = (row / self.shrink, column / self.shrink);
        if cell.0 < self.grid.height() && cell.1 < self.grid.width {
            self.grid[cell] = tile as u16;
        }
    }
}
