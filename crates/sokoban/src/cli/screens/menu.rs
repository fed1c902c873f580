//! A list to choose from.

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Position, Rect},
    style::Style,
    text::Line,
};

const PAGE: usize = 10;
const WIDTH: u16 = 76;
/// In a narrow window, a long remark must not hide which item this is.
const MIN_NAME_WIDTH: u16 = 16;

pub(super) struct Menu {
    pub(super) chosen: usize,
    length: usize,
    /// Where the items were last drawn, and the index of the first of those.
    area: Rect,
    first: usize,
}

impl Menu {
    pub(super) fn new(chosen: usize, length: usize) -> Self {
        Self { chosen, length, area: Rect::ZERO, first: 0 }
    }

    /// The index of the item that is drawn at `position`.
    pub(super) fn item_at(&self, position: Position) -> Option<usize> {
        if !self.area.contains(position) {
            return None;
        }
        Some(self.first + usize::from(position.y - self.area.y))
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let wanted = match key {
            KeyCode::Up | KeyCode::Char('w') => self.chosen.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('s') => self.chosen + 1,
            KeyCode::PageUp => self.chosen.saturating_sub(PAGE),
            KeyCode::PageDown => self.chosen + PAGE,
            KeyCode::Home => 0,
            KeyCode::End => self.length,
            _ => self.chosen,
        };
        self.chosen = wanted.min(self.length.saturating_sub(1));
    }

    /// Asks for only the items that are in view, each as a name and a remark.
    pub(super) fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        item: impl Fn(usize) -> (String, String),
    ) {
        let room = usize::from(area.height).min(self.length);
        let area = area.centered(Constraint::Max(WIDTH), Constraint::Length(room as u16));
        let first = self.chosen.saturating_sub(room / 2).min(self.length - room);
        self.area = area;
        self.first = first;
        for (index, row) in (first..first + room).zip(area.rows()) {
            let (name, remark) = item(index);
            draw_item(frame, row, &name, &remark, index == self.chosen);
        }
    }
}

/// The name is on the left, and is cut short to leave room for the remark on the right.
fn draw_item(frame: &mut Frame, row: Rect, name: &str, remark: &str, is_chosen: bool) {
    let remark = Line::from(format!(" {remark}"));
    let remark_width = remark.width().min(row.width.saturating_sub(MIN_NAME_WIDTH).into());
    let widths = [Constraint::Fill(1), Constraint::Length(remark_width as u16)];
    let [left, right] = row.layout(&Layout::horizontal(widths));
    let mark = if is_chosen { '>' } else { ' ' };
    frame.render_widget(Line::from(format!("{mark} {name}")), left);
    frame.render_widget(remark, right);
    if is_chosen {
        frame.buffer_mut().set_style(row, Style::new().reversed());
    }
}
