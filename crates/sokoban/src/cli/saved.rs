//! Each level's best solution, kept in the user's data directory.

use std::{
    collections::BTreeMap,
    env,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use itertools::Itertools;
use puzzle_cli::Output;
use puzzle_parse::printable;
use serde::{Deserialize, Serialize};

use crate::{Level, board::Board, game::Game, tools::score::Score};

const FORMAT: u64 = 1;
/// How long to wait for another game to finish saving. One that was suspended may never do so.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const LOCK_RETRY: Duration = Duration::from_millis(5);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    format: u64,
    /// LURD, by the [`key`] of its board.
    best: BTreeMap<String, String>,
}

pub(super) struct Saved {
    path: Option<PathBuf>,
    best: BTreeMap<String, (Score, String)>,
    /// Why progress is not being kept.
    pub(super) trouble: Option<String>,
}

impl Saved {
    pub(super) fn of_user() -> Self {
        let chosen =
            env::var_os("PUZZLEWORKS_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("puzzleworks"));
        Self::at(chosen.or_else(usual).map(|folder| folder.join("sokoban.json")))
    }

    pub(super) fn at(path: Option<PathBuf>) -> Self {
        let mut saved = Self { path, best: BTreeMap::new(), trouble: None };
        saved.attempt(Self::merge_file);
        saved
    }

    pub(super) fn best(&self, board: &Board) -> Option<Score> {
        self.best.get(&key(board)).map(|&(score, _)| score)
    }

    /// Keeps a solved `game` if it is the best yet, and says whether it is.
    pub(super) fn record(&mut self, game: &Game) -> bool {
        let is_best = self.keep_if_best(key(&game.board), Score::of(game), game.lurd());
        // Another game may have saved since. A file that cannot be read is never written.
        self.attempt(|saved, path| {
            let _lock = lock(path)?;
            saved.merge_file(path)?;
            saved.write(path)
        });
        is_best
    }

    fn keep_if_best(&mut self, key: String, score: Score, lurd: String) -> bool {
        let is_best = self.best.get(&key).is_none_or(|(best, _)| score < *best);
        if is_best {
            self.best.insert(key, (score, lurd));
        }
        is_best
    }

    /// Does `work` on the file, and keeps the reason in `trouble` if it fails.
    fn attempt(&mut self, work: impl FnOnce(&mut Self, &Path) -> Result<(), String>) {
        let outcome = match self.path.clone() {
            Some(path) => work(self, &path)
                .map_err(|reason| format!("{reason}. {} is left as it is", path.display())),
            None => Err("there is no data directory. Set PUZZLEWORKS_DATA to a folder".to_owned()),
        };
        self.trouble =
            outcome.err().map(|reason| printable(&format!("Progress is not saved: {reason}.")));
    }

    fn merge_file(&mut self, path: &Path) -> Result<(), String> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            other => other.map_err(|error| format!("the file cannot be read ({error})"))?,
        };
        let damaged =
            |reason: &dyn ToString| format!("the file is damaged ({})", reason.to_string());
        let text = puzzle_parse::decode(&bytes).map_err(|error| damaged(&error))?;
        let value: serde_json::Value =
            serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if value["format"].as_u64().is_some_and(|format| format > FORMAT) {
            return Err("the file is from a newer version".to_owned());
        }
        for (key, lurd) in Contents::deserialize(value).map_err(|error| damaged(&error))?.best {
            let replay = key
                .parse::<Level>()
                .and_then(|level| level.verify(&lurd))
                .ok()
                .filter(|replay| replay.is_solved());
            let replay = replay.ok_or_else(|| damaged(&"a solution does not solve its level"))?;
            self.keep_if_best(key, Score::of(&replay.game), lurd);
        }
        Ok(())
    }

    fn write(&self, path: &Path) -> Result<(), String> {
        let best = self.best.iter().map(|(key, (_, lurd))| (key.clone(), lurd.clone())).collect();
        let json = serde_json::to_vec_pretty(&Contents { format: FORMAT, best })
            .map_err(|error| error.to_string())?;
        let written = Output::new(path, true).and_then(|output| output.write(&json));
        written.map_err(|failure| failure.message().to_owned())
    }
}

