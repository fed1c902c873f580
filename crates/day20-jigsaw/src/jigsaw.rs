//! The model: tiles, and a way in which they fit.

use std::{fmt, str::FromStr};

use puzzle_parse::{Error, grouped};

use crate::{
    Image, Orientation, Pattern,
    assembly::Assembly,
    backtrack::{MAX_EFFORT, Misfit, Search},
    direct,
    orientation::Facing,
    tiles::{Tiles, symbol},
};

/// Steps spent looking for a second assembly. An answer is already in hand, so they are fewer.
const DOUBT_EFFORT: u64 = MAX_EFFORT / 5;

/// A validated input: tiles assembled into a rectangle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Jigsaw {
    pub(crate) tiles: Tiles,
    pub(crate) assembly: Assembly,
    /// Whether the edges left no choice.
    is_forced: bool,
}

/// A reason to think that a jigsaw's answers are not the only right ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The tiles also fit another way, which gives these answers.
    OtherAnswers(u128, u64),
    /// The effort limit came before every other way was ruled out.
    Undecided,
}

impl Jigsaw {
    pub(crate) fn new(tiles: Tiles) -> Result<Self, Misfit> {
        let forced = direct::assemble(&tiles);
        let is_forced = forced.is_some();
        let assembly =
            forced.map_or_else(|| Search::new(&tiles, MAX_EFFORT).find(0, |_| true), Ok)?;
        Ok(Self { tiles, assembly, is_forced })
    }

    /// The number of tiles down a side.
    pub fn rows(&self) -> usize {
        self.assembly.0.height()
    }

    /// The number of tiles along the top.
    pub fn columns(&self) -> usize {
        self.assembly.0.width
    }

    /// Each tile's id and orientation, in reading order.
    pub fn placements(&self) -> impl Iterator<Item = (u32, Orientation)> + '_ {
        self.assembly.0.cells.iter().map(|tile| (self.tiles.ids[tile.tile()], tile.orientation()))
    }

    /// The picture that the tiles make without their borders.
    pub fn image(&self) -> Image {
        Image::new(&self.tiles, &self.assembly)
    }

    /// Looks for another assembly with other answers, when hunting for `pattern`.
    ///
    /// This is instant if the edges leave no choice, as in the official inputs.
    pub fn doubt(&self, pattern: &Pattern) -> Option<Doubt> {
        self.doubt_within(pattern, DOUBT_EFFORT)
    }

    pub(crate) fn doubt_within(&self, pattern: &Pattern, effort: u64) -> Option<Doubt> {
        if self.is_forced {
            return None;
        }
        let answers = |assembly: &Assembly| {
            let roughness = Image::new(&self.tiles, assembly).hunt(pattern).roughness();
            (assembly.corner_product(&self.tiles), roughness)
        };
        let ours = answers(&self.assembly);
        // Roughly the steps that take as long as one hunt.
        let cost = (self.tiles.blocks.len() + 16) as u64 * (pattern.cells.len() + 8) as u64;
        match Search::new(&self.tiles, effort).find(cost, |other| answers(other) != ours) {
            Ok(other) => {
                Some(answers(&other)).map(|(part1, part2)| Doubt::OtherAnswers(part1, part2))
            }
            Err(Misfit::Effort) => Some(Doubt::Undecided),
            Err(_) => None,
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherAnswers(part1, part2) => {
                write!(f, "the tiles also fit another way, with the answers {part1} and {part2}")
            }
            Self::Undecided => write!(
                f,
                "the tiles may also fit another way: the search met its effort limit of {} steps",
                grouped(DOUBT_EFFORT.into())
            ),
        }
    }
}

impl FromStr for Jigsaw {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self, Error> {
        crate::parse(input)
    }
}

/// The tiles as they were given.
impl fmt::Display for Jigsaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..).zip(&self.tiles.ids).try_for_each(|(tile, id)| {
            writeln!(f, "Tile {id}:\n{}", self.tiles.cells(Facing(8 * tile)).to_text(symbol))
        })
    }
}
