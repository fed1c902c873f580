//! A frame as a whole picture, with its title, caption and legend, and that picture as a PNG.

use std::io::{self, Write};

use embedded_graphics::mono_font::iso_8859_1::{FONT_7X13, FONT_7X13_BOLD};

use crate::{
    Canvas, Scene,
    bitmap::{Bitmap, Palette, measure},
    colour::{MIST, NIGHT, WHITE},
    rulers,
    sprites::{self, SWATCH, sprite},
};

const MARGIN: usize = 16;
const LINE: usize = 22;
/// Between a number and the picture, or a swatch and its meaning.
const GAP: usize = 6;
/// Leaves room for a caption under a small scene.
const LEAST_WIDTH: usize = 532;
const CAPTION_LINES: usize = 2;
const CAPTION_LINE: usize = 16;

pub(crate) struct Poster {
    pub(crate) palette: Palette,
    pub(crate) bitmap: Bitmap,
    canvas: Canvas,
    sprites: Vec<Bitmap>,
    /// The top left of the scene, and the top of the caption.
    corner: (usize, usize),
    foot: usize,
}

/// One meaning in the legend, and where it goes.
struct Entry {
    meaning: &'static str,
    swatches: Vec<Bitmap>,
    corner: (usize, usize),
}

impl Poster {
    pub(crate) fn new(scene: &mut Scene) -> Self {
        let canvas = scene.canvas();
        let mut palette = Palette::new();
        let scale = sprites::scale(&canvas);
        let (ruler_height, ruler_width) = if scene.has_rulers {
            let widest = "0".repeat(rulers::digits(&canvas, canvas.grid.height()));
            let (height, width) = measure(&widest, &FONT_7X13);
            (height + GAP, width + GAP)
        } else {
            (0, 0)
        };
        let scene_width = ruler_width + canvas.grid.width * scale;
        let width = scene_width.max(LEAST_WIDTH) + 2 * MARGIN;
        let corner = (MARGIN + LINE + ruler_height, (width - scene_width) / 2 + ruler_width);
        let foot = corner.0 + canvas.grid.height() * scale + MARGIN / 2;

        let legend_top = foot + CAPTION_LINES * CAPTION_LINE + GAP;
        let legend = lay_out_legend(scene, legend_top, width, &mut palette);
        let height = legend.last().map_or(legend_top, |entry| entry.corner.0 + SWATCH) + MARGIN;
        let mut bitmap = Bitmap::filled(height, width, palette.index(NIGHT));
        let title = lines(&scene.title, width, 1).concat();
        bitmap.write(&title, &FONT_7X13_BOLD, (MARGIN, MARGIN), palette.index(WHITE));
        for Entry { meaning, swatches, corner: (top, left) } in legend {
            for (index, swatch) in swatches.iter().enumerate() {
                bitmap.paste(swatch, top, left + index * SWATCH);
            }
            let corner = (top + 2, left + swatches.len() * SWATCH + GAP);
            bitmap.write(meaning, &FONT_7X13, corner, palette.index(MIST));
        }

        let sprites = scene.tiles.iter().map(|tile| sprite(tile, scale, &mut palette)).collect();
        let mut poster = Self { palette, bitmap, canvas, sprites, corner, foot };
        if scene.has_rulers {
            poster.draw_rulers();
        }
        poster
    }

    /// The side of a cell in pixels.
    fn scale(&self) -> usize {
        self.sprites[0].0.width
    }

