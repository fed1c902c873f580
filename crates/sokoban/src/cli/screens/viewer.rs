//! A level and a solution that is stepped through, run and edited.

use std::time::Duration;

use puzzle_parse::{Result, count, grouped};
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout},
    widgets::{Block, Borders},
};

use super::{board_view::BoardView, page::Page, text_box::TextBox};
use crate::{Level, Replay, board::Piece, game::Game, level::Written, steps::Prefix};

/// Moves a second.
const SPEEDS: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];
const TEXT_ROWS: u16 = 4;

pub(super) struct Viewer {
    title: String,
    level: Level,
    prefix: Option<Prefix>,
    pub(super) solution: TextBox,
    replay: Result<Replay>,
    /// The replay as far as it has been shown.
    game: Game,
    pub(super) is_editing: bool,
    /// While it runs, the time since the last move was due.
    running: Option<Duration>,
    speed: usize,
}

impl Viewer {
    pub(super) fn new(title: String, level: Level, solution: &str, prefix: Option<Prefix>) -> Self {
        let (game, replay, solution) =
            (Game::new(&level.board), level.verify(""), TextBox::new(solution));
        let mut viewer = Self {
            title,
            level,
            prefix,
            solution,
            replay,
            game,
            is_editing: false,
            running: None,
            speed: 2,
        };
        viewer.reread();
        viewer
    }

    pub(super) fn replace_solution(&mut self, text: &str) {
        self.solution = TextBox::new(text);
        self.reread();
        self.go_to(0);
    }

    /// Reads the text again, and keeps as much of the position as it still leads to.
    pub(super) fn reread(&mut self) {
        self.replay = self.level.replay(&Written::alone(&self.solution.text), self.prefix);
        let moves = self.replay.as_ref().map_or(&[][..], |replay| &replay.game.moves);
        let shared = self.game.moves.iter().zip(moves).take_while(|(old, new)| old == new).count();
        self.go_to(shared);
        self.running = None;
    }

    fn total(&self) -> usize {
        self.replay.as_ref().map_or(0, Replay::moves)
    }

    fn go_to(&mut self, moves: usize) {
        while self.game.moves.len() > moves {
            self.game.undo();
        }
        if let Ok(replay) = &self.replay {
            let ahead = &replay.game.moves[self.game.moves.len()..moves.min(replay.moves())];
            ahead.iter().for_each(|&step| self.game.make(step));
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let (made, was_running) = (self.game.moves.len(), self.running.take());
        match key {
            KeyCode::Esc | KeyCode::Tab if self.is_editing => {
                self.is_editing = false;
                self.reread();
            }
            key if self.is_editing => self.solution.press(key),
            KeyCode::Right | KeyCode::Char('d') => self.go_to(made + 1),
            KeyCode::Left | KeyCode::Char('a') => self.go_to(made.saturating_sub(1)),
            KeyCode::Home | KeyCode::Char('x') => self.go_to(0),
            KeyCode::End => self.go_to(usize::MAX),
            KeyCode::Char('c') => self.replace_solution(""),
            KeyCode::Char('e') | KeyCode::Tab => self.is_editing = true,
            KeyCode::Char(' ') | KeyCode::Enter if was_running.is_none() => {
                self.go_to(if made == self.total() { 0 } else { made });
                self.running = Some(Duration::ZERO);
            }
            KeyCode::Char('+' | '=') => {
                (self.speed, self.running) = ((self.speed + 1).min(SPEEDS.len() - 1), was_running);
            }
            KeyCode::Char('-') => {
                (self.speed, self.running) = (self.speed.saturating_sub(1), was_running);
            }
            _ => {}
        }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) -> bool {
        let Some(waited) = self.running.map(|waited| waited + elapsed) else { return false };
        let interval = Duration::from_secs(1) / SPEEDS[self.speed];
        let due = waited.div_duration_f64(interval) as u32;
        self.go_to(self.game.moves.len() + due as usize);
        self.running =
            (self.game.moves.len() < self.total()).then(|| waited.saturating_sub(interval * due));
        true
    }

    /// `notice` takes the place of the usual message.
    pub(super) fn draw(&self, frame: &mut Frame, notice: Option<&str>, keys: &[(&str, &str)]) {
        let (made, state) =
            (self.game.moves.len(), if self.running.is_some() { "running" } else { "paused" });
        let status = format!(
            "Move {} of {}, {}   {state} at {} a second",
            grouped(made as u128),
            grouped(self.total() as u128),
            count(self.game.pushes, "push"),
            SPEEDS[self.speed]
        );
        let message = notice.map_or_else(|| self.message(), str::to_owned);
        let Some(area) =
            (Page { title: &self.title, status: &status, message: &message, keys }).draw(frame)
        else {
            return;
        };

        let text_rows = Constraint::Length(1 + (area.height / 3).min(TEXT_ROWS));
        let [board, text] = area.layout(&Layout::vertical([Constraint::Fill(1), text_rows]));
        let focus =
            self.game.pushers[self.game.moves.last().map_or(0, |step| step.pusher as usize)];
        BoardView { game: &self.game, focus, marked: None, numbered: &[Piece::Pusher, Piece::Box] }
            .draw(frame, board);

        let frame_of_text = Block::new().borders(Borders::TOP).title(if self.is_editing {
            "Solution (editing) "
        } else {
            "Solution "
        });
        frame.render_widget(&frame_of_text, text);
        let marked = match &self.replay {
            _ if self.is_editing => Some(self.solution.cursor()),
            // At the end, the illegal step matters more than the last legal one.
            Ok(replay) if made == replay.moves() && replay.illegal_step().is_some() => {
                replay.span_of_move(made)
            }
            Ok(replay) => made.checked_sub(1).and_then(|last| replay.span_of_move(last)),
            Err(_) => None,
        };
        self.solution.draw(frame, frame_of_text.inner(text), &marked.unwrap_or(0..0));
    }

    fn message(&self) -> String {
        match &self.replay {
            _ if self.is_editing => {
                "Steps: l u r d L U R D, b 1 R, m 1, 2, 3, 4, or M 9, 10,".to_owned()
            }
            Err(error) => error.to_string(),
            Ok(replay) if self.game.moves.len() < replay.moves() => String::new(),
            Ok(replay) => match replay.illegal_step() {
                Some(error) => error.to_string(),
                None if replay.is_solved() => "Solved!".to_owned(),
                None if replay.moves() == 0 => {
                    "There are no steps yet: press e to write some.".to_owned()
                }
                None => "The solution ends here, and the level is not solved.".to_owned(),
            },
        }
    }
}
