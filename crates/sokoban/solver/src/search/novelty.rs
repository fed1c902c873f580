//! Novelty (Lipovetzky and Geffner, 2012): how unlike the earlier positions a new one is.
//!
//! A search that is caught in a hidden deadlock only shuffles the same boxes among the same cells,
//! and soon has nothing new to show. Favouring what is new moves it on.

use rustc_hash::FxHashMap;

use super::guide::FeatureCell;
use crate::{budget::hash_table_bytes, maze::Cell, position::Position};

/// What can be true of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    IsReached,
    HasBox,
    /// It has a box, while another has just moved to this cell.
    HasBoxWith(Cell),
}

/// What has been seen. Positions are only compared with those of the same feature cell.
pub(crate) struct Memory {
    /// The cells that each fact has been true of.
    seen: FxHashMap<(FeatureCell, Fact), Vec<bool>>,
    /// The length of each of those lists.
    cells: usize,
}

impl Memory {
    pub(crate) fn new(cells: usize) -> Self {
        Self { seen: FxHashMap::default(), cells }
    }

    /// Remembers `position`, in which a box has just `moved`, and says how new it was.
    ///
    /// The pusher or a box on a new cell is worth 2, and two boxes on a new pair of cells 1.
    pub(crate) fn learn(
        &mut self,
        group: FeatureCell,
        position: &Position,
        reached: &[Cell],
        moved: Cell,
    ) -> u16 {
        let has_new_floor = self.note(group, Fact::IsReached, reached);
        let has_new_box = self.note(group, Fact::HasBox, &position.boxes);
        let has_new_pair = self.note(group, Fact::HasBoxWith(moved), &position.boxes);
        if has_new_floor || has_new_box { 2 } else { u16::from(has_new_pair) }
    }

    /// Whether `fact` is new for any of `cells`.
    fn note(&mut self, group: FeatureCell, fact: Fact, cells: &[Cell]) -> bool {
        let seen = self.seen.entry((group, fact)).or_insert_with(|| vec![false; self.cells]);
        let mut is_new = false;
        for &cell in cells {
            is_new |= !seen[usize::from(cell)];
            seen[usize::from(cell)] = true;
        }
        is_new
    }

    pub(crate) fn bytes(&self) -> usize {
        hash_table_bytes::<((FeatureCell, Fact), Vec<bool>)>(self.seen.capacity())
            + self.seen.len() * self.cells
    }
}
