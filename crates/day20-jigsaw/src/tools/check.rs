//! Jigsaws for `check`: random ones with monsters in awkward places, and ways to simplify one.

use std::{iter, ops::Range, rc::Rc};

use itertools::{Itertools, iproduct};
use puzzle_core::{Cases, Mistake, Part, Random, Variety, stretches};
use puzzle_parse::{Grid, Result};
use rand::RngExt;

use super::{mistakes, sea::Sea};
use crate::{
    Jigsaw, JurassicJigsaw, Orientation, Pattern,
    generate::{self, OFFICIAL_SIDE, OFFICIAL_TILES},
    model::{OrientedTile, tiles::symbol},
    reference::Picture,
};

/// A random sea has at most one monster for this many cells.
const CELLS_PER_MONSTER: usize = 150;
/// How far down and to the right a monster is from the last, when it is put near it.
const NEAR_ROWS: usize = 2;
const NEAR_COLUMNS: usize = 8;
/// Any other monster is put against a given border one time in this many.
const BORDER_ONE_IN: i32 = 8;

impl Cases for JurassicJigsaw {
    const DATE: (u16, u8) = (2020, 20);
    // Below 6, two monsters that keep apart cannot lie side by side.
    const SIZES: &[usize] = &[3, 4, 5, 7];
    // Tiles are too large to write edge cases out, so `draw` makes awkward cases likely instead.
    const EDGE_CASES: &[&str] = &[];
    const HAS_ODDITIES: bool = true;

    fn draw(random: &mut Random, size: Option<usize>, variety: Variety) -> Result<String> {
        let size = size.unwrap_or(OFFICIAL_TILES);
        let wild = variety == Variety::Wild;
        let columns = if wild { random.random_range(1..=size + 1) } else { size };
        let inner = OFFICIAL_SIDE - 2;
        let image_size = (size * inner, columns * inner);
        let (planted, orientations) = if variety == Variety::Realistic {
            // The first orientation leaves a tile as it is.
            (plant_monsters_apart(random, image_size), 1..Orientation::COUNT)
        } else {
            (plant_monsters(random, image_size, wild), 0..Orientation::COUNT)
        };
        let sea = generate::water(random, &planted);
        generate::cut(random, &sea, OFFICIAL_SIDE, orientations)
    }

    fn keeps_guarantees(jigsaw: &Jigsaw) -> bool {
        let tiles = &jigsaw.tiles;
        let size = jigsaw.rows();
        let is_square = size == jigsaw.columns() && tiles.side == OFFICIAL_SIDE;
        // The square has 2 × size × (size + 1) different edges, and each is read both ways.
        let is_unambiguous = || tiles.edges.iter().unique().count() == 4 * size * (size + 1);
        let has_usual_monsters =
            || {
                let image = jigsaw.image();
                let pattern = Pattern::sea_monster();
                let found = Orientation::ALL.map(|way| image.hunt_one_way(pattern, way));
                found.iter().filter(|found| found.count() > 0).exactly_one().is_ok_and(|found| {
                    found.covered() == found.count() * pattern.cells.len() as u64
                })
            };
        is_square && is_unambiguous() && has_usual_monsters()
    }

    fn is_full_size(jigsaw: &Jigsaw) -> bool {
        jigsaw.rows() == OFFICIAL_TILES && jigsaw.columns() == OFFICIAL_TILES
    }

    fn oddity(jigsaw: &Jigsaw) -> Option<&'static str> {
        let sea = Sea::new(jigsaw, Pattern::sea_monster()).ok()?;
        let monsters = sea.sightings.places().collect_vec();
        let is_upright = |tile: &OrientedTile| tile.orientation() == Orientation::default();
        let (rows, columns) = usual_places(sea.size());
        if monsters.iter().any(|(top, left)| !rows.contains(top) || !columns.contains(left)) {
            Some("a monster at the border of the image")
        } else if monsters.iter().array_combinations().any(|[&a, &b]| are_touching(a, b)) {
            Some("monsters so close that the rectangles around them touch")
        } else if sea.assembly.0.cells.iter().any(is_upright) {
            Some("a tile that needs no turn to lie as the upright monsters do")
        } else if sea.sightings.roughness() == 0 {
            Some("no `#` outside its monsters")
        } else {
            None
        }
    }

    fn answer_if_nothing_is_found(jigsaw: &Jigsaw, part: Part) -> Option<u64> {
        let sightings = jigsaw.image().hunt(Pattern::sea_monster());
        (part == Part::Two).then(|| sightings.covered() + sightings.roughness())
    }

    fn measure(jigsaw: &Jigsaw) -> String {
        format!("{} × {} tiles", jigsaw.rows(), jigsaw.columns())
    }

    fn simpler(jigsaw: &Jigsaw) -> impl Iterator<Item = String> {
        Sea::new(jigsaw, Pattern::sea_monster()).into_iter().flat_map(|sea| {
            let sea = Rc::new(sea);
            cropped(Rc::clone(&sea)).chain(thinned(sea))
        })
    }

    fn mistakes() -> Vec<Mistake<Jigsaw>> {
        mistakes::all()
    }
}

