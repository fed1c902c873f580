//! The five libraries in WebAssembly, for the page in `page/`.
//!
//! The page holds no rules. Its workers call [`perform`] with a task in JSON, and get JSON back.
//! A task carries all that it needs, and only the level in play is kept between tasks. So the page
//! can cancel one, or recover from a crash, by throwing the worker away.
//!
//! Each type that derives `Tsify` is also written as TypeScript, which the scripts are checked against.

mod grids;
mod host;
mod problem;
mod sokoban;

use puzzle_parse::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    grids::{Answers, Attempt, Input, Judgement, Puzzle, Unknown},
    problem::Problem,
    sokoban::{
        collection::{self, LevelFile, LevelList, Listing, NewLevel, NewLevelRequest},
        play::{Choice, OpenLevel, Outcome, Turn},
        progress::{self, Documents, Merged},
        search::{Finding, Found, Order, Question},
        visualizer::{self, Example, Replay, Showing, SokobanPuzzle, Survey},
    },
};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Task {
    Decode {},
    Puzzles {},
    Recognise(Unknown),
    Answers(Input),
    Working(Input),
    Picture(Input),
    Judge(Attempt),

    OpenLevels {},
    ListLevels(Listing),
    NewLevel(NewLevelRequest),
    StartLevel(Choice),
    TakeTurn(Turn),
    Advise(Question),
    Merge(Documents),
    ImportProgress {},

    Examples {},
    DecodeLevels {},
    Survey(SokobanPuzzle),
    Replay(Showing),
    Solve(Order),
    Optimize(Order),
}

/// What the task of the same name gives.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Reply {
    Decode(String),
    Puzzles(Vec<Puzzle>),
    Recognise(&'static str),
    Answers(Answers),
    Working(String),
    Picture(String),
    Judge(Judgement),

    OpenLevels(LevelFile),
    ListLevels(LevelList),
    NewLevel(NewLevel),
    StartLevel(OpenLevel),
    TakeTurn(Outcome),
    Advise(Finding),
    Merge(Merged),
    ImportProgress(String),

    Examples(Vec<Example>),
    DecodeLevels(LevelFile),
    Survey(Survey),
    Replay(Replay),
    Solve(Found),
    Optimize(Found),
}

/// Performs `task`, which is `{"name": {…arguments}}`. `file` is empty unless the task reads one.
///
/// Returns `{"reply": {"name": …}}`, or `{"problem": …}` if the user's input was refused.
#[wasm_bindgen]
pub fn perform(task: &str, file: &[u8]) -> String {
    host::report_panics();
    let reply = match serde_json::from_str(task) {
        Ok(task) => dispatch(task, file),
        Err(error) => Err(Error::argument(error.to_string())),
    };
    match reply {
        Ok(reply) => json!({ "reply": reply }).to_string(),
        Err(error) => json!({ "problem": Problem::from(error) }).to_string(),
    }
}

fn dispatch(task: Task, file: &[u8]) -> Result<Reply> {
    Ok(match task {
        Task::Decode {} => Reply::Decode(puzzle_parse::decode(file)?.into_owned()),
        Task::Puzzles {} => Reply::Puzzles(grids::list()),
        Task::Recognise(unknown) => Reply::Recognise(unknown.recognise()?),
        Task::Answers(input) => Reply::Answers(input.answers()?),
        Task::Working(input) => Reply::Working(input.working()?),
        Task::Picture(input) => Reply::Picture(input.picture()?),
        Task::Judge(attempt) => Reply::Judge(attempt.judge()?),

        Task::OpenLevels {} => Reply::OpenLevels(collection::open(file)?),
        Task::ListLevels(listing) => Reply::ListLevels(listing.list()?),
        Task::NewLevel(request) => Reply::NewLevel(request.generate()?),
        Task::StartLevel(choice) => Reply::StartLevel(choice.start()?),
        Task::TakeTurn(turn) => Reply::TakeTurn(turn.take()?),
        Task::Advise(question) => Reply::Advise(question.advise()?),
        Task::Merge(documents) => Reply::Merge(documents.merge()),
        Task::ImportProgress {} => Reply::ImportProgress(progress::import(file)?),

        Task::Examples {} => Reply::Examples(visualizer::examples()),
        Task::DecodeLevels {} => Reply::DecodeLevels(collection::decode(file)?),
        Task::Survey(puzzle) => Reply::Survey(puzzle.survey()?),
        Task::Replay(showing) => Reply::Replay(showing.replay()?),
        Task::Solve(order) => Reply::Solve(order.solve()?),
        Task::Optimize(order) => Reply::Optimize(order.optimize()?),
    })
}
