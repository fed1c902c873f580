//! `replay`: gets a puzzle and a solution into the viewer, from the examples or from files.

use std::{ops::ControlFlow, path::Path, time::Duration};

use puzzle_cli::{Failure, Input};
use puzzle_parse::printable;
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

pub(super) struct Visualizer {
    examples: Examples,
    menu: Menu,
    is_choosing: bool,
    viewer: Option<Viewer>,
    /// The file that is being asked for, and its name so far.
    prompt: Option<(Wanted, TextBox)>,
    /// Why the last file did not load.
    trouble: Option<String>,
    integers: Option<Integers>,
    prefix: Option<Prefix>,
    /// That of the files which are opened from the screen, if the user named one.
    pub(super) encoding: Option<&'static encoding_rs::Encoding>,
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
            trouble: None,
            integers,
            prefix,
            encoding: None,
        }
    }

    pub(super) fn load(&mut self, title: &str, level: Level, solution: &str) {
        self.viewer = Some(Viewer::new(printable(title), level, solution, self.prefix));
        self.is_choosing = false;
    }

    /// Loads the first level of `puzzle`, with any solution that is stored with it.
    fn load_puzzle(&mut self, puzzle: &Input) -> Result<(), Failure> {
        let level = puzzle.parse(|bytes| {
            read::collection(bytes, self.integers, self.encoding)?.levels.swap_remove(0)
        })?;
        let stored = level.solutions().next().map(|solution| solution.text.trim().to_owned());
        self.load(puzzle.short_name(), level, &stored.unwrap_or_default());
        Ok(())
    }

    fn load_solution(&mut self, solution: &Input) -> Result<(), Failure> {
        let text = solution.parse(|bytes| read::solution(bytes, self.encoding))?;
        self.viewer.iter_mut().for_each(|viewer| viewer.replace_solution(&text));
        Ok(())
    }

    fn load_example(&mut self) -> Result<(), Failure> {
        let (puzzle, solution) = self.examples.open(&self.examples.names[self.menu.chosen])?;
        self.load_puzzle(&puzzle)?;
        solution.map_or(Ok(()), |solution| self.load_solution(&solution))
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
            (KeyCode::Enter, Wanted::Puzzle) => self.load_puzzle(&Input::open(path)?),
            (KeyCode::Enter, Wanted::Solution) => self.load_solution(&Input::open(path)?),
            _ => {
                name.press(key);
                self.prompt = Some((wanted, name));
                Ok(())
            }
        }
    }
}

impl Screen for Visualizer {
    fn draw(&self, frame: &mut Frame) {
        let prompt = self
            .prompt
            .as_ref()
            .map(|(wanted, name)| format!("{wanted:?} file: {}_", printable(&name.text)));
        let notice = prompt.as_deref().or(self.trouble.as_deref());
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
        let mut outcome = Ok(());
        match (self.prompt.take(), self.viewer.as_mut().filter(|_| !self.is_choosing), key) {
            (Some((wanted, name)), ..) => outcome = self.answer_prompt(wanted, name, key),
            (_, Some(viewer), _) if viewer.is_editing => viewer.press(key),
            (.., KeyCode::Char('q')) => return ControlFlow::Break(()),
            (.., KeyCode::Char('p')) => self.prompt = Some((Wanted::Puzzle, TextBox::default())),
            (_, Some(_), KeyCode::Char('s')) => {
                self.prompt = Some((Wanted::Solution, TextBox::default()));
            }
            (.., KeyCode::Char('m') | KeyCode::Esc) => {
                self.is_choosing = !self.is_choosing || self.viewer.is_none();
            }
            (_, Some(viewer), _) => viewer.press(key),
            (_, None, KeyCode::Enter) => outcome = self.load_example(),
            (_, None, _) => self.menu.press(key),
        }
        self.trouble = outcome.err().map(|failure| match failure {
            Failure::Refused { error, file: Some(file) } => format!("{file}: {error}"),
            other => other.message().to_owned(),
        });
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
