//! One frame, as a grid of tile numbers that is never too large to hold.

use puzzle_parse::{Grid, printable};

/// The most cells along a side of a frame.
pub const MAX_SIDE: usize = 1600;

/// A name for a rectangle of cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Label {
    /// The rectangle's first row.
    pub top: usize,
    /// Its first column.
    pub left: usize,
    /// Its rows.
    pub height: usize,
    /// Its columns.
    pub width: usize,
    /// Written in the middle of it, if that fits.
    pub text: String,
    /// What the player says when it is pointed at.
    pub detail: String,
}

/// Painted in the scene's own rows and columns, though it may keep only one cell in every few.
#[derive(Debug, Clone)]
pub struct Canvas {
    pub(crate) grid: Grid<u16>,
    /// The scene's cells to each of ours, along a side.
    pub(crate) shrink: usize,
    /// Those of this frame, in our own cells and within them.
    pub(crate) labels: Vec<Label>,
}

impl Canvas {
    /// A canvas for all of a scene of this `size`, scaled down to fit `room`.
    pub(crate) fn shrunk(size: (usize, usize), room: (usize, usize)) -> Self {
        let shrink = size.0.div_ceil(room.0).max(size.1.div_ceil(room.1));
        Self {
            grid: Grid::from_fn(size.0.div_ceil(shrink), size.1.div_ceil(shrink), |_, _| 0),
            shrink,
            labels: Vec::new(),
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

    /// Adds a `label` to this frame. What lies outside the canvas is cut off.
    pub fn label(&mut self, label: Label) {
        let Label { top, left, height, width, text, detail } = label;
        let bottom = ((top + height) / self.shrink).min(self.grid.height());
        let right = ((left + width) / self.shrink).min(self.grid.width);
        let (top, left) = (top / self.shrink, left / self.shrink);
        if top < bottom && left < right {
            self.labels.push(Label {
                top,
                left,
                height: bottom - top,
                width: right - left,
                text: printable(&text),
                detail: printable(&detail),
            });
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
