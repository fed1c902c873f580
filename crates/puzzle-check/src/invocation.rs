//! How someone's program is started, and how the input reaches it.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io,
    path::{self, Component, Path, PathBuf},
    process::{Command, Stdio},
};

use puzzle_cli::Failure;
use puzzle_parse::{Error, printable};
use tempfile::TempDir;

use crate::{
    aocd,
    project::{Mirror, Project, resolved, split_option},
};

const PLACEHOLDER: &str = "{}";
/// Variables that list folders of code, which may be the project's.
const SEARCH_PATHS: [&str; 5] = ["PYTHONPATH", "CLASSPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB"];

/// How the input reaches the program.
#[derive(Clone, Copy)]
pub(crate) enum Delivery<'a> {
    /// On standard input, or by a path in place of `{}`. It runs in the user's own folder.
    InPlace,
    /// In a file of this name, in an empty folder.
    Named(&'a Path),
    /// In the place of each real input in a copy of this project, and on standard input too.
    InCopy(&'a Project),
}

pub(crate) struct Invocation {
    words: Vec<OsString>,
    /// Where the input is written. All are in the scratch folder.
    files: Vec<PathBuf>,
    /// The working folder, if it is not the user's own.
    folder: Option<PathBuf>,
    environment: Vec<(&'static str, OsString)>,
    uses_stdin: bool,
    /// While it runs in a copy: where that is, and the command as it was typed.
    copy: Option<(Mirror, Vec<OsString>)>,
    aocd: aocd::Cache,
    _scratch: TempDir,
}

impl Invocation {
    /// `date` is the puzzle's, by which aocd knows its input.
    pub(crate) fn new(
        words: &[OsString],
        delivery: Delivery,
        date: (u16, u8),
        uses_aocd: bool,
    ) -> Result<Self, Failure> {
        if has_swallowed_placeholder(words) {
            let error =
                Error::new("PowerShell took `{}` for a script block, and did not pass it on");
            return Err(error.with_hint("put it in quotes: \"{}\"").into());
        }
        let cannot = |error| Failure::new(format!("cannot prepare a scratch folder: {error}"));
        let scratch = private_folder().map_err(cannot)?;
        let root = path::absolute(scratch.path()).map_err(cannot)?;
        let mut invocation = Self {
            words: words.to_vec(),
            files: vec![root.join("input.txt")],
            folder: None,
            environment: Vec::new(),
            copy: None,
            uses_stdin: !has_placeholder(words),
            aocd: aocd::Cache::new(root.join("aocd"), date, uses_aocd).map_err(cannot)?,
            _scratch: scratch,
        };
        match delivery {
            Delivery::InPlace => {}
            Delivery::Named(name) => {
                let folder = working_folder(&root.join("work"), name)?;
                invocation.move_to_empty_folder(folder, name).map_err(cannot)?;
            }
            Delivery::InCopy(project) => invocation.move_to_copy(&root, project).map_err(cannot)?,
        }
        for (word, typed) in invocation.words.iter_mut().zip(words) {
            if let Some((before, after)) = placeholder(typed) {
                let file = invocation.files[0].as_os_str();
                *word = [before.as_ref(), file, after.as_ref()].join(OsStr::new(""));
            }
        }
        Ok(invocation)
    }

    fn move_to_empty_folder(&mut self, folder: PathBuf, name: &Path) -> io::Result<()> {
        let file = folder.join(name);
        fs::create_dir_all(&folder)?;
        fs::create_dir_all(file.parent().unwrap_or(&folder))?;
        for (index, word) in self.words.iter_mut().enumerate() {
            if word != name {
                *word = anchored(word, index == 0);
            }
        }
        self.files = vec![file];
        self.folder = Some(folder);
        self.uses_stdin = false;
        Ok(())
    }

    fn move_to_copy(&mut self, root: &Path, project: &Project) -> io::Result<()> {
        let mirror = Mirror(root.join("copy"));
        mirror.copy(project)?;
        let folder = mirror.path(&project.folder);
        let typed = self.words.clone();
        for (index, word) in self.words.iter_mut().enumerate() {
            *word = redirected(word, index == 0, &mirror, &folder);
        }
        for name in SEARCH_PATHS {
            if let Some(list) = env::var_os(name) {
                self.environment.push((name, redirected(&list, false, &mirror, &folder)));
            }
        }
        self.environment.push(("PWD", folder.clone().into()));
        // Installed packages are linked and not copied, so Python and uv must leave them alone.
        self.environment.push(("PYTHONDONTWRITEBYTECODE", "1".into()));
        self.environment.push(("UV_NO_SYNC", "1".into()));
        // A build folder that is shared with the original would be left with our input compiled in.
        if has_shared_cargo_target(&project.folder) {
            self.environment.push(("CARGO_TARGET_DIR", root.join("target").into()));
        }
        self.files.extend(project.input_files.iter().map(|file| mirror.path(file)));
        self.folder = Some(folder);
        self.copy = Some((mirror, typed));
        Ok(())
    }

    pub(crate) fn is_in_copy(&self) -> bool {
        self.copy.is_some()
    }

    /// Goes back to the user's own folder and standard input. Returns whether that is a change.
    pub(crate) fn leave_copy(&mut self) -> bool {
        let Some((_, typed)) = self.copy.take() else { return false };
        self.words = typed;
        self.files.truncate(1);
        self.folder = None;
        self.environment.clear();
        true
    }

    /// A `line` of a stack trace, as it would read had the program not run in a copy.
    pub(crate) fn with_original_paths(&self, line: &str) -> String {
        match &self.copy {
            Some((mirror, _)) => line.replace(&*mirror.0.to_string_lossy(), ""),
            None => line.to_owned(),
        }
    }

    /// Writes `input` wherever the program may look for it.
    pub(crate) fn command(&self, input: &[u8]) -> io::Result<Command> {
        for file in self.files.iter().chain([&self.aocd.input_file]) {
            // The copy may be read-only, as the original was. If it is gone already, that will do.
            let _ = fs::remove_file(file);
            fs::write(file, input)?;
        }
        let mut command = Command::new(executable(&self.words[0]));
        // Unlike a pipe, a file cannot block us, and the program may seek in it or map it.
        let stdin =
            if self.uses_stdin { File::open(&self.files[0])?.into() } else { Stdio::null() };
        command.args(&self.words[1..]).stdin(stdin).envs(self.environment.iter().cloned());
        // Otherwise Python holds back what it printed before a time-out.
        command.env("PYTHONUNBUFFERED", "1");
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        self.aocd.impose(&mut command);
        Ok(command)
    }

    pub(crate) fn program(&self) -> String {
        printable(&self.words[0].to_string_lossy())
    }
}

/// Whether cargo, run in `folder`, is told to build somewhere other than in the project.
fn has_shared_cargo_target(folder: &Path) -> bool {
    let variables = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];
    let in_home = env::home_dir().map(|home| home.join(".cargo"));
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or(in_home);
    let folders = folder.ancestors().map(|ancestor| ancestor.join(".cargo")).chain(cargo_home);
    let mut settings =
        folders.flat_map(|folder| [folder.join("config.toml"), folder.join("config")]);
    variables.iter().any(|name| env::var_os(name).is_some())
        || settings
            .any(|file| fs::read_to_string(file).is_ok_and(|text| text.contains("target-dir")))
}

/// A scratch folder that only the user can enter, since it may hold a copy of their files.
fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // The random part is all letters, because programs take the year and day from digits in their path.
    let random = RandomState::new().hash_one("scratch").to_le_bytes();
    let letters: String = random.iter().map(|byte| char::from(b'a' + byte % 26)).collect();
    builder.prefix(&format!("puzzle-check-{letters}")).rand_bytes(0).tempdir()
}

