//! The level that is being played.
//!
//! This is the one thing that a worker keeps between tasks, so that a key need not replay the game.
//! Every move is saved, and a new worker goes on from there.

use std::cell::RefCell;

use puzzle_parse::{Error, Result};
use serde::{Deserialize, Serialize};
use sokoban_play::{Bests, Coach, Progress, Round, key};
use sokoban_rules::{Direction, Game, Level, Score};
use tsify::Tsify;

use super::{
    collection,
    pictures::{self, Cell, Pieces},
    search::{Finding, SearchKind},
};

thread_local! {
    static IN_PLAY: RefCell<Option<InPlay>> = const { RefCell::new(None) };
}

struct InPlay {
    level: Level,
    round: Round,
    coach: Coach,
    progress: Progress,
}

/// A level of a collection.
#[derive(Deserialize, Tsify)]
pub(crate) struct Choice {
    text: String,
    number: usize,
    progress: String,
}

#[derive(Serialize, Tsify)]
pub(crate) struct OpenLevel {
    title: Option<String>,
    comment: Option<String>,
    total: usize,
    board: String,
    /// This level alone, for a link.
    excerpt: String,
    squares: Vec<String>,
    position: Position,
}

impl Choice {
    /// Opens it where it was left.
    pub(crate) fn start(&self) -> Result<OpenLevel> {
        IN_PLAY.set(None);
        let levels = collection::levels(&self.text)?;
        let written = collection::pick(&levels, self.number)?;
        // Other workers are sent the board alone, so it is played in that form here too.
        let board = key::key(written.board());
        let level = key::level_of(&board)?;
        let progress = Progress::read(self.progress.as_bytes())?;
        let round = progress.resume(&level);
        let mut coach = Coach::default();
        coach.follow(&round);
        let in_play = InPlay { level, round, coach, progress };
        let reply = OpenLevel {
            title: written.title().map(str::to_owned),
            comment: sokoban_play::comment(&written).map(str::to_owned),
            total: levels.len(),
            excerpt: collection::excerpt(&board, &written),
            board,
            squares: pictures::squares(&in_play.level),
            position: in_play.position(in_play.round.game()),
        };
        IN_PLAY.set(Some(in_play));
        Ok(reply)
    }
}

#[derive(Deserialize, Tsify)]
pub(crate) struct Turn {
    action: Action,
    /// Milliseconds since 1970.
    now: u64,
    /// All of the progress, if another tab has added to it. A win must beat that tab's records too.
    progress: Option<String>,
}

#[derive(Deserialize, Tsify)]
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
    NextPusher,
    Hint,
    GoBack,
    DismissHint,
    /// What another worker found, for the request with this number.
    Found(u32, Finding),
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Outcome {
    position: Position,
    /// Why nothing moved.
    refusal: Option<String>,
    /// The progress of this level alone, if it has changed.
    record: Option<String>,
    is_best: bool,
}

impl Turn {
    pub(crate) fn take(self) -> Result<Outcome> {
        IN_PLAY.with_borrow_mut(|in_play| {
            let in_play = in_play.as_mut().ok_or_else(|| Error::argument("no level is open"))?;
            if let Some(progress) = self.progress {
                in_play.progress.merge(Progress::read(progress.as_bytes())?);
            }
            let before = in_play.round.game().clone();
            let refusal = in_play.act(self.action).err().map(|error| error.message().to_owned());
            in_play.coach.follow(&in_play.round);
            let mut record = None;
            let mut is_best = false;
            if in_play.round.game().moves() != before.moves() {
                let improvement = in_play.progress.keep(&in_play.round, self.now);
                is_best = improvement.by_moves || improvement.by_pushes;
                // Storing all of the progress after each key would be slow.
                record = Some(in_play.progress.only(&in_play.level).write());
            }
            Ok(Outcome { position: in_play.position(&before), refusal, record, is_best })
        })
    }
}

/// All that the page shows of a round.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Position {
    /// The way from the last position to this one, which is the last frame.
    frames: Vec<Pieces>,
    pusher: usize,
    selected: Option<Cell>,
    destinations: Vec<Cell>,
    lurd: String,
    score: String,
    bests: Vec<String>,
    best_lurd: Option<String>,
    can_redo: bool,
    is_solved: bool,
    is_lost: bool,
    is_unsolvable: bool,
    stuck_boxes: Vec<Cell>,
    /// The box to push, and the name of the direction.
    hint: Option<(Cell, &'static str)>,
    advice: Option<String>,
    request: Option<Request>,
}

/// The search that the coach wants to have running.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Request {
    number: u32,
    search: SearchKind,
}

impl InPlay {
    /// A key that meets a wall is ignored, and a click that moves nothing says why.
    fn act(&mut self, action: Action) -> Result<()> {
        let Self { round, coach, .. } = self;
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
            Action::NextPusher => round.next_pusher(),
            Action::Hint => {
                round.deselect();
                coach.ask(round);
            }
            Action::GoBack => {
                round.deselect();
                coach.go_back(round);
            }
            Action::DismissHint => coach.dismiss(),
            Action::Found(number, finding) => coach.hear(round, number, &finding.into()),
        }
        Ok(())
    }

    /// The page last showed `before`.
    fn position(&self, before: &Game) -> Position {
        let Self { round, coach, .. } = self;
        let game = round.game();
        let bests = self.progress.bests(&self.level);
        let solutions = bests.into_iter().flat_map(Bests::solutions);
        Position {
            frames: pictures::animation(before, game),
            pusher: round.pusher(),
            selected: round.selected(),
            destinations: round.destinations().collect(),
            lurd: game.lurd(),
            score: Score::of(game).to_string(),
            bests: solutions.map(|solution| solution.score.to_string()).collect(),
            best_lurd: bests.map(|bests| bests.by_moves.lurd.clone()),
            can_redo: !round.history().undone.is_empty(),
            is_solved: game.is_solved(),
            is_lost: round.is_lost(),
            is_unsolvable: round.is_unsolvable(),
            stuck_boxes: round.stuck_boxes(),
            hint: coach.hint(round).map(|hint| ((hint.row, hint.column), hint.direction.name())),
            advice: coach.advice(round).map(|advice| advice.to_string()),
            request: coach.request().map(|request| Request {
                number: request.number,
                search: SearchKind(request.search),
            }),
        }
    }
}