/// The rows and columns where the top left of a monster lies in real images of this size. One cell
/// is always clear above it and to its left, and two below it and to its right.
fn usual_places((height, width): (usize, usize)) -> (Range<usize>, Range<usize>) {
    let size = Pattern::sea_monster().size;
    (1..height.saturating_sub(size.0 + 1), 1..width.saturating_sub(size.1 + 1))
}

/// Whether the rectangles around two monsters overlap or touch, even at a corner.
fn are_touching(one: (usize, usize), other: (usize, usize)) -> bool {
    let size = Pattern::sea_monster().size;
    one.0.abs_diff(other.0) <= size.0 && one.1.abs_diff(other.1) <= size.1
}

/// Monsters as real images have them: clear of the border and of each other.
fn plant_monsters_apart(random: &mut Random, (height, width): (usize, usize)) -> Picture {
    let mut planted = Grid::from_fn(height, width, |_, _| false);
    let (rows, columns) = usual_places((height, width));
    let mut corners = Vec::new();
    for _ in 0..random.random_range(1..=height * width / CELLS_PER_MONSTER) {
        let corner = (random.random_range(rows.clone()), random.random_range(columns.clone()));
        if corners.iter().all(|&other| !are_touching(corner, other)) {
            corners.push(corner);
        }
    }
    for ((top, left), (row, column)) in iproduct!(corners, &Pattern::sea_monster().cells) {
        planted[(top + row, left + column)] = true;
    }
    planted
}

/// Monsters that are often at the border or near each other. Only `wild` ones may share cells.
fn plant_monsters(random: &mut Random, (height, width): (usize, usize), wild: bool) -> Picture {
    let pattern = Pattern::sea_monster();
    let mut planted = Grid::from_fn(height, width, |_, _| false);
    let Some(bottom) = height.checked_sub(pattern.size.0) else { return planted };
    let Some(right) = width.checked_sub(pattern.size.1) else { return planted };
    let mut corner = (bottom / 2, right / 2);
    for _ in 0..random.random_range(1..=height * width / CELLS_PER_MONSTER) {
        let is_near = random.random_ratio(1, 2);
        let mut place = |previous: usize, reach: usize, last: usize| match random
            .random_range(0..BORDER_ONE_IN)
        {
            _ if is_near => last.min(previous + random.random_range(0..=reach)),
            0 => 0,
            1 => last,
            _ => random.random_range(0..=last),
        };
        corner = (place(corner.0, NEAR_ROWS, bottom), place(corner.1, NEAR_COLUMNS, right));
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
fn thinned(sea: Rc<Sea<'_>>) -> impl Iterator<Item = String> {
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
    let tiles = &sea.jigsaw.tiles;
    let inner = tiles.inner();
    let block = |(down, across): (usize, usize)| {
        let oriented = sea.assembly.0[(down, across)];
        let mut cells = tiles.cells(OrientedTile::as_given(oriented.tile()));
        for (row, column) in iproduct!(0..inner, 0..inner) {
            let laid = oriented.orientation().apply((row, column), (inner, inner));
            let cell = &mut cells[(row + 1, column + 1)];
            *cell = inside((down * inner + laid.0, across * inner + laid.1), *cell);
        }
        format!("Tile {}:\n{}\n", tiles.ids[oriented.tile()], cells.to_text(symbol))
    };
    places.sorted_by_key(|&place| sea.assembly.0[place].tile()).map(block).collect()
}
