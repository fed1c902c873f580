//! A scene as one HTML file, which plays recorded changes.
//!
//! The recording is deflated, then written in base64, so no text from an input meets the page's
//! markup. Inflated, it is a line of JSON, the sprites' pixels, and then for each frame its runs
//! of changed cells. A run is a gap, a length and each cell's XOR with what was there, all in
//! LEB128, and a length of 0 ends the frame. XOR undoes itself, so frames play both ways.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::DeflateEncoder};
use itertools::Itertools;
use serde_json::json;

use crate::{
    Scene,
    bitmap::Palette,
    sprites::{self, SWATCH, sprite},
};

const PAGE: &str = include_str!("../player/player.html");
const SCRIPT: &str = include_str!("../player/player.js");
const MAX_FRAMES: usize = 50_001;
/// Cells compared at a time. Most such blocks do not change.
const BLOCK: usize = 32;

/// Writes `scene` as a page that needs no network or server.
pub fn html(scene: &mut Scene, mut out: impl Write) -> io::Result<()> {
    let mut deflated = DeflateEncoder::new(Vec::new(), Compression::new(4));
    deflated.write_all(&recording(scene))?;
    let page = PAGE.replace("/* script */", SCRIPT);
    out.write_all(
        page.replace("<!-- recording -->", &BASE64_STANDARD.encode(deflated.finish()?)).as_bytes(),
    )
}

pub(crate) fn recording(scene: &mut Scene) -> Vec<u8> {
    let mut canvas = scene.canvas();
    let steps = scene.sample(MAX_FRAMES);
    let mut shown = canvas.grid.cells.clone();
    let mut changes = Vec::new();
    let record = |&step: &usize| {
        let caption = scene.paint(step, &mut canvas);
        record_changes(&mut shown, &canvas.grid.cells, &mut changes);
        caption
    };
    let captions = steps.iter().map(record).collect_vec();

    let scale = sprites::scale(&canvas);
    let mut palette = Palette::new();
    let mut pixels = |tile, side| sprite(tile, side, &mut palette).0.cells;
    let sprites = scene.tiles.iter().flat_map(|tile| pixels(tile, scale)).collect_vec();
    let entry = |(tile, meaning): (usize, &str)| json!({ "meaning": meaning, "pixels": pixels(&scene.tiles[tile], SWATCH) });
    let legend = scene.legend().into_iter().map(entry).collect_vec();
    let header = json!({
        "title": scene.title,
        "notes": scene.notes,
        "rows": canvas.grid.height(),
        "columns": canvas.grid.width,
        "scale": scale,
        "tiles": scene.tiles.len(),
        "palette": palette.bytes(),
        "legend": legend,
        "steps": steps,
        "captions": captions,
    });
    [format!("{header}\n").into_bytes(), sprites, changes].concat()
}

/// Brings `shown` up to `next`, and appends the difference to `out`.
fn record_changes(shown: &mut [u16], next: &[u16], out: &mut Vec<u8>) {
    let mut done = 0;
    for (block, (old, new)) in shown.chunks_mut(BLOCK).zip(next.chunks(BLOCK)).enumerate() {
        if old == new {
            continue;
        }
        let differs = |&cell: &usize| old[cell] != new[cell];
        let (first, last) =
            (0..old.len()).filter(differs).minmax().into_option().unwrap_or_default();
        push_number(out, block * BLOCK + first - done);
        push_number(out, last + 1 - first);
        (first..=last).for_each(|cell| push_number(out, usize::from(old[cell] ^ new[cell])));
        old.copy_from_slice(new);
        done = block * BLOCK + last + 1;
    }
    out.extend([0, 0]);
}

fn push_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
