//! Assembly without search, for tiles whose edges leave no choice.
//!
//! If no edge is a palindrome or has two partners, each match fixes how two tiles lie. A rectangle
//! that uses every match is then the only one, apart from turning the whole of it.

use std::mem::replace;

use puzzle_parse::Grid;
use rustc_hash::FxHashMap;

use crate::model::{Assembly, OrientedTile, Tiles};

/// Edges up to this long index a table directly. Longer ones are hashed.
const MAX_TABLE_SIDE: usize = 12;
/// Room in the hash table for each tile. Its eight readings are mostly shared with a neighbour.
const ENTRIES_PER_TILE: usize = 5;

/// The oriented tiles that have one left edge. The upper half is their count, and the lower half
/// is the XOR of their indices.
///
/// If there are two, either one picks the other out of the XOR.
#[derive(Clone, Copy, Default)]
struct Bucket(u64);

impl Bucket {
    fn add(&mut self, index: u64) {
        self.0 = (self.0 ^ index) + (1 << u32::BITS);
    }

    fn count(self) -> u64 {
        self.0 >> u32::BITS
    }

    fn other_than(self, oriented: OrientedTile) -> Option<OrientedTile> {
        let other = OrientedTile::from_index(self.0 as u32 as usize ^ oriented.index());
        if self.count() == 2 { Some(other) } else { None }
    }
}

/// The only assembly, if the edges force one.
pub(crate) fn assemble(tiles: &Tiles) -> Option<Assembly> {
    let edges = (0..).zip(&tiles.edges);
    if tiles.side <= MAX_TABLE_SIDE {
        let mut table = vec![Bucket::default(); 1 << tiles.side];
        edges.for_each(|(index, &edge)| table[edge as usize].add(index));
        lay_out(tiles.len(), |oriented| table[tiles.edge(oriented) as usize])
    } else {
        let mut table = FxHashMap::<_, Bucket>::with_capacity_and_hasher(
            ENTRIES_PER_TILE * tiles.len(),
            Default::default(),
        );
        edges.for_each(|(index, &edge)| table.entry(edge).or_default().add(index));
        lay_out(tiles.len(), |oriented| table[&tiles.edge(oriented)])
    }
}

/// Walks from a corner, row by row. An edge must occur once on the outline, or twice inside.
fn lay_out(count: usize, bucket: impl Fn(OrientedTile) -> Bucket) -> Option<Assembly> {
    let is_unmatched = |edge| bucket(edge).count() == 1;
    let partner = |edge| bucket(edge).other_than(edge);
    let is_corner = |&tile: &OrientedTile| is_unmatched(tile) & is_unmatched(tile.top());

    let corner = OrientedTile::all(count).find(is_corner)?;

    let mut cells: Vec<OrientedTile> = Vec::with_capacity(count);
    let mut used = vec![false; count];
    let mut start = Some(corner);
    let mut width = 0;
    while let Some(first) = start {
        let row_start = cells.len();
        for tile in std::iter::successors(start, |tile| partner(tile.right())) {
            let fits = if row_start == 0 {
                is_unmatched(tile.top())
            } else {
                partner(tile.top()) == Some(cells[cells.len() - width].bottom())
            };
            if replace(&mut used[tile.tile()], true) || !fits {
                return None;
            }
            cells.push(tile);
        }
        if row_start == 0 {
            width = cells.len();
        }
        if cells.len() != row_start + width
            || !is_unmatched(first)
            || !is_unmatched(cells[cells.len() - 1].right())
        {
            return None;
        }
        start = partner(first.bottom()).map(OrientedTile::top);
    }
    let is_last_row = cells[cells.len() - width..].iter().all(|tile| is_unmatched(tile.bottom()));
    if !is_last_row || cells.len() != count {
        return None;
    }
    Some(Assembly(Grid { width, cells }))
}
