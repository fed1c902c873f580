//! One level being played.

use ratatui::{Frame, crossterm::event::KeyCode, layout::Rect};

use super::{board_view::BoardView, coach::Coach};
use crate::{
    Level,
    board::Piece,
    direction::Direction,
    game::{Game, Move},
};

pub(super) struct Round {
    pub(super) game: Game,
    /// Moves that were undone, the next to redo last.
    undone: Vec<Move>,
    pusher: u32,
    pub(super) coach: Coach,
}

impl Round {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            game: Game::new(&level.board),
            undone: Vec::new(),
            pusher: 0,
            coach: Coach::default(),
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let pushers = self.game.pushers.len() as u32;
        match key {
            KeyCode::Left | KeyCode::Char('a') => self.go(Direction::Left),
            KeyCode::Up | KeyCode::Char('w') => self.go(Direction::Up),
            KeyCode::Right | KeyCode::Char('d') => self.go(Direction::Right),
            KeyCode::Down | KeyCode::Char('s') => self.go(Direction::Down),
            KeyCode::Char('u') | KeyCode::Backspace => _ = self.undo(),
            KeyCode::Char('r') => self.redo(),
            // A reset by mistake can be redone.
            KeyCode::Char('x') => while self.undo() {},
            KeyCode::Tab => self.pusher = (self.pusher + 1) % pushers,
            KeyCode::Char(digit @ '1'..='9') => {
                let index = digit as u32 - '1' as u32;
                if index < pushers {
                    self.pusher = index;
                }
            }
            KeyCode::Char('h') => self.coach.ask(),
            _ => {}
        }
        self.coach.follow(&self.game);
    }

    fn go(&mut self, direction: Direction) {
        if let Ok(step) = self.game.attempt(self.pusher, direction) {
            self.undone.clear();
            self.game.make(step);
        }
    }

    fn undo(&mut self) -> bool {
        let Some(step) = self.game.unmake() else { return false };
        self.undone.push(step);
        self.pusher = step.pusher;
        true
    }

    fn redo(&mut self) {
        if let Some(step) = self.undone.pop() {
            self.game.make(step);
            self.pusher = step.pusher;
        }
    }

    pub(super) fn draw(&self, frame: &mut Frame, area: Rect) {
        let focus = self.game.pushers[self.pusher as usize];
        let has_several = self.game.pushers.len() > 1;
        let numbered: &[_] = if has_several { &[Piece::Pusher] } else { &[] };
        let marked = match self.coach.hinted() {
            Some((box_cell, _)) => Some(box_cell),
            None if has_several => Some(focus),
            None => None,
        };
        BoardView { game: &self.game, focus, marked, numbered }.draw(frame, area);
    }
}
