//! Pixels as indices into a palette, and text on them.

use std::convert::Infallible;

use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle},
    pixelcolor::Gray8,
    prelude::*,
    text::{Baseline, Text},
};
use puzzle_parse::Grid;

use crate::colour::Rgb;

/// The index that stands for no colour.
pub(crate) const CLEAR: u8 = 0;

pub(crate) struct Palette(Vec<Rgb>);

impl Palette {
    pub(crate) fn new() -> Self {
        Self(vec![[0; 3]])
    }

    /// The index of `colour`, which is added if it is new.
    pub(crate) fn index(&mut self, colour: Rgb) -> u8 {
        if !self.0[1..].contains(&colour) {
            self.0.push(colour);
        }
        let index = self.0.iter().rposition(|&other| other == colour).expect("it is there now");
        index.try_into().expect("every scene has a few dozen fixed colours")
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

#[derive(Clone)]
pub(crate) struct Bitmap(pub(crate) Grid<u8>);

impl Bitmap {
    pub(crate) fn filled(height: usize, width: usize, ink: u8) -> Self {
        Self(Grid { width, cells: vec![ink; height * width] })
    }

    /// Copies `other` with its first pixel at `top` and `left`.
    #[inline]
    pub(crate) fn paste(&mut self, other: &Self, top: usize, left: usize) {
        for (row, pixels) in other.0.rows().enumerate() {
            self.0.cells[(top + row) * self.0.width + left..][..pixels.len()]
                .copy_from_slice(pixels);
        }
    }

    /// Writes a line of `text`, as far as it fits.
    pub(crate) fn write(
        &mut self,
        text: &str,
        font: &MonoFont,
        (top, left): (usize, usize),
        ink: u8,
    ) {
        let style = MonoTextStyle::new(font, Gray8::new(ink));
        let corner = Point::new(left as i32, top as i32);
        let Ok(_) = Text::with_baseline(text, corner, style, Baseline::Top).draw(self);
    }
}

/// The height and width of `text`.
pub(crate) fn measure(text: &str, font: &MonoFont) -> (usize, usize) {
    (font.character_size.height as usize, font.character_size.width as usize * text.chars().count())
}

impl OriginDimensions for Bitmap {
    fn size(&self) -> Size {
        Size::new(self.0.width as u32, self.0.height() as u32)
    }
}

/// The shade of grey is the palette index.
impl DrawTarget for Bitmap {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(point, ink) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.0[(point.y as usize, point.x as usize)] = ink.luma();
        }
        Ok(())
    }
}
