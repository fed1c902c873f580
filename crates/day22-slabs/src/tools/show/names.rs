//! Finds room on the bricks of a view for their names.

use std::collections::BTreeMap;

use itertools::Itertools;
use puzzle_draw::Label;
use puzzle_parse::Grid;

use super::view::{Font, Pixel};

/// Pixels of one brick, next to each other in a row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) row: usize,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// The runs of each brick that shows, in reading order.
pub(super) fn runs(pixels: &Grid<Pixel>) -> BTreeMap<usize, Vec<Run>> {
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for (row, pixels) in pixels.rows().enumerate() {
        let mut start = 0;
        for (length, brick) in pixels.iter().map(|pixel| pixel.brick()).dedup_with_count() {
            if let Some(brick) = brick {
                runs.entry(brick).or_default().push(Run { row, start, end: start + length });
            }
            start += length;
        }
    }
    runs
}

/// Splits a brick's `runs` into the patches that the bricks in front leave of it.
pub(super) fn patches(runs: &[Run]) -> Vec<Vec<Run>> {
    let mut patches: Vec<Vec<Run>> = Vec::new();
    for &run in runs {
        let touches = |patch: &Vec<Run>| {
            let mut above = patch.iter().rev().take_while(|other| other.row + 1 >= run.row);
            above.any(|other| other.start < run.end && run.start < other.end)
        };
        let mut joined = patches.extract_if(.., |patch| touches(patch)).concat();
        joined.push(run);
        joined.sort_by_key(|run| (run.row, run.start));
        patches.push(joined);
    }
    patches
}

/// A label that lies wholly on `runs`, as near to their middle as it can, if there is room for one.
pub(super) fn central(name: &str, runs: &[Run], font: Font) -> Option<Label> {
    let width = font.measure(name.chars().count());
    let (first_row, last_row) = runs.iter().map(|run| run.row).minmax().into_option()?;
    let first_column = runs.iter().map(|run| run.start).min()?;
    let last_column = runs.iter().map(|run| run.end).max()?;
    let best_top = (first_row + last_row + 1).saturating_sub(font.height) / 2;
    let best_left = (first_column + last_column).saturating_sub(width) / 2;

    // The columns of a run that are the brick's too in each of the next rows.
    let place_from = |(index, top): (usize, &Run)| {
        let mut room = *top;
        for row in top.row + 1..top.row + font.height {
            let mut later = runs[index..].iter().take_while(|run| run.row <= row);
            let under = later.find(|run| {
                run.row == row && run.start.max(room.start) + width <= run.end.min(room.end)
            })?;
            room.start = room.start.max(under.start);
            room.end = room.end.min(under.end);
        }
        if room.start + width > room.end {
            return None;
        }
        Some((top.row, best_left.clamp(room.start, room.end - width)))
    };
    let places = runs.iter().enumerate().filter_map(place_from);
    let (top, left) =
        places.min_by_key(|(top, left)| top.abs_diff(best_top) + left.abs_diff(best_left))?;
    Some(font.label(name, top, left))
}

/// Writes a brick of a side view as text: its name, its symbol and a space in each piece that is
/// `piece_width` wide, or else in each whole run. A piece that is too narrow has no name.
pub(super) fn spell(
    name: &str,
    runs: &[Run],
    piece_width: Option<usize>,
    pixels: &mut Grid<Pixel>,
) -> Vec<Label> {
    let mut labels = Vec::new();
    for run in runs {
        let width = piece_width.unwrap_or(run.end - run.start);
        for start in (run.start..run.end).step_by(width) {
            pixels[(run.row, start + width - 1)] = Pixel::Background;
            if name.chars().count() + 2 <= width {
                labels.push(Font::TERMINAL.label(name, run.row, start));
            }
        }
    }
    labels
}
