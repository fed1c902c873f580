//! The screen of one level being played.

use itertools::Itertools;
use puzzle_parse::{ErrorKind, Result, grouped};
use ratatui::{Frame, crossterm::event::KeyCode, layout::Position};

use super::{
    board_view::{BoardView, Placement},
    help,
    page::{Page, sentence},
    search_thread::SearchThread,
};
use sokoban_play::{Advice, Bests, Coach, Improvement, Round};
use sokoban_rules::{Direction, Piece, Score};

pub(super) struct Playing {
    pub(super) round: Round,
    pub(super) coach: Coach,
    searches: SearchThread,
    /// The records that the last win broke.
    pub(super) improvement: Improvement,
    /// Why the last click or paste failed, or some other news. The next action clears it.
    notice: Option<String>,
    /// Whether the board scrolls to the hint's box, and not to the pusher.
    is_hint_in_focus: bool,
    /// Where the mouse button went down, until it comes up.
    pressed: Option<Position>,
    /// Where the board was last drawn, if there was room.
    placement: Option<Placement>,
}

/// What the screen shows about the level, beside the round.
pub(super) struct Surroundings<'a> {
    pub(super) title: &'a str,
    pub(super) bests: Option<&'a Bests>,
    pub(super) comment: Option<&'a str>,
    /// Why progress is not being kept.
    pub(super) trouble: Option<&'a str>,
}

impl Playing {
    pub(super) fn new(round: Round) -> Self {
        let mut coach = Coach::default();
        coach.follow(&round);
        let notice = if round.game().moves() > 0 {
            Some("This is where you left off. x starts again.".to_owned())
        } else {
            None
        };
        Self {
            round,
            coach,
            searches: SearchThread::default(),
            improvement: Improvement::default(),
            notice,
            is_hint_in_focus: false,
            pressed: None,
            placement: None,
        }
    }

    /// Keeps the coach's search running, and says whether there is anything new to show.
    pub(super) fn tick(&mut self) -> bool {
        self.searches.serve(&mut self.coach, &mut self.round)
            || self.coach.advice(&self.round) == Some(Advice::Thinking)
    }

    pub(super) fn is_won(&self) -> bool {
        self.round.game().is_solved()
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let round = &mut self.round;
        match key {
            KeyCode::Left | KeyCode::Char('a') => _ = round.step(Direction::Left),
            KeyCode::Up | KeyCode::Char('w') => _ = round.step(Direction::Up),
            KeyCode::Right | KeyCode::Char('d') => _ = round.step(Direction::Right),
            KeyCode::Down | KeyCode::Char('s') => _ = round.step(Direction::Down),
            KeyCode::Char('u') | KeyCode::Backspace => _ = round.undo(),
            KeyCode::Char('r') => _ = round.redo(),
            KeyCode::Char('x') => round.reset(),
            KeyCode::Tab => round.next_pusher(),
            KeyCode::Char(digit @ '1'..='9') => {
                round.choose_pusher(digit as usize - '0' as usize);
            }
            KeyCode::Char('h') => {
                round.deselect();
                self.coach.ask(round);
            }
            KeyCode::Char('b') => {
                round.deselect();
                self.coach.go_back(round);
            }
            _ => {}
        }
        self.report(Ok(()));
        self.is_hint_in_focus = key == KeyCode::Char('h');
    }

    pub(super) fn click(&mut self, position: Position) {
        let outcome = match self.cell_at(position) {
            Some((row, column)) => self.round.click(row, column),
            None => {
                self.round.deselect();
                Ok(())
            }
        };
        // Scrolling back to the pusher could hide the box that has just been selected.
        let keeps_focus = self.is_hint_in_focus && self.round.selected().is_some();
        self.report(outcome);
        self.is_hint_in_focus = keeps_focus;
        self.pressed = Some(position);
    }

    /// Letting go away from a box that was just pressed ends a drag, which is as good as a click.
    pub(super) fn release(&mut self, position: Position) {
        let Some(pressed) = self.pressed else { return };
        let selected = self.round.selected();
        let target = self.cell_at(position);
        // A new message can shift the board under a pointer that has not moved.
        let has_moved = target != self.cell_at(pressed);
        if has_moved && selected.is_some() && selected != target {
            self.click(position);
        }
        self.pressed = None;
    }

