//! Runs a screen on the terminal, and gives the terminal back however that ends.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use puzzle_cli::Failure;
use puzzle_parse::Error;
use ratatui::{
    DefaultTerminal, Frame,
    crossterm::{
        event::{
            self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyEvent,
            KeyModifiers,
        },
        execute,
    },
};

/// How soon a signal is noticed.
const PULSE: Duration = Duration::from_millis(50);

static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// A full-screen program. It does no I/O on the terminal, so tests can drive it.
pub(super) trait Screen {
    fn draw(&self, frame: &mut Frame);

    /// Breaks to quit.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()>;

    fn paste(&mut self, _text: &str) {}

    /// Does what is due after `elapsed` more time, and says whether anything changed.
    fn tick(&mut self, elapsed: Duration) -> bool;
}

pub(super) fn require(command: &str, hint: &str) -> Result<(), Failure> {
    if io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Error::new(format!("`{command}` needs a terminal")).with_hint(hint).into())
}

pub(super) fn run(screen: &mut impl Screen) -> Result<(), Failure> {
    let cannot = |error: &dyn ToString| {
        Failure::new(format!("cannot use the terminal: {}", error.to_string()))
    };
    ctrlc::set_handler(|| SIGNALLED.store(true, Ordering::Relaxed))
        .map_err(|error| cannot(&error))?;
    // This also restores the terminal on a panic.
    let outcome = ratatui::try_init().and_then(|mut terminal| {
        // An old Windows console has no such mode, and pastes as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let outcome = serve(&mut terminal, screen);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        outcome
    });
    outcome.and(ratatui::try_restore()).map_err(|error| cannot(&error))
}

fn serve(terminal: &mut DefaultTerminal, screen: &mut impl Screen) -> io::Result<()> {
    let (mut is_stale, mut last_tick) = (true, Instant::now());
    while !SIGNALLED.load(Ordering::Relaxed) {
        if is_stale {
            terminal.draw(|frame| screen.draw(frame))?;
        }
        let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
        is_stale = screen.tick(elapsed);
        if !event::poll(PULSE)? {
            continue;
        }
        is_stale = true;
        match event::read()? {
            Event::Paste(text) => screen.paste(&text),
            // Windows also reports releases.
            Event::Key(key) if key.is_release() => {}
            Event::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. }) => match code {
                KeyCode::Char('c') => break,
                // Some terminals send backspace this way.
                KeyCode::Char('h') => _ = screen.press(KeyCode::Backspace),
                _ => {}
            },
            Event::Key(key) if screen.press(key.code).is_break() => break,
            _ => {}
        }
    }
    Ok(())
}
