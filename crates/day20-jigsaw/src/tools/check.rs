//! Jigsaws for `check`: random ones with monsters in awkward places, and ways to simplify one.

use std::{iter, rc::Rc};

use fearless_simd::Level;
use itertools::{Itertools, iproduct};
use puzzle_core::{Cases, Mistake, Random, Realism, stretches};
use puzzle_parse::{Grid, Result};
use rand::RngExt;

use super::{mistakes, sea::Sea};
use crate::{
    Jigsaw, JurassicJigsaw, Orientation, Pattern,
    generate::{self, OFFICIAL_SIDE, OFFICIAL_TILES},
    orientation::Facing,
    reference::Picture,
    tiles::symbol,
};

impl Cases for JurassicJigsaw {
    const SIZES: &[usize] = &[3, 4, 5];
    // A tile is too large to write traps out. `draw` sets them.
    const EDGE_CASES: &[&str] = &[];

    fn draw(random: &mut Random, size: Option<usize>, wild: bool) -> Result<String> {
        let size = size.unwrap_or(OFFICIAL_TILES);
        let columns = if wild { random.random_range(1..=size + 1) } else { size };
        let inner = OFFICIAL_SIDE - 2;
        let planted = crowd(random, (size * inner, columns * inner), wild);
        let sea = generate::water(random, &planted);
        generate::cut(random, &sea, OFFICIAL_SIDE)
    }

    fn realism(jigsaw: &Jigsaw) -> Realism {
        let (tiles, size) = (&jigsaw.tiles, jigsaw.rows());
        let is_square = size == jigsaw.columns() && tiles.side == OFFICIAL_SIDE;
        // Each seam is on two tiles, and every edge is read both ways.
        let is_unambiguous = || tiles.edges.iter().unique().count() == 4 * size * (size + 1);
        let has_usual_monsters = || {
            let (image, pattern) = (jigsaw.image(), Pattern::sea_monster());
            let found = Orientation::ALL.map(|way| image.hunt_among(Level::new(), pattern, &[way]));
            found
                .iter()
                .filter(|found| found.count() > 0)
                .exactly_one()
                .is_ok_and(|found| found.covered() == found.count() * pattern.cells.len() as u64)
        };
        Realism::of(is_square && is_unambiguous() && has_usual_monsters(), size == OFFICIAL_TILES)
    }

    fn measure(jigsaw: &Jigsaw) -> String {
        format!("{} × {} tiles", jigsaw.rows(), jigsaw.columns())
    }

    fn simpler(jigsaw: &Jigsaw) -> impl Iterator<Item = String> {
        Sea::new(jigsaw, Pattern::sea_monster()).into_iter().flat_map(|sea| {
            let sea = Rc::new(sea);
            cropped(Rc::clone(&sea)).chain(calmed(sea))
        })
    }

    fn mistakes() -> Vec<Mistake<Jigsaw>> {
        mistakes::all()
    }
}

/// Monsters that like the border and each other's company. Only `wild` ones may share cells.
fn crowd(random: &mut Random, (height, width): (usize, usize), wild: bool) -> Picture {
    let pattern = Pattern::sea_monster();
    let mut planted = Grid::from_fn(height, width, |_, _| false);
    let (Some(bottom), Some(right)) =
        (height.checked_sub(pattern.size.0), width.checked_sub(pattern.size.1))
    else {
        return planted;
    };
    let mut corner = (bottom / 2, right / 2);
    for _ in 0..random.random_range(1..=height * width / 150) {
        let is_near = random.random_ratio(1, 2);
        let mut place = |previous: usize, reach: usize, last: usize| match random.random_range(0..8)
        {
            _ if is_near => last.min(previous + random.random_range(0..=reach)),
            0 => 0,
            1 => last,
            _ => random.random_range(0..=last),
        };
        corner = (place(corner.0, 2, bottom), place(corner.1, 8, right));
        let cells = pattern.cells.iter().map(|(row, column)| (corner.0 + row, corner.1 + column));
        if wild || cells.clone().all(|cell| !planted[cell]) {
            cells.for_each(|cell| planted[cell] = true);
        }
    }
    planted
}

/// Each square of tiles within the assembly, smallest first, and then the strips.
fn cropped(sea: Rc<Sea<'_>>) -> impl Iterator<Item = String> {
    let (rows, columns) = (sea.assembly.0.height(), sea.assembly.0.width);
    let sizes = (1..rows.min(columns))
        .map(|size| (size, size))
        .chain([(rows - 1, columns), (rows, columns - 1)]);
    let windows = sizes.flat_map(move |(height, width)| {
        iproduct!(0..=rows - height, 0..=columns - width)
            .map(move |(top, left)| (top..top + height, left..left + width))
    });
    windows.map(move |(rows, columns)| text(&sea, iproduct!(rows, columns), |_, is_set| is_set))
}

/// The same tiles with less in them: the water cleared, and then monsters taken away.
fn calmed(sea: Rc<Sea<'_>>) -> impl Iterator<Item = String> {
    let water = stretches(sea.image.height()).zip(iter::repeat(false));
    let monsters = stretches(sea.sightings.count() as usize).zip(iter::repeat(true));
    water.interleave(monsters).map(move |(some, of_monsters)| {
        let places = iproduct!(0..sea.assembly.0.height(), 0..sea.assembly.0.width);
        text(&sea, places, |cell, is_set| match sea.monsters[cell] as usize {
            0 => is_set && (of_monsters || !some.contains(&cell.0)),
            number => !(of_monsters && some.contains(&(number - 1))),
        })
    })
}

/// The tiles at `places`, in the order and orientation that they were given.
///
/// `inside` may change each cell of the image.
fn text(
    sea: &Sea,
    places: impl Iterator<Item = (usize, usize)>,
    inside: impl Fn((usize, usize), bool) -> bool,
) -> String {
    let (tiles, inner) = (&sea.jigsaw.tiles, sea.jigsaw.tiles.inner());
    let block = |(down, across): (usize, usize)| {
        let facing = sea.assembly.0[(down, across)];
        let mut cells = tiles.cells(Facing(8 * facing.tile() as u32));
        for (row, column) in iproduct!(0..inner, 0..inner) {
            let laid = facing.orientation().apply((row, column), (inner, inner));
            let cell = &mut cells[(row + 1, column + 1)];
            *cell = inside((down * inner + laid.0, across * inner + laid.1), *cell);
        }
        format!("Tile {}:\n{}\n", tiles.ids[facing.tile()], cells.to_text(symbol))
    };
    places.sorted_by_key(|&place| sea.assembly.0[place].tile()).map(block).collect()
}
