//! The model: walls and goals, and where the pushers and boxes start.
//!
//! A cell is `row × columns + column`, on the board as it was written.

use std::fmt;

use itertools::Itertools;
use puzzle_parse::Grid;

use crate::direction::Direction;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Square {
    Wall,
    Floor,
    Goal,
}

/// What can stand on a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece {
    Pusher,
    Box,
}

/// Every symbol that is read.
pub(crate) fn meaning(symbol: char) -> Option<(Square, Option<Piece>)> {
    Some(match symbol {
        '#' | 'W' => (Square::Wall, None),
        ' ' | '-' | '_' => (Square::Floor, None),
        '.' => (Square::Goal, None),
        '@' | 'p' => (Square::Floor, Some(Piece::Pusher)),
        '+' | 'P' => (Square::Goal, Some(Piece::Pusher)),
        '$' | 'b' => (Square::Floor, Some(Piece::Box)),
        '*' | 'B' => (Square::Goal, Some(Piece::Box)),
        _ => return None,
    })
}

/// The symbol that is written.
pub(crate) fn symbol(square: Square, piece: Option<Piece>) -> char {
    match (square, piece) {
        (Square::Wall, _) => '#',
        (Square::Floor, None) => ' ',
        (Square::Goal, None) => '.',
        (Square::Floor, Some(Piece::Pusher)) => '@',
        (Square::Goal, Some(Piece::Pusher)) => '+',
        (Square::Floor, Some(Piece::Box)) => '$',
        (Square::Goal, Some(Piece::Box)) => '*',
    }
}

/// A valid board: it has a pusher, as many boxes as goals, and walls around all that is inside.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) squares: Grid<Square>,
    /// Whether a pusher could get to each cell if there were no boxes.
    pub(crate) inside: Vec<bool>,
    /// The cell of each pusher, from number 1 up.
    pub(crate) pushers: Vec<usize>,
    /// The cell of each box, in the order of `box_numbers`, which rise but may have gaps.
    pub(crate) boxes: Vec<usize>,
    pub(crate) box_numbers: Vec<u32>,
}

impl Board {
    /// The neighbour of a cell that is inside, and so not on the edge.
    pub(crate) fn next(&self, cell: usize, direction: Direction) -> usize {
        let width = self.squares.width;
        match direction {
            Direction::Left => cell - 1,
            Direction::Up => cell - width,
            Direction::Right => cell + 1,
            Direction::Down => cell + width,
        }
    }

    pub(crate) fn is_goal(&self, cell: usize) -> bool {
        self.squares.cells[cell] == Square::Goal
    }

    pub(crate) fn position(&self, cell: usize) -> (usize, usize) {
        (cell / self.squares.width, cell % self.squares.width)
    }

    /// Where `cell` is, in words.
    pub(crate) fn place(&self, cell: usize) -> String {
        let (row, column) = self.position(cell);
        format!("row {row}, column {column}")
    }

    /// Whether it says something that a board without numbers would not.
    pub(crate) fn needs_numbers(&self) -> bool {
        let is_default = self.boxes.is_sorted()
            && self.box_numbers.iter().copied().eq(1..=self.boxes.len() as u32);
        self.pushers.len() > 1 || !is_default
    }

    /// Each row at full width, with the pieces in these cells.
    pub(crate) fn rows(&self, pushers: &[usize], boxes: &[usize], numbered: bool) -> Vec<String> {
        let mut pieces: Vec<Option<(Piece, u32)>> = vec![None; self.inside.len()];
        pushers
            .iter()
            .zip(1..)
            .for_each(|(&cell, number)| pieces[cell] = Some((Piece::Pusher, number)));
        boxes
            .iter()
            .zip(&self.box_numbers)
            .for_each(|(&cell, &number)| pieces[cell] = Some((Piece::Box, number)));
        let row = |(squares, pieces): (&[Square], &[Option<_>])| {
            let mut row = String::new();
            for (&square, piece) in squares.iter().zip(pieces) {
                row.extend(
                    piece.filter(|_| numbered).map(|(_, number): (Piece, u32)| number.to_string()),
                );
                row.push(symbol(square, piece.map(|(piece, _)| piece)));
            }
            row
        };
        self.squares.rows().zip(pieces.chunks(self.squares.width)).map(row).collect()
    }

    /// The board as people read it, with the pieces in these cells.
    pub(crate) fn picture(&self, pushers: &[usize], boxes: &[usize]) -> String {
        let rows = self.rows(pushers, boxes, self.needs_numbers());
        rows.iter().map(|row| format!("{}\n", row.trim_end())).join("")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.picture(&self.pushers, &self.boxes))
    }
}
