//! Where each brick lands, what holds it up, and what would fall without it.

use std::fmt;

use itertools::Itertools;
use puzzle_cli::{Explain, Part, Parts, Progress, listing};
use puzzle_parse::{Result, count};
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{
    Slabs,
    naming::{Choice, name},
};
use crate::{Snapshot, Tower, brick::Z, part1, part2};

/// Bricks that one cell of a table names.
const NAMED: usize = 6;

struct Working<'a> {
    snapshot: &'a Snapshot,
    tower: Tower,
    parts: Parts,
    chosen: Option<usize>,
}

/// One brick in JSON, where bricks are known by their lines.
#[derive(Serialize)]
struct Entry<'a> {
    line: usize,
    label: Option<&'a str>,
    start: String,
    landed: String,
    rests_on: Vec<usize>,
    carries: Vec<usize>,
    safe: bool,
    falls: usize,
}

impl Explain for Slabs {
    type Focus = Choice;

    fn explain<'a>(
        snapshot: &'a Snapshot,
        (): &'a (),
        parts: Parts,
        focus: &Choice,
        _: &Progress,
    ) -> Result<impl fmt::Display + Serialize + use<'a>> {
        Ok(Working { chosen: focus.find(snapshot)?, snapshot, tower: snapshot.tower(), parts })
    }
}

impl Working<'_> {
    fn lines(&self, bricks: &[usize]) -> Vec<usize> {
        bricks.iter().map(|&brick| self.snapshot.line(brick)).collect()
    }

    fn names(&self, bricks: &[usize], none: &str) -> String {
        let rest = (bricks.len() > NAMED).then(|| format!("and {} more", bricks.len() - NAMED));
        let names = bricks
            .iter()
            .take(NAMED)
            .map(|&brick| name(self.snapshot, brick))
            .chain(rest)
            .join(", ");
        if bricks.is_empty() { none.to_owned() } else { names }
    }

    fn table(&self, bricks: &[usize]) -> String {
        let row = |&brick: &usize| {
            let landed = self.tower.bricks()[brick];
            [
                name(self.snapshot, brick),
                landed.to_string(),
                (self.snapshot.bricks()[brick].low[Z] - landed.low[Z]).to_string(),
                self.names(self.tower.rests_on(brick), "ground"),
                self.names(self.tower.carries(brick), "-"),
                match self.tower.falls(brick) {
                    0 => "safe".to_owned(),
                    others => format!("{others} would fall"),
                },
            ]
        };
        listing(
            ["brick", "lands at", ">drop", "rests on", "carries", "without it"],
            bricks.iter().map(row),
        )
    }
}

impl fmt::Display for Working<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (snapshot, order) = (self.snapshot, &self.tower.order);
        if let Some(brick) = self.chosen {
            let chain = self.tower.chain_reaction(brick);
            writeln!(
                f,
                "{}\nWithout brick {}, {} would fall.",
                self.table(&[brick]),
                name(snapshot, brick),
                count(chain.len(), "other")
            )?;
            return if chain.is_empty() { Ok(()) } else { f.write_str(&self.table(&chain)) };
        }
        writeln!(
            f,
            "From the lowest up, each brick named by its label or else its line:\n{}",
            self.table(order)
        )?;
        if self.parts.has(Part::One) {
            let safe = (0..order.len()).filter(|&brick| self.tower.falls(brick) == 0).collect_vec();
            writeln!(
                f,
                "Part 1: it is safe to remove {} of {}: {}.",
                part1(snapshot),
                count(order.len(), "brick"),
                self.names(&safe, "")
            )?;
        }
        if self.parts.has(Part::Two) {
            writeln!(f, "Part 2: the bricks that would fall add up to {}.", part2(snapshot))?;
        }
        Ok(())
    }
}

impl Serialize for Working<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(brick) = self.chosen {
            map.serialize_entry("brick", &self.snapshot.line(brick))?;
            map.serialize_entry("chain_reaction", &self.lines(&self.tower.chain_reaction(brick)))?;
        }
        map.serialize_entry("bricks", &Entries(self))?;
        map.end()
    }
}

/// Made one at a time, since there may be millions.
struct Entries<'a>(&'a Working<'a>);

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Working { snapshot, tower, .. } = self.0;
        serializer.collect_seq(snapshot.bricks().iter().enumerate().map(|(brick, start)| Entry {
            line: snapshot.line(brick),
            label: snapshot.label(brick),
            start: start.to_string(),
            landed: tower.bricks()[brick].to_string(),
            rests_on: self.0.lines(tower.rests_on(brick)),
            carries: self.0.lines(tower.carries(brick)),
            safe: tower.falls(brick) == 0,
            falls: tower.falls(brick),
        }))
    }
}
