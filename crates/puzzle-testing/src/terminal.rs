//! Runs one of our binaries on a pseudo-terminal, types at it, and reads its screen.

use std::{
    io::{ErrorKind, Read, Write},
    num::NonZeroU16,
    process::{Child, Command, ExitStatus},
    thread,
    time::{Duration, Instant},
};

use pty_process::{Size, blocking::Pty};
pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};

const ROWS: NonZeroU16 = NonZeroU16::new(40).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(120).unwrap();
/// Only a failing test waits this long, so it can allow for a very slow machine.
const PATIENCE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(5);

/// A program in a terminal window. Dropping it kills the program.
pub struct Terminal {
    /// Our end of the pseudo-terminal, until the window is closed.
    pty: Option<Pty>,
    child: Child,
    emulator: vt100::Parser,
}

impl Terminal {
    /// Starts `command`, with its arguments, environment and folder, as the window's one program.
    pub fn start(command: &Command) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(ROWS.get(), COLUMNS.get())).unwrap();
        rustix::io::ioctl_fionbio(&pty, true).unwrap();

        let mut attached = pty_process::blocking::Command::new(command.get_program())
            .args(command.get_args())
            .env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            attached = match value {
                Some(value) => attached.env(name, value),
                None => attached.env_remove(name),
            };
        }
        if let Some(folder) = command.get_current_dir() {
            attached = attached.current_dir(folder);
        }
        let child = attached.spawn(pts).unwrap();
        Self { pty: Some(pty), child, emulator: vt100::Parser::new(ROWS, COLUMNS, 0) }
    }

    /// Types `keys`. Enter is `\r`, and an arrow is its escape sequence.
    pub fn press(&mut self, keys: &str) {
        self.pty.as_mut().expect("the window is open").write_all(keys.as_bytes()).unwrap();
    }

    /// The text on the screen now.
    pub fn screen(&mut self) -> String {
        self.read_output();
        self.emulator.screen().contents()
    }

    /// Whether a full-screen program has the terminal, and has yet to give it back.
    pub fn is_taken_over(&mut self) -> bool {
        self.read_output();
        self.emulator.screen().alternate_screen()
    }

    /// Whether the program has asked to be told of clicks.
    pub fn reports_mouse(&mut self) -> bool {
        self.read_output();
        self.emulator.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }

    /// Waits until `text` is on the screen, and returns the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let has_ended = self.child.try_wait().unwrap().is_some();
            let screen = self.screen();
            if screen.contains(text) {
                return screen;
            }
            assert!(!has_ended && start.elapsed() < PATIENCE, "no {text:?} on:\n{screen}");
            thread::sleep(PAUSE);
        }
    }

    /// Waits until the program ends.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            // A program cannot end while its output waits to be read.
            let screen = self.screen();
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "the program is still running:\n{screen}");
            thread::sleep(PAUSE);
        }
    }

    /// Sends the program a signal.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Closes the window, which hangs up on the program.
    pub fn close(&mut self) {
        self.pty = None;
    }

    fn read_output(&mut self) {
        let Some(pty) = &mut self.pty else { return };
        let mut chunk = [0; 4096];
        loop {
            match pty.read(&mut chunk) {
                Ok(length @ 1..) => self.emulator.process(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // There is nothing more for now, or the program has ended.
                _ => return,
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill();
        self.close();
        let _ = self.child.wait();
    }
}
