//! Rows for Sokoban: each stored solution, and the one in `NAME-sol.txt`, must solve its level.

use std::{path::Path, time::Instant};

use puzzle_cli::{Failure, Input};
use sokoban::{Level, Replay};

use super::row::{Found, Row, Verdict};
use crate::inputs;

const NAME: &str = "sokoban";
const SOLUTION: &str = "-sol.txt";

pub(super) fn rows(dir: &Path) -> Result<Vec<Row>, Failure> {
    let paths = inputs::find_ending(dir, NAME, &["txt", "sok", "xsb", "slc"])?;
    let puzzles = paths.iter().filter(|path| !path.to_string_lossy().ends_with(SOLUTION));
    Ok(puzzles
        .flat_map(|path| {
            file(path).unwrap_or_else(|failure| vec![Row::new(NAME, path, |_| Err(failure))])
        })
        .collect())
}

fn file(path: &Path) -> Result<Vec<Row>, Failure> {
    let input = Input::open(path)?;
    let mut beside = path.with_extension("").into_os_string();
    beside.push(SOLUTION);
    let beside =
        if Path::new(&beside).exists() { Some(Input::open(beside.as_ref())?) } else { None };

    let mut rows = Vec::new();
    for (number, level) in (1..).zip(input.parse(|bytes| sokoban::parse(bytes))?) {
        let level = match input.parse(|_| level) {
            Ok(level) => level,
            Err(failure) => {
                rows.push(Row::new(NAME, path, |_| Err(failure)));
                continue;
            }
        };
        let beside = if number == 1 { beside.as_ref() } else { None };
        let mut start = Instant::now();
        rows.extend(replays(&level, &input, beside).map(|replay| {
            Row::new(NAME, path, |row| {
                let replay = replay?;
                row.time = std::mem::replace(&mut start, Instant::now()).elapsed();
                row.found =
                    Found::Replay { level: number, moves: replay.moves(), pushes: replay.pushes() };
                Ok(verdict(&replay))
            })
        }));
    }
    if rows.is_empty() {
        rows.push(Row::new(NAME, path, |_| Ok(Verdict::Unchecked)));
    }
    Ok(rows)
}

fn replays(
    level: &Level,
    input: &Input,
    beside: Option<&Input>,
) -> impl Iterator<Item = Result<Replay, Failure>> {
    let stored = level.verify_stored().map(|replay| input.parse(|_| replay));
    stored.chain(beside.into_iter().map(|solution| solution.parse(|bytes| level.verify(bytes))))
}

fn verdict(replay: &Replay) -> Verdict {
    match replay.illegal_step() {
        _ if replay.is_solved() => Verdict::Match,
        Some(error) => Verdict::Mismatch(error.to_string()),
        None => Verdict::Mismatch("the level is not solved".to_owned()),
    }
}
