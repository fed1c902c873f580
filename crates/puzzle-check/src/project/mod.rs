//! The user's project: where their real input is, and what their program needs around it.
//!
//! Most programs open a fixed file. Its name may be anything, but our parser can tell a real input
//! when it sees one. So the program runs in a private copy of the project, where our inputs take
//! the place of that file.

mod copy;
mod listing;

use std::{
    cmp::Reverse,
    env,
    ffi::OsString,
    fs,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

pub(crate) use copy::Mirror;
use itertools::Itertools;
use listing::Listing;
use puzzle_core::Cases;

/// A real input is 10 to 30 KB, and twice that in UTF-16. Other files are not even opened.
const INPUT_BYTES: RangeInclusive<u64> = 8_000..=100_000;
/// The most files that take our input. A project may hold one for each language or friend.
const MAX_INPUT_FILES: usize = 20;
/// The most Python files that are searched for an import of aocd.
const MAX_SCRIPTS: usize = 1000;
const MAX_SCRIPT_BYTES: u64 = 1 << 20;

pub(crate) struct Project {
    /// The working folder, with its links resolved.
    pub(crate) folder: PathBuf,
    /// The files that hold a real input, the likeliest to be this program's first.
    pub(crate) input_files: Vec<PathBuf>,
    listing: Listing,
}

impl Project {
    /// Looks around the working folder, and around the script that the `command` names.
    ///
    /// `given` is an input that the user named, which counts as real whatever its size.
    pub(crate) fn find<P: Cases>(command: &[OsString], given: Option<&[u8]>) -> Option<Self> {
        let folder = env::current_dir().and_then(fs::canonicalize).ok()?;
        let named = named_paths(command);
        let script = named.iter().find(|path| path.is_file());
        let script_folder = script.and_then(|path| path.parent());
        let starts = script_folder.into_iter().chain([folder.as_path()]).collect_vec();
        let listing = Listing::around(&starts, &named);

        let is_input = |path: &&PathBuf| {
            let Ok(metadata) = fs::metadata(path) else { return false };
            let may_be_given = given.is_some_and(|given| given.len() as u64 == metadata.len());
            if !metadata.is_file() || !(may_be_given || INPUT_BYTES.contains(&metadata.len())) {
                return false;
            }
            fs::read(path).is_ok_and(|bytes| given == Some(&bytes) || is_real_input::<P>(&bytes))
        };
        let files = named.iter().chain(&listing.files).unique();
        let mut input_files = files.filter(is_input).take(MAX_INPUT_FILES).cloned().collect_vec();

        // Of several, the program's own is the one that its command or its script mentions.
        let is_small =
            |path: &&PathBuf| fs::metadata(path).is_ok_and(|file| file.len() < MAX_SCRIPT_BYTES);
        let source = script.filter(is_small).and_then(|path| fs::read_to_string(path).ok());
        let source = source.unwrap_or_default();
        input_files.sort_by_key(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Reverse((named.contains(path), source.contains(&*name)))
        });
        Some(Self { folder, input_files, listing })
    }

    /// Whether the search and the copy take in everything, within their limits.
    pub(crate) fn is_whole(&self) -> bool {
        self.listing.is_whole
    }

    pub(crate) fn imports_aocd(&self) -> bool {
        let is_script = |path: &&PathBuf| path.extension().is_some_and(|end| end == "py");
        let imports = |path: &PathBuf| {
            let source = fs::read_to_string(path).unwrap_or_default();
            source.contains("import aocd") || source.contains("from aocd")
        };
        self.listing.files.iter().filter(is_script).take(MAX_SCRIPTS).any(imports)
    }

    /// `path` as the user would type it in the working folder.
    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        let mut way_up = PathBuf::new();
        for ancestor in self.folder.ancestors().filter(|ancestor| ancestor.parent().is_some()) {
            if let Ok(rest) = path.strip_prefix(ancestor) {
                return way_up.join(rest);
            }
            way_up.push("..");
        }
        path.to_owned()
    }
}

/// Samples are left out, because programs assert on their answers.
pub(crate) fn is_real_input<P: Cases>(bytes: &[u8]) -> bool {
    P::parse(bytes).is_ok_and(|model| P::is_full_size(&model) && P::keeps_guarantees(&model))
}

/// The files and folders that the `command` names, as in `day22.py`, `--file=x` or `-cp out:lib`.
fn named_paths(command: &[OsString]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (index, word) in command.iter().enumerate() {
        // The program is an interpreter or a compiler, unless a relative path leads to it.
        let program = Path::new(word);
        if index == 0 && (program.is_absolute() || program.components().count() == 1) {
            continue;
        }
        let (_, value) = split_option(word);
        paths.extend(env::split_paths(&value).filter_map(|path| resolved(&path)));
    }
    paths
}

/// `--flag=` and what follows it, or nothing and the whole `word`.
pub(crate) fn split_option(word: &OsString) -> (OsString, OsString) {
    let option = word.to_str().filter(|word| word.starts_with('-'));
    match option.and_then(|option| option.split_once('=')) {
        Some((flag, value)) => (format!("{flag}=").into(), value.into()),
        None => (OsString::new(), word.clone()),
    }
}

/// The absolute form of `path`, if it exists. A link to a file stays where the link is.
pub(crate) fn resolved(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        return fs::canonicalize(path).ok();
    }
    let absolute = std::path::absolute(path).ok().filter(|path| path.is_file())?;
    Some(fs::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?))
}
