//! The shape to look for in the image.

use std::fmt;

use puzzle_parse::Grid;

use super::tiles::symbol;

/// A monster: the cells that must all be `#`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    /// Rows and columns, from the first of each that has a `#`.
    pub(crate) cells: Vec<(usize, usize)>,
    /// Height and width.
    pub(crate) size: (usize, usize),
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut drawing = Grid::from_fn(self.size.0, self.size.1, |_, _| false);
        for &cell in &self.cells {
            drawing[cell] = true;
        }
        f.write_str(&drawing.to_text(symbol))
    }
}
