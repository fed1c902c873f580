//! How someone's program is started, and how the input reaches it.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io,
    path::{self, Component, Path, PathBuf},
    process::{Command, Stdio},
};

use puzzle_cli::Failure;
use puzzle_parse::{Error, printable};
use tempfile::TempDir;

const PLACEHOLDER: &str = "{}";

pub(crate) struct Invocation {
    words: Vec<OsString>,
    /// Where the input is written, in the scratch folder.
    file: PathBuf,
    /// The working directory, if it is not the user's own.
    folder: Option<PathBuf>,
    uses_stdin: bool,
    _scratch: TempDir,
}

impl Invocation {
    pub(crate) fn new(words: &[OsString], input_name: Option<&Path>) -> Result<Self, Failure> {
        if has_swallowed_placeholder(words) {
            let error =
                Error::new("PowerShell took `{}` for a script block, and did not pass it on");
            return Err(error.with_hint("put it in quotes: \"{}\"").into());
        }
        let cannot = |error| Failure::new(format!("cannot make a scratch folder: {error}"));
        let scratch = TempDir::with_prefix("puzzle-check-").map_err(cannot)?;
        let root = path::absolute(scratch.path()).map_err(cannot)?;
        let folder = input_name.map(|name| working_folder(&root, name)).transpose()?;
        let file = match (&folder, input_name) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => root.join("input.txt"),
        };
        for folder in folder.as_deref().into_iter().chain(file.parent()) {
            fs::create_dir_all(folder).map_err(cannot)?;
        }

        let prepare = |(index, word): (usize, &OsString)| match placeholder(word) {
            Some((before, after)) => {
                [before.as_ref(), file.as_os_str(), after.as_ref()].join(OsStr::new(""))
            }
            None if input_name.is_some_and(|name| name != word) => anchored(word, index == 0),
            None => word.clone(),
        };
        Ok(Self {
            uses_stdin: folder.is_none() && words.iter().all(|word| placeholder(word).is_none()),
            words: words.iter().enumerate().map(prepare).collect(),
            file,
            folder,
            _scratch: scratch,
        })
    }

    /// Writes `input` where the program will look for it.
    pub(crate) fn command(&self, input: &[u8]) -> io::Result<Command> {
        fs::write(&self.file, input)?;
        let mut command = Command::new(executable(&self.words[0]));
        // Unlike a pipe, a file cannot block us, and the program may seek in it or map it.
        let stdin = if self.uses_stdin { File::open(&self.file)?.into() } else { Stdio::null() };
        command.args(&self.words[1..]).stdin(stdin);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }

    pub(crate) fn program(&self) -> String {
        printable(&self.words[0].to_string_lossy())
    }
}

/// Windows looks only for an `.exe` by itself, and `npx`, `gradle` and `mvn` are batch files.
#[cfg(windows)]
fn executable(program: &OsStr) -> PathBuf {
    which::which(program).unwrap_or_else(|_| program.into())
}

#[cfg(not(windows))]
fn executable(program: &OsStr) -> PathBuf {
    program.into()
}

/// PowerShell turns a bare `{}` into flags that are meant for another PowerShell.
fn has_swallowed_placeholder(words: &[OsString]) -> bool {
    let has = |flag: &str| words.iter().any(|word| word == flag);
    // The encoded block is empty, or left out. One that holds code was written on purpose.
    let is_empty_block = |pair: &[OsString]| {
        pair[0] == "-encodedCommand" && (pair[1].is_empty() || pair[1] == "-inputFormat")
    };
    has("-inputFormat") && has("-outputFormat") && words.windows(2).any(is_empty_block)
}

/// A folder deep enough under `root` that `name` stays inside, though it may start with `..`.
fn working_folder(root: &Path, name: &Path) -> Result<PathBuf, Failure> {
    let is_relative = |part| !matches!(part, Component::RootDir | Component::Prefix(_));
    if !name.components().all(is_relative) || name.file_name().is_none() {
        let error = Error::new("--input-name must be a relative path to a file");
        return Err(error
            .with_hint("it is made in a scratch folder, so that none of yours is touched")
            .into());
    }
    let climbs = name.components().filter(|&part| part == Component::ParentDir);
    Ok(climbs.fold(root.to_owned(), |folder, _| folder.join("work")))
}

/// What stands around the placeholder. A word with spaces is code, whose `{}` is not meant for us.
fn placeholder(word: &OsStr) -> Option<(&str, &str)> {
    word.to_str().filter(|word| !word.contains(char::is_whitespace))?.split_once(PLACEHOLDER)
}

/// `word`, with any path that it names made to work from another folder.
fn anchored(word: &OsStr, is_program: bool) -> OsString {
    let option = word.to_str().filter(|word| word.starts_with('-'));
    let (flag, path) = match option.and_then(|option| Some(option.split_at(option.find('=')? + 1)))
    {
        Some((flag, value)) => (flag, Path::new(value)),
        None => ("", Path::new(word)),
    };
    // A bare program is looked up on the PATH, and a bare `run` or `test` may be a folder by chance.
    let has_folder = path.to_string_lossy().contains(path::is_separator);
    let is_path = has_folder || !is_program && (path.is_file() || path == Path::new("."));
    match path::absolute(path) {
        Ok(absolute) if is_path && path.exists() => {
            [flag.as_ref(), absolute.as_os_str()].join(OsStr::new(""))
        }
        _ => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paths_are_anchored() {
        let absolute = |path| path::absolute(path).unwrap().display().to_string();
        for (word, expected) in [
            ("Cargo.toml", absolute("Cargo.toml")),
            ("--manifest-path=./Cargo.toml", format!("--manifest-path={}", absolute("Cargo.toml"))),
            ("src", "src".to_owned()),
            ("missing/file.py", "missing/file.py".to_owned()),
        ] {
            assert_eq!(anchored(word.as_ref(), false), *expected);
        }
    }

    #[test]
    fn the_input_stays_in_the_scratch_folder() {
        let invocation = Invocation::new(&["x".into()], Some("../../in/a.txt".as_ref())).unwrap();
        invocation.command(b"1").unwrap();
        assert_eq!(fs::read(invocation._scratch.path().join("in/a.txt")).unwrap(), b"1");
        assert!(Invocation::new(&["x".into()], Some("/a.txt".as_ref())).is_err());
    }
}
