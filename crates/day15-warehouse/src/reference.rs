//! The rules, literally: a fold of the moves over states that are never changed in place.

use std::collections::BTreeSet;

use itertools::iproduct;
use puzzle_parse::Grid;

use crate::model::Move;

type Point = (isize, isize);

struct State {
    robot: Point,
    /// The left cell of each box.
    boxes: BTreeSet<Point>,
}

/// The score after `moves` on `map`, first stretched to `stretch` times its width.
pub(crate) fn score(map: &Grid<u8>, moves: &[Move], stretch: isize) -> u64 {
    let find = |symbols: &[u8]| -> BTreeSet<Point> {
        iproduct!(0..map.height(), 0..map.width)
            .filter(|&cell| symbols.contains(&map[cell]))
            .map(|(row, column)| (row as isize, column as isize * stretch))
            .collect()
    };
    let spread = |(row, column): Point, width| (0..width).map(move |part| (row, column + part));
    let open_cells: BTreeSet<_> =
        find(b".O@[]").into_iter().flat_map(|cell| spread(cell, stretch)).collect();
    let box_width = if map.cells.contains(&b'[') { 2 } else { stretch };

    let step = |state: State, step: &Move| {
        let shift = |(row, column): Point| (row + step.delta().0, column + step.delta().1);
        let mut pressed = vec![shift(state.robot)];
        let mut load = BTreeSet::new();
        while let Some((row, column)) = pressed.pop() {
            if !open_cells.contains(&(row, column)) {
                return state;
            }
            for &left in state.boxes.range((row, column - box_width + 1)..=(row, column)) {
                if load.insert(left) {
                    pressed.extend(spread(shift(left), box_width));
                }
            }
        }
        let moved = |left: &Point| if load.contains(left) { shift(*left) } else { *left };
        let boxes =
            if load.is_empty() { state.boxes } else { state.boxes.iter().map(moved).collect() };
        State { robot: shift(state.robot), boxes }
    };
    let robot = *find(b"@").first().expect("a map has a robot");
    let end = moves.iter().fold(State { robot, boxes: find(b"O[") }, step);
    end.boxes.iter().map(|(row, column)| (100 * row + column) as u64).sum()
}
