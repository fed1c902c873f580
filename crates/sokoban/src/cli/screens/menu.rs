//! A list to choose from.

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Position, Rect},
    style::Style,
    text::Line,
    widgets::Paragraph,
};

const PAGE: usize = 10;
const WIDTH: u16 = 76;
/// The columns of a line that are neither name nor remark: the `>` and two spaces.
const PADDING: usize = 3;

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
        let line = |index| {
            let (name, remark) = item(index);
            let width = usize::from(area.width).saturating_sub(remark.chars().count() + PADDING);
            let (mark, style) = if index == self.chosen {
                ('>', Style::new().reversed())
            } else {
                (' ', Style::new())
            };
            Line::styled(format!("{mark} {name:width$.width$} {remark}"), style)
        };
        frame.render_widget(
            Paragraph::new((first..first + room).map(line).collect::<Vec<_>>()),
            area,
        );
    }
}
