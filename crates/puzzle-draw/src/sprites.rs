//! Tiles as pixels.

use embedded_graphics::mono_font::iso_8859_1::{FONT_5X7, FONT_7X13_BOLD, FONT_9X18_BOLD};
use puzzle_parse::Grid;

use crate::{
    Canvas, Tile, art,
    bitmap::{Bitmap, Palette, measure},
    colour::{self, NIGHT, WHITE},
};

/// The height and width, in pixels, that a small scene is enlarged toward.
const ROOM: (usize, usize) = (800, 1000);
const MAX_SCALE: usize = 40;
/// The side of a tile in a legend.
pub(crate) const SWATCH: usize = 2 * art::SIDE;

/// The side of a cell in pixels. Where drawings fit, it is a multiple of their side.
pub(crate) fn scale(canvas: &Canvas) -> usize {
    let scale = (ROOM.0 / canvas.grid.height()).min(ROOM.1 / canvas.grid.width).clamp(1, MAX_SCALE);
    if scale < art::SIDE { scale } else { scale - scale % art::SIDE }
}

pub(crate) fn sprite(tile: &Tile, side: usize, palette: &mut Palette) -> Bitmap {
    let Some(art) = tile.art.filter(|_| side >= art::SIDE) else {
        return Bitmap::filled(side, side, palette.index(tile.colour));
    };
    let shades = [
        tile.colour,
        colour::mix(tile.colour, WHITE, 30),
        colour::mix(tile.colour, NIGHT, 35),
        NIGHT,
        tile.ground,
    ];
    let [plain, light, dark, darkest, ground] = shades.map(|shade| palette.index(shade));
    let mut sprite = Bitmap(Grid::from_fn(side, side, |row, column| {
        match art.0[row * art::SIDE / side].as_bytes()[column * art::SIDE / side] {
            b'#' => plain,
            b'+' => light,
            b'-' => dark,
            b'o' => darkest,
            _ => ground,
        }
    }));

    // A drawing leaves its last row and column empty, as a gap between neighbours.
    let inner = side - side / art::SIDE;
    let fonts = [&FONT_9X18_BOLD, &FONT_7X13_BOLD, &FONT_5X7];
    let choices =
        tile.label.iter().flat_map(|label| fonts.map(|font| (label, font, measure(label, font))));
    if let Some((label, font, (height, width))) =
        { choices }.find(|&(.., (height, width))| height.max(width) + 2 <= inner)
    {
        let (top, left) = ((inner - height) / 2, (inner - width) / 2);
        sprite.paste(&Bitmap::filled(height, width + 2, darkest), top, left - 1);
        sprite.write(label, font, (top, left), palette.index(WHITE));
    }
    sprite
}
