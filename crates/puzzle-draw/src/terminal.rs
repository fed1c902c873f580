//! A frame as text, which can be read with or without its colours.

use std::iter;

use anstyle::{Color, RgbColor, Style};
use itertools::Itertools;

use crate::{
    Canvas, MAX_SIDE, Scene,
    colour::{self, Rgb},
    rulers,
};

/// Lines for the title, caption, legend and a prompt.
const CHROME: usize = 6;
/// Lines for the columns' numbers.
const RULER_LINES: usize = 2;
/// A legend is folded at this width even in a wider window.
const LEGEND_WIDTH: usize = 100;

/// How many colours a terminal has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    /// Plain text.
    None,
    /// The 256 of xterm.
    Indexed,
    /// Any red, green and blue.
    True,
}

/// Where text will be seen.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    /// Its height in lines.
    pub rows: usize,
    /// Its width in characters.
    pub columns: usize,
    /// The colours that it can show.
    pub colours: Colours,
    /// Whether rows that do not fit can be reached by scrolling.
    pub scrolls: bool,
}

impl Window {
    /// A file or a pipe.
    pub const PLAIN: Self =
        Self { rows: MAX_SIDE, columns: MAX_SIDE, colours: Colours::None, scrolls: false };

    fn styled(self, (ink, ground): (Rgb, Rgb), text: &str) -> String {
        let colour = |[red, green, blue]: Rgb| match self.colours {
            Colours::None => None,
            Colours::Indexed => Some(Color::from(colour::indexed([red, green, blue]))),
            Colours::True => Some(RgbColor(red, green, blue).into()),
        };
        let style = Style::new().fg_color(colour(ink)).bg_color(colour(ground));
        format!("{style}{text}{style:#}")
    }
}

/// One step of `scene`, with its title, caption and legend.
pub fn text(scene: &mut Scene, step: usize, window: Window) -> String {
    let cell_width = scene.tiles.iter().map(|tile| tile.glyph.chars().count()).max().unwrap_or(1);
    let mut canvas = canvas(scene, window, cell_width);
    let caption = scene.paint(step, &mut canvas);

    let mut lines = vec![scene.title.clone()];
    let rows = (0..canvas.grid.height()).map(|row| line(scene, &canvas, row, cell_width, window));
    if scene.has_rulers {
        let gutter = rulers::digits(&canvas, canvas.grid.height());
        let indented = |ruler: String| format!("{:gutter$} {ruler}", "");
        lines.extend(column_numbers(&canvas, cell_width).into_iter().map(indented));
        let numbered = |(row, line)| format!("{:gutter$} {line}", row * canvas.shrink);
        lines.extend(rows.enumerate().map(numbered));
    } else {
        lines.extend(rows);
    }
    lines.extend(scene.key.iter().cloned());
    lines.push(caption);
    lines.extend(legend(scene, window));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// One `row` of the picture, with the labels that fit on it.
fn line(scene: &Scene, canvas: &Canvas, row: usize, cell_width: usize, window: Window) -> String {
    let mut characters = Vec::new();
    for column in 0..canvas.grid.width {
        let tile = &scene.tiles[usize::from(canvas.grid[(row, column)])];
        let padding = iter::repeat_n(' ', cell_width - tile.glyph.chars().count());
        characters.extend(padding.chain(tile.glyph.chars()).map(|symbol| (tile.inks(), symbol)));
    }
    for label in canvas.labels.iter().filter(|label| label.top + (label.height - 1) / 2 == row) {
        if let Some(spare) = (label.width * cell_width).checked_sub(label.text.chars().count()) {
            let start = label.left * cell_width + spare / 2;
            for (character, symbol) in characters[start..].iter_mut().zip(label.text.chars()) {
                *character = ((colour::WHITE, colour::NIGHT), symbol);
            }
        }
    }
    let styled = |run: &[((Rgb, Rgb), char)]| {
        window.styled(run[0].0, &run.iter().map(|&(_, symbol)| symbol).collect::<String>())
    };
    characters.chunk_by(|one, other| one.0 == other.0).map(styled).collect()
}

/// A line with the last digit of every column, under one with the other digits of every tenth.
///
/// In a picture that is scaled down, only every tenth column has a number.
fn column_numbers(canvas: &Canvas, cell_width: usize) -> Vec<String> {
    let columns = canvas.grid.width;
    let every_tenth = |divisor: usize| {
        let numbers =
            rulers::ticks(canvas, columns, 10).into_iter().map(|(_, number)| number / divisor);
        let padded = numbers.map(|number| format!("{number:<width$}", width = 10 * cell_width));
        " ".repeat(cell_width - 1) + &padded.collect::<String>()
    };
    let last_digits = (0..columns).map(|column| format!("{:cell_width$}", column % 10)).collect();
    if canvas.shrink > 1 {
        vec![every_tenth(1)]
    } else if columns > 10 {
        vec![every_tenth(10), last_digits]
    } else {
        vec![last_digits]
    }
}

fn legend(scene: &Scene, window: Window) -> Vec<String> {
    const GAP: &str = "   ";
    let is_plain = window.colours == Colours::None;
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for (meaning, tiles) in scene.legend() {
        // Without colour, only a glyph that can be seen tells a tile from another.
        let seen = tiles.into_iter().filter(|tile| !is_plain || tile.glyph.trim() != "");
        let looks =
            seen.unique_by(|tile| (&tile.glyph, (!is_plain).then(|| tile.inks()))).collect_vec();
        if looks.is_empty() {
            continue;
        }
        let glyphs: usize = looks.iter().map(|tile| tile.glyph.chars().count()).sum();
        let length = glyphs + 1 + meaning.chars().count();
        let swatches = looks.iter().map(|tile| window.styled(tile.inks(), &tile.glyph)).join("");
        let entry = format!("{swatches} {meaning}");
        match lines.last_mut() {
            Some(line) if used + GAP.len() + length <= window.columns.min(LEGEND_WIDTH) => {
                *line += &format!("{GAP}{entry}");
                used += GAP.len() + length;
            }
            _ => {
                lines.push(entry);
                used = length;
            }
        }
    }
    lines
}

fn canvas(scene: &mut Scene, window: Window, cell_width: usize) -> Canvas {
    let (ruler_lines, gutter) =
        if scene.has_rulers { (RULER_LINES, scene.size.0.to_string().len() + 1) } else { (0, 0) };
    let rows = window.rows.saturating_sub(CHROME + ruler_lines + scene.key.len()).max(1);
    let room = (
        if window.scrolls { MAX_SIDE } else { rows },
        (window.columns.saturating_sub(gutter) / cell_width).clamp(1, MAX_SIDE),
    );
    let canvas = if scene.shrinks {
        Canvas::shrunk(scene.size, room)
    } else {
        Canvas::cropped(scene.size, room)
    };
    let (shown, (height, width)) = ((canvas.grid.height(), canvas.grid.width), scene.size);
    let rest = "`--out picture.png` draws all of it";
    if canvas.shrink > 1 {
        scene.note(format!(
            "scaled down to fit, this shows one cell in {} each way; {rest}",
            canvas.shrink
        ));
    } else if shown != scene.size {
        scene.note(format!(
            "only the top left {} × {} of {height} × {width} cells fit; {rest}",
            shown.0, shown.1
        ));
    }
    if shown.0 > rows {
        scene.note("the picture is taller than the window: scroll up for the rest".to_owned());
    }
    canvas
}
