//! What a puzzle hands over to be drawn.

use itertools::Itertools;
use puzzle_parse::{grouped, printable};

use crate::{Canvas, MAX_SIDE, Solid, Tile};

/// Cells that all the frames of one animation may add up to, and the frames that it gets regardless.
const CELL_BUDGET: usize = 400_000_000;
const FEWEST_FRAMES: usize = 24;

type Painter<'a> = Box<dyn FnMut(usize, &mut Canvas) -> String + 'a>;
type Values<'a> = Box<dyn Fn(usize, usize) -> Option<u64> + 'a>;
type SolidMaker<'a> = Box<dyn FnOnce(&[usize]) -> Solid + 'a>;

/// A grid of tiles that changes step by step.
pub struct Scene<'a> {
    pub(crate) title: String,
    /// Rows and columns.
    pub(crate) size: (usize, usize),
    pub(crate) tiles: Vec<Tile>,
    /// The last step. The first is 0.
    pub steps: usize,
    painter: Painter<'a>,
    /// Whether a terminal should show all of it roughly, and not part of it exactly.
    pub(crate) shrinks: bool,
    /// What a viewer should know was left out.
    pub notes: Vec<String>,
    /// The step that a page opens at.
    pub opening: usize,
    pub(crate) has_rulers: bool,
    pub(crate) values: Option<(&'static str, Values<'a>)>,
    pub(crate) solid: Option<SolidMaker<'a>>,
    /// Lines that a terminal prints under the picture.
    pub(crate) key: Vec<String>,
}

impl<'a> Scene<'a> {
    /// `painter` paints a step and returns its caption. Steps come in order, but some may be skipped.
    pub fn new(
        title: &str,
        size: (usize, usize),
        tiles: Vec<Tile>,
        steps: usize,
        painter: impl FnMut(usize, &mut Canvas) -> String + 'a,
    ) -> Self {
        Self {
            title: printable(title),
            size,
            tiles,
            steps,
            painter: Box::new(painter),
            shrinks: false,
            notes: Vec::new(),
            opening: 0,
            has_rulers: false,
            values: None,
            solid: None,
            key: Vec::new(),
        }
    }

    /// Marks a scene whose shape matters more than its single cells.
    pub fn shrinking(self) -> Self {
        Self { shrinks: true, ..self }
    }

    /// Numbers the rows and columns, from 0.
    pub fn with_rulers(self) -> Self {
        Self { has_rulers: true, ..self }
    }

    /// Gives cells a number, which the player calls `name` when one is pointed at.
    pub fn with_values(
        self,
        name: &'static str,
        value: impl Fn(usize, usize) -> Option<u64> + 'a,
    ) -> Self {
        Self { values: Some((name, Box::new(value))), ..self }
    }

    /// Has the page draw a tower in place of the frames. `solid` is told the steps to record.
    pub fn with_solid(self, solid: impl FnOnce(&[usize]) -> Solid + 'a) -> Self {
        Self { solid: Some(Box::new(solid)), ..self }
    }

    /// Adds `lines` under the picture in a terminal, where a label would hide the cells under it.
    pub fn with_key(self, lines: impl IntoIterator<Item = String>) -> Self {
        Self { key: lines.into_iter().map(|line| printable(&line)).collect(), ..self }
    }

    /// Puts the input's `name` in the title.
    pub fn of(self, name: &str) -> Self {
        Self { title: format!("{}: {}", self.title, printable(name)), ..self }
    }

    pub(crate) fn paint(&mut self, step: usize, canvas: &mut Canvas) -> String {
        canvas.labels.clear();
        printable(&(self.painter)(step, canvas))
    }

    pub(crate) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// A canvas for a picture.
    pub(crate) fn canvas(&mut self) -> Canvas {
        let canvas = Canvas::shrunk(self.size, (MAX_SIDE, MAX_SIDE));
        if canvas.shrink > 1 {
            self.note(format!(
                "the picture is scaled down: it shows one cell in {} each way",
                canvas.shrink
            ));
        }
        canvas
    }

    /// No more than `most` steps, evenly spread from the first to the last.
    pub fn sample(&mut self, most: usize) -> Vec<usize> {
        let affordable = (CELL_BUDGET / self.size.0 / self.size.1).max(FEWEST_FRAMES);
        let gaps = self.steps.min(most.min(affordable) - 1);
        if gaps < self.steps {
            let shown = grouped(gaps as u128);
            let steps = grouped(self.steps as u128);
            self.note(format!("the frames are sampled: {shown} of {steps} steps are shown"));
        }
        (0..=gaps as u64)
            .map(|gap| (gap * self.steps as u64 / gaps.max(1) as u64) as usize)
            .collect()
    }

    /// Each meaning, with the tiles that have it.
    pub(crate) fn legend(&self) -> Vec<(&'static str, Vec<&Tile>)> {
        let meanings = self.tiles.iter().filter_map(|tile| tile.legend).unique();
        let tiles =
            |meaning| self.tiles.iter().filter(|tile| tile.legend == Some(meaning)).collect();
        meanings.map(|meaning| (meaning, tiles(meaning))).collect()
    }
}
