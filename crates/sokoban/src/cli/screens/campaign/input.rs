//! What each key and click does in each stage of `play`.

use std::ops::ControlFlow;

use ratatui::{
    crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind},
    layout::Position,
};
use sokoban_play::Grade;
use sokoban_rules::Notation;

use super::{Campaign, Stage};
use crate::cli::screens::{
    help::{self, Help},
    menu::Menu,
    playlist::{Item, Playlist},
    prompt::SavePrompt,
};

impl Campaign {
    /// Whether letters are text just now, and not commands.
    pub(super) fn is_typing(&self) -> bool {
        match &self.stage {
            Stage::Picking => self.list.is_searching(),
            Stage::Exporting(_) => true,
            Stage::Replaying(playlist) => playlist.is_typing(),
            Stage::ChoosingGrade(_) | Stage::Playing(_) | Stage::Summary => false,
        }
    }

    pub(super) fn type_key(&mut self, key: KeyCode) {
        match &mut self.stage {
            Stage::Exporting(prompt) => {
                self.notice = prompt.press(key);
                if self.notice.is_some() {
                    self.stage = Stage::Picking;
                }
            }
            Stage::Replaying(playlist) => playlist.press(key),
            _ => self.press_in_list(key),
        }
    }

    /// Breaks to quit.
    pub(super) fn command(&mut self, key: KeyCode) -> ControlFlow<()> {
        let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        if let (Stage::Replaying(playlist), KeyCode::Char('q') | KeyCode::Esc) =
            (&mut self.stage, key)
            && let Some(warning) = playlist.warning_before_closing(&key.to_string())
        {
            self.notice = Some(warning);
            return ControlFlow::Continue(());
        }
        match (&mut self.stage, key) {
            (_, KeyCode::Char('q')) => return ControlFlow::Break(()),
            (Stage::Playing(_), KeyCode::Char('?')) => self.help = Some(Help::new(help::PLAYING)),
            (Stage::Replaying(_), KeyCode::Char('?')) => {
                self.help = Some(Help::new(help::BEST_SOLUTIONS));
            }
            (_, KeyCode::Char('?')) => self.help = Some(Help::new(help::LIST)),

            (Stage::Playing(playing), KeyCode::Esc) if playing.round.selected().is_some() => {
                playing.round.deselect();
            }
            (_, KeyCode::Esc) | (Stage::Summary, KeyCode::Enter) => self.leave(),
            (Stage::ChoosingGrade(menu), KeyCode::Enter | KeyCode::Char(' ')) => {
                let grade = menu.chosen;
                self.generate(grade);
            }
            (Stage::ChoosingGrade(menu), _) => menu.press(key),
            (Stage::Picking | Stage::Playing(_) | Stage::Summary, KeyCode::Char('g')) => {
                self.leave();
                self.stage = Stage::ChoosingGrade(Menu::new(self.grade, Grade::ALL.len()));
            }
            (Stage::Playing(_), KeyCode::Char('n')) => self.advance(),
            (Stage::Playing(playing), KeyCode::Enter | KeyCode::Char(' ')) if playing.is_won() => {
                self.advance();
            }
            (Stage::Playing(_), _) => self.play(|playing| playing.press(key)),
            (Stage::Replaying(playlist), _) => playlist.press(key),

            (_, KeyCode::Char('v')) => self.replay_bests(),
            (_, KeyCode::Char('e')) => self.export(),
            (Stage::Picking, KeyCode::Char(' ')) => self.press_in_list(KeyCode::Enter),
            (_, KeyCode::Char('/')) => {
                self.stage = Stage::Picking;
                self.press_in_list(key);
            }
            _ => self.press_in_list(key),
        }
        ControlFlow::Continue(())
    }

    pub(super) fn use_mouse(&mut self, event: MouseEvent) {
        use MouseButton::{Left, Right};
        use MouseEventKind::{Down, ScrollDown, ScrollUp, Up};

        if self.help.is_some() {
            self.help.take_if(|_| matches!(event.kind, Down(_)));
            return;
        }
        let position = Position::new(event.column, event.row);
        match (&self.stage, event.kind) {
            (Stage::Playing(_), Down(Left)) => self.play(|playing| playing.click(position)),
            (Stage::Playing(_), Up(Left)) => self.play(|playing| playing.release(position)),
            (Stage::Playing(_), Down(Right)) => {
                self.play(|playing| playing.press(KeyCode::Backspace));
            }
            (Stage::ChoosingGrade(menu), Down(Left)) => {
                if let Some(grade) = menu.item_at(position) {
                    self.generate(grade);
                }
            }
            (Stage::Picking | Stage::Summary, Down(Left)) => {
                if let Some(index) = self.list.level_at(position) {
                    self.begin(index);
                }
            }
            (Stage::Picking | Stage::Summary, ScrollUp) => self.press_in_list(KeyCode::Up),
            (Stage::Picking | Stage::Summary, ScrollDown) => self.press_in_list(KeyCode::Down),
            _ => {}
        }
    }

    fn press_in_list(&mut self, key: KeyCode) {
        match (key, self.list.chosen()) {
            (KeyCode::Enter, Some(index)) => self.begin(index),
            _ => self.list.press(key, &self.set),
        }
    }

    fn replay_bests(&mut self) {
        let Some(index) = self.list.chosen() else { return };
        self.saved.refresh();
        match Item::best(&self.set, index, self.saved.progress()) {
            Some(item) => {
                self.stage =
                    Stage::Replaying(Box::new(Playlist::new(vec![item], 0, Notation::default())));
            }
            None => self.notice = Some("You have not solved this level yet.".to_owned()),
        }
    }

    fn export(&mut self) {
        self.saved.refresh();
        match self.set.export(self.saved.progress()) {
            Some(sok) if self.bad_bytes.keep_out_of(&sok).is_err() => {
                let notice =
                    "Some titles or notes would be garbled. Play with --encoding to export.";
                self.notice = Some(notice.to_owned());
            }
            Some(sok) => self.stage = Stage::Exporting(SavePrompt::new(sok, None, "solutions.sok")),
            None => self.notice = Some("You have solved none of these levels yet.".to_owned()),
        }
    }
}