    pub(super) fn paste(&mut self, text: &str) {
        let had_begun = self.round.game().moves() > 0;
        // Terminals paste a line break as a carriage return.
        let outcome = self.round.paste(&text.replace("\r\n", "\n").replace('\r', "\n"));
        let is_illegal =
            outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::IllegalStep);
        self.report(outcome.map_err(|error| error.concerning("the pasted text")));
        // A whole solution is often pasted into a level that was left half played.
        if is_illegal
            && had_begun
            && let Some(notice) = &mut self.notice
        {
            *notice += " For a whole solution, press x first.";
        }
    }

    fn report(&mut self, outcome: Result<()>) {
        self.notice = outcome.err().map(|error| sentence(error.message()));
        self.is_hint_in_focus = false;
        self.coach.follow(&self.round);
    }

    fn cell_at(&self, position: Position) -> Option<(usize, usize)> {
        self.placement.as_ref()?.cell_at(position)
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, around: &Surroundings) {
        let game = self.round.game();
        let has_several = game.pusher_cells().len() > 1;
        let keys = match (self.is_won(), has_several) {
            (true, _) => help::WON_IN_SHORT,
            (false, true) => help::SEVERAL_PUSHERS_IN_SHORT,
            (false, false) => help::PLAYING_IN_SHORT,
        };
        let status = format!("{}   Best: {}", Score::of(game), records(around.bests));
        let message = self.message(around);
        let page = Page { title: around.title, status: &status, message: &message, keys };
        let before = self.placement.take();
        let Some(area) = page.draw(frame) else { return };

        let cell = |(row, column)| game.board().cell(row, column);
        let pusher = game.pusher_cells()[self.round.pusher() - 1];
        let hinted = self.coach.hint(&self.round).map(|hint| (hint.row, hint.column));
        let marked_box = self.round.selected().or(hinted).and_then(cell);
        let view = BoardView {
            game,
            focus: hinted.and_then(cell).filter(|_| self.is_hint_in_focus).unwrap_or(pusher),
            marked: if has_several { marked_box.or(Some(pusher)) } else { marked_box },
            destinations: &self.round.destinations().filter_map(cell).collect_vec(),
            stuck: &self.round.stuck_boxes().into_iter().filter_map(cell).collect_vec(),
            numbered: if has_several { &[Piece::Pusher] } else { &[] },
        };
        self.placement = Some(view.draw(frame, area, before.as_ref()));
    }

    fn message(&self, around: &Surroundings) -> String {
        if self.is_won() {
            let praise = match (self.improvement.by_moves, self.improvement.by_pushes) {
                (true, true) => "Solved! That is your best.",
                (true, false) => "Solved! That is your best by moves.",
                (false, true) => "Solved! That is your best by pushes.",
                (false, false) => "Solved!",
            };
            return format!("{praise} {}", around.trouble.unwrap_or_default());
        } else if self.round.selected().is_some() {
            return "Click a marked cell to push the box there.".to_owned();
        }
        let news = self.notice.clone().or_else(|| match self.coach.advice(&self.round)? {
            Advice::Thinking => {
                let positions = grouped(self.searches.positions().into());
                Some(format!("Thinking... {positions} positions so far. You can play on."))
            }
            lost @ Advice::Lost => {
                Some(format!("{lost} Press b to go back to where it could be won."))
            }
            advice => Some(advice.to_string()),
        });
        news.unwrap_or_else(|| around.trouble.or(around.comment).unwrap_or_default().to_owned())
    }
}

fn records(bests: Option<&Bests>) -> String {
    match bests {
        None => "none yet".to_owned(),
        Some(Bests { by_moves, by_pushes }) if by_moves.score == by_pushes.score => {
            by_moves.score.to_string()
        }
        Some(Bests { by_moves, by_pushes }) => {
            format!("{} (fewest pushes: {})", by_moves.score, by_pushes.score.pushes)
        }
    }
}
