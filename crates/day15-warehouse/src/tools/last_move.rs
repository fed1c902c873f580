//! The map before and after a plan's last move, side by side.
//!
//! `check` cuts moves off the end of a failing plan for as long as it still fails. So the last move
//! that is left is the one at which the program's score goes wrong.

use std::ops::Range;

use itertools::Itertools;
use puzzle_core::Parts;
use puzzle_parse::{Result, count};

use super::{advance, in_words, starts};
use crate::{Plan, Warehouse};

/// Of a larger map, only this many rows and columns around the robot are shown.
const ROWS: usize = 15;
const COLUMNS: usize = 32;

pub(super) fn describe(plan: &Plan, parts: Parts) -> Result<String> {
    let mut sections = Vec::new();
    let (earlier, last) = plan.moves.split_at(plan.moves.len() - 1);
    for (part, mut before) in starts(plan, parts) {
        advance(&mut before, earlier)?;
        let mut after = before.clone();
        let outcome = after.attempt(last[0]);
        sections.push(format!(
            "Part {part}: move {}, the last, is {}, and the robot {}.\n{}\
             Each box scores 100 × row + column. The sum over {} is {} before it, and {} after.\n",
            plan.moves.len(),
            last[0],
            in_words(&outcome),
            side_by_side(&before, &after),
            count(after.boxes().count(), "box"),
            before.score(),
            after.score(),
        ));
    }
    Ok(sections.join("\n"))
}

fn side_by_side(before: &Warehouse, after: &Warehouse) -> String {
    let (robot_row, robot_column) = before.robot();
    let rows = around(robot_row, ROWS, before.height());
    let columns = around(robot_column, COLUMNS, before.width());
    let line = |warehouse: &Warehouse, row| -> String {
        columns.clone().map(|column| char::from(warehouse.symbol(row, column))).collect()
    };
    let width = columns.len().max("before".len());
    let mut lines = vec![format!("row  {:width$}    after", "before")];
    for row in rows {
        lines.push(format!("{row:3}  {:width$}    {}", line(before, row), line(after, row)));
    }
    if columns.len() < before.width() {
        lines.push(format!("(columns {} to {})", columns.start, columns.end - 1));
    }
    lines.iter().map(|line| format!("{line}\n")).join("")
}

/// Up to `room` of `length` places, with `centre` as near the middle as can be.
fn around(centre: usize, room: usize, length: usize) -> Range<usize> {
    let start = centre.saturating_sub(room / 2).min(length.saturating_sub(room));
    start..length.min(start + room)
}
