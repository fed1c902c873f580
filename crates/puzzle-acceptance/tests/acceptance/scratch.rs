//! A temporary folder in which commands run, away from the user's files and saved progress.

use std::{env, fs, path::PathBuf, process::Command};

use tempfile::TempDir;

use crate::programs;

pub(crate) struct Scratch(TempDir);

/// How a command ended.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Scratch {
    /// A folder that holds `files`, each a name and its contents.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for (name, contents) in files {
            scratch.write(name, contents);
        }
        scratch
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
    }

    /// One of our programs with its arguments. The others are on its PATH, for `check` to run.
    pub(crate) fn command(&self, words: &[impl AsRef<str>]) -> Command {
        let mut search_path = vec![programs::folder().to_owned()];
        search_path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));

        let mut command = Command::new(programs::path(words[0].as_ref()));
        command
            .args(words[1..].iter().map(AsRef::as_ref))
            .current_dir(self.0.path())
            .env("PATH", env::join_paths(search_path).unwrap())
            .env("PUZZLEWORKS_DATA", self.path("data"));
        command
    }

    /// Runs `words`, with `input` through a pipe.
    pub(crate) fn run_words(&self, words: &[impl AsRef<str>], input: &str) -> Outcome {
        let (status, stdout, stderr) = puzzle_testing::output(&mut self.command(words), input);
        Outcome { status, stdout, stderr }
    }

    /// Runs `line`, whose words are separated by spaces, with `input` through a pipe.
    pub(crate) fn pipe(&self, input: &str, line: &str) -> Outcome {
        self.run_words(&line.split_whitespace().collect::<Vec<_>>(), input)
    }

    /// Runs `line`, asserts its exit status, and returns its standard output.
    #[track_caller]
    pub(crate) fn exits(&self, status: i32, line: &str) -> String {
        let outcome = self.pipe("", line);
        assert_eq!(outcome.status, status, "{line}\n{}{}", outcome.stdout, outcome.stderr);
        outcome.stdout
    }

    /// Runs `line`, which must succeed, and returns its standard output.
    #[track_caller]
    pub(crate) fn stdout(&self, line: &str) -> String {
        self.exits(0, line)
    }
}
