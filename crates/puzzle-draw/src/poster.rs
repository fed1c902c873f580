//! A frame as a whole picture, with its title, caption and legend, and that picture as a PNG.

use std::io::{self, Write};

use embedded_graphics::mono_font::iso_8859_1::{FONT_7X13, FONT_7X13_BOLD};

use crate::{
    Canvas, Scene,
    bitmap::{Bitmap, Palette, measure},
    colour::{MIST, NIGHT, WHITE},
    sprites::{self, SWATCH, sprite},
};

const MARGIN: usize = 16;
const LINE: usize = 22;
/// Leaves room for a caption under a small scene.
const LEAST_WIDTH: usize = 532;

pub(crate) struct Poster {
    pub(crate) palette: Palette,
    pub(crate) bitmap: Bitmap,
    canvas: Canvas,
    sprites: Vec<Bitmap>,
    /// The left of the scene, and the top of the caption.
    left: usize,
    foot: usize,
}

impl Poster {
    pub(crate) fn new(scene: &mut Scene) -> Self {
        let canvas = scene.canvas();
        let mut palette = Palette::new();
        let scale = sprites::scale(&canvas);
        let width = (canvas.grid.width * scale).max(LEAST_WIDTH) + 2 * MARGIN;
        let foot = MARGIN + LINE + canvas.grid.height() * scale + MARGIN / 2;

        let mut top = foot + LINE;
        let mut left = MARGIN;
        let mut entries = Vec::new();
        for (tile, meaning) in scene.legend() {
            let length = SWATCH + MARGIN / 2 + measure(meaning, &FONT_7X13).1;
            if left + length > width - MARGIN {
                (top, left) = (top + LINE, MARGIN);
            }
            entries.push((tile, meaning, top, left));
            left += length + MARGIN;
        }

        let mut bitmap = Bitmap::filled(top + SWATCH + MARGIN, width, palette.index(NIGHT));
        bitmap.write(
            &fitted(&scene.title, width),
            &FONT_7X13_BOLD,
            (MARGIN, MARGIN),
            palette.index(WHITE),
        );
        for (tile, meaning, top, left) in entries {
            bitmap.paste(&sprite(&scene.tiles[tile], SWATCH, &mut palette), top, left);
            bitmap.write(
                meaning,
                &FONT_7X13,
                (top + 2, left + SWATCH + MARGIN / 2),
                palette.index(MIST),
            );
        }
        let sprites = scene.tiles.iter().map(|tile| sprite(tile, scale, &mut palette)).collect();
        Self {
            left: (width - canvas.grid.width * scale) / 2,
            palette,
            bitmap,
            canvas,
            sprites,
            foot,
        }
    }

    /// Draws `step`, adding no colour to the palette.
    pub(crate) fn draw(&mut self, scene: &mut Scene, step: usize) {
        let caption = scene.paint(step, &mut self.canvas);
        let scale = self.sprites[0].0.width;
        let width = self.bitmap.0.width;
        for (row, tiles) in self.canvas.grid.rows().enumerate() {
            let top = MARGIN + LINE + row * scale;
            for (column, sprite) in
                tiles.iter().map(|&tile| &self.sprites[usize::from(tile)]).enumerate()
            {
                match sprite.0.cells[..] {
                    [pixel] => self.bitmap.0[(top, self.left + column)] = pixel,
                    _ => self.bitmap.paste(sprite, top, self.left + column * scale),
                }
            }
        }
        self.bitmap.paste(&Bitmap::filled(LINE, width, self.palette.index(NIGHT)), self.foot, 0);
        self.bitmap.write(
            &fitted(&caption, width),
            &FONT_7X13,
            (self.foot, MARGIN),
            self.palette.index(WHITE),
        );
    }
}

/// `text`, cut short if it would not fit a picture of this `width`.
fn fitted(text: &str, width: usize) -> String {
    let room = (width - 2 * MARGIN) / measure(" ", &FONT_7X13).1;
    if text.chars().count() <= room {
        return text.to_owned();
    }
    text.chars().take(room - 3).chain("...".chars()).collect()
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
