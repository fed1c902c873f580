//! Tiles laid out in a rectangle.

use itertools::Itertools;
use puzzle_parse::Grid;

use super::{oriented_tile::OrientedTile, tiles::Tiles};

/// Every tile once, with identical edges wherever two touch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Assembly(pub(crate) Grid<OrientedTile>);

impl Assembly {
    /// The corner tiles. A single row or column has two, and a single tile one.
    pub(crate) fn corners(&self) -> impl Iterator<Item = OrientedTile> + '_ {
        let ends = |length: usize| [0, length - 1].into_iter().dedup();
        ends(self.0.height())
            .flat_map(move |row| ends(self.0.width).map(move |column| self.0[(row, column)]))
    }

    /// The same assembly, turned as a whole.
    #[cfg(feature = "tools")]
    pub(crate) fn turned(&self, way: super::orientation::Orientation) -> Self {
        let (height, width) = way.size((self.0.height(), self.0.width));
        Self(Grid::from_fn(height, width, |row, column| {
            let tile = self.0[way.inverse().apply((row, column), (height, width))];
            let tile = if way.transposes() { tile.top() } else { tile };
            let tile = if way.flips_rows() { tile.reversed() } else { tile };
            if way.flips_columns() { tile.right() } else { tile }
        }))
    }

    /// The answer to part 1.
    pub(crate) fn corner_product(&self, tiles: &Tiles) -> u128 {
        self.corners().map(|corner| u128::from(tiles.ids[corner.tile()])).product()
    }
}
