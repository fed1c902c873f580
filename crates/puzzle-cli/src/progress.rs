//! Signs of life for work that lasts.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use puzzle_core::Progress;

/// How long work may go on without a word.
pub(crate) const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// Runs `work`. If it lasts over a second on a terminal, shows `activity` and its progress.
///
/// Work that cannot tell how far it has come gets a spinner.
pub fn watch<T>(activity: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::stderr());
    let outcome = meanwhile(
        || work(progress),
        || {
            let done = (progress.get() * STEPS as f64) as u64;
            bar.set_style(if done == 0 { style("{spinner} {msg} {elapsed}") } else { bar_style() });
            bar.set_position(done);
            bar.set_message(activity);
        },
    );
    bar.finish_and_clear();
    outcome
}

/// A bar of `length` steps on standard error. It is hidden off a terminal.
pub fn bar(length: u64) -> ProgressBar {
    ProgressBar::new(length).with_style(bar_style())
}

fn bar_style() -> ProgressStyle {
    style("{bar:24} {percent:>3}% {elapsed:>3} {wide_msg}")
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are fixed")
}

/// Runs `work`, and once it has outlasted our patience calls `remind` ten times a second.
pub(crate) fn meanwhile<T>(work: impl FnOnce() -> T, mut remind: impl FnMut() + Send) -> T {
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut wait = PATIENCE;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                remind();
                wait = REDRAW;
            }
        });
        work()
    })
}
