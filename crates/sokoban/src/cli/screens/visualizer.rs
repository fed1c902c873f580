//! `replay`: gets a puzzle and a solution into the viewer, from the examples or from files.

use std::{ops::ControlFlow, path::Path, time::Duration};

use encoding_rs::Encoding;
use puzzle_cli::{Failure, Input};
use puzzle_parse::{count, printable};
use ratatui::{Frame, crossterm::event::KeyCode};

use super::{menu::Menu, page::Page, terminal::Screen, text_box::TextBox, viewer::Viewer};
use crate::{
    Level,
    cli::examples::Examples,
    read::{self, Integers},
    steps::Prefix,
};

const VIEWING: &[(&str, &str)] = &[
    ("←→", "step"),
    ("space", "run"),
    ("+-", "speed"),
    ("x", "reset"),
    ("e", "edit"),
    ("c", "clear"),
    ("m", "examples"),
    ("p", "open puzzle"),
    ("s", "open solution"),
    ("q", "quit"),
];
const CHOOSING: &[(&str, &str)] =
    &[("↑↓", "choose"), ("enter", "load"), ("p", "open puzzle"), ("q", "quit")];
const NAMING: &[(&str, &str)] = &[("enter", "open"), ("esc", "cancel")];
const EDITING: &[(&str, &str)] = &[("esc", "done")];

/// More warnings than this are only counted, so that they leave room for the board.
const MAX_WARNINGS_SHOWN: usize = 3;

pub(super) struct Visualizer {
    examples: Examples,
    menu: Menu,
    is_choosing: bool,
    viewer: Option<Viewer>,
    /// The file that is being asked for, and its name so far.
    prompt: Option<(Wanted, TextBox)>,
    /// Why the last file did not load, or its warnings. The next key clears it.
    notice: Option<String>,
    integers: Option<Integers>,
    prefix: Option<Prefix>,
    /// The encoding of files that are opened from the screen, if the user named one.
    pub(super) encoding: Option<&'static Encoding>,
}

#[derive(Debug, Clone, Copy)]
enum Wanted {
    Puzzle,
    Solution,
}

impl Visualizer {
    pub(super) fn new(
        examples: Examples,
        integers: Option<Integers>,
        prefix: Option<Prefix>,
    ) -> Self {
        let menu = Menu { chosen: 0, length: examples.names.len() };
        Self {
            examples,
            menu,
            is_choosing: true,
            viewer: None,
            prompt: None,
            notice: None,
            integers,
            prefix,
            encoding: None,
        }
    }

    pub(super) fn load(&mut self, title: &str, level: Level, solution: &str) {
        self.viewer = Some(Viewer::new(printable(title), level, solution, self.prefix));
        self.is_choosing = false;
    }

    /// Loads the first level of `puzzle`, with its first solution, or else its first saved game.
    fn load_puzzle(
        &mut self,
        puzzle: &Input,
        encoding: Option<&'static Encoding>,
    ) -> Result<(), Failure> {
        let (level, warnings) = puzzle.parse(|bytes| {
            let mut collection = read::collection(bytes, self.integers, encoding)?;
            Ok((collection.levels.swap_remove(0)?, collection.warnings))
        })?;
        let stored = level.solutions().chain(level.saved_games()).next();
        let moves = stored.map_or("", |moves| moves.text.trim()).to_owned();
        self.load(puzzle.short_name(), level, &moves);
        self.notice = warning_notice(&warnings);
        Ok(())
    }

    fn load_solution(
        &mut self,
        solution: &Input,
        encoding: Option<&'static Encoding>,
    ) -> Result<(), Failure> {
        let text = solution.parse(|bytes| read::solution(bytes, encoding))?;
        if let Some(viewer) = &mut self.viewer {
            viewer.replace_solution(&text);
        }
        Ok(())
    }

    fn load_example(&mut self) -> Result<(), Failure> {
        let (puzzle, solution) = self.examples.open(&self.examples.names[self.menu.chosen])?;
        // `--encoding` describes the user's files. Ours are UTF-8.
        let encoding = if self.examples.are_built_in() { None } else { self.encoding };
        self.load_puzzle(&puzzle, encoding)?;
        if let Some(solution) = solution {
            self.load_solution(&solution, encoding)?;
        }
        Ok(())
    }

