//! [Advent of Code 2020, day 20](https://adventofcode.com/2020/day/20): a jigsaw with sea monsters
//! in it.
//!
//! Square tiles, each turned and perhaps mirrored, fit together where their edges are identical.
//! Part 1 multiplies the corner tiles' ids. Part 2 joins the tiles' insides into an image, and
//! counts the `#` cells that belong to no monster.
//!
//! ```
//! let input = "Tile 2:\n#...\n.##.\n#..#\n....\n\nTile 5:\n.###\n.#..\n#..#\n.##.\n";
//! let jigsaw = day20_jigsaw::parse(input)?;
//! assert_eq!((day20_jigsaw::part1(&jigsaw), day20_jigsaw::part2(&jigsaw)), (10, 3));
//! assert_eq!(jigsaw.image().width() * jigsaw.image().height(), 8);
//! # Ok::<(), day20_jigsaw::Error>(())
//! ```
//!
//! # The idea
//!
//! Read as bits, an edge is an integer, and the tile that shares it is found by look-up. A tile
//! has four edges, each readable two ways, and it has eight orientations. These are the same
//! eight: say which edge is on the left and which way it runs, and the tile is placed.
//!
//! ```text
//!  +---+  +---+
//!  |  a|  |a  |       So one look-up from a tile's right edge gives
//!  |  b|  |b  |       its neighbour, already turned the right way.
//!  +---+  +---+
//! ```
//!
//! Where an edge has several partners, or reads the same both ways, backtracking takes over.

mod assembly;
mod backtrack;
#[cfg(feature = "cli")]
mod cli;
mod direct;
mod generate;
mod grammar;
mod hunt;
mod image;
mod jigsaw;
mod orientation;
mod pattern;
mod puzzle;
mod reader;
mod reference;
#[cfg(test)]
mod tests;
mod tiles;
#[cfg(feature = "tools")]
mod tools;

pub use hunt::Sightings;
pub use image::Image;
pub use jigsaw::{Doubt, Jigsaw};
pub use orientation::Orientation;
pub use pattern::Pattern;
#[doc(hidden)]
pub use puzzle::JurassicJigsaw;
pub use puzzle_parse::{Error, ErrorKind};

const NAME: &str = "day20-jigsaw";

/// Reads tiles, each a line of `Tile ID:` over a square of `#` and `.`, and assembles them.
///
/// Tiles that fill no rectangle are an error. For tiles that fill several, see [`Jigsaw::doubt`].
pub fn parse(input: impl AsRef<[u8]>) -> Result<Jigsaw, Error> {
    let input = input.as_ref();
    let Some(tiles) = reader::read(fearless_simd::Level::new(), input) else {
        return puzzle_parse::read(input, NAME, grammar::jigsaw);
    };
    let count = tiles.len();
    // The text is read again only to point at a tile that does not fit.
    Jigsaw::new(tiles).or_else(|misfit| {
        puzzle_parse::read(input, NAME, |text| Err(grammar::explain(text, count, misfit)))
    })
}

/// The product of the ids of the distinct corner tiles.
pub fn part1(jigsaw: &Jigsaw) -> u128 {
    jigsaw.assembly.corner_product(&jigsaw.tiles)
}

/// The number of `#` cells in the image that belong to no sea monster.
pub fn part2(jigsaw: &Jigsaw) -> u64 {
    jigsaw.image().hunt(Pattern::sea_monster()).roughness()
}
