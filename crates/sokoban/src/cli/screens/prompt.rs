//! Asks for the name of a file to open or to write, on a screen's message line.

use std::path::{Path, PathBuf};

use puzzle_cli::{Failure, Output};
use puzzle_parse::printable;
use ratatui::crossterm::event::KeyCode;

use super::{help::Keys, page::sentence, text_box::TextBox};

pub(super) const KEYS: Keys = &[("enter", "done"), ("esc", "cancel")];

pub(super) struct FilePrompt {
    question: String,
    name: TextBox,
}

pub(super) enum Answer {
    Unfinished,
    Cancelled,
    /// Enter was pressed. The path is empty if nothing was typed.
    File(PathBuf),
}

impl FilePrompt {
    pub(super) fn new(question: impl Into<String>) -> Self {
        Self { question: question.into(), name: TextBox::default() }
    }

    pub(super) fn line(&self) -> String {
        printable(&format!("{}: {}_", self.question, self.name.text))
    }

    pub(super) fn press(&mut self, key: KeyCode) -> Answer {
        match key {
            KeyCode::Esc => return Answer::Cancelled,
            KeyCode::Enter => return Answer::File(self.path()),
            _ => self.name.press(key),
        }
        Answer::Unfinished
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.name.insert(text.trim());
    }

    fn path(&self) -> PathBuf {
        // A file that is dropped on a terminal may come in quotes.
        let name = self.name.text.trim().trim_matches(['"', '\'']);
        match (name.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => PathBuf::from(name),
        }
    }
}

/// Writes a text to the file that the user names, and asks before it replaces one.
pub(super) struct SavePrompt {
    prompt: FilePrompt,
    text: String,
    default: PathBuf,
    /// The file that the text was read from. No other input of the command may be replaced.
    source: Option<PathBuf>,
    /// The file that exists already, while the user decides about it.
    in_the_way: Option<PathBuf>,
    pub(super) has_written: bool,
}

impl SavePrompt {
    /// Offers to write to `source`, or else to a file with the name `otherwise`.
    pub(super) fn new(text: String, source: Option<&Path>, otherwise: &str) -> Self {
        let default = source.unwrap_or(Path::new(otherwise)).to_owned();
        let prompt = FilePrompt::new(format!("Write to [{}]", default.display()));
        Self {
            prompt,
            text,
            default,
            source: source.map(Path::to_owned),
            in_the_way: None,
            has_written: false,
        }
    }

    pub(super) fn line(&self) -> String {
        match &self.in_the_way {
            Some(path) => printable(&format!("{} exists. Replace it?", path.display())),
            None => self.prompt.line(),
        }
    }

    pub(super) fn keys(&self) -> Keys {
        if self.in_the_way.is_some() { &[("y", "replace"), ("n", "keep it")] } else { KEYS }
    }

    /// Once the prompt is over, returns what to tell the user.
    pub(super) fn press(&mut self, key: KeyCode) -> Option<String> {
        const CANCELLED: &str = "Nothing was written.";
        if let Some(path) = self.in_the_way.take() {
            let is_agreed = matches!(key, KeyCode::Char('y' | 'Y'));
            return Some(if is_agreed { self.write(&path, true) } else { CANCELLED.to_owned() });
        }
        let path = match self.prompt.press(key) {
            Answer::Unfinished => return None,
            Answer::Cancelled => return Some(CANCELLED.to_owned()),
            Answer::File(path) if path.as_os_str().is_empty() => self.default.clone(),
            Answer::File(path) => path,
        };
        if path.is_file() && self.output(&path, true).is_ok() {
            self.in_the_way = Some(path);
            return None;
        }
        Some(self.write(&path, false))
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.prompt.paste(text);
    }

    fn write(&mut self, path: &Path, replace: bool) -> String {
        let output = self.output(path, replace);
        let outcome = output.and_then(|output| output.write(self.text.as_bytes()));
        self.has_written = outcome.is_ok();
        match outcome {
            Ok(()) => printable(&format!("Wrote {}.", path.display())),
            Err(failure) => sentence(failure.message()),
        }
    }

    fn output(&self, path: &Path, replace: bool) -> Result<Output, Failure> {
        let real = |path: &Path| path.canonicalize().ok();
        let source = self.source.as_deref().and_then(real);
        if replace && source.is_some() && source == real(path) {
            return Output::over_input(path);
        }
        Output::new(path, replace)
    }
}
