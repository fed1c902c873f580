//! The keys of each screen: a few for its last line, and all of them for `?`.

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Rect},
    style::Stylize,
    text::{Line, Text},
    widgets::{Paragraph, Wrap},
};

use super::page::Page;

/// Each key, and what it does.
pub(super) type Keys = &'static [(&'static str, &'static str)];

pub(super) const LIST_IN_SHORT: Keys = &[
    ("↑↓", "choose"),
    ("enter", "play"),
    ("/", "search"),
    ("g", "new"),
    ("v", "replay"),
    ("e", "export"),
    ("?", "keys"),
    ("q", "quit"),
];
pub(super) const LIST: Keys = &[
    ("↑ ↓, wheel", "choose a level"),
    ("page up, page down", "move by ten"),
    ("home, end", "go to the first or last"),
    ("enter, click", "play it, from where you left off"),
    ("/", "search by title or number"),
    ("g", "generate a new level"),
    ("v", "replay its best solutions"),
    ("e", "export the levels with your solutions"),
    ("q", "quit"),
];

pub(super) const PLAYING_IN_SHORT: Keys = &[
    ("arrows/click", "move"),
    ("u", "undo"),
    ("x", "reset"),
    ("h", "hint"),
    ("esc", "levels"),
    ("?", "keys"),
    ("q", "quit"),
];
pub(super) const SEVERAL_PUSHERS_IN_SHORT: Keys = &[
    ("arrows/click", "move"),
    ("u", "undo"),
    ("x", "reset"),
    ("tab", "pusher"),
    ("esc", "levels"),
    ("?", "keys"),
    ("q", "quit"),
];
pub(super) const WON_IN_SHORT: Keys = &[
    ("enter", "next"),
    ("u", "undo"),
    ("x", "again"),
    ("esc", "levels"),
    ("?", "keys"),
    ("q", "quit"),
];
pub(super) const PLAYING: Keys = &[
    ("arrows, w a s d", "move"),
    ("click a cell", "walk there"),
    ("click a box, then a cell", "push it there"),
    ("paste", "play the pasted moves"),
    ("u, backspace, right click", "undo"),
    ("r", "redo"),
    ("x", "reset, which r can take back"),
    ("tab, 1 to 9", "switch pusher"),
    ("h", "mark the next push"),
    ("b", "go back to the last position that can be won"),
    ("n", "go to the next level"),
    ("g", "generate a new level"),
    ("esc", "back to the list; the position is kept"),
    ("q", "quit; the position is kept"),
];

pub(super) const BEST_SOLUTIONS: Keys = &[
    ("← →", "step back and forward"),
    ("home, end", "go to the start or the end"),
    ("space", "run or pause"),
    ("+ -", "change speed"),
    ("↑ ↓", "the previous or next solution"),
    ("e, then esc", "edit a copy of the solution"),
    ("w", "write the solution to a file"),
    ("esc", "back to the list"),
    ("q", "quit"),
];
pub(super) const REPLAY: Keys = &[
    ("← →", "step back and forward"),
    ("end", "go to the end"),
    ("space", "run or pause"),
    ("+ -", "change speed"),
    ("x", "reset, and keep the solution"),
    ("c", "clear the solution"),
    ("e, then esc", "edit the solution"),
    ("w", "write the solution to a file"),
    ("↑ ↓", "the previous or next solution"),
    ("page up, page down, b n", "the previous or next level"),
    ("m", "the menu of examples"),
    ("p", "open a puzzle file"),
    ("s", "open a solution file"),
    ("q", "quit"),
];

/// The page that `?` opens.
pub(super) struct Help {
    keys: Keys,
    /// The first one in view, for a window that cannot show them all.
    first: usize,
}

impl Help {
    pub(super) fn new(keys: Keys) -> Self {
        Self { keys, first: 0 }
    }

    /// The page after `key`, unless that closes it.
    pub(super) fn after(self, key: KeyCode) -> Option<Self> {
        match key {
            KeyCode::Up => Some(Self { first: self.first.saturating_sub(1), ..self }),
            KeyCode::Down => Some(Self { first: self.first + 1, ..self }),
            _ => None,
        }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let keys = &[("↑↓", "scroll"), ("any other key", "back")];
        let page = Page { title: "Keys", status: "", message: "", keys };
        let Some(area) = page.draw(frame) else { return };
        let table = self.table();
        if table.width() > area.width.into() {
            return self.draw_wrapped(frame, area);
        }
        self.first = self.first.min(table.height().saturating_sub(area.height.into()));
        let area = area.centered(
            Constraint::Length(table.width() as u16),
            Constraint::Length(table.height() as u16),
        );
        frame.render_widget(Paragraph::new(table).scroll((self.first as u16, 0)), area);
    }

    /// The keys in one column, and what they do in another.
    fn table(&self) -> Text<'static> {
        let width = self.keys.iter().map(|(key, _)| key.chars().count()).max().unwrap_or(0);
        self.keys.iter().map(|(key, action)| line(format!("{key:>width$}"), action)).collect()
    }

    /// For a window that is too narrow for the table.
    fn draw_wrapped(&mut self, frame: &mut Frame, area: Rect) {
        self.first = self.first.min(self.keys.len() - 1);
        let lines = self.keys[self.first..].iter().map(|&(key, action)| line(key.into(), action));
        frame.render_widget(Paragraph::new(Text::from_iter(lines)).wrap(Wrap { trim: true }), area);
    }
}

fn line(key: String, action: &'static str) -> Line<'static> {
    Line::from(vec![key.bold(), "  ".into(), action.into()])
}
