//! `play`: the way through a collection, from the list of levels to the summary.
//!
//! This file moves from stage to stage, and saves. `input.rs` has what each key and click does, and
//! `drawing.rs` what each stage looks like.

mod drawing;
mod input;

use std::{ops::ControlFlow, time::Duration};

use ratatui::{
    Frame,
    crossterm::event::{KeyCode, MouseEvent},
};

use super::{
    help::Help, level_list::LevelList, menu::Menu, page::sentence, playing::Playing,
    playlist::Playlist, prompt::SavePrompt, terminal::Screen,
};
use crate::cli::bad_bytes::BadBytes;
use crate::cli::saved::Saved;
use sokoban_play::{Bests, Grade, LevelSet};
use sokoban_rules::Score;

/// A position is saved this long after a move, so that even a crash loses little.
const AUTOSAVE_DELAY: Duration = Duration::from_secs(2);

pub(super) struct Campaign {
    set: LevelSet,
    pub(super) bad_bytes: BadBytes,
    /// For each level, the best since the program started.
    results: Vec<Option<Score>>,
    list: LevelList,
    /// The index of the level that is being played, or was last.
    current: usize,
    /// The index of the grade that was last chosen for a new level.
    grade: usize,
    stage: Stage,
    help: Option<Help>,
    /// News for the list of levels, or for a replay. The next key clears it.
    pub(super) notice: Option<String>,
    /// How long ago the oldest move that is not yet in `saved` was made.
    unkept_for: Option<Duration>,
    pub(super) saved: Saved,
}

enum Stage {
    Picking,
    ChoosingGrade(Menu),
    Exporting(SavePrompt),
    Playing(Box<Playing>),
    Replaying(Box<Playlist>),
    Summary,
}

impl Campaign {
    /// Starts in the level with the number `start`, or else at the list.
    pub(super) fn new(set: LevelSet, saved: Saved, start: Option<usize>) -> Self {
        let start = set.levels.iter().position(|&(number, _)| Some(number) == start);
        let current = start.unwrap_or_else(|| set.next_to_play(saved.progress()));
        let mut campaign = Self {
            results: vec![None; set.levels.len()],
            list: LevelList::new(&set, current),
            set,
            bad_bytes: BadBytes::default(),
            current,
            grade: 0,
            stage: Stage::Picking,
            help: None,
            notice: None,
            unkept_for: None,
            saved,
        };
        if let Some(index) = start {
            campaign.begin(index);
        }
        campaign
    }

    /// Saves the position, and goes back to the list.
    pub(super) fn leave(&mut self) {
        self.keep();
        self.saved.save();
        self.stage = Stage::Picking;
    }

    #[cfg(test)]
    pub(super) fn is_searching(&self) -> bool {
        matches!(&self.stage, Stage::Playing(playing) if playing.coach.request().is_some())
    }

    fn begin(&mut self, index: usize) {
        self.current = index;
        self.list = LevelList::new(&self.set, index);
        self.saved.refresh();
        let round = self.saved.progress().resume(self.set.level(index));
        self.stage = Stage::Playing(Box::new(Playing::new(round)));
        // A level may start solved.
        self.record_any_win();
    }

    /// Adds a level of the grade with this `index` to the list, and starts it.
    fn generate(&mut self, index: usize) {
        self.grade = index;
        self.saved.refresh();
        let titles: Vec<_> =
            self.set.levels.iter().filter_map(|(_, level)| level.title()).collect();
        match Grade::ALL[index].new_level(self.saved.progress(), &titles) {
            Ok(level) => {
                let index = self.set.add(level);
                self.results.push(None);
                self.begin(index);
            }
            Err(error) => {
                self.notice = Some(sentence(error.message()));
                self.stage = Stage::Picking;
            }
        }
    }

    fn advance(&mut self) {
        self.leave();
        if self.current + 1 < self.set.levels.len() {
            self.begin(self.current + 1);
        } else {
            self.list = LevelList::new(&self.set, 0);
            self.stage = Stage::Summary;
        }
    }

    /// Does `action` in the level that is being played, and sees to what it changed.
    fn play(&mut self, action: impl FnOnce(&mut Playing)) {
        let Stage::Playing(playing) = &mut self.stage else { return };
        let moves_before = playing.round.game().moves();
        action(playing);
        // No action both undoes moves and makes them, so this count shows any change.
        if playing.round.game().moves() != moves_before {
            self.unkept_for.get_or_insert_default();
            self.record_any_win();
        }
    }

    fn record_any_win(&mut self) {
        let Stage::Playing(playing) = &mut self.stage else { return };
        if !playing.is_won() {
            return;
        }
        let score = Score::of(playing.round.game());
        let result = &mut self.results[self.current];
        *result = Some(result.map_or(score, |earlier| earlier.min(score)));
        self.saved.refresh();
        let bests = self.set.bests(self.current, self.saved.progress());
        playing.improvement = Bests::broken_by(bests.as_ref(), score);
        self.saved.keep(&playing.round);
        self.unkept_for = None;
        self.saved.save();
    }

    /// Hands the position to `saved` if it has changed. If not, another game's may be later.
    fn keep(&mut self) {
        if self.unkept_for.take().is_some()
            && let Stage::Playing(playing) = &self.stage
        {
            self.saved.keep(&playing.round);
        }
    }

    /// Saves if that is due after `elapsed` more time, and says whether it was.
    fn autosave(&mut self, elapsed: Duration) -> bool {
        let Some(waited) = &mut self.unkept_for else { return false };
        *waited += elapsed;
        if *waited < AUTOSAVE_DELAY {
            return false;
        }
        self.keep();
        self.saved.save_unless_locked();
        if self.saved.is_put_off() {
            self.unkept_for = Some(Duration::ZERO);
        }
        true
    }
}

impl Screen for Campaign {
    const USES_MOUSE: bool = true;

    fn draw(&mut self, frame: &mut Frame) {
        match &mut self.help {
            Some(help) => help.draw(frame),
            None => self.draw_stage(frame),
        }
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        self.notice = None;
        match self.help.take() {
            Some(help) => self.help = help.after(key),
            None if self.is_typing() => self.type_key(key),
            None => return self.command(key),
        }
        ControlFlow::Continue(())
    }

    fn interrupt(&mut self) -> ControlFlow<()> {
        let Stage::Replaying(playlist) = &mut self.stage else { return ControlFlow::Break(()) };
        self.help = None;
        self.notice = playlist.warning_before_closing("Ctrl-C");
        if self.notice.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn mouse(&mut self, event: MouseEvent) {
        self.use_mouse(event);
    }

    fn paste(&mut self, text: &str) {
        self.help = None;
        match &mut self.stage {
            Stage::Picking => self.list.paste(text, &self.set),
            Stage::Exporting(prompt) => prompt.paste(text),
            Stage::Playing(_) => self.play(|playing| playing.paste(text)),
            Stage::Replaying(playlist) => playlist.paste(text),
            Stage::ChoosingGrade(_) | Stage::Summary => {}
        }
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        let has_saved = self.autosave(elapsed);
        let mut has_changed = false;
        // A search that ends may undo moves.
        self.play(|playing| has_changed = playing.tick());
        if let Stage::Replaying(playlist) = &mut self.stage {
            has_changed = playlist.tick(elapsed);
        }
        has_saved || has_changed
    }
}
