//! Makes the private copy of a project.

use std::{
    fs::{self, File},
    io,
    path::{Component, Path, PathBuf},
};

use super::{Project, listing::is_repository};

/// A scratch folder that stands for the root of the file system.
///
/// Every path keeps its whole shape, so `../..` stays inside, and a program that takes the year
/// from its folder's name still finds it.
pub(crate) struct Mirror(pub(crate) PathBuf);

impl Mirror {
    /// Where the copy of the absolute path `original` belongs.
    pub(crate) fn path(&self, original: &Path) -> PathBuf {
        let names = original.components().filter(|part| matches!(part, Component::Normal(_)));
        self.0.join(names.collect::<PathBuf>())
    }

    pub(crate) fn copy(&self, project: &Project) -> io::Result<()> {
        fs::create_dir_all(self.path(&project.folder))?;
        for folder in &project.listing.folders {
            fs::create_dir_all(self.path(folder))?;
            if is_repository(folder) {
                mark_as_repository(&self.path(folder))?;
            }
        }
        for file in project.listing.files.iter().chain(&project.input_files) {
            self.copy_file(file)?;
        }
        // The links come last, so that nothing can be written through one.
        for packages in &project.listing.packages {
            // Windows allows links only in developer mode. Without one, the program says what it lacks.
            let _ = self.link_packages(packages);
        }
        Ok(())
    }

    fn link_packages(&self, packages: &Path) -> io::Result<()> {
        if !packages.ends_with("node_modules") {
            return link_folder(packages, self.path(packages));
        }
        // Node's tools keep a cache among the packages, so each package gets a link of its own.
        fs::create_dir_all(self.path(packages))?;
        for entry in packages.read_dir()? {
            let package = entry?.path();
            if package.is_dir() && !package.ends_with(".cache") {
                link_folder(&package, self.path(&package))?;
            }
        }
        Ok(())
    }

    fn copy_file(&self, original: &Path) -> io::Result<()> {
        let copy = self.path(original);
        // What we cannot read, the program could not read either.
        let Ok(mut source) = File::open(original) else { return Ok(()) };
        if copy.exists() {
            return Ok(());
        }
        fs::create_dir_all(copy.parent().unwrap_or(&self.0))?;
        let mut target = File::create_new(&copy)?;
        io::copy(&mut source, &mut target)?;
        // Build tools compare times to see what is up to date.
        let metadata = source.metadata()?;
        target.set_modified(metadata.modified()?)?;
        if cfg!(unix) {
            target.set_permissions(metadata.permissions())?;
        }
        Ok(())
    }
}

/// The least that `git rev-parse --show-toplevel` accepts, by which some programs find their inputs.
fn mark_as_repository(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join(".git/objects"))?;
    fs::create_dir_all(folder.join(".git/refs"))?;
    fs::write(folder.join(".git/HEAD"), "ref: refs/heads/main\n")
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link_folder;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as link_folder;