    fn draw_rulers(&mut self) {
        let scale = self.scale();
        let (top, left) = self.corner;
        let ink = self.palette.index(MIST);
        let (rows, columns) = (self.canvas.grid.height(), self.canvas.grid.width);
        let (height, digit_width) = measure("0", &FONT_7X13);

        for (row, number) in rulers::ticks(&self.canvas, rows, height.div_ceil(scale)) {
            let text = number.to_string();
            let middle = top + row * scale + scale / 2;
            let corner = (middle - height / 2, left - GAP - text.len() * digit_width);
            self.bitmap.write(&text, &FONT_7X13, corner, ink);
        }
        let widest = (rulers::digits(&self.canvas, columns) + 1) * digit_width;
        for (column, number) in rulers::ticks(&self.canvas, columns, widest.div_ceil(scale)) {
            let text = number.to_string();
            let middle = left + column * scale + scale / 2;
            let corner = (top - height - GAP / 2, middle - text.len() * digit_width / 2);
            self.bitmap.write(&text, &FONT_7X13, corner, ink);
        }
    }

    /// Draws `step`, adding no colour to the palette.
    pub(crate) fn draw(&mut self, scene: &mut Scene, step: usize) {
        let caption = scene.paint(step, &mut self.canvas);
        let scale = self.scale();
        let (top, left) = self.corner;
        for (row, tiles) in self.canvas.grid.rows().enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                let sprite = &self.sprites[usize::from(tile)];
                match sprite.0.cells[..] {
                    [pixel] => self.bitmap.0[(top + row, left + column)] = pixel,
                    _ => self.bitmap.paste(sprite, top + row * scale, left + column * scale),
                }
            }
        }
        for label in &self.canvas.labels {
            let corner = (top + label.top * scale, left + label.left * scale);
            let room = (label.height * scale, label.width * scale);
            sprites::write_on_plate(&mut self.bitmap, &label.text, corner, room, &mut self.palette);
        }

        let width = self.bitmap.0.width;
        let blank = Bitmap::filled(CAPTION_LINES * CAPTION_LINE, width, self.palette.index(NIGHT));
        self.bitmap.paste(&blank, self.foot, 0);
        for (index, line) in lines(&caption, width, CAPTION_LINES).iter().enumerate() {
            let corner = (self.foot + index * CAPTION_LINE, MARGIN);
            self.bitmap.write(line, &FONT_7X13, corner, self.palette.index(WHITE));
        }
    }
}

/// Fills lines of the legend from `top` down, in a picture of this `width`.
fn lay_out_legend(
    scene: &Scene,
    mut top: usize,
    width: usize,
    palette: &mut Palette,
) -> Vec<Entry> {
    let mut left = MARGIN;
    let mut entries = Vec::new();
    for (meaning, tiles) in scene.legend() {
        let swatches = sprites::swatches(&tiles, palette);
        let length = swatches.len() * SWATCH + GAP + measure(meaning, &FONT_7X13).1;
        if left + length > width - MARGIN {
            top += LINE;
            left = MARGIN;
        }
        entries.push(Entry { meaning, swatches, corner: (top, left) });
        left += length + MARGIN;
    }
    entries
}

/// `text` broken at spaces into at `most` lines that fit a picture of this `width`, and cut there.
fn lines(text: &str, width: usize, most: usize) -> Vec<String> {
    let room = (width - 2 * MARGIN) / measure(" ", &FONT_7X13).1;
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let is_full = lines[lines.len() - 1].chars().count() + word.chars().count() > room;
        if is_full && lines.len() < most {
            lines.push(String::new());
        }
        let last = lines.len() - 1;
        lines[last] += &format!("{word} ");
    }
    let cut = |line: &String| match line.trim_end() {
        line if line.chars().count() <= room => line.to_owned(),
        line => line.chars().take(room - "...".len()).chain("...".chars()).collect(),
    };
    lines.iter().map(cut).collect()
}

/// Writes one step of `scene` as a PNG.
pub fn png(scene: &mut Scene, step: usize, out: impl Write) -> io::Result<()> {
    let mut poster = Poster::new(scene);
    poster.draw(scene, step);
    let pixels = &poster.bitmap.0;
    let mut encoder = png::Encoder::new(out, pixels.width as u32, pixels.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(poster.palette.bytes());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.cells)?;
    Ok(writer.finish()?)
}
