//! The plain solver: assemble the tiles, join their insides, and hunt for monsters.
//!
//! Part 1 is [`Assembly::corner_product`] after [`assemble`], and part 2 is the result of [`hunt`].
//! Property tests compare each stage of `fast/` with the function of the same name here.
//!
//! From [`Tiles`] this needs little: `edge` gives an oriented tile's left edge as an integer, and
//! `cells` gives its whole square.

use std::collections::{HashMap, HashSet};

use itertools::iproduct;
use puzzle_parse::Grid;

use crate::model::{Assembly, Orientation, OrientedTile, Pattern, Tiles};

/// Every tile in every orientation, looked up by its left edge.
struct EdgeIndex<'a> {
    tiles: &'a Tiles,
    by_left_edge: HashMap<u64, Vec<OrientedTile>>,
}

impl<'a> EdgeIndex<'a> {
    fn new(tiles: &'a Tiles) -> Self {
        let mut by_left_edge: HashMap<u64, Vec<OrientedTile>> = HashMap::new();
        for tile in OrientedTile::all(tiles.len()) {
            by_left_edge.entry(tiles.edge(tile)).or_default().push(tile);
        }
        Self { tiles, by_left_edge }
    }

    /// Whether some edge has more than one partner.
    fn is_ambiguous(&self) -> bool {
        self.by_left_edge.values().any(|alike| alike.len() > 2)
    }

    /// The other oriented tile that has the same left edge as this one.
    fn partner(&self, tile: OrientedTile) -> Option<OrientedTile> {
        let alike = &self.by_left_edge[&self.tiles.edge(tile)];
        alike.iter().copied().find(|&other| other != tile)
    }

    fn is_leftmost(&self, tile: OrientedTile) -> bool {
        self.partner(tile).is_none()
    }

    fn is_topmost(&self, tile: OrientedTile) -> bool {
        self.partner(tile.top()).is_none()
    }

    /// The tile whose left edge is this one's right edge.
    fn right_of(&self, tile: OrientedTile) -> Option<OrientedTile> {
        self.partner(tile.right())
    }

    /// The tile whose top edge is this one's bottom edge.
    fn below(&self, tile: OrientedTile) -> Option<OrientedTile> {
        // The partner has that edge on its left, and transposing brings it to the top.
        self.partner(tile.bottom()).map(OrientedTile::top)
    }
}

/// The only assembly, if the edges force one. With `None`, `backtrack.rs` has to decide.
pub(crate) fn assemble(tiles: &Tiles) -> Option<Assembly> {
    let index = EdgeIndex::new(tiles);
    if index.is_ambiguous() {
        return None;
    }
    let is_top_left = |&tile: &OrientedTile| index.is_leftmost(tile) && index.is_topmost(tile);
    let corner = OrientedTile::all(tiles.len()).find(is_top_left)?;

    // Walk down the left side, and from each tile there along its row.
    let mut rows = Vec::new();
    let mut used = HashSet::new();
    for first in std::iter::successors(Some(corner), |&tile| index.below(tile)) {
        let mut row = Vec::new();
        for tile in std::iter::successors(Some(first), |&tile| index.right_of(tile)) {
            if !used.insert(tile.tile()) {
                return None;
            }
            row.push(tile);
        }
        rows.push(row);
    }

    if used.len() < tiles.len() || !is_rectangle(&index, &rows) {
        return None;
    }
    Some(Assembly(Grid { width: rows[0].len(), cells: rows.concat() }))
}

/// Checks the edges that the walk did not follow, since an input may be damaged.
fn is_rectangle(index: &EdgeIndex, rows: &[Vec<OrientedTile>]) -> bool {
    let width = rows[0].len();
    let fits_below = |(row, column): (usize, usize)| {
        index.below(rows[row][column]) == rows.get(row + 1).map(|next| next[column])
    };
    rows.iter().all(|row| row.len() == width && index.is_leftmost(row[0]))
        && rows[0].iter().all(|&tile| index.is_topmost(tile))
        && iproduct!(0..rows.len(), 0..width).all(fits_below)
}

/// The image: each tile as it lies, without its border.
pub(crate) fn join(tiles: &Tiles, Assembly(placed): &Assembly) -> Grid<bool> {
    let inner = tiles.inner();
    let mut image = Grid::from_fn(placed.height() * inner, placed.width * inner, |_, _| false);
    for (down, across) in iproduct!(0..placed.height(), 0..placed.width) {
        let cells = tiles.cells(placed[(down, across)]);
        for (row, column) in iproduct!(0..inner, 0..inner) {
            image[(down * inner + row, across * inner + column)] = cells[(row + 1, column + 1)];
        }
    }
    image
}

/// The roughness: the number of `#` cells in no monster.
pub(crate) fn hunt(image: &Grid<bool>, pattern: &Pattern) -> u64 {
    let found = Orientation::ALL.map(|orientation| find_monsters(image, pattern, orientation));
    let best = found.into_iter().max().unwrap_or_default();
    let rough = image.cells.iter().filter(|&&is_set| is_set).count();
    (rough - best.covered) as u64
}

/// What one orientation finds. More monsters is better, and more cells covered breaks a tie.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Found {
    monsters: usize,
    covered: usize,
}

/// Slides the pattern over the image. Turning the pattern is less work than turning the image.
fn find_monsters(image: &Grid<bool>, pattern: &Pattern, orientation: Orientation) -> Found {
    let (height, width) = orientation.size(pattern.size);
    let shape: Vec<_> =
        pattern.cells.iter().map(|&cell| orientation.apply(cell, pattern.size)).collect();
    let tops = 0..(image.height() + 1).saturating_sub(height);
    let lefts = 0..(image.width + 1).saturating_sub(width);

    let mut monsters = 0;
    // A set, because monsters may share cells.
    let mut covered = HashSet::new();
    for (top, left) in iproduct!(tops, lefts) {
        let cells = shape.iter().map(|(row, column)| (top + row, left + column));
        if cells.clone().all(|cell| image[cell]) {
            monsters += 1;
            covered.extend(cells);
        }
    }
    Found { monsters, covered: covered.len() }
}
