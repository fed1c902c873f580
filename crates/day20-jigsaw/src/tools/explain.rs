//! Where each tile lies and how, and where the monsters are.

use std::fmt;

use itertools::Itertools;
use puzzle_core::{Explain, Part, Parts, Progress, Streamed, counted_listing, excerpt};
use puzzle_parse::{Result, count};
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::sea::Sea;
use crate::{Jigsaw, JurassicJigsaw, model::OrientedTile, part1, puzzle::Rules};

/// Tiles along a side that the text form shows.
const SHOWN: usize = 15;

struct Explanation<'a> {
    parts: Parts,
    product: u128,
    tiles: Vec<Vec<Placed>>,
    sea: Sea<'a>,
}

#[derive(Serialize)]
struct Placed {
    id: u32,
    mirrored: bool,
    degrees: u32,
}

impl Explain for JurassicJigsaw {
    type Focus = ();

    fn explain<'a>(
        jigsaw: &'a Jigsaw,
        rules: &'a Rules,
        parts: Parts,
        _: &(),
        _: &Progress,
    ) -> Result<impl fmt::Display + Serialize + use<'a>> {
        let sea = Sea::new(jigsaw, rules.pattern())?;
        let placed = |tile: &OrientedTile| Placed {
            id: jigsaw.tiles.ids[tile.tile()],
            mirrored: tile.orientation().is_mirrored(),
            degrees: tile.orientation().degrees(),
        };
        Ok(Explanation {
            parts,
            product: part1(jigsaw),
            tiles: sea.assembly.0.rows().map(|row| row.iter().map(placed).collect()).collect(),
            sea,
        })
    }
}

/// A small pattern can be sighted at every cell, so the monsters are listed as they are written.
impl Serialize for Explanation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sea = &self.sea;
        let (height, width) = sea.size();
        let line = |row| (0..width).map(|column| sea.symbol(row, column)).collect::<String>();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tiles", &self.tiles)?;
        map.serialize_entry("corners", &sea.corner_ids())?;
        map.serialize_entry("image", &Streamed(|| (0..height).map(line)))?;
        map.serialize_entry("monsters", &Streamed(|| sea.sightings.places()))?;
        map.serialize_entry("covered", &sea.sightings.covered())?;
        map.serialize_entry("roughness", &sea.sightings.roughness())?;
        map.end()
    }
}

impl Explanation<'_> {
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
        let mut table: String = self.tiles.iter().take(SHOWN).map(line).collect();
        if rows.max(columns) > SHOWN {
            table += "(the top left only; --json has the rest)\n";
        }
        format!(
            "Part 1: the tiles fill {rows} × {columns}, and the corners give {} = {}.\n{}\
             After each id is its clockwise turn in degrees, with m if it is first mirrored left to right.\n",
            self.sea.corner_ids().iter().join(" × "),
            self.product,
            table,
        )
    }

    fn sea(&self) -> String {
        let sightings = &self.sea.sightings;
        let monsters = sightings.count() as usize;
        let covered = sightings.covered();
        let roughness = sightings.roughness();
        let place = |(row, column): (usize, usize)| [row.to_string(), column.to_string()];
        format!(
            "Part 2: of {} cells that are #, {covered} are in {} (O), which leaves {roughness}.\n{}{}",
            covered + roughness,
            count(monsters, "monster"),
            excerpt(self.sea.size(), |row, column| self.sea.symbol(row, column)),
            if monsters == 0 {
                String::new()
            } else {
                counted_listing(
                    [">top row", ">left column"],
                    monsters,
                    sightings.places().map(place),
                )
            },
        )
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let section = |part| if part == Part::One { self.assembly() } else { self.sea() };
        f.write_str(&self.parts.iter().map(section).join("\n"))
    }
}
