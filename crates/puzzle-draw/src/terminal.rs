//! A frame as text, which can be read with or without its colours.

use anstyle::{Color, RgbColor, Style};
use itertools::Itertools;

use crate::{
    Canvas, MAX_SIDE, Scene, Tile,
    colour::{self, Rgb},
};

/// Lines for the title, caption, legend and a prompt.
const CHROME: usize = 5;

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

    fn styled(self, tile: &Tile, text: &str) -> String {
        let colour = |[red, green, blue]: Rgb| match self.colours {
            Colours::None => None,
            Colours::Indexed => Some(Color::from(colour::indexed([red, green, blue]))),
            Colours::True => Some(RgbColor(red, green, blue).into()),
        };
        let (ink, ground) = tile.inks();
        let style = Style::new().fg_color(colour(ink)).bg_color(colour(ground));
        format!("{style}{text}{style:#}")
    }
}

/// One step of `scene`, with its title, caption and legend.
pub fn text(scene: &mut Scene, step: usize, window: Window) -> String {
    let cell_width = scene.tiles.iter().map(|tile| tile.glyph.chars().count()).max().unwrap_or(1);
    let mut canvas = canvas(scene, window, cell_width);
    let caption = scene.paint(step, &mut canvas);

    let run = |(length, &tile): (usize, &u16)| {
        let tile = &scene.tiles[usize::from(tile)];
        window.styled(tile, &format!("{:>cell_width$}", tile.glyph).repeat(length))
    };
    let rows = canvas.grid.rows().map(|row| row.iter().dedup_with_count().map(run).join(""));
    let entry = |(tile, meaning): (usize, &str)| {
        format!("{} {meaning}", window.styled(&scene.tiles[tile], &scene.tiles[tile].glyph))
    };
    let legend =
        Some(scene.legend().into_iter().map(entry).join("   ")).filter(|legend| !legend.is_empty());
    let lines = [scene.title.clone()].into_iter().chain(rows).chain([caption]).chain(legend);
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}

fn canvas(scene: &mut Scene, window: Window, cell_width: usize) -> Canvas {
    let rows = window.rows.saturating_sub(CHROME).max(1);
    let room = (
        if window.scrolls { MAX_SIDE } else { rows },
        (window.columns / cell_width).clamp(1, MAX_SIDE),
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
