//! The five libraries in WebAssembly, for the page in `page/`.
//!
//! The page holds no rules. Its workers call [`perform`] with a task in JSON, and get JSON back.
//! A task carries all that it needs, and only the level in play is kept between tasks. So the page
//! can cancel one, or recover from a crash, by throwing the worker away.
//!
//! `page/src/engine/tasks.d.ts` gives the scripts the type of each task and of its reply.

mod grids;
mod host;
mod problem;
mod sokoban;

use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    problem::Reply,
    sokoban::{collection, play, progress, search, visualizer},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Task {
    Decode {},
    Puzzles {},
    Recognise(grids::Unknown),
    Answers(grids::Input),
    Working(grids::Input),
    Picture(grids::Input),
    Judge(grids::Attempt),

    OpenLevels {},
    ListLevels(collection::Listing),
    StartLevel(play::Choice),
    TakeTurn(play::Turn),
    Advise(search::Question),
    Merge(progress::Documents),
    ImportProgress {},

    Examples {},
    DecodeLevels {},
    Survey(visualizer::Puzzle),
    Replay(visualizer::Showing),
    Solve(search::Order),
    Optimize(search::Order),
}

/// Performs `task`, which is `{"name": {…arguments}}`. `file` is empty unless the task reads one.
///
/// Returns `{"value": …}`, or `{"problem": …}` if the user's input was refused.
#[wasm_bindgen]
pub fn perform(task: &str, file: &[u8]) -> String {
    host::report_panics();
    let reply = match serde_json::from_str(task) {
        Ok(task) => dispatch(task, file),
        Err(error) => Err(puzzle_parse::Error::argument(error.to_string()).into()),
    };
    match reply {
        Ok(value) => json!({ "value": value }).to_string(),
        Err(problem) => json!({ "problem": problem }).to_string(),
    }
}

fn dispatch(task: Task, file: &[u8]) -> Reply {
    match task {
        Task::Decode {} => Ok(json!(puzzle_parse::decode(file)?)),
        Task::Puzzles {} => Ok(grids::list()),
        Task::Recognise(unknown) => unknown.recognise(),
        Task::Answers(input) => input.answers(),
        Task::Working(input) => input.working(),
        Task::Picture(input) => input.picture(),
        Task::Judge(attempt) => attempt.judge(),

        Task::OpenLevels {} => collection::open(file),
        Task::ListLevels(listing) => listing.list(),
        Task::StartLevel(choice) => choice.start(),
        Task::TakeTurn(turn) => turn.take(),
        Task::Advise(question) => question.advise(),
        Task::Merge(documents) => documents.merge(),
        Task::ImportProgress {} => progress::import(file),

        Task::Examples {} => Ok(visualizer::examples()),
        Task::DecodeLevels {} => collection::decode(file),
        Task::Survey(puzzle) => puzzle.survey(),
        Task::Replay(showing) => showing.replay(),
        Task::Solve(order) => order.solve(),
        Task::Optimize(order) => order.optimize(),
    }
}
