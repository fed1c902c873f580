//! A scene as an animated GIF. Each frame holds only the pixels that changed.

use std::io::{self, Write};

use gif::{Encoder, Frame, Repeat};
use puzzle_parse::Grid;

use crate::{Scene, bitmap::CLEAR, poster::Poster};

const MAX_FRAMES: usize = 250;
/// In hundredths of a second: the length to aim for, and the pause before the loop starts again.
const RUNNING_TIME: usize = 1000;
const HOLD: u16 = 250;

/// Writes `scene` as a GIF that loops.
pub fn gif(scene: &mut Scene, out: impl Write) -> io::Result<()> {
    let mut poster = Poster::new(scene);
    let steps = scene.sample(MAX_FRAMES);
    let (height, width) = (poster.bitmap.0.height(), poster.bitmap.0.width);
    let mut encoder = Encoder::new(out, width as u16, height as u16, poster.palette.bytes())
        .map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;

    let mut shown = Grid { width, cells: vec![CLEAR; height * width] };
    let delay = (RUNNING_TIME / steps.len()).clamp(5, 30) as u16;
    for &step in &steps {
        poster.draw(scene, step);
        let delay = if step == scene.steps { HOLD } else { delay };
        encoder
            .write_frame(&Frame { delay, ..changes(&shown, &poster.bitmap.0) })
            .map_err(io::Error::other)?;
        shown.cells.copy_from_slice(&poster.bitmap.0.cells);
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// The band of rows that differ, clear wherever a pixel stays the same.
fn changes(before: &Grid<u8>, after: &Grid<u8>) -> Frame<'static> {
    let rows = || before.rows().zip(after.rows());
    let top = rows().position(|(old, new)| old != new).unwrap_or(0);
    let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0);
    let band = top * after.width..(bottom + 1) * after.width;
    let pixels = before.cells[band.clone()].iter().zip(&after.cells[band]);
    Frame {
        top: top as u16,
        width: after.width as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(CLEAR),
        buffer: pixels.map(|(&old, &new)| if old == new { CLEAR } else { new }).collect(),
        ..Frame::default()
    }
}
