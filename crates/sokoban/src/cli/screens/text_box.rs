//! Text that can be edited. Long lines fold, and any stretch of it can be highlighted.
//!
//! No library fits, as `tui-input` edits a single line, and `ratatui-textarea` jumps and scrolls by
//! 16-bit positions, while a solution may be one line of ten million steps.

use std::ops::Range;

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Paragraph,
};

#[derive(Default)]
pub(super) struct TextBox {
    pub(super) text: String,
    /// In bytes.
    cursor: usize,
}

impl TextBox {
    pub(super) fn new(text: &str) -> Self {
        let mut text_box = Self::default();
        text_box.insert(text.trim_end());
        text_box
    }

    pub(super) fn insert(&mut self, text: &str) {
        // Terminals paste a line break as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.text.insert_str(self.cursor, &text);
        self.cursor += text.len();
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let (before, after) = self.text.split_at(self.cursor);
        let previous = self.cursor - before.chars().next_back().map_or(0, char::len_utf8);
        let next = self.cursor + after.chars().next().map_or(0, char::len_utf8);
        let line = self.line_at(self.cursor);
        match key {
            KeyCode::Char(letter) => self.insert(&letter.to_string()),
            KeyCode::Enter => self.insert("\n"),
            KeyCode::Backspace => {
                self.text.drain(previous..self.cursor);
                self.cursor = previous;
            }
            KeyCode::Delete => _ = self.text.drain(self.cursor..next),
            KeyCode::Left => self.cursor = previous,
            KeyCode::Right => self.cursor = next,
            KeyCode::Home => self.cursor = line.start,
            KeyCode::End => self.cursor = line.end,
            KeyCode::Up if line.start > 0 => self.move_to_line(line.start - 1),
            KeyCode::Down if line.end < self.text.len() => self.move_to_line(line.end + 1),
            _ => {}
        }
    }

    fn line_at(&self, byte: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(byte);
        before.rfind('\n').map_or(0, |end| end + 1)..byte + after.find('\n').unwrap_or(after.len())
    }

    fn move_to_line(&mut self, byte: usize) {
        let column = self.text[self.line_at(self.cursor).start..self.cursor].chars().count();
        let line = self.line_at(byte);
        let place = self.text[line.clone()].char_indices().nth(column);
        self.cursor = place.map_or(line.end, |(offset, _)| line.start + offset);
    }

    pub(super) fn cursor(&self) -> Range<usize> {
        self.cursor..self.cursor + 1
    }

    /// Draws the rows around `marked`.
    pub(super) fn draw(&self, frame: &mut Frame, area: Rect, marked: &Range<usize>) {
        let height = usize::from(area.height);
        let width = usize::from(area.width).max(1);
        // A line break, and the end of the text, take a column so that the cursor can stand there.
        let symbols = |from: usize| {
            let rest = self.text[from..]
                .char_indices()
                .map(move |(offset, symbol)| (from + offset, symbol));
            rest.chain([(self.text.len(), '\n')])
        };
        // The byte at which each row on the screen starts.
        let mut starts = vec![0];
        let mut column = 0;
        for (byte, symbol) in symbols(0).take_while(|&(byte, _)| byte < self.text.len()) {
            column = if symbol == '\n' { 0 } else { (column + 1) % width };
            if column == 0 {
                starts.push(byte + symbol.len_utf8());
            }
        }
        let focus = starts.partition_point(|&start| start <= marked.start) - 1;
        let first = focus.saturating_sub(height / 2).min(starts.len().saturating_sub(height));
        let span = |(byte, symbol): (usize, char)| {
            let style = if marked.contains(&byte) { Style::new().reversed() } else { Style::new() };
            let shown = if symbol.is_control() { ' ' } else { symbol };
            Span::styled(shown.to_string(), style)
        };
        let line = |row: usize| {
            let end = starts.get(row + 1).copied().unwrap_or(usize::MAX);
            Line::from_iter(symbols(starts[row]).take_while(|&(byte, _)| byte < end).map(span))
        };
        let lines: Vec<_> = (first..starts.len()).take(height).map(line).collect();
        frame.render_widget(Paragraph::new(lines), area);
    }
}
