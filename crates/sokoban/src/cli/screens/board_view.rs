//! A game on the screen. It scrolls to keep one cell in view.

use puzzle_draw::colour;
use ratatui::{
    Frame,
    layout::{Constraint, Rect},
    style::Style,
    text::{Line, Span},
    widgets::Paragraph,
};

use super::page::ink;
use crate::{
    board::{Piece, Square, symbol},
    game::Game,
};

pub(super) const LEGEND: &str = "@ pusher · [] box · () goal · ** box on a goal";

pub(super) struct BoardView<'a> {
    pub(super) game: &'a Game,
    /// The cell that must be seen.
    pub(super) focus: usize,
    /// A cell that is highlighted.
    pub(super) marked: Option<usize>,
    /// The pieces that show their numbers.
    pub(super) numbered: &'a [Piece],
}

impl BoardView<'_> {
    pub(super) fn draw(&self, frame: &mut Frame, area: Rect) {
        let board = &self.game.board;
        let highest = |piece: &Piece| match piece {
            Piece::Pusher => board.pushers.len() as u32,
            Piece::Box => board.box_numbers.last().copied().unwrap_or(1),
        };
        let cell_width = 1 + self.numbered.iter().map(highest).max().unwrap_or(1).to_string().len();
        let (height, width) = self.game.size();
        let fits = height <= area.height.into() && width * cell_width <= area.width.into();
        let window = |focus: usize, length: usize, room: usize| {
            let start = focus.saturating_sub(room / 2).min(length.saturating_sub(room));
            start..length.min(start + room)
        };
        let (row, column) = board.position(self.focus);
        // With room for one row only, the pusher matters more than the note that the board scrolls.
        let has_scroll_note = !fits && area.height > 1;
        let rows = window(row, height, usize::from(area.height) - usize::from(has_scroll_note));
        let columns = window(column, width, usize::from(area.width) / cell_width);

        let line = |row| {
            Line::from_iter(
                columns.clone().map(|column| self.cell(row * width + column, cell_width)),
            )
        };
        let mut lines: Vec<_> = rows.map(line).collect();
        if has_scroll_note {
            lines.push(Line::styled("(the board scrolls)", Style::new().dim()));
        }
        let area = area.centered_vertically(Constraint::Length(lines.len() as u16));
        frame.render_widget(Paragraph::new(lines).centered(), area);
    }

    fn cell(&self, cell: usize, width: usize) -> Span<'static> {
        let board = &self.game.board;
        let occupant = self.game.occupant(cell);
        let square = board.squares.cells[cell];
        let (glyph, style) = match (occupant.map(|(piece, _)| piece), square) {
            (_, Square::Wall) => return Span::styled("█".repeat(width), ink(colour::STONE)),
            (None, Square::Floor) => ("", Style::new()),
            (None, Square::Goal) => ("()", ink(colour::GREEN)),
            (Some(Piece::Box), Square::Floor) => ("[]", ink(colour::ORANGE).bold()),
            (Some(Piece::Box), Square::Goal) => ("**", ink(colour::SKY).bold()),
            (Some(Piece::Pusher), Square::Floor) => ("@", Style::new().bold()),
            (Some(Piece::Pusher), Square::Goal) => ("@)", ink(colour::GREEN).bold()),
        };
        let glyph = match occupant.filter(|(piece, _)| self.numbered.contains(piece)) {
            Some((Piece::Pusher, index)) => {
                format!("{}{}", index + 1, symbol(square, Some(Piece::Pusher)))
            }
            Some((Piece::Box, index)) => {
                format!("{}{}", board.box_numbers[index as usize], symbol(square, Some(Piece::Box)))
            }
            None => glyph.to_owned(),
        };
        Span::styled(
            format!("{glyph:width$}"),
            if self.marked == Some(cell) { style.reversed() } else { style },
        )
    }
}
