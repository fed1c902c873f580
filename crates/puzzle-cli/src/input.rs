//! Gets the bytes of an input from a file, standard input or the built-in sample.

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Seek, SeekFrom},
    path::Path,
    sync::Once,
    thread,
};

use puzzle_parse::{Error, MAX_INPUT_BYTES, printable, within_input_limit};

use crate::{Failure, console, progress};

/// From this size on, a file is read by two threads.
const TWO_THREADS: usize = 4 << 20;

/// An input's bytes, and its name for messages.
#[derive(Debug, Clone)]
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Self::read("<stdin>", io::stdin().lock(), 0);
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        let bytes =
            (TWO_THREADS..=MAX_INPUT_BYTES).contains(&size).then(|| read_in_halves(path, size));
        match bytes.flatten() {
            Some(bytes) => Ok(Self { name, bytes }),
            None => Self::read(&name, file, size),
        }
    }

    pub fn built_in(name: &str, text: &str) -> Self {
        Self { name: format!("<{name}>"), bytes: text.into() }
    }

    /// Whatever is piped or redirected to standard input, if anything is.
    pub(crate) fn piped() -> Result<Option<Self>, Failure> {
        if io::stdin().is_terminal() {
            return Ok(None);
        }
        let (mut stdin, once) = (io::stdin().lock(), Once::new());
        let waiting = || console::note("waiting for standard input; --sample solves the sample");
        let is_empty = || io::BufRead::fill_buf(&mut stdin).map(<[u8]>::is_empty);
        match progress::meanwhile(is_empty, || once.call_once(waiting)) {
            Ok(true) => Ok(None),
            Ok(false) => Self::read("<stdin>", stdin, 0).map(Some),
            Err(error) => Err(unreadable("<stdin>", &error)),
        }
    }

    fn read(name: &str, reader: impl Read, expected_size: usize) -> Result<Self, Failure> {
        let refuse = |error| Failure::in_file(error, name);
        within_input_limit(expected_size).map_err(refuse)?;
        let mut bytes = Vec::with_capacity(expected_size);
        let mut reader = reader.take(MAX_INPUT_BYTES as u64 + 1);
        reader.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        within_input_limit(bytes.len()).map_err(refuse)?;
        Ok(Self { name: name.to_owned(), bytes })
    }

    /// The name without its folders, which do not belong in a picture that is shared.
    pub fn short_name(&self) -> &str {
        let name = self.name.rsplit(std::path::is_separator).next().unwrap_or_default();
        match name {
            "<sample>" => "the sample",
            "<stdin>" => "standard input",
            _ => name,
        }
    }

    /// Reads the bytes with `parse`, and names this input in any error.
    pub fn parse<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Failure> {
        parse(&self.bytes).map_err(|error| Failure::in_file(error, &self.name))
    }
}

/// Reading a large file is mostly waiting for fresh memory, which two threads get twice as fast.
///
/// After any surprise, such as a change of size, the plain way reads it or says what is wrong.
fn read_in_halves(path: &Path, size: usize) -> Option<Vec<u8>> {
    let read = |start: usize, half: &mut [u8]| {
        let mut file = File::open(path).ok()?;
        file.seek(SeekFrom::Start(start as u64)).and_then(|_| file.read_exact(half)).ok()?;
        (file.metadata().ok()?.len() == size as u64).then_some(())
    };
    let mut bytes = vec![0; size];
    let (first, second) = bytes.split_at_mut(size / 2);
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, || read(size / 2, second));
        read(0, first).and(helper.ok()?.join().ok()?)
    })?;
    Some(bytes)
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::new(format!("cannot read {}: {error}", printable(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_read_in_halves_is_whole() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let bytes: Vec<u8> = (0..TWO_THREADS + 7).map(|index| (index % 251) as u8).collect();
        std::fs::write(&file, &bytes).unwrap();
        assert!(read_in_halves(file.path(), bytes.len()).is_some_and(|read| read == bytes));
        assert!(read_in_halves(file.path(), bytes.len() - 1).is_none());
    }
}
