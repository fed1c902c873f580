//! A canonical form, which is the same for all the ways to draw one puzzle.

use itertools::{Itertools, iproduct};
use sokoban_rules::{Board, Direction};

const WALL: u8 = b'#';
const END_OF_ROW: u8 = b'\n';

/// Equal for boards that differ only by rotation, reflection, a walk of the pusher, or what lies
/// outside the walls.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Canonical(Box<[u8]>);

impl Canonical {
    pub(crate) fn of(board: &Board) -> Self {
        let codes = codes(board);
        let inside = || {
            board.inside.iter().positions(|&is_inside| is_inside).map(|cell| board.position(cell))
        };
        let span = |(least, most): (usize, usize)| (least..=most).collect_vec();
        let rows = span(inside().map(|(row, _)| row).minmax().into_option().unwrap_or_default());
        let columns =
            span(inside().map(|(_, column)| column).minmax().into_option().unwrap_or_default());
        // A step down and a step across, as distances between cells.
        let downs = rows.iter().map(|row| row * board.squares.width).collect_vec();
        let both_ways = |steps: &[usize]| [steps.to_vec(), steps.iter().rev().copied().collect()];
        let read = |lines: &[usize], along: &[usize]| {
            let mut text = Vec::with_capacity(lines.len() * (along.len() + 1));
            for line in lines {
                text.extend(along.iter().map(|step| codes[line + step]));
                text.push(END_OF_ROW);
            }
            text
        };
        // The eight symmetries of a square: either way down, either way across, and either first.
        let readings = iproduct!(both_ways(&downs), both_ways(&columns))
            .flat_map(|(down, across)| [read(&down, &across), read(&across, &down)]);
        Self(readings.min().unwrap_or_default().into())
    }
}

/// For each cell: [`WALL`], or a bit each for a goal, a box, and being within the pusher's reach.
fn codes(board: &Board) -> Vec<u8> {
    const BOX: u8 = 2;
    const REACHED: u8 = 4;
    let code = |cell| if board.inside[cell] { u8::from(board.is_goal(cell)) } else { WALL };
    let mut codes = (0..board.inside.len()).map(code).collect_vec();
    board.boxes.iter().filter(|&&cell| board.inside[cell]).for_each(|&cell| codes[cell] |= BOX);
    let mut to_visit = board.pushers.clone();
    while let Some(cell) = to_visit.pop() {
        if board.inside[cell] && codes[cell] & (BOX | REACHED) == 0 {
            codes[cell] |= REACHED;
            to_visit.extend(Direction::ALL.map(|way| board.next(cell, way)));
        }
    }
    codes
}
