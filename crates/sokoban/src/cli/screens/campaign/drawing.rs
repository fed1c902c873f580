//! What each stage of `play` looks like.

use puzzle_parse::count;
use ratatui::Frame;

use super::{Campaign, Stage};
use crate::cli::screens::{
    board_view::LEGEND,
    help::{self, Keys},
    page::Page,
    playing::Surroundings,
};
use sokoban_play::Grade;
use sokoban_rules::Score;

const SEARCHING: Keys = &[("↑↓", "choose"), ("enter", "play"), ("esc", "show all")];
const CHOOSING_GRADE: Keys = &[("↑↓", "choose"), ("enter", "play"), ("esc", "levels")];
const REPLAYING: Keys = &[("esc", "levels"), ("?", "keys"), ("q", "quit")];
const SUMMARY: Keys = &[("↑↓", "scroll"), ("enter", "levels"), ("q", "quit")];

impl Campaign {
    pub(super) fn draw_stage(&mut self, frame: &mut Frame) {
        match &mut self.stage {
            Stage::Picking => match self.list.search_line() {
                Some(line) => self.draw_list(frame, Some(line), SEARCHING),
                None => self.draw_list(frame, self.notice.clone(), help::LIST_IN_SHORT),
            },
            Stage::ChoosingGrade(menu) => {
                let page =
                    Page { title: "New level", status: "", message: "", keys: CHOOSING_GRADE };
                let Some(area) = page.draw(frame) else { return };
                let item = |grade: Grade| (grade.name.to_owned(), grade.description());
                menu.draw(frame, area, |index| item(Grade::ALL[index]));
            }
            Stage::Exporting(prompt) => {
                let line = prompt.line();
                let keys = prompt.keys();
                self.draw_list(frame, Some(line), keys);
            }
            Stage::Playing(playing) => {
                let bests = self.set.bests(self.current, self.saved.progress());
                let surroundings = Surroundings {
                    title: &self.set.heading(self.current),
                    bests: bests.as_ref(),
                    comment: self.set.comment(self.current),
                    trouble: self.saved.trouble.as_deref(),
                };
                playing.draw(frame, &surroundings);
            }
            Stage::Replaying(playlist) => {
                playlist.draw(frame, self.notice.as_deref(), &playlist.keys(REPLAYING));
            }
            Stage::Summary => self.draw_summary(frame),
        }
    }

    fn draw_list(&mut self, frame: &mut Frame, message: Option<String>, keys: Keys) {
        let page = Page {
            title: &format!("Sokoban: {}", self.set.name()),
            status: "Push every box onto a goal. You cannot pull, or push two at once.",
            message: &message.or(self.saved.trouble.clone()).unwrap_or(LEGEND.to_owned()),
            keys,
        };
        let Some(area) = page.draw(frame) else { return };
        let remark = |index| self.set.remark(index, self.saved.progress());
        self.list.draw(frame, area, &self.set, remark);
    }

    fn draw_summary(&mut self, frame: &mut Frame) {
        let page = Page {
            title: "Summary",
            status: &self.totals(),
            message: self.notice.as_deref().or(self.saved.trouble.as_deref()).unwrap_or_default(),
            keys: SUMMARY,
        };
        let Some(area) = page.draw(frame) else { return };
        let remark = |index: usize| match self.results[index] {
            Some(score) => score.to_string(),
            None => "unsolved".to_owned(),
        };
        self.list.draw(frame, area, &self.set, remark);
    }

    fn totals(&self) -> String {
        let solved = self.results.iter().flatten().count();
        let total = count(self.results.len(), "level");
        if solved == 0 {
            return format!("You solved none of {total} this time");
        }
        let mut sum = Score::default();
        for score in self.results.iter().flatten() {
            sum.moves += score.moves;
            sum.pushes += score.pushes;
        }
        format!("You solved {solved} of {total} this time, in {sum}")
    }
}
