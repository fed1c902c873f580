//! Gets the bytes of an input from a file, standard input or the built-in sample.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
    sync::{Mutex, Once, PoisonError},
};

use puzzle_parse::{Error, MAX_INPUT_BYTES, printable, within_input_limit};
use same_file::Handle;

use crate::{Failure, console, progress};

/// From this size on, a file is read by two threads.
const TWO_THREADS: usize = 4 << 20;

/// Every file that this process has read as an input. One list for all of them means that no
/// command can forget to protect one.
static FILES_READ: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// An input's bytes, and its name for messages.
#[derive(Debug, Clone)]
pub struct Input {
    /// Its path, or a name in angle brackets such as `<stdin>`.
    pub name: String,
    /// All of it, not yet decoded.
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            remember(Handle::stdin());
            return Self::read("<stdin>", io::stdin().lock(), 0);
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        remember(file.try_clone().and_then(Handle::from_file));
        if (TWO_THREADS..=MAX_INPUT_BYTES).contains(&size)
            && let Some(bytes) = read_in_halves(&file, size)
        {
            return Ok(Self { name, bytes });
        }
        Self::read(&name, file, size)
    }

    /// A `text` that is compiled into the program.
    pub fn built_in(name: &str, text: &str) -> Self {
        Self { name: format!("<{name}>"), bytes: text.into() }
    }

    /// Whatever is piped or redirected to standard input, if anything is.
    pub(crate) fn piped() -> Result<Option<Self>, Failure> {
        if io::stdin().is_terminal() {
            return Ok(None);
        }
        remember(Handle::stdin());
        let mut stdin = io::stdin().lock();
        let once = Once::new();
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

fn remember(file: io::Result<Handle>) {
    // What has no handle, such as a Windows pipe, is no file that could be written over.
    let Ok(file) = file else { return };
    let mut files = FILES_READ.lock().unwrap_or_else(PoisonError::into_inner);
    if !files.contains(&file) {
        files.push(file);
    }
}

/// Whether the file at `path` was read as an input, under this name or any other.
pub(crate) fn was_read(path: &Path) -> bool {
    let files = FILES_READ.lock().unwrap_or_else(PoisonError::into_inner);
    Handle::from_path(path).is_ok_and(|file| files.contains(&file))
}

/// Reading a large file is mostly waiting for fresh memory, which two threads get twice as fast.
///
/// Each read names its own offset, since the file's may be shared: on macOS, every opening of
/// `/dev/stdin` has the same one. After any surprise, such as a change of size, the plain way reads
/// the file or says what is wrong.
#[cfg(unix)]
fn read_in_halves(mut file: &File, size: usize) -> Option<Vec<u8>> {
    use std::{io::Seek, os::unix::fs::FileExt, thread};

    if file.stream_position().ok()? != 0 {
        return None;
    }
    let mut bytes = vec![0; size];
    let middle = size / 2;
    let (first, second) = bytes.split_at_mut(middle);
    thread::scope(|scope| {
        let read_second = || file.read_exact_at(second, middle as u64);
        let helper = thread::Builder::new().spawn_scoped(scope, read_second).ok()?;
        file.read_exact_at(first, 0).ok()?;
        helper.join().ok()?.ok()
    })?;
    if file.metadata().ok()?.len() == size as u64 { Some(bytes) } else { None }
}

/// Elsewhere a read always moves the file's offset, so one thread reads it all.
#[cfg(not(unix))]
fn read_in_halves(_: &File, _: usize) -> Option<Vec<u8>> {
    None
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::new(format!("cannot read {}: {error}", printable(name)))
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{Seek, SeekFrom};

    use super::*;

    #[test]
    fn a_file_read_in_halves_is_whole_and_its_offset_is_left_alone() {
        let named = tempfile::NamedTempFile::new().unwrap();
        let bytes: Vec<u8> = (0..TWO_THREADS + 7).map(|index| (index % 251) as u8).collect();
        std::fs::write(&named, &bytes).unwrap();
        let mut file = named.as_file();
        assert!(read_in_halves(file, bytes.len()).is_some_and(|read| read == bytes));
        assert!(read_in_halves(file, bytes.len() - 1).is_none());
        assert_eq!(file.stream_position().unwrap(), 0);

        // What a shell has already read of standard input is not ours.
        file.seek(SeekFrom::Start(5)).unwrap();
        assert!(read_in_halves(file, bytes.len()).is_none());
    }
}
