//! The safest path step by step, and what it gains by going up or left.

use std::{collections::HashSet, fmt};

use itertools::Itertools;
use puzzle_core::{Explain, Part, Parts, Progress, Streamed, counted_listing, excerpt};
use puzzle_parse::{Result, count};
use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{Cave, Chiton, fast, model::Tiled, puzzle::Rules};

/// A map of a longer path would show only its start.
const MAX_MAPPED_SIDE: usize = 100;

#[derive(Serialize)]
struct Working<'a> {
    parts: Vec<Route<'a>>,
}

struct Route<'a> {
    part: Part,
    area: Tiled<'a>,
    total: u64,
    down_and_right: u64,
    /// Every cell from the start on. There may be millions, so the rest is worked out when printed.
    cells: Vec<(u32, u32)>,
}

#[derive(Serialize)]
struct Step {
    step: usize,
    direction: &'static str,
    row: usize,
    column: usize,
    risk: u8,
    total: u64,
}

impl Explain for Chiton {
    type Focus = ();

    fn explain<'a>(
        cave: &'a Cave,
        rules: &'a Rules,
        parts: Parts,
        _: &(),
        progress: &Progress,
    ) -> Result<impl fmt::Display + Serialize + use<'a>> {
        let areas: Vec<_> =
            parts.iter().map(|part| rules.area(cave, part)?.traceable()).try_collect()?;
        Ok(Working {
            parts: parts
                .iter()
                .zip(areas)
                .map(|(part, area)| Route::new(part, area, progress))
                .collect(),
        })
    }
}

impl<'a> Route<'a> {
    fn new(part: Part, area: Tiled<'a>, progress: &Progress) -> Self {
        let cells = fast::safest_path(area, &|done| progress.set(done), |_, _| ());
        let risks = cells[1..].iter().map(|&(row, column)| u64::from(area.cave.risk(row, column)));
        Self {
            part,
            area,
            total: risks.sum(),
            down_and_right: down_and_right(area),
            cells: cells.iter().map(|&(row, column)| (row as u32, column as u32)).collect(),
        }
    }

    /// Every cell after the start.
    fn path(&self) -> impl Iterator<Item = Step> {
        let cells = self.cells.iter().map(|&(row, column)| (row as usize, column as usize));
        let mut total = 0;
        (1..).zip(cells.tuple_windows()).map(move |(step, (from, (row, column)))| {
            let direction = if row > from.0 {
                "down"
            } else if row < from.0 {
                "up"
            } else if column > from.1 {
                "right"
            } else {
                "left"
            };
            let risk = self.area.cave.risk(row, column);
            total += u64::from(risk);
            Step { step, direction, row, column, risk, total }
        })
    }
}

impl Serialize for Route<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("part", &self.part)?;
        map.serialize_entry("total", &self.total)?;
        map.serialize_entry("down_and_right", &self.down_and_right)?;
        map.serialize_entry("path", &Streamed(|| self.path()))?;
        map.end()
    }
}

/// The least total of a path that never goes up or left.
pub(super) fn down_and_right(area: Tiled) -> u64 {
    // Dynamic programming, keeping one line of totals along the shorter side.
    let long = area.height.max(area.width);
    let short = area.height.min(area.width);
    let mut totals = vec![u64::MAX; short];
    for line in 0..long {
        let mut total = u64::MAX;
        for (place, beside) in totals.iter_mut().enumerate() {
            let (row, column) = if area.height == long { (line, place) } else { (place, line) };
            total = if line + place == 0 {
                0
            } else {
                total.min(*beside) + u64::from(area.cave.risk(row, column))
            };
            *beside = total;
        }
    }
    totals[short - 1]
}

impl fmt::Display for Working<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.parts.iter().format("\n"))
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { part, area: Tiled { cave, height, width }, total, down_and_right, cells } = self;
        let length = cells.len() - 1;
        writeln!(
            f,
            "Part {part}: the least total is {total}, in {} through {height} × {width} cells.",
            count(length, "step")
        )?;
        if *height.max(width) <= MAX_MAPPED_SIDE {
            let cells: HashSet<_> = self.path().map(|cell| (cell.row, cell.column)).collect();
            f.write_str(&excerpt((*height, *width), |row, column| match (row, column) {
                (0, 0) => 'S',
                cell if cells.contains(&cell) => char::from(b'0' + cave.risk(row, column)),
                _ => '.',
            }))?;
        }
        f.write_str(&steps(length, self.path()))?;
        let backward = || self.path().filter(|cell| matches!(cell.direction, "up" | "left"));
        let backward_steps = backward().count();
        if backward_steps == 0 {
            return writeln!(
                f,
                "It never goes up or left, so the best down-and-right path also costs {down_and_right}."
            );
        }
        writeln!(
            f,
            "The best down-and-right path costs {down_and_right}. This one goes up or left in {}:",
            count(backward_steps, "step")
        )?;
        f.write_str(&steps(backward_steps, backward()))
    }
}

fn steps(count: usize, cells: impl Iterator<Item = Step>) -> String {
    let row = |cell: Step| {
        [
            cell.step.to_string(),
            cell.direction.to_owned(),
            cell.row.to_string(),
            cell.column.to_string(),
            cell.risk.to_string(),
            cell.total.to_string(),
        ]
    };
    counted_listing(
        [">step", "goes", ">to row", ">column", ">risk", ">total"],
        count,
        cells.map(row),
    )
}
