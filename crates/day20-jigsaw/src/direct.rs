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

/// The facings that have one edge: their count in the upper half, and their XOR in the lower.
///
/// If there are two, either one picks the other out of the XOR.
#[derive(Clone, Copy, Default)]
struct Holders(u64);

impl Holders {
    fn add(&mut self, facing: u64) {
        self.0 = (self.0 ^ facing) + (1 << 32);
    }

    fn count(self) -> u64 {
        self.0 >> 32
    }

    fn other_than(self, facing: Facing) -> Option<Facing> {
        (self.count() == 2).then_some(Facing(self.0 as u32 ^ facing.0))
    }
}

/// The only assembly, if the edges force one.
pub(crate) fn assemble(tiles: &Tiles) -> Option<Assembly> {
    let edges = (0..).zip(&tiles.edges);
    if tiles.side <= MAX_TABLE_SIDE {
        let mut table = vec![Holders::default(); 1 << tiles.side];
        edges.for_each(|(facing, &edge)| table[edge as usize].add(facing));
        lay_out(tiles.len(), |facing| table[tiles.edge(facing) as usize])
    } else {
        let mut table =
            FxHashMap::<_, Holders>::with_capacity_and_hasher(5 * tiles.len(), Default::default());
        edges.for_each(|(facing, &edge)| table.entry(edge).or_default().add(facing));
        lay_out(tiles.len(), |facing| table[&tiles.edge(facing)])
    }
}

/// Walks from a corner, row by row. Every edge must have one holder on the outline, or two inside.
fn lay_out(count: usize, holders: impl Fn(Facing) -> Holders) -> Option<Assembly> {
    let is_open = |edge| holders(edge).count() == 1;
    let partner = |edge| holders(edge).other_than(edge);
    let is_corner = |&tile: &Facing| is_open(tile) & is_open(tile.top());

    let corner = (0..8 * count as u32).map(Facing).find(is_corner)?;

    let mut cells: Vec<Facing> = Vec::with_capacity(count);
    let mut used = vec![false; count];
    let (mut start, mut width) = (Some(corner), 0);
    while let Some(first) = start {
        let row = cells.len();
        for tile in std::iter::successors(start, |tile| partner(tile.right())) {
            let fits = if row == 0 {
                is_open(tile.top())
            } else {
                partner(tile.top()) == Some(cells[cells.len() - width].bottom())
            };
            if replace(&mut used[tile.tile()], true) || !fits {
                return None;
            }
            cells.push(tile);
        }
        width = if row == 0 { cells.len() } else { width };
        if cells.len() != row + width || !is_open(first) || !is_open(cells[cells.len() - 1].right())
        {
            return None;
        }
        start = partner(first.bottom()).map(Facing::top);
    }
    let closed = cells[cells.len() - width..].iter().all(|tile| is_open(tile.bottom()));
    (closed && cells.len() == count).then_some(Assembly(Grid { width, cells }))
}
