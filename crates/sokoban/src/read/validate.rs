//! Turns the squares that were read into a valid board, or points at what is wrong.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;
use puzzle_parse::{Grid, Result, Text, count};

use super::rows::Mark;
use crate::{
    board::{Board, Piece, Square},
    direction::Direction,
};

/// `top` is where the board starts, for errors that have no better place.
pub(super) fn board<'a>(text: Text<'a>, top: &'a str, rows: &[Vec<Mark<'a>>]) -> Result<Board> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let marks = || (0..).zip(rows).flat_map(|(row, marks)| (row * width..).zip(marks));
    let pieces = |piece| marks().filter(move |(_, mark)| mark.piece == Some(piece));
    let pushers = numbered(text, "pusher", &pieces(Piece::Pusher).collect_vec())?;
    let boxes = numbered(text, "box", &pieces(Piece::Box).collect_vec())?;
    if pushers.is_empty() {
        return Err(text.error(top, "this board has no pusher: `@`, or `+` on a goal"));
    }
    if let Some((missing, (number, (_, symbol)))) =
        (1..).zip(&pushers).find(|(due, (number, _))| due != *number)
    {
        return Err(
            text.error(symbol, format!("there is a pusher {number}, but no pusher {missing}"))
        );
    }

    let square =
        |row: usize, column| rows[row].get(column).map_or(Square::Floor, |mark: &Mark| mark.square);
    let mut board = Board {
        squares: Grid::from_fn(rows.len(), width, square),
        inside: vec![false; rows.len() * width],
        pushers: pushers.values().map(|&(cell, _)| cell).collect(),
        boxes: boxes.values().map(|&(cell, _)| cell).collect(),
        box_numbers: boxes.into_keys().collect(),
    };
    if let Err(gap) = flood(&mut board, |(row, column)| column + 1 >= rows[row].len()) {
        let (row, column) = board.position(gap);
        let symbol = rows[row].get(column).or(rows[row].last()).map_or(top, |mark| mark.symbol);
        let message = format!(
            "the walls do not close the level in: a pusher can leave at {}",
            board.place(gap)
        );
        let (error, is_missing) = (text.error(symbol, message), column >= rows[row].len());
        return Err(if is_missing { text.maybe_cut_short(symbol, error) } else { error });
    }
    let goals = marks().filter(|(_, mark)| mark.square == Square::Goal).count();
    if goals != board.boxes.len() {
        let (boxes, goals) = (count(board.boxes.len(), "box"), count(goals, "goal"));
        return Err(text.error(top, format!("this board has {boxes} but {goals}")));
    }
    Ok(board)
}

/// The cell and symbol of each piece by its number. Those without one take the lowest that are free.
fn numbered<'a>(
    text: Text<'a>,
    name: &str,
    pieces: &[(usize, &Mark<'a>)],
) -> Result<BTreeMap<u32, (usize, &'a str)>> {
    let mut numbered = BTreeMap::new();
    for (cell, mark) in pieces {
        if let Some(number) = mark.number
            && let Some((_, first)) = numbered.insert(number, (*cell, mark.symbol))
        {
            let error = text.error(mark.symbol, format!("there is already a {name} {number}"));
            return Err(error
                .at(text.place(first))
                .with_hint("if these are run-length counts, use `--board rle`"));
        }
    }
    let free = (1..).filter(|number| !numbered.contains_key(number));
    let others = pieces.iter().filter(|(_, mark)| mark.number.is_none());
    let others =
        others.zip(free).map(|((cell, mark), number)| (number, (*cell, mark.symbol))).collect_vec();
    numbered.extend(others);
    Ok(numbered)
}

/// Marks what is inside, or gives a cell at which a pusher could leave.
fn flood(board: &mut Board, ends_row: impl Fn((usize, usize)) -> bool) -> Result<(), usize> {
    let mut pending = VecDeque::from(board.pushers.clone());
    while let Some(cell) = pending.pop_front() {
        if board.squares.cells[cell] == Square::Wall || board.inside[cell] {
            continue;
        }
        let (row, column) = board.position(cell);
        if row == 0 || column == 0 || row + 1 == board.squares.height() || ends_row((row, column)) {
            return Err(cell);
        }
        board.inside[cell] = true;
        pending.extend(Direction::ALL.map(|direction| board.next(cell, direction)));
    }
    Ok(())
}
