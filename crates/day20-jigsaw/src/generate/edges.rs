//! Draws the lines along which tiles meet, so that no two are alike and none is a palindrome.
//!
//! Four edges share each corner cell, so corners come first. Edges then fall into three families,
//! by how many of their two ends are `#`, and each family has only so many members.

use itertools::{Itertools, iproduct};
use puzzle_core::Random;
use puzzle_parse::{Error, Grid, Result, grouped};
use rand::RngExt;
use rustc_hash::FxHashSet;

use crate::reference::Picture;

type Corner = (usize, usize);

/// Changes of one corner to try, when the families are nearly used up.
const ATTEMPTS: usize = 20_000;
/// An edge has no, one or two ends that are `#`.
const FAMILIES: usize = 3;
const BITS: usize = u64::BITS as usize;

/// A picture with an edge along every `side - 1`th row and column, and nothing between.
pub(super) fn draw(
    random: &mut Random,
    rows: usize,
    columns: usize,
    side: usize,
) -> Result<Picture> {
    let across =
        iproduct!(0..=rows, 0..columns).map(|(row, column)| [(row, column), (row, column + 1)]);
    let down =
        iproduct!(0..rows, 0..=columns).map(|(row, column)| [(row, column), (row + 1, column)]);
    let edges = across.chain(down).collect_vec();
    let corners = corners(random, (rows, columns), side, &edges)?;

    let step = side - 1;
    let mut picture = Grid::from_fn(rows * step + 1, columns * step + 1, |_, _| false);
    let mut taken = FxHashSet::default();
    for [from, to] in edges {
        let ends = u64::from(corners[from]) | u64::from(corners[to]) << step;
        let edge = loop {
            let edge = ends | random.random::<u64>() >> (BITS - (side - 2)) << 1;
            let backward = edge.reverse_bits() >> (BITS - side);
            if edge != backward && taken.insert(edge.min(backward)) {
                break edge;
            }
        };
        for cell in 0..side {
            let (row, column) =
                (from.0 * step + (to.0 - from.0) * cell, from.1 * step + (to.1 - from.1) * cell);
            picture[(row, column)] = edge >> cell & 1 == 1;
        }
    }
    Ok(picture)
}

/// Corner cells that ask no family for more edges than it has, found by hill climbing.
fn corners(
    random: &mut Random,
    (rows, columns): Corner,
    side: usize,
    edges: &[[Corner; 2]],
) -> Result<Picture> {
    let supply = supply(side);
    let shortage = |demand: [u64; FAMILIES]| -> u64 {
        (0..FAMILIES).map(|family| demand[family].saturating_sub(supply[family])).sum()
    };
    let family = |one: bool, other: bool| usize::from(one) + usize::from(other);

    if edges.len() as u64 > unique_edges(side) {
        return Err(run_out(rows, columns, side));
    }
    let mut corners: Picture = Grid::from_fn(rows + 1, columns + 1, |_, _| random.random());
    let mut demand = [0; FAMILIES];
    for &[from, to] in edges {
        demand[family(corners[from], corners[to])] += 1;
    }
    for _ in 0..ATTEMPTS {
        if shortage(demand) == 0 {
            return Ok(corners);
        }
        let index = random.random_range(0..corners.cells.len());
        let (row, column) = (index / corners.width, index % corners.width);
        let is_set = corners[(row, column)];
        // Only the edges that meet at this corner change their family.
        let around = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        let mut changed = demand;
        for other in around.into_iter().filter(|other| other.0 <= rows && other.1 <= columns) {
            changed[family(is_set, corners[other])] -= 1;
            changed[family(!is_set, corners[other])] += 1;
        }
        if shortage(changed) <= shortage(demand) {
            corners[(row, column)] = !is_set;
            demand = changed;
        }
    }
    Err(run_out(rows, columns, side))
}

/// The members of each family, for tiles of this `side`.
fn supply(side: usize) -> [u64; FAMILIES] {
    let middles = 1u64 << (side - 2);
    let with_like_ends = (middles - (1 << (side - 2).div_ceil(2))) / 2;
    [with_like_ends, middles, with_like_ends]
}

/// How many different edges tiles of this `side` can have.
pub(super) fn unique_edges(side: usize) -> u64 {
    supply(side).iter().sum()
}

/// How many edges a rectangle of tiles has, its outline included.
pub(super) fn needed(rows: usize, columns: usize) -> u64 {
    ((rows + 1) * columns + rows * (columns + 1)) as u64
}

/// The error for tiles that need more edges than there are.
pub(super) fn run_out(rows: usize, columns: usize, side: usize) -> Error {
    let enough = (side + 1..).find(|&side| unique_edges(side) >= needed(rows, columns));
    let enough = enough.expect("each further cell doubles the supply");
    let needed = grouped(needed(rows, columns).into());
    let unique = grouped(unique_edges(side).into());
    Error::limit(format!(
        "edges of {side} cells run out of unique values: {rows} × {columns} tiles need {needed}, and the limit is {unique}"
    ))
    .with_hint(format!("choose a smaller --size, or --tile-size {enough}"))
}
