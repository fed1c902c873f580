//! Assembly without search, for tiles whose edges leave no choice.
//!
//! If no edge is a palindrome or has two partners, each match fixes how two tiles lie. A rectangle
//! that uses every match is then the only one, apart from turning the whole of it.

use std::{collections::hash_map::Entry, hint::select_unpredictable as select, mem::replace};

use puzzle_parse::Grid;
use rustc_hash::FxHashMap;

use crate::model::{Assembly, OrientedTile, Tiles};

/// Edges up to this long index a table directly. Longer ones are hashed.
const MAX_TABLE_SIDE: usize = 12;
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
    if tiles.side > MAX_TABLE_SIDE {
        let partners = partners(tiles)?;
        let is_unmatched = |edge: OrientedTile| partners[edge.index()] == edge;
        let partner = |edge| if is_unmatched(edge) { None } else { Some(partners[edge.index()]) };
        return lay_out(tiles.len(), is_unmatched, partner);
    }
    let mut table = vec![Bucket::default(); 1 << tiles.side];
    (0..).zip(&tiles.edges).for_each(|(index, &edge)| table[edge as usize].add(index));
    let bucket = |edge| table[tiles.edge(edge) as usize];
    lay_out(tiles.len(), |edge| bucket(edge).count() == 1, |edge| bucket(edge).other_than(edge))
}

/// For each oriented tile, the other one with the same left edge, or else itself.
///
/// Only the lesser of an edge's two readings is hashed, and only once, since a match of those is a
/// match of the other two. Gives `None` if an edge is a palindrome or has two partners.
fn partners(tiles: &Tiles) -> Option<Vec<OrientedTile>> {
    let mut partners: Vec<_> = OrientedTile::all(tiles.len()).collect();
    // A square of n tiles has 2n + 2√n distinct edges.
    let edges = 2 * (tiles.len() + tiles.len().isqrt());
    let mut first_seen = FxHashMap::with_capacity_and_hasher(edges, Default::default());
    for edge in OrientedTile::all(tiles.len()).step_by(2) {
        let forward = tiles.edge(edge);
        let backward = tiles.edge(edge.reversed());
        if forward == backward {
            return None;
        }
        let lesser = select(forward < backward, edge, edge.reversed());
        match first_seen.entry(forward.min(backward)) {
            Entry::Vacant(entry) => {
                entry.insert(lesser);
            }
            Entry::Occupied(entry) => {
                let other = *entry.get();
                if replace(&mut partners[other.index()], lesser) != other {
                    return None;
                }
                partners[other.reversed().index()] = lesser.reversed();
                partners[lesser.index()] = other;
                partners[lesser.reversed().index()] = other.reversed();
            }
        }
    }
    Some(partners)
}

/// Walks from a corner, row by row. An edge must occur once on the outline, or twice inside.
fn lay_out(
    count: usize,
    is_unmatched: impl Fn(OrientedTile) -> bool,
    partner: impl Fn(OrientedTile) -> Option<OrientedTile>,
) -> Option<Assembly> {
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
