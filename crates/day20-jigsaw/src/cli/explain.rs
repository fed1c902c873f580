//! Where each tile lies and how, and where the monsters are.

use std::fmt;

use itertools::Itertools;
use puzzle_cli::{Explain, NoFlags, Part, Parts, Progress, excerpt, listing};
use puzzle_parse::{Result, count};
use serde::Serialize;

use super::{JurassicJigsaw, Rules, sea::Sea};
use crate::{Jigsaw, orientation::Facing, part1};

/// Tiles along a side that the text form shows.
const SHOWN: usize = 15;

#[derive(Serialize)]
struct Working {
    #[serde(skip)]
    parts: Parts,
    #[serde(skip)]
    product: u128,
    tiles: Vec<Vec<Placed>>,
    corners: Vec<u32>,
    /// With `O` for the cells of monsters.
    image: Vec<String>,
    /// The row and column of each one's top left.
    monsters: Vec<(usize, usize)>,
    covered: u64,
    roughness: u64,
}

#[derive(Serialize)]
struct Placed {
    id: u32,
    mirrored: bool,
    degrees: u32,
}

impl Explain for JurassicJigsaw {
    type Focus = NoFlags;

    fn explain<'a>(
        jigsaw: &'a Jigsaw,
        rules: &'a Rules,
        parts: Parts,
        _: &NoFlags,
        _: &Progress,
    ) -> Result<impl fmt::Display + Serialize + use<'a>> {
        let sea = Sea::new(jigsaw, rules.pattern())?;
        let placed = |tile: &Facing| Placed {
            id: jigsaw.tiles.ids[tile.tile()],
            mirrored: tile.orientation().is_mirrored(),
            degrees: tile.orientation().degrees(),
        };
        let (height, width) = sea.size();
        Ok(Working {
            parts,
            product: part1(jigsaw),
            tiles: sea.assembly.0.rows().map(|row| row.iter().map(placed).collect()).collect(),
            corners: sea.corner_ids(),
            image: (0..height)
                .map(|row| (0..width).map(|column| sea.symbol(row, column)).collect())
                .collect(),
            monsters: sea.sightings.places().collect(),
            covered: sea.sightings.covered(),
            roughness: sea.sightings.roughness(),
        })
    }
}

impl Working {
    fn assembly(&self) -> String {
        let (rows, columns) = (self.tiles.len(), self.tiles[0].len());
        let digits =
            self.tiles.iter().flatten().map(|tile| tile.id.to_string().len()).max().unwrap_or(0);
        let cell = |tile: &Placed| {
            format!(
                "{:>digits$} {:<4}",
                tile.id,
                format!("{}{}", if tile.mirrored { "m" } else { "" }, tile.degrees)
            )
        };
        let line = |row: &Vec<Placed>| {
            format!("{}\n", row.iter().take(SHOWN).map(cell).join(" ").trim_end())
        };
        let rest = (rows.max(columns) > SHOWN)
            .then(|| "(the top left only; --json has the rest)\n".to_owned());
        format!(
            "Part 1: the tiles fill {rows} × {columns}, and the corners give {} = {}.\n{}\
             After each id is its clockwise turn in degrees, with m if it is first mirrored left to right.\n",
            self.corners.iter().join(" × "),
            self.product,
            self.tiles.iter().take(SHOWN).map(line).chain(rest).join(""),
        )
    }

    fn sea(&self) -> String {
        let Self { image, monsters, covered, roughness, .. } = self;
        let place = |(row, column): &(usize, usize)| [row.to_string(), column.to_string()];
        format!(
            "Part 2: of {} cells that are #, {covered} are in {} (O), which leaves {roughness}.\n{}{}",
            covered + roughness,
            count(monsters.len(), "monster"),
            excerpt((image.len(), image[0].len()), |row, column| image[row].as_bytes()[column]
                .into()),
            if monsters.is_empty() {
                String::new()
            } else {
                listing([">top row", ">left column"], monsters.iter().map(place))
            },
        )
    }
}

impl fmt::Display for Working {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let section = |part| if part == Part::One { self.assembly() } else { self.sea() };
        f.write_str(&self.parts.iter().map(section).join("\n"))
    }
}
