//! `play`: the way through a collection, from the start screen to the summary.

use std::{ops::ControlFlow, time::Duration};

use puzzle_parse::{count, printable};
use ratatui::{Frame, crossterm::event::KeyCode};

use super::{board_view::LEGEND, menu::Menu, page::Page, round::Round, terminal::Screen};
use crate::{
    Level,
    cli::{saved::Saved, source::heading},
    level::Entry,
    tools::score::Score,
};

pub(super) struct Campaign {
    name: String,
    levels: Vec<(usize, Level)>,
    /// For each level, the best since the program started.
    results: Vec<Option<Score>>,
    menu: Menu,
    stage: Stage,
    pub(super) saved: Saved,
}

enum Stage {
    Picking,
    Playing(Round),
    /// No key moves the pusher here.
    Won {
        round: Round,
        is_best: bool,
    },
    Summary,
}

impl Campaign {
    pub(super) fn new(
        name: &str,
        levels: Vec<(usize, Level)>,
        saved: Saved,
        start: Option<usize>,
    ) -> Self {
        let is_first = |(number, level): &(usize, Level)| match start {
            Some(start) => start == *number,
            None => saved.best(&level.board).is_none(),
        };
        let menu =
            Menu { chosen: levels.iter().position(is_first).unwrap_or(0), length: levels.len() };
        let results = vec![None; levels.len()];
        let mut campaign =
            Self { name: printable(name), levels, results, menu, stage: Stage::Picking, saved };
        if start.is_some() {
            campaign.begin();
        }
        campaign
    }

    fn level(&self) -> &Level {
        &self.levels[self.menu.chosen].1
    }

    fn begin(&mut self) {
        self.stage = self.stage_after(Round::new(self.level()));
    }

    /// Play goes on, unless `round` is won. Then its score is recorded.
    fn stage_after(&mut self, round: Round) -> Stage {
        if !round.game.is_solved() {
            return Stage::Playing(round);
        }
        let score = Score::of(&round.game);
        let result = &mut self.results[self.menu.chosen];
        *result = Some(result.map_or(score, |earlier| earlier.min(score)));
        Stage::Won { is_best: self.saved.record(&round.game), round }
    }

    fn advance(&mut self) {
        if self.menu.chosen + 1 < self.levels.len() {
            self.menu.chosen += 1;
            self.begin();
        } else {
            self.menu.chosen = 0;
            self.stage = Stage::Summary;
        }
    }

    fn draw_list(&self, frame: &mut Frame, page: &Page, remark: impl Fn(usize) -> String) {
        let Some(area) = page.draw(frame) else { return };
        self.menu.draw(frame, area, |index| {
            let (number, level) = &self.levels[index];
            (format!("{number:>3}  {}", level.title().unwrap_or_default()), remark(index))
        });
    }

    fn draw_round(&self, frame: &mut Frame, round: &Round, message: &str, keys: &[(&str, &str)]) {
        let (number, level) = &self.levels[self.menu.chosen];
        let best =
            self.saved.best(&level.board).map_or("none yet".to_owned(), |score| score.to_string());
        let status = format!("{}   Best: {best}", Score::of(&round.game));
        if let Some(area) =
            (Page { title: &heading(*number, level), status: &status, message, keys }).draw(frame)
        {
            round.draw(frame, area);
        }
    }

    /// The level's `Comment:` line, which is shown under its board.
    fn comment(&self) -> Option<&str> {
        self.level().appendix.iter().find_map(|entry| match entry {
            Entry::Note(note) => note.strip_prefix("Comment: "),
            _ => None,
        })
    }

    fn totals(&self) -> String {
        let solved = self.results.iter().flatten().count();
        let total = count(self.levels.len(), "level");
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

impl Screen for Campaign {
    fn draw(&self, frame: &mut Frame) {
        let trouble = self.saved.trouble.as_deref();
        let scored = |found: Option<Score>, otherwise: &str| {
            found.map_or(otherwise.to_owned(), |score| score.to_string())
        };
        match &self.stage {
            Stage::Picking => {
                let page = Page {
                    title: &format!("Sokoban: {}", self.name),
                    status: "Push every box onto a goal. You cannot pull, or push two at once.",
                    message: trouble.unwrap_or(LEGEND),
                    keys: &[("↑↓", "choose"), ("enter", "play"), ("q", "quit")],
                };
                self.draw_list(frame, &page, |index| {
                    scored(self.saved.best(&self.levels[index].1.board), "")
                });
            }
            Stage::Playing(round) => {
                let mut keys =
                    vec![("arrows/wasd", "move"), ("u", "undo"), ("r", "redo"), ("x", "reset")];
                keys.push(if round.game.pushers.len() > 1 {
                    ("tab", "pusher")
                } else {
                    ("h", "hint")
                });
                keys.extend([("n", "skip"), ("esc", "levels"), ("q", "quit")]);
                let remark = round.coach.remark(&round.game);
                self.draw_round(
                    frame,
                    round,
                    remark.as_deref().or(trouble).or(self.comment()).unwrap_or_default(),
                    &keys,
                );
            }
            Stage::Won { round, is_best } => {
                let praise = if *is_best { "Solved! That is your best." } else { "Solved!" };
                let keys = [("enter", "next"), ("x", "again"), ("esc", "levels"), ("q", "quit")];
                self.draw_round(
                    frame,
                    round,
                    &format!("{praise} {}", trouble.unwrap_or_default()),
                    &keys,
                );
            }
            Stage::Summary => {
                let keys = &[("↑↓", "scroll"), ("enter", "levels"), ("q", "quit")];
                let page = Page {
                    title: "Summary",
                    status: &self.totals(),
                    message: trouble.unwrap_or_default(),
                    keys,
                };
                self.draw_list(frame, &page, |index| scored(self.results[index], "unsolved"));
            }
        }
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        match (std::mem::replace(&mut self.stage, Stage::Picking), key) {
            (_, KeyCode::Char('q')) => return ControlFlow::Break(()),
            (_, KeyCode::Esc) | (Stage::Summary, KeyCode::Enter) => {}
            (Stage::Picking, KeyCode::Enter | KeyCode::Char(' '))
            | (Stage::Won { .. }, KeyCode::Char('x')) => self.begin(),
            (Stage::Playing(_), KeyCode::Char('n'))
            | (Stage::Won { .. }, KeyCode::Enter | KeyCode::Char(' ' | 'n')) => self.advance(),
            (Stage::Playing(mut round), key) => {
                round.press(key);
                self.stage = self.stage_after(round);
            }
            (stage @ Stage::Won { .. }, _) => self.stage = stage,
            (stage, key) => {
                self.menu.press(key);
                self.stage = stage;
            }
        }
        ControlFlow::Continue(())
    }

    fn tick(&mut self, _: Duration) -> bool {
        let Stage::Playing(round) = &mut self.stage else { return false };
        round.coach.think(&round.game)
    }
}
