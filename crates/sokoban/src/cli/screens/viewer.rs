//! A level and a solution that is stepped through, run and edited.

use std::{ops::Range, time::Duration};

use puzzle_parse::{count, grouped};
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout},
    widgets::{Block, Borders},
};

use super::{board_view::BoardView, page::Page, text_box::TextBox};
use sokoban_play::Playback;
use sokoban_rules::{Level, Notation, Piece};

/// Moves a second.
const SPEEDS: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];
/// An index into `SPEEDS`.
const DEFAULT_SPEED: usize = 2;
/// The solution takes a third of the height, and at most this many rows.
const TEXT_ROWS: u16 = 4;

pub(super) struct Viewer {
    pub(super) solution: TextBox,
    playback: Playback,
    pub(super) is_editing: bool,
    /// While it runs, the time since the last move was due.
    running: Option<Duration>,
    pub(super) speed: usize,
}

impl Viewer {
    pub(super) fn new(level: Level, solution: &str, notation: Notation) -> Self {
        let solution = TextBox::new(solution);
        let playback = Playback::new(level, &solution.text, notation);
        Self { solution, playback, is_editing: false, running: None, speed: DEFAULT_SPEED }
    }

    /// Must be called after the text has changed.
    pub(super) fn reread(&mut self) {
        self.playback.reread(&self.solution.text);
        self.running = None;
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let made = self.playback.game().moves();
        let was_running = self.running.take();
        match key {
            KeyCode::Esc | KeyCode::Tab if self.is_editing => {
                self.is_editing = false;
                self.reread();
            }
            key if self.is_editing => self.solution.press(key),
            KeyCode::Right | KeyCode::Char('d') => self.playback.go_to(made + 1),
            KeyCode::Left | KeyCode::Char('a') => self.playback.go_to(made.saturating_sub(1)),
            KeyCode::Home | KeyCode::Char('x') => self.playback.go_to(0),
            KeyCode::End => self.playback.go_to(usize::MAX),
            KeyCode::Char('c') => {
                self.solution = TextBox::new("");
                self.reread();
            }
            KeyCode::Char('e') | KeyCode::Tab => self.is_editing = true,
            KeyCode::Char(' ') | KeyCode::Enter if was_running.is_none() => {
                if made == self.playback.total() {
                    self.playback.go_to(0);
                }
                self.running = Some(Duration::ZERO);
            }
            KeyCode::Char('+' | '=') => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
                self.running = was_running;
            }
            KeyCode::Char('-') => {
                self.speed = self.speed.saturating_sub(1);
                self.running = was_running;
            }
            _ => {}
        }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) -> bool {
        let Some(waited) = self.running.map(|waited| waited + elapsed) else { return false };
        let interval = Duration::from_secs(1) / SPEEDS[self.speed];
        let due = waited.div_duration_f64(interval) as u32;
        self.playback.go_to(self.playback.game().moves() + due as usize);
        if self.playback.game().moves() < self.playback.total() {
            self.running = Some(waited.saturating_sub(interval * due));
        } else {
            self.running = None;
        }
        true
    }

    /// `name` stands above the solution. `notice` takes the place of the usual message.
    pub(super) fn draw(
        &self,
        frame: &mut Frame,
        title: &str,
        name: &str,
        notice: Option<&str>,
        keys: &[(&str, &str)],
    ) {
        let made = self.playback.game().moves();
        let state = if self.running.is_some() { "running" } else { "paused" };
        let status = format!(
            "Move {} of {}, {}   {state} at {} a second",
            grouped(made as u128),
            grouped(self.playback.total() as u128),
            count(self.playback.game().pushes(), "push"),
            SPEEDS[self.speed]
        );
        let message = notice.map_or_else(|| self.message(), str::to_owned);
        let Some(area) = (Page { title, status: &status, message: &message, keys }).draw(frame)
        else {
            return;
        };

        let text_rows = Constraint::Length(1 + (area.height / 3).min(TEXT_ROWS));
        let [board, text] = area.layout(&Layout::vertical([Constraint::Fill(1), text_rows]));
        let focus = self.playback.game().pusher_cells()
            [self.playback.game().history().last().map_or(0, |step| step.pusher as usize)];
        let numbered = &[Piece::Pusher, Piece::Box];
        BoardView {
            game: self.playback.game(),
            focus,
            marked: None,
            destinations: &[],
            stuck: &[],
            numbered,
        }
        .draw(frame, board, None);

        let caption = format!("{name} {}", if self.is_editing { "(editing) " } else { "" });
        let frame_of_text = Block::new().borders(Borders::TOP).title(caption);
        frame.render_widget(&frame_of_text, text);
        let marked = self.marked_text();
        self.solution.draw(frame, frame_of_text.inner(text), &marked.unwrap_or(0..0));
    }

    /// The bytes of the solution to highlight: the cursor, or the step that was made last.
    fn marked_text(&self) -> Option<Range<usize>> {
        if self.is_editing {
            return Some(self.solution.cursor());
        }
        self.playback.current_step()
    }

    fn message(&self) -> String {
        if self.is_editing {
            return "Steps: l u r d L U R D, b 1 R, m 1, 2, 3, 4, or M 9, 10,".to_owned();
        }
        match self.playback.ending() {
            None if self.playback.total() == 0 => {
                "There are no steps yet: press e to write some.".to_owned()
            }
            ending => ending.unwrap_or_default(),
        }
    }
}
