//! Chooses which rows and columns get their number.

use crate::Canvas;

/// Each numbered place among `length` cells of a canvas, with its number in the scene.
///
/// They are a round number apart, and at least `least_gap` cells.
pub(crate) fn ticks(canvas: &Canvas, length: usize, least_gap: usize) -> Vec<(usize, usize)> {
    let mut round_numbers =
        (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let gap = round_numbers.find(|&gap| gap >= least_gap).expect("round numbers never end");
    (0..length).step_by(gap).map(|cell| (cell, cell * canvas.shrink)).collect()
}

/// The digits of the last number along `length` cells of a canvas.
pub(crate) fn digits(canvas: &Canvas, length: usize) -> usize {
    ((length - 1) * canvas.shrink).to_string().len()
}
