//! Runs a program once, and ends it with all its children if it goes on too long or says too much.

use std::{
    io::{self, Read},
    mem,
    process::{Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::CommandWrap;

/// Output on one stream. It leaves room to print a full-size warehouse after every move.
pub(crate) const MAX_OUTPUT: usize = 256 << 20;
/// How long a child that left the process group may keep the pipes open.
const GRACE: Duration = Duration::from_millis(500);
/// The Windows flag that keeps the console's Ctrl-C from the program, as a process group does on Unix.
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(crate) enum Ending {
    Exited(ExitStatus),
    Flooded,
    /// We were told to end it.
    Ended,
}

pub(crate) struct Output {
    pub(crate) ending: Ending,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

/// Runs `command` to its end, or until `is_over`.
pub(crate) fn run(mut command: Command, is_over: impl Fn() -> bool) -> io::Result<Output> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP));
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let (start, mut child) = (Instant::now(), command.spawn()?);

    let (reading, all_read) = mpsc::channel();
    let stdout = Capture::start(child.stdout().take(), reading.clone());
    let stderr = Capture::start(child.stderr().take(), reading);
    let ending = loop {
        // Only the program itself is waited for, and not a build server that it leaves running.
        match child.inner_mut().try_wait() {
            Ok(Some(status)) => break Ok(Ending::Exited(status)),
            Ok(None) if stdout.is_full() || stderr.is_full() || is_over() => {
                break Ok(Ending::Ended);
            }
            Ok(None) => thread::sleep((start.elapsed() / 16).min(Duration::from_millis(20))),
            Err(error) => break Err(error),
        }
    };
    // This fails only if the whole group is gone already.
    let _ = child.kill();
    let _ = all_read.recv_timeout(GRACE);
    Ok(Output {
        ending: if stdout.is_full() || stderr.is_full() { Ending::Flooded } else { ending? },
        stdout: mem::take(&mut stdout.bytes()),
        stderr: mem::take(&mut stderr.bytes()),
    })
}

/// What a thread has read from a pipe so far.
#[derive(Clone, Default)]
struct Capture(Arc<Mutex<Vec<u8>>>);

impl Capture {
    /// `reading` is dropped when the pipe closes.
    fn start(pipe: Option<impl Read + Send + 'static>, reading: mpsc::Sender<()>) -> Self {
        let (capture, mut pipe) = (Self::default(), pipe.expect("the stream is piped"));
        let shared = capture.clone();
        thread::spawn(move || {
            let (_reading, mut chunk) = (reading, [0; 1 << 16]);
            while !shared.is_full() {
                match pipe.read(&mut chunk) {
                    Ok(length @ 1..) => shared.append(&chunk[..length]),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        });
        capture
    }

    fn append(&self, chunk: &[u8]) {
        let mut bytes = self.bytes();
        let room = MAX_OUTPUT - bytes.len();
        bytes.extend(&chunk[..chunk.len().min(room)]);
    }

    fn is_full(&self) -> bool {
        self.bytes().len() == MAX_OUTPUT
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
