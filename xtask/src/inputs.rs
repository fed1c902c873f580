//! Finds inputs in `DIR/<puzzle>/*.txt`, and the answers recorded beside them.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use puzzle_cli::{Failure, Input};
use puzzle_parse::{Text, printable};

/// The workspace's top folder.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// The inputs for `puzzle` under `dir`, in order of name.
pub(crate) fn find(dir: &Path, puzzle: &str) -> Result<Vec<PathBuf>, Failure> {
    find_ending(dir, puzzle, &["txt"])
}

pub(crate) fn find_ending(
    dir: &Path,
    puzzle: &str,
    extensions: &[&str],
) -> Result<Vec<PathBuf>, Failure> {
    let folder = dir.join(puzzle);
    let paths =
        folder.read_dir().and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let paths: Vec<_> = match paths {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        other => other
            .map_err(|error| Failure::new(format!("cannot read {}: {error}", shown(&folder))))?,
    };
    let is_input = |path: &PathBuf| {
        path.extension()
            .is_some_and(|end| extensions.iter().any(|wanted| end.eq_ignore_ascii_case(wanted)))
    };
    Ok(paths.into_iter().filter(is_input).sorted().collect())
}

pub(crate) fn none_found(dir: &Path) -> Failure {
    let error = puzzle_parse::Error::new(format!("there are no inputs in {}", shown(dir)));
    error.with_hint("they belong in a folder for each puzzle, such as day15-chiton/mine.txt").into()
}

/// A path as it appears in tables and messages.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.strip_prefix(root()).unwrap_or(path).display().to_string())
}

/// The lines of the `.answers` file beside `input`, if there is one.
pub(crate) fn recorded(input: &Path) -> Result<Option<Vec<String>>, Failure> {
    let path = input.with_extension("answers");
    if !path.exists() {
        return Ok(None);
    }
    Input::open(&path)?.parse(|bytes| {
        let source = puzzle_parse::decode(bytes)?;
        let lines = Text::new(&source)?.lines().filter(|line| !line.is_empty());
        Ok(Some(lines.map(|line| printable(line.trim())).collect()))
    })
}

/// Whether `output` is what was recorded, apart from letter case and spaces between words.
pub(crate) fn agrees(recorded: &[String], output: &str) -> bool {
    let words = |line: &str| line.to_lowercase().replace(':', " : ").split_whitespace().join(" ");
    recorded.iter().map(|line| words(line)).eq(output.lines().map(words))
}
