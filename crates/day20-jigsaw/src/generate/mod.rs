//! Makes jigsaws like the official ones: paints a sea, adds monsters, and cuts it up.

mod edges;

use std::{fmt::Write, ops::Range};

use itertools::{Itertools, iproduct};
use puzzle_core::{Random, within_size};
use puzzle_parse::{Error, Grid, MAX_INPUT_BYTES, Result, within_limit};
use rand::{RngExt, seq::SliceRandom};

use crate::{
    model::{
        Image, Orientation, Pattern,
        tiles::{SIDES, symbol},
    },
    reference::{Picture, orientations},
};

pub(crate) const OFFICIAL_TILES: usize = 12;
pub(crate) const OFFICIAL_SIDE: usize = 10;
/// The most tiles along a side. With more, tiles that are large enough for every edge to be unique
/// would pass the limit on an input's bytes.
const MAX_SIZE: usize = 723;
/// Room for a tile's `Tile ID:` line and the blank line after it.
const HEADER_BYTES: usize = 15;
/// The cells of sea for each monster.
const CELLS_PER_MONSTER: Range<usize> = 250..500;
/// The random places that are drawn for each monster, since some will be taken already.
const TRIES_PER_MONSTER: usize = 4;
/// One cell of water in this many is `#`.
const ROUGH_ONE_IN: u32 = 4;
/// The ids to choose from. The range grows if there are more tiles than that.
const IDS: Range<u32> = 1000..4000;

pub struct Shape {
    /// The side of a tile.
    tile_size: usize,
}

impl Default for Shape {
    fn default() -> Self {
        OFFICIAL_SIDE.into()
    }
}

impl From<usize> for Shape {
    fn from(tile_size: usize) -> Self {
        Self { tile_size }
    }
}

pub(crate) fn tiles(random: &mut Random, size: Option<usize>, shape: &Shape) -> Result<String> {
    let size = within_size(size.unwrap_or(OFFICIAL_TILES), 1..=MAX_SIZE)?;
    let side = shape.tile_size;
    if !SIDES.contains(&side) {
        let (least, most) = SIDES.into_inner();
        return Err(Error::limit(format!(
            "--tile-size {side} is outside the limits of {least} to {most}"
        )));
    }
    within_limit("bytes to generate", bytes(size, side) as u128, MAX_INPUT_BYTES)?;
    if edges::needed(size, size) > edges::unique_edges(side) {
        return Err(edges::run_out(size, size, side));
    }
    let cells = size * (side - 2);
    let monsters = (cells * cells / random.random_range(CELLS_PER_MONSTER)).max(1);
    let sea = sea(random, cells, cells, monsters);
    cut(random, &sea, side, 0..Orientation::COUNT)
}

/// No fewer than the bytes of `size` × `size` tiles of this `side`.
fn bytes(size: usize, side: usize) -> usize {
    size * size * (side * (side + 1) + HEADER_BYTES)
}

/// Rough water with up to `monsters` monsters, which all face one way and share no cell.
pub(crate) fn sea(random: &mut Random, height: usize, width: usize, monsters: usize) -> Picture {
    let pattern = Pattern::sea_monster();
    let mut planted = Grid::from_fn(height, width, |_, _| false);
    let places =
        (height + 1).saturating_sub(pattern.size.0) * (width + 1).saturating_sub(pattern.size.1);
    let mut taken = planted.clone();
    let mut left = if places == 0 { 0 } else { monsters };
    for _ in 0..TRIES_PER_MONSTER * left {
        let corner = (
            random.random_range(0..=height - pattern.size.0),
            random.random_range(0..=width - pattern.size.1),
        );
        let bounds =
            iproduct!(corner.0..corner.0 + pattern.size.0, corner.1..corner.1 + pattern.size.1);
        if left > 0 && bounds.clone().all(|cell| !taken[cell]) {
            for cell in bounds {
                taken[cell] = true;
            }
            for (row, column) in &pattern.cells {
                planted[(corner.0 + row, corner.1 + column)] = true;
            }
            left -= 1;
        }
    }
    water(random, &planted)
}

/// Rough water around the monsters that are `planted`.
pub(crate) fn water(random: &mut Random, planted: &Picture) -> Picture {
    let pattern = Pattern::sea_monster();
    let mut sea = Grid::from_fn(planted.height(), planted.width, |row, column| {
        planted[(row, column)] || random.random_ratio(1, ROUGH_ONE_IN)
    });

    // Random water can form monsters too. Clearing one cell of each leaves only the planted ones.
    let image = Image::from_cells(&sea);
    for orientation in Orientation::ALL {
        for (top, left) in image.hunt_one_way(pattern, orientation).places() {
            let cells = pattern.cells.iter().map(|&cell| orientation.apply(cell, pattern.size));
            if let Some(cell) =
                cells.map(|(row, column)| (top + row, left + column)).find(|&cell| !planted[cell])
            {
                sea[cell] = false;
            }
        }
    }
    sea
}

/// Cuts `sea` into tiles of this `side` with unmistakable edges, and turns and shuffles them.
///
/// Each is given in one of these `turns`, as `orientations` numbers them.
pub(crate) fn cut(
    random: &mut Random,
    sea: &Picture,
    side: usize,
    turns: Range<usize>,
) -> Result<String> {
    let inner = side - 2;
    let step = side - 1;
    let (rows, columns) = (sea.height() / inner, sea.width / inner);
    let edges = edges::draw(random, rows, columns, side)?;
    let mut ids = (IDS.start..IDS.end.max(IDS.start + (rows * columns) as u32)).collect_vec();
    ids.shuffle(random);
    let mut places = iproduct!(0..rows, 0..columns).collect_vec();
    places.shuffle(random);

    let mut text = String::new();
    for ((down, across), id) in places.into_iter().zip(ids) {
        let tile = Grid::from_fn(side, side, |row, column| match (row % step, column % step) {
            (0, _) | (_, 0) => edges[(down * step + row, across * step + column)],
            _ => sea[(down * inner + row - 1, across * inner + column - 1)],
        });
        let tile = &orientations(&tile)[random.random_range(turns.clone())];
        let _ = writeln!(text, "Tile {id}:\n{}", tile.to_text(symbol));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_size_is_the_last_that_some_tile_size_allows() {
        let is_possible = |size| {
            SIDES.into_iter().any(|side| {
                bytes(size, side) <= MAX_INPUT_BYTES
                    && edges::needed(size, size) <= edges::unique_edges(side)
            })
        };
        assert!((1..=MAX_SIZE).all(is_possible));
        assert!(!is_possible(MAX_SIZE + 1));
    }

    #[test]
    fn a_refusal_names_what_would_work() {
        let generate =
            |size, side: usize| tiles(&mut puzzle_core::random(1), Some(size), &side.into());
        assert!(generate(1000, 14).unwrap_err().to_string().contains("1 to 723"));
        assert!(format!("{:?}", generate(40, 10).unwrap_err()).contains("--tile-size 13"));
        assert!(generate(40, 13).is_ok());
    }
}