    /// Gives `key` to the prompt, the editor, the viewer or the menu. Breaks to quit.
    fn handle(&mut self, key: KeyCode) -> Result<ControlFlow<()>, Failure> {
        if let Some((wanted, name)) = self.prompt.take() {
            self.answer_prompt(wanted, name, key)?;
            return Ok(ControlFlow::Continue(()));
        }
        let shown_viewer = if self.is_choosing { None } else { self.viewer.as_mut() };
        match (shown_viewer, key) {
            (Some(viewer), _) if viewer.is_editing => viewer.press(key),
            (_, KeyCode::Char('q')) => return Ok(ControlFlow::Break(())),
            (_, KeyCode::Char('p')) => self.prompt = Some((Wanted::Puzzle, TextBox::default())),
            (Some(_), KeyCode::Char('s')) => {
                self.prompt = Some((Wanted::Solution, TextBox::default()));
            }
            (_, KeyCode::Char('m') | KeyCode::Esc) => {
                self.is_choosing = !self.is_choosing || self.viewer.is_none();
            }
            (Some(viewer), _) => viewer.press(key),
            (None, KeyCode::Enter) => self.load_example()?,
            (None, _) => self.menu.press(key),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn answer_prompt(
        &mut self,
        wanted: Wanted,
        mut name: TextBox,
        key: KeyCode,
    ) -> Result<(), Failure> {
        // A file that is dropped on a terminal may come in quotes.
        let path = Path::new(name.text.trim().trim_matches(['"', '\'']));
        match (key, wanted) {
            (KeyCode::Esc, _) => Ok(()),
            (KeyCode::Enter, _) if !path.is_file() => {
                Err(Failure::new(format!("there is no file {}", printable(&name.text))))
            }
            (KeyCode::Enter, Wanted::Puzzle) => {
                self.load_puzzle(&Input::open(path)?, self.encoding)
            }
            (KeyCode::Enter, Wanted::Solution) => {
                self.load_solution(&Input::open(path)?, self.encoding)
            }
            _ => {
                name.press(key);
                self.prompt = Some((wanted, name));
                Ok(())
            }
        }
    }
}

fn warning_notice(warnings: &[String]) -> Option<String> {
    if warnings.is_empty() {
        return None;
    }
    let (shown, others) = warnings.split_at(warnings.len().min(MAX_WARNINGS_SHOWN));
    let mut notice = format!("Warning: {}.", shown.join("; "));
    if !others.is_empty() {
        notice += &format!(" `sokoban list` prints {}.", count(others.len(), "more warning"));
    }
    Some(notice)
}

impl Screen for Visualizer {
    fn draw(&self, frame: &mut Frame) {
        let prompt = self
            .prompt
            .as_ref()
            .map(|(wanted, name)| format!("{wanted:?} file: {}_", printable(&name.text)));
        let notice = prompt.as_deref().or(self.notice.as_deref());
        let keys = |usual| if prompt.is_some() { NAMING } else { usual };
        if let Some(viewer) = self.viewer.as_ref().filter(|_| !self.is_choosing) {
            return viewer.draw(
                frame,
                notice,
                keys(if viewer.is_editing { EDITING } else { VIEWING }),
            );
        }
        let page = Page {
            title: "Sokoban replay",
            status: "Choose an example",
            message: notice.unwrap_or_default(),
            keys: keys(CHOOSING),
        };
        if let Some(area) = page.draw(frame) {
            self.menu
                .draw(frame, area, |index| (printable(&self.examples.names[index]), String::new()));
        }
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        self.notice = None;
        match self.handle(key) {
            Ok(flow) => return flow,
            Err(Failure::Refused { error, file: Some(file) }) => {
                self.notice = Some(format!("{file}: {error}"));
            }
            Err(other) => self.notice = Some(other.message().to_owned()),
        }
        ControlFlow::Continue(())
    }

    fn paste(&mut self, text: &str) {
        match (&mut self.prompt, self.viewer.as_mut().filter(|_| !self.is_choosing)) {
            (Some((_, name)), _) => name.insert(text.trim()),
            (None, Some(viewer)) => {
                viewer.solution.insert(text);
                viewer.reread();
            }
            (None, None) => {}
        }
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        self.viewer.as_mut().is_some_and(|viewer| viewer.tick(elapsed))
    }
}
