//! The five libraries in WebAssembly, for the page in `page/`.
//!
//! The page holds no rules. Its workers call [`perform`] with a task in JSON, and get JSON back.
//! A task carries all that it needs, and nothing is kept between tasks. So the page can cancel one,
//! or recover from a crash, by throwing the worker away.
//!
//! `page/src/engine/tasks.d.ts` gives the scripts the type of each task and of its reply.

mod grids;
mod host;
mod problem;

use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use problem::Reply;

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
    }
}
