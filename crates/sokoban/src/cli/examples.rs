//! Examples for `replay`: each is `NAME.txt`, with its solution in `NAME-sol.txt`.

use std::path::Path;

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use puzzle_cli::{Failure, Input};
use puzzle_parse::{Error, printable};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/examples");

/// A folder of examples, or the built-in ones.
pub(super) struct Examples {
    folder: Option<Box<Path>>,
    pub(super) names: Vec<String>,
}

impl Examples {
    pub(super) fn find(folder: Option<&Path>) -> Result<Self, Failure> {
        let shown = || printable(&folder.unwrap_or("".as_ref()).display().to_string());
        let files: Vec<_> = match folder {
            None => BUILT_IN.files().map(|file| file.path().as_os_str().to_owned()).collect(),
            Some(folder) => folder
                .read_dir()
                .and_then(|entries| entries.map_ok(|entry| entry.file_name()).collect())
                .map_err(|error| Failure::new(format!("cannot read {}: {error}", shown())))?,
        };
        let stems = files.iter().filter_map(|file| file.to_str()?.strip_suffix(".txt"));
        let names =
            stems.filter(|stem| !stem.ends_with("-sol")).map(str::to_owned).sorted().collect_vec();
        if names.is_empty() {
            let error = Error::argument(format!("there are no examples in {}", shown()));
            return Err(error
                .with_hint("an example is NAME.txt, with its solution in NAME-sol.txt")
                .into());
        }
        Ok(Self { folder: folder.map(Box::from), names })
    }

    pub(super) fn are_built_in(&self) -> bool {
        self.folder.is_none()
    }

    /// The puzzle, and its solution if it has one.
    pub(super) fn open(&self, name: &str) -> Result<(Input, Option<Input>), Failure> {
        let open = |file: String| match &self.folder {
            Some(folder) => {
                let path = folder.join(file);
                if path.exists() { Input::open(&path).map(Some) } else { Ok(None) }
            }
            None => Ok(BUILT_IN
                .get_file(&file)
                .map(|found| Input { name: file, bytes: found.contents().into() })),
        };
        let puzzle =
            open(format!("{name}.txt"))?.ok_or_else(|| Failure::new("this example is gone"))?;
        Ok((puzzle, open(format!("{name}-sol.txt"))?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_example_is_solved() {
        let examples = Examples::find(None).unwrap();
        for name in &examples.names {
            let (puzzle, solution) = examples.open(name).unwrap();
            let level = crate::parse(puzzle.bytes).unwrap().remove(0).unwrap();
            assert!(level.verify(solution.unwrap().bytes).unwrap().is_solved(), "{name}");
        }
    }
}
