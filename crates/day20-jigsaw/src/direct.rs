//! Assembly without search, for tiles whose edges leave no choice.
//!
//! If no edge is a palindrome or has two partners, each match fixes how two tiles lie. A rectangle
//! that uses every match is then the only one, apart from turning the whole of it.

use std::mem::replace;

use puzzle_parse::Grid;
use rustc_hash::FxHashMap;

use crate::{assembly::Assembly, orientation::Facing, tiles::Tiles};

/// Edges up to this long index a table directly. Longer ones are hashed.
const MAX_TABLE_SIDE: usize = 12;

/// For each facing, the other one with the same edge.
///
/// One extra tile stands for "none". Writing to it is harmless, which spares a branch.
struct Partners {
    of: Vec<Facing>,
    none: Facing,
}

impl Partners {
    fn new(tiles: &Tiles) -> Option<Self> {
        let none = Facing(8 * tiles.len() as u32);
        if tiles.side <= MAX_TABLE_SIDE {
            let mut table = vec![none; 1 << tiles.side];
            Self::pair(tiles, none, |edge, facing| replace(&mut table[edge as usize], facing))
        } else {
            let mut table =
                FxHashMap::with_capacity_and_hasher(3 * tiles.len(), Default::default());
            Self::pair(tiles, none, |edge, facing| table.insert(edge, facing).unwrap_or(none))
        }
    }

    /// `swap` files a facing under an edge, and returns the one that was there.
    fn pair(
        tiles: &Tiles,
        none: Facing,
        mut swap: impl FnMut(u64, Facing) -> Facing,
    ) -> Option<Self> {
        let mut of = vec![none; none.index() + 2];
        let mut palindrome = false;
        for (index, &[forward, backward]) in (0..).zip(tiles.edges.as_chunks().0) {
            palindrome |= forward == backward;
            let facing = Facing(2 * index + u32::from(backward < forward));
            let other = swap(forward.min(backward), facing);
            for (one, other) in [(facing, other), (other, facing)] {
                (of[one.index()], of[one.reversed().index()]) = (other, other.reversed());
            }
        }
        // A third holder of an edge leaves the first with a partner that has moved on.
        let mutual =
            |(facing, other): (u32, &Facing)| (other.0 >= none.0) | (of[other.index()].0 == facing);
        let paired = (0..none.0).zip(&of).step_by(2).fold(true, |all, pair| all & mutual(pair));
        (paired && !palindrome).then_some(Self { of, none })
    }

    fn get(&self, edge: Facing) -> Option<Facing> {
        Some(self.of[edge.index()]).filter(|other| other.0 < self.none.0)
    }
}

/// The only assembly, if the edges force one.
pub(crate) fn assemble(tiles: &Tiles) -> Option<Assembly> {
    let partners = Partners::new(tiles)?;
    let is_open = |edge| partners.get(edge).is_none();
    let corner =
        (0..partners.none.0).map(Facing).find(|&tile| is_open(tile) & is_open(tile.top()))?;

    let mut cells = Vec::with_capacity(tiles.len());
    let mut used = vec![false; tiles.len()];
    let (mut start, mut width) = (Some(corner), None);
    while let Some(first) = start {
        let row = cells.len();
        for tile in std::iter::successors(start, |tile| partners.get(tile.right())) {
            let above = width
                .and_then(|width| cells.get(cells.len() - width))
                .map(|&above| Facing::bottom(above));
            if replace(&mut used[tile.tile()], true) || partners.get(tile.top()) != above {
                return None;
            }
            cells.push(tile);
        }
        if !is_open(first) || *width.get_or_insert(cells.len()) != cells.len() - row {
            return None;
        }
        start = partners.get(first.bottom()).map(Facing::top);
    }
    let width = width?;
    let closed = cells[cells.len() - width..].iter().all(|tile| is_open(tile.bottom()));
    (closed && cells.len() == tiles.len()).then_some(Assembly(Grid { width, cells }))
}