pub(crate) fn has_placeholder(words: &[OsString]) -> bool {
    words.iter().any(|word| placeholder(word).is_some())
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
fn anchored(word: &OsString, is_program: bool) -> OsString {
    let (flag, value) = split_option(word);
    let path = Path::new(&value);
    // A bare program is looked up on the PATH, and a bare `run` or `test` may be a folder by chance.
    let is_path = has_folder(path) || !is_program && (path.is_file() || path == Path::new("."));
    match path::absolute(path) {
        Ok(absolute) if is_path && path.exists() => [flag, absolute.into()].join(OsStr::new("")),
        _ => word.clone(),
    }
}

fn has_folder(path: &Path) -> bool {
    path.to_string_lossy().contains(path::is_separator)
}

/// `word`, with each path that it lists leading to the copy, or to the original if none was made.
///
/// `folder` is the copy of the working folder.
fn redirected(word: &OsString, is_program: bool, mirror: &Mirror, folder: &Path) -> OsString {
    let redirect = |path: PathBuf| {
        // A program is looked up before its folder changes on some systems, and after on others.
        let works_as_it_is = if is_program {
            !has_folder(&path)
        } else {
            path.is_relative() && folder.join(&path).exists()
        };
        match resolved(&path) {
            Some(original) if !works_as_it_is => {
                let copy = mirror.path(&original);
                if copy.exists() { copy } else { original }
            }
            _ => path,
        }
    };
    let (flag, value) = split_option(word);
    let paths: Vec<PathBuf> = env::split_paths(&value).collect();
    let redirected: Vec<PathBuf> = paths.iter().cloned().map(redirect).collect();
    match env::join_paths(&redirected) {
        Ok(list) if redirected != paths => [flag, list].join(OsStr::new("")),
        _ => word.clone(),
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
            assert_eq!(anchored(&word.into(), false), *expected);
        }
    }

    #[test]
    fn the_input_stays_in_the_scratch_folder() {
        let named = |name: &str| {
            Invocation::new(&["x".into()], Delivery::Named(name.as_ref()), (2021, 15), false)
        };
        let invocation = named("../../in/a.txt").unwrap();
        invocation.command(b"1").unwrap();
        assert_eq!(fs::read(invocation._scratch.path().join("work/in/a.txt")).unwrap(), b"1");
        assert!(named("/a.txt").is_err());
    }
}
