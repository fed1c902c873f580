//! The level that is being played.
//!
//! This is the one thing that a worker keeps between tasks, so that a key need not replay the game.
//! Every move is saved, and a new worker goes on from there.

use std::cell::RefCell;

use puzzle_parse::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use sokoban::{
    Direction, Game, Level,
    tools::{self, Finding, Progress, Round, Score},
};

use super::{collection, pictures, progress};
use crate::problem::Reply;

thread_local! {
    static IN_PLAY: RefCell<Option<InPlay>> = const { RefCell::new(None) };
}

struct InPlay {
    level: Level,
    round: Round,
    progress: Progress,
}

/// A level of a collection.
#[derive(Deserialize)]
pub(crate) struct Choice {
    text: String,
    number: usize,
    progress: String,
}

impl Choice {
    /// Opens it where it was left.
    pub(crate) fn start(&self) -> Reply {
        IN_PLAY.set(None);
        let levels = collection::levels(&self.text)?;
        let written = collection::pick(&levels, self.number)?;
        // Other workers are sent the board alone, so it is played in that form here too.
        let board = tools::board_text(&written);
        let level = tools::level_of_board(&board)?;
        let progress = progress::read(&self.progress)?;
        let in_play = InPlay { round: progress.resume(&level), level, progress };
        let reply = json!({
            "title": written.title(),
            "comment": tools::comment(&written),
            "total": levels.len(),
            "board": board,
            "squares": pictures::squares(in_play.round.game()),
            "position": in_play.position(in_play.round.game()),
        });
        IN_PLAY.set(Some(in_play));
        Ok(reply)
    }
}

#[derive(Deserialize)]
pub(crate) struct Turn {
    action: Action,
    /// Milliseconds since 1970.
    now: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    Left,
    Up,
    Right,
    Down,
    Undo,
    Redo,
    Reset,
    Deselect,
    Click(usize, usize),
    Pusher(usize),
    /// What a search in another worker found.
    Winnable(String),
    Lost(String),
}

impl Turn {
    pub(crate) fn take(self) -> Reply {
        IN_PLAY.with_borrow_mut(|in_play| {
            let in_play = in_play.as_mut().ok_or_else(|| Error::argument("no level is open"))?;
            let before = in_play.round.game().clone();
            let refusal = act(&mut in_play.round, self.action).err();
            let mut record = None;
            let mut is_best = false;
            if in_play.round.game().moves() != before.moves() {
                let improvement = in_play.progress.keep(&in_play.round, self.now);
                is_best = improvement.by_moves || improvement.by_pushes;
                // Storing all of the progress after each key would be slow.
                record = Some(in_play.progress.only(&in_play.level).write());
            }
            Ok(json!({
                "position": in_play.position(&before),
                "refusal": refusal.as_ref().map(Error::message),
                "record": record,
                "isBest": is_best,
            }))
        })
    }
}

/// A key that meets a wall is ignored, and a click that moves nothing says why.
fn act(round: &mut Round, action: Action) -> Result<()> {
    match action {
        Action::Left => _ = round.step(Direction::Left),
        Action::Up => _ = round.step(Direction::Up),
        Action::Right => _ = round.step(Direction::Right),
        Action::Down => _ = round.step(Direction::Down),
        Action::Undo => _ = round.undo(),
        Action::Redo => _ = round.redo(),
        Action::Reset => round.reset(),
        Action::Deselect => _ = round.deselect(),
        Action::Click(row, column) => round.click(row, column)?,
        Action::Pusher(number) => _ = round.choose_pusher(number),
        Action::Winnable(lurd) => round.learn(&Finding::Winnable(lurd)),
        Action::Lost(lurd) => round.learn(&Finding::Lost(lurd)),
    }
    Ok(())
}

impl InPlay {
    /// All that the page shows of the round, which last showed `before`.
    fn position(&self, before: &Game) -> Value {
        let round = &self.round;
        let game = round.game();
        let bests = self.progress.bests(&self.level);
        let hint = round.hint().map(|hint| {
            let direction = format!("{:?}", hint.direction).to_lowercase();
            json!({ "box": (hint.row, hint.column), "direction": direction })
        });
        json!({
            "frames": pictures::animation(before, game),
            "pusher": round.pusher(),
            "selected": round.selected(),
            "destinations": round.destinations().collect::<Vec<_>>(),
            "lurd": game.lurd(),
            "pushes": game.pushes(),
            "score": Score::of(game).to_string(),
            "bests": progress::scores(bests),
            "bestLurd": bests.map(|bests| &bests.by_moves.lurd),
            "canRedo": !round.history().undone.is_empty(),
            "isSolved": game.is_solved(),
            "isLost": round.is_lost(),
            "hint": hint,
        })
    }
}