/// Keeps other games from saving to `path` until the returned file is closed.
///
/// The lock is on a second file, because each save puts a new file in the place of the first.
fn lock(path: &Path) -> Result<File, String> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .map_err(|error| format!("its folder cannot be made ({error})"))?;
    let cannot = |error| format!("the file cannot be locked ({error})");
    let file = File::create(path.with_extension("lock")).map_err(cannot)?;
    let start = Instant::now();
    while start.elapsed() < LOCK_TIMEOUT {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY),
            Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
                return Err(cannot(error));
            }
            // On a file system without locks, saving unlocked is better than not saving.
            _ => return Ok(file),
        }
    }
    Err("another game has locked the file".to_owned())
}

/// The board in XSB symbols, without margins, so the same level has one key in every file.
fn key(board: &Board) -> String {
    let rows = board.rows(&board.pushers, &board.boxes, board.pushers.len() > 1);
    let margin = rows.iter().filter_map(|row| row.find(|symbol| symbol != ' ')).min().unwrap_or(0);
    rows.iter().map(|row| row[margin..].trim_end()).filter(|row| !row.is_empty()).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str = "######\n#@ $.#\n######";

    fn won(level: &str, solution: &str) -> Game {
        level.parse::<Level>().unwrap().verify(solution).unwrap().game
    }

    #[test]
    fn the_first_format_still_opens() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/format-1.json");
        let saved = Saved::at(Some(path));
        assert_eq!(saved.trouble, None);
        assert_eq!(
            saved.best(&won("2-6#|2-#p-b.#|2-6#", "").board),
            Some(Score { moves: 2, pushes: 1 })
        );
        assert_eq!(
            saved.best(&won("######\n#2@$.1@#\n######", "").board),
            Some(Score { moves: 1, pushes: 1 })
        );
    }

    #[test]
    fn only_a_better_score_replaces_the_best_even_from_another_game() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Saved::at(Some(folder.path().join("new/sokoban.json")));
        let mut one = open();
        let mut other = open();
        let slow = won(LEVEL, "rlrR");
        let quick = won(LEVEL, "rR");
        let second = won("5#|#@$.#|5#", "R");
        assert!(one.record(&slow) && one.record(&quick) && !one.record(&slow));
        other.record(&second);
        assert_eq!(
            [open().best(&quick.board), open().best(&second.board)],
            [Some(Score { moves: 2, pushes: 1 }), Some(Score { moves: 1, pushes: 1 })]
        );
    }

    #[test]
    fn games_that_win_at_the_same_moment_all_keep_their_records() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Saved::at(Some(folder.path().join("sokoban.json")));
        let corridor = |walk: usize| format!("{0}#|#@{walk}-$.#|{0}#", walk + 5);
        let games: Vec<Game> =
            (1..=8).map(|walk| won(&corridor(walk), &format!("{walk}rR"))).collect();
        let together = std::sync::Barrier::new(games.len());
        thread::scope(|scope| {
            for game in &games {
                scope.spawn(|| {
                    let mut saved = open();
                    together.wait();
                    saved.record(game);
                    assert_eq!(saved.trouble, None);
                });
            }
        });
        for game in &games {
            assert_eq!(
                open().best(&game.board),
                Some(Score { moves: game.moves.len(), pushes: 1 })
            );
        }
    }

    #[test]
    fn a_file_that_cannot_be_trusted_is_reported_and_kept() {
        for (contents, sign) in [
            ("", "damaged"),
            (r#"{"format":1,"best":{"#, "damaged"),
            (r#"{"format":1,"best":{"5#|#@$.#|5#":"l"}}"#, "damaged"),
            (r#"{"format":2}"#, "newer"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("sokoban.json");
            fs::write(&file, contents).unwrap();
            let mut saved = Saved::at(Some(file.clone()));
            saved.record(&won(LEVEL, "rR"));
            assert!(saved.trouble.unwrap().contains(sign));
            assert_eq!(fs::read_to_string(&file).unwrap(), contents);
        }
    }
}
