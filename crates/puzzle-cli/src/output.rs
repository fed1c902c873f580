//! Writes a file whole or not at all, and never over another unasked.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use puzzle_parse::{Error, printable};
use tempfile::NamedTempFile;

use crate::Failure;

/// A place that a file can be written to.
pub struct Output {
    path: PathBuf,
    replace: bool,
}

impl Output {
    /// Checks `path` now, so that no long work is done in vain.
    pub fn new(path: &Path, replace: bool) -> Result<Self, Failure> {
        let name = printable(&path.display().to_string());
        if path.exists() && !path.is_file() {
            return Err(Failure::new(format!("cannot write {name}: it is not an ordinary file")));
        }
        if path.symlink_metadata().is_ok() && !replace {
            return Err(Error::new(format!("{name} already exists"))
                .with_hint("--force replaces it")
                .into());
        }
        // A link keeps pointing where it did.
        let output =
            Self { path: fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()), replace };
        output.draft().map_err(|error| output.failure(&error))?;
        Ok(output)
    }

    /// Lets `contents` fill a draft beside the file, which then takes the file's name in one step.
    pub fn write(
        &self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let attempt = || {
            let mut out = BufWriter::new(self.draft()?);
            contents(&mut out)?;
            let draft = out.into_inner()?;
            draft.as_file().sync_all()?;
            if self.replace {
                draft.persist(&self.path)?
            } else {
                draft.persist_noclobber(&self.path)?
            };
            Ok(())
        };
        attempt().map_err(|error| self.failure(&error))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        // Created this way, it has the permissions of any new file, and errors do not name it.
        let folder = self.path.parent().unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::new(printable(&format!("cannot write {}: {error}", self.path.display())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_when_asked_and_only_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        Output::new(&path, false).unwrap().write(|out| out.write_all(b"old")).unwrap();
        assert!(
            Output::new(&path, false)
                .is_err_and(|failure| failure.message().contains("already exists"))
        );

        let output = Output::new(&path, true).unwrap();
        assert!(
            output.write(|out| out.write_all(b"half").and(Err(io::Error::other("full")))).is_err()
        );
        assert_eq!(
            (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"old".to_vec(), 1)
        );
        output.write(|out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
