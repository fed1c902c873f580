//! A game on the screen. It scrolls to keep one cell in view.

use std::ops::Range;

use puzzle_draw::colour;
use ratatui::{
    Frame,
    layout::{Constraint, Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::Paragraph,
};

use super::page::ink;
use sokoban_rules::{Game, Piece, Square, symbol};

pub(super) const LEGEND: &str = "@ pusher · [] box · () goal · ** box on a goal";

pub(super) struct BoardView<'a> {
    pub(super) game: &'a Game,
    /// The cell that must be seen.
    pub(super) focus: usize,
    /// A cell that is highlighted.
    pub(super) marked: Option<usize>,
    /// The cells that the marked box can be pushed to, in order.
    pub(super) destinations: &'a [usize],
    /// The boxes that are to blame for a lost position.
    pub(super) stuck: &'a [usize],
    /// The pieces that show their numbers.
    pub(super) numbered: &'a [Piece],
}

/// The part of a board that was drawn, and where.
pub(super) struct Placement {
    corner: Position,
    cell_width: usize,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Placement {
    /// The row and column of the cell that is drawn at `position`.
    pub(super) fn cell_at(&self, position: Position) -> Option<(usize, usize)> {
        let down = usize::from(position.y.checked_sub(self.corner.y)?);
        let across = usize::from(position.x.checked_sub(self.corner.x)?) / self.cell_width;
        Some((self.rows.clone().nth(down)?, self.columns.clone().nth(across)?))
    }
}

impl BoardView<'_> {
    /// A board that scrolls stays as it was `before`, if it can.
    pub(super) fn draw(
        &self,
        frame: &mut Frame,
        area: Rect,
        before: Option<&Placement>,
    ) -> Placement {
        let board = self.game.board();
        let highest = |piece: &Piece| match piece {
            Piece::Pusher => board.pushers.len() as u32,
            Piece::Box => board.box_numbers.last().copied().unwrap_or(1),
        };
        let cell_width = 1 + self.numbered.iter().map(highest).max().unwrap_or(1).to_string().len();
        let (height, width) = self.game.size();
        let fits = height <= area.height.into() && width * cell_width <= area.width.into();
        let (row, column) = board.position(self.focus);
        // With room for one row only, the pusher matters more than the note that the board scrolls.
        let has_scroll_note = !fits && area.height > 1;
        let room = usize::from(area.height) - usize::from(has_scroll_note);
        let rows = window(row, height, room, before.map(|before| before.rows.start));
        let room = usize::from(area.width) / cell_width;
        let columns = window(column, width, room, before.map(|before| before.columns.start));

        let line = |row| {
            Line::from_iter(
                columns.clone().map(|column| self.cell(row * width + column, cell_width)),
            )
        };
        let lines: Vec<_> = rows.clone().map(line).collect();
        let needed = Constraint::Length(lines.len() as u16 + u16::from(has_scroll_note));
        let area = area.centered_vertically(needed);
        let left = area.x + (area.width - (columns.len() * cell_width) as u16) / 2;
        let board_area = Rect { x: left, width: area.right() - left, ..area };
        frame.render_widget(Paragraph::new(lines), board_area);
        if has_scroll_note {
            let note = Line::styled("(the board scrolls)", Style::new().dim()).centered();
            frame.render_widget(note, Rect { y: area.bottom() - 1, height: 1, ..area });
        }
        Placement { corner: board_area.as_position(), cell_width, rows, columns }
    }

    fn cell(&self, cell: usize, width: usize) -> Span<'static> {
        let board = self.game.board();
        let occupant = self.game.occupant(cell);
        let square = board.squares.cells[cell];
        let is_destination = self.destinations.binary_search(&cell).is_ok();
        let is_marked = self.marked == Some(cell);
        let (glyph, style) = match (occupant.map(|(piece, _)| piece), square) {
            (_, Square::Wall) => return Span::styled("█".repeat(width), ink(colour::STONE)),
            // These marks differ in shape, for a terminal or an eye that has no colours.
            (None, Square::Goal) if is_destination => ("<>", ink(colour::GREEN).bold()),
            (None, _) if is_destination => ("··", ink(colour::ORANGE)),
            (Some(Piece::Box), Square::Goal) if is_marked => ("{*", ink(colour::SKY).bold()),
            (Some(Piece::Box), _) if is_marked => ("{}", ink(colour::ORANGE).bold()),
            (Some(Piece::Box), Square::Goal) if self.stuck.contains(&cell) => {
                ("!*", ink(colour::VERMILION).bold())
            }
            (Some(Piece::Box), _) if self.stuck.contains(&cell) => {
                ("!!", ink(colour::VERMILION).bold())
            }
            (None, Square::Goal) => ("()", ink(colour::GREEN)),
            (None, _) => ("", Style::new()),
            (Some(Piece::Box), Square::Goal) => ("**", ink(colour::SKY).bold()),
            (Some(Piece::Box), _) => ("[]", ink(colour::ORANGE).bold()),
            (Some(Piece::Pusher), Square::Goal) => ("@)", ink(colour::GREEN).bold()),
            (Some(Piece::Pusher), _) => ("@", Style::new().bold()),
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
        let style = match occupant {
            _ if is_marked => style.reversed(),
            Some(_) if is_destination => style.patch(ink(colour::ORANGE)).underlined(),
            _ => style,
        };
        Span::styled(format!("{glyph:width$}"), style)
    }
}

/// Which of `length` rows or columns to show, when there is `room` for only some.
///
/// It moves from `last_start` only to keep `focus` away from its ends, since a board that scrolled
/// at every step would move the cells that the player is about to click.
fn window(focus: usize, length: usize, room: usize, last_start: Option<usize>) -> Range<usize> {
    let margin = room / 4;
    let centred = focus.saturating_sub(room / 2);
    let earliest = (focus + margin + 1).saturating_sub(room);
    let latest = focus.saturating_sub(margin);
    let start = last_start.unwrap_or(centred).max(earliest).min(latest);
    let start = start.min(length.saturating_sub(room));
    start..length.min(start + room)
}
