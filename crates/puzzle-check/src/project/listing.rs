//! Lists a project's files, nearest first, within limits, and without wandering over a home folder.

use std::{
    collections::{HashSet, VecDeque},
    env, fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

/// How far up a repository's top is looked for, and how far a project without one is taken to reach.
const LEVELS_TO_REPOSITORY: usize = 8;
const LEVELS_WITHOUT_REPOSITORY: usize = 2;
const MAX_ENTRIES: usize = 10_000;
const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_TOTAL_BYTES: u64 = 256 << 20;

const REPOSITORY_MARKS: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

#[derive(Default)]
pub(super) struct Listing {
    pub(super) files: Vec<PathBuf>,
    pub(super) folders: Vec<PathBuf>,
    /// Folders of installed packages, which are large and hold no input.
    pub(super) packages: Vec<PathBuf>,
    /// Whether nothing was left out for a limit.
    pub(super) is_whole: bool,
    seen: HashSet<PathBuf>,
    bytes: u64,
}

impl Listing {
    /// The projects that the folders in `starts` belong to.
    ///
    /// What the command has `named` within them is listed even if it lies in a build folder.
    pub(super) fn around(starts: &[&Path], named: &[PathBuf]) -> Self {
        let mut listing = Self { is_whole: true, ..Self::default() };
        let starts = starts.iter().filter(|start| !start.ancestors().any(holds_packages));
        let ladders = starts.map(|start| (start, up_to_top(start))).collect_vec();
        for (start, ladder) in &ladders {
            if ladder.is_empty() {
                listing.add_files_of(start);
            }
            let is_repository = ladder.last().is_some_and(|top| is_repository(top));
            for folder in ladder {
                // Without a repository, a parent may just be where someone keeps their projects.
                listing.add_tree(folder, is_repository || folder == *start);
            }
        }

        let tops = ladders.iter().filter_map(|(_, ladder)| ladder.last()).collect_vec();
        for path in named {
            let is_inside = tops.iter().any(|top| path.starts_with(top));
            if !is_inside || path.ancestors().any(holds_packages) {
                continue;
            }
            if path.is_dir() {
                listing.add_tree(path, true);
            } else if !listing.files.contains(path) {
                listing.files.push(path.clone());
            }
        }
        listing
    }

    /// For a folder that is no project: only the visible files that lie directly in it.
    fn add_files_of(&mut self, folder: &Path) {
        for path in self.new_entries(folder) {
            if !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".") {
                self.add_file(path);
            }
        }
    }

    /// Breadth first, so that what the limits leave out is the farthest away.
    fn add_tree(&mut self, top: &Path, enters_repositories: bool) {
        let mut queue = VecDeque::from([top.to_owned()]);
        while let Some(folder) = queue.pop_front() {
            self.seen.insert(folder.clone());
            for path in self.new_entries(&folder) {
                if !path.is_dir() {
                    self.add_file(path);
                } else if holds_packages(&path) {
                    self.packages.push(path);
                } else if belongs(&path) && (enters_repositories || !is_repository(&path)) {
                    queue.push_back(path);
                }
            }
            self.folders.push(folder);
        }
    }

    fn new_entries(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut entries = Vec::new();
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if self.seen.len() >= MAX_ENTRIES {
                self.is_whole = false;
                break;
            }
            if self.seen.insert(entry.path()) {
                entries.push(entry.path());
            }
        }
        entries.sort();
        entries
    }

    fn add_file(&mut self, path: PathBuf) {
        // In a worktree `.git` is a file that leads to the real repository.
        let is_mark = REPOSITORY_MARKS.iter().any(|mark| path.ends_with(mark));
        let Ok(metadata) = fs::metadata(&path) else { return };
        if is_mark || !metadata.is_file() {
            return;
        }
        if metadata.len() > MAX_FILE_BYTES || self.bytes + metadata.len() > MAX_TOTAL_BYTES {
            self.is_whole = false;
            return;
        }
        self.bytes += metadata.len();
        self.files.push(path);
    }
}

/// `start` and its parents, as far as the top of its project. It is empty if `start` is no project.
fn up_to_top(start: &Path) -> Vec<&Path> {
    let ancestors = start.ancestors().take_while(|folder| !is_shared(folder));
    let mut ladder = ancestors.take(1 + LEVELS_TO_REPOSITORY).collect_vec();
    let levels = ladder.iter().position(|folder| is_repository(folder));
    ladder.truncate(1 + levels.unwrap_or(LEVELS_WITHOUT_REPOSITORY));
    ladder
}

/// Whether `folder` holds all sorts of things: a home, its usual folders, the temporary folder, or
/// anything above those.
fn is_shared(folder: &Path) -> bool {
    let mut shared = vec![env::temp_dir(), PathBuf::from("/tmp")];
    if let Some(home) = env::home_dir() {
        shared.extend(["Desktop", "Documents", "Downloads"].map(|name| home.join(name)));
        shared.push(home);
    }
    let mut shared = shared.iter().filter_map(|path| fs::canonicalize(path).ok());
    folder.parent().is_none() || shared.any(|path| path.starts_with(folder))
}

pub(super) fn is_repository(folder: &Path) -> bool {
    REPOSITORY_MARKS.iter().any(|mark| folder.join(mark).exists())
}

fn holds_packages(folder: &Path) -> bool {
    folder.ends_with("node_modules")
        || folder.join("pyvenv.cfg").exists()
        || folder.join("conda-meta").exists()
}

/// Whether a subfolder is part of the project, and not history, a cache or a link that leads away.
fn belongs(folder: &Path) -> bool {
    let is_history = REPOSITORY_MARKS.iter().any(|mark| folder.ends_with(mark));
    // Cargo's `target` has this tag (https://bford.info/cachedir/).
    let is_cache = folder.ends_with("__pycache__") || folder.join("CACHEDIR.TAG").exists();
    let leads_away = folder.is_symlink()
        && fs::canonicalize(folder).map_or(true, |to| is_shared(&to) || folder.starts_with(to));
    !(is_history || is_cache || leads_away)
}
