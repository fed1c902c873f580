//! Rows of tiles turn and fall into place, lose their borders, and close up into the sea.

use itertools::{Itertools, iproduct};
use puzzle_core::{Part, Progress};
use puzzle_draw::{Canvas, Label, Medium, Request, Scene, Show, Tile, colour};
use puzzle_parse::{Grid, Result, count};

use super::sea::Sea;
use crate::{Jigsaw, JurassicJigsaw, Orientation, puzzle::Rules, reference::Picture};

/// Steps for a row of tiles to mirror, to turn and to fall, and for all of them to close up.
const MIRROR: usize = 4;
const TURN: usize = 5;
const FALL: usize = 5;
const ROW: usize = MIRROR + TURN + FALL;
const CLOSE: usize = 6;
/// The most steps over which monsters surface.
const SURFACE: usize = 24;
/// The pixels along a side to aim for, so that a tile can be seen to turn.
const ROOM: usize = 780;
const MAX_ZOOM: usize = 12;
/// How much darker a `.` is than a `#`, in percent.
const DIMMING: u32 = 60;
/// With more tiles than this, an id would not fit in one.
const MAX_NAMED_TILES: usize = 1024;
/// The cells between two tiles' insides, for each of them: its border, and half of the gap.
const MARGIN: f64 = 1.5;
/// Keeps a tile that is halfway through mirroring from having no width to divide by.
const EPSILON: f64 = 1e-9;

/// Tile numbers. In each pair, the second is for `#`.
const NOTHING: usize = 0;
const WATER: usize = 1;
const BORDER: usize = 3;
const CORNER: usize = 5;
const MONSTER: usize = 7;

struct Table<'a> {
    sea: Sea<'a>,
    /// Each tile as it finally lies, border and all.
    pieces: Grid<Picture>,
    side: usize,
    /// Canvas cells to a tile's cell.
    zoom: usize,
    /// Rows of cells above the assembly, where tiles turn.
    headroom: usize,
    is_text: bool,
}

impl Show for JurassicJigsaw {
    type View = ();

    fn scene<'a>(
        jigsaw: &'a Jigsaw,
        rules: &'a Rules,
        request: Request<()>,
        _: &Progress,
    ) -> Result<Scene<'a>> {
        let sea = Sea::new(jigsaw, rules.pattern())?;
        let medium = request.medium;
        let hunts = request.parts.has(Part::Two);
        if hunts && !medium.has_steps {
            return Ok(image_alone(sea, medium));
        }
        let table = Table::new(sea, medium);
        let laying = ROW * table.pieces.height();
        let monsters = table.sea.sightings.count();
        let surfacing = monsters.min(SURFACE as u64).max(1);
        let steps = laying + if hunts { CLOSE + surfacing as usize } else { 0 };
        Ok(Scene::new("Jigsaw", table.size(), tiles(true, hunts), steps, move |step, canvas| {
            match step.checked_sub(laying + 1) {
                None => table.lay(canvas, step),
                Some(closing @ ..CLOSE) => {
                    table.close(canvas, (CLOSE - 1 - closing) as f64 / (CLOSE - 1) as f64, 0);
                    "The borders are dropped, and the insides joined".to_owned()
                }
                Some(later) => {
                    let found = monsters * (later + 1 - CLOSE) as u64 / surfacing;
                    table.close(canvas, 0.0, found);
                    if found == monsters {
                        summary(&table.sea)
                    } else {
                        format!("{} found so far", count(found as usize, "monster"))
                    }
                }
            }
        }))
    }
}

/// The finished image, cell for cell.
fn image_alone(sea: Sea, medium: Medium) -> Scene {
    let inner = sea.jigsaw.tiles.inner();
    let places = sea.assembly.0.height() * sea.assembly.0.width;
    let mut key = Vec::new();
    if places <= MAX_NAMED_TILES {
        key.push(format!("The tiles, each {inner} × {inner} of those cells:"));
        for row in sea.assembly.0.rows() {
            key.push(row.iter().map(|tile| sea.jigsaw.tiles.ids[tile.tile()]).join(" "));
        }
    }
    let scene = Scene::new("Jigsaw", sea.size(), tiles(false, true), 0, move |_, canvas| {
        canvas.paint(|row, column| water(&sea, (row, column), u64::MAX));
        if !medium.is_text {
            // An id in the tile's top row hides the least.
            name_tiles(canvas, &sea, 0, |(row, column)| [row * inner, column * inner, 1, inner]);
        }
        summary(&sea)
    });
    scene.with_rulers().with_key(key)
}

/// Labels the tiles from row `first_row` down. `area` gives the top, left, height and width of each.
fn name_tiles(
    canvas: &mut Canvas,
    sea: &Sea,
    first_row: usize,
    area: impl Fn((usize, usize)) -> [usize; 4],
) {
    let placed = &sea.assembly.0;
    if placed.cells.len() > MAX_NAMED_TILES {
        return;
    }
    for (row, column) in iproduct!(first_row..placed.height(), 0..placed.width) {
        let tile = placed[(row, column)];
        let id = sea.jigsaw.tiles.ids[tile.tile()];
        let orientation = tile.orientation();
        let mirrored = if orientation.is_mirrored() { "mirrored left to right, then " } else { "" };
        let detail = format!(
            "tile {id}, in row {row} and column {column} of the tiles: {mirrored}turned {}° clockwise",
            orientation.degrees()
        );
        let [top, left, height, width] = area((row, column));
        canvas.label(Label { top, left, height, width, text: id.to_string(), detail });
    }
}

fn tiles(lays: bool, hunts: bool) -> Vec<Tile> {
    let listed =
        |tile: Tile, shown: bool, meaning| if shown { tile.meaning(meaning) } else { tile };
    let dim = |bright| colour::mix(bright, colour::NIGHT, DIMMING);
    vec![
        Tile::flat(colour::NIGHT, ' '),
        Tile::flat(dim(colour::BLUE), '.').meaning("calm (.)"),
        Tile::flat(colour::BLUE, '#').meaning("rough (#)"),
        listed(Tile::flat(dim(colour::MIST), '-'), lays, "border (. and #)")
            .described("border (.)"),
        listed(Tile::flat(colour::MIST, '='), lays, "border (. and #)").described("border (#)"),
        listed(Tile::flat(dim(colour::ORANGE), ':'), lays, "a corner's border")
            .described("border (.)"),
        listed(Tile::flat(colour::ORANGE, '%'), lays, "a corner's border").described("border (#)"),
        listed(Tile::flat(colour::YELLOW, 'O'), hunts, "monster"),
    ]
}

/// A cell of the image, once the first `found` monsters are known.
fn water(sea: &Sea, cell: (usize, usize), found: u64) -> usize {
    if (1..=found).contains(&sea.monsters[cell].into()) {
        MONSTER
    } else {
        WATER + usize::from(sea.image.is_set(cell.0, cell.1))
    }
}

fn summary(sea: &Sea) -> String {
    format!(
        "Part 1: {}. Part 2: {}, the cells of # outside {}.",
        crate::part1(sea.jigsaw),
        sea.sightings.roughness(),
        count(sea.sightings.count() as usize, "monster"),
    )
}

impl<'a> Table<'a> {
    fn new(sea: Sea<'a>, medium: Medium) -> Self {
        let tiles = &sea.jigsaw.tiles;
        let placed = &sea.assembly.0;
        let pieces = Grid {
            width: placed.width,
            cells: placed.cells.iter().map(|&tile| tiles.cells(tile)).collect(),
        };
        // A terminal writes each id in the row above its tile.
        let headroom = if medium.has_steps { tiles.side + 2 } else { usize::from(medium.is_text) };
        let longest =
            (placed.height() * (tiles.side + 1) + headroom).max(placed.width * (tiles.side + 1));
        let zoom = if medium.is_text { 1 } else { (ROOM / longest).clamp(1, MAX_ZOOM) };
        Self { pieces, side: tiles.side, zoom, headroom, is_text: medium.is_text, sea }
    }

    /// Canvas cells from one tile to the next.
    fn pitch(&self) -> usize {
        (self.side + 1) * self.zoom
    }

    fn size(&self) -> (usize, usize) {
        (
            self.pieces.height() * self.pitch() + self.headroom * self.zoom - self.zoom,
            self.pieces.width * self.pitch() - self.zoom,
        )
    }

    /// One cell of the tile at `place`, if `cell` is on it.
    fn cell(&self, place: (usize, usize), cell: (usize, usize)) -> usize {
        if cell.0.max(cell.1) >= self.side {
            return NOTHING;
        }
        let is_end = |index: usize, length: usize| index == 0 || index == length - 1;
        let is_border = is_end(cell.0, self.side) || is_end(cell.1, self.side);
        let is_corner_tile =
            is_end(place.0, self.pieces.height()) && is_end(place.1, self.pieces.width);
        let kind = if !is_border {
            WATER
        } else if is_corner_tile {
            CORNER
        } else {
            BORDER
        };
        kind + usize::from(self.pieces[place][cell])
    }

    /// The rows are laid from the bottom up.
    fn lay(&self, canvas: &mut Canvas, step: usize) -> String {
        let pitch = self.pitch();
        let floor = self.headroom * self.zoom;
        let laid_from = self.pieces.height() - step / ROW;
        let phase = step % ROW;
        let progress = |start: usize, length: usize| {
            (phase.saturating_sub(start) as f64 / length as f64).min(1.0)
        };
        let moving = laid_from.checked_sub(1);
        let drop =
            (floor + moving.unwrap_or(0) * pitch) as f64 * progress(MIRROR + TURN, FALL).powi(2);
        let turns = moving.iter().flat_map(|&row| {
            &self.sea.assembly.0.cells[row * self.pieces.width..][..self.pieces.width]
        });
        let views = turns
            .map(|tile| View::new(tile.orientation(), progress(0, MIRROR), progress(MIRROR, TURN)))
            .collect_vec();

        let half = (self.side * self.zoom) as f64 / 2.0;
        canvas.paint(|y, x| match (y.checked_sub(floor), moving) {
            (Some(y), _) if y / pitch >= laid_from => {
                self.cell((y / pitch, x / pitch), (y % pitch / self.zoom, x % pitch / self.zoom))
            }
            (_, Some(row)) if (y as f64 - drop - half).abs() < half + self.zoom as f64 => {
                let (down, across) = views[x / pitch]
                    .undo(y as f64 + 0.5 - drop - half, (x % pitch) as f64 + 0.5 - half);
                let index =
                    |offset: f64| ((offset + half) / self.zoom as f64).floor() as isize as usize;
                self.cell((row, x / pitch), (index(down), index(across)))
            }
            _ => NOTHING,
        });
        let side = self.side * self.zoom;
        name_tiles(canvas, &self.sea, moving.unwrap_or(0), |(row, column)| {
            let top = if Some(row) == moving { drop as usize } else { floor + row * pitch };
            if self.is_text {
                // A tile at the very top has no row above it, and so gets no id.
                [top.saturating_sub(1), column * pitch, top.min(1), side]
            } else {
                [top, column * pitch, side, side]
            }
        });
        let Some(row) = moving else {
            return format!(
                "Part 1: {}, the product of the corners {}.",
                crate::part1(self.sea.jigsaw),
                self.sea.corner_ids().iter().join(" × "),
            );
        };
        let doing = if phase <= MIRROR + TURN {
            "are mirrored and turned to fit"
        } else {
            "fall into place"
        };
        format!("The tiles of row {row} {doing}")
    }

    /// The tiles' insides, still `apart` by this fraction of their gaps.
    fn close(&self, canvas: &mut Canvas, apart: f64, found: u64) {
        let inner = self.side - 2;
        let (height, width) = self.size();
        // The insides grow as the gaps shrink, so the sea ends up filling the table.
        let along = |length: usize, tiles: usize, start: usize| {
            let slot = (length - start) as f64 / tiles as f64;
            let inset = MARGIN * apart / (self.side + 1) as f64;
            let cell = move |at: usize| {
                let place = at.checked_sub(start)? as f64 / slot;
                let within = (place.fract() - inset) / (1.0 - 2.0 * inset);
                if !(0.0..1.0).contains(&within) {
                    return None;
                }
                Some((place as usize).min(tiles - 1) * inner + (within * inner as f64) as usize)
            };
            (0..length).map(cell).collect_vec()
        };
        let rows = along(height, self.pieces.height(), self.headroom * self.zoom);
        let columns = along(width, self.pieces.width, 0);
        canvas.paint(|y, x| {
            rows[y].zip(columns[x]).map_or(NOTHING, |cell| water(&self.sea, cell, found))
        });
        if !self.is_text {
            let start = self.headroom * self.zoom;
            let slot = ((height - start) / self.pieces.height(), width / self.pieces.width);
            name_tiles(canvas, &self.sea, 0, |(row, column)| {
                let top = start + row * (height - start) / self.pieces.height();
                [top, column * width / self.pieces.width, slot.0, slot.1]
            });
        }
    }
}

/// A tile part of the way from how it was given to how it lies.
struct View {
    /// Of the turn that is still to come.
    sine: f64,
    cosine: f64,
    /// From -1, before mirroring, to 1.
    stretch: f64,
}

impl View {
    fn new(orientation: Orientation, mirrored: f64, turned: f64) -> Self {
        let degrees = f64::from(orientation.degrees());
        let shortest_turn = if degrees > 180.0 { degrees - 360.0 } else { degrees };
        let (sine, cosine) = (shortest_turn * (1.0 - turned)).to_radians().sin_cos();
        Self {
            sine,
            cosine,
            stretch: if orientation.is_mirrored() { 2.0 * mirrored - 1.0 + EPSILON } else { 1.0 },
        }
    }

    /// Where a point that is seen this far from the centre will finally lie.
    fn undo(&self, down: f64, across: f64) -> (f64, f64) {
        // A tile shrinks as it turns, to keep clear of its neighbours.
        let grow = self.sine.abs() + self.cosine.abs();
        let across = across / self.stretch;
        (
            grow * (across * self.sine + down * self.cosine),
            grow * (across * self.cosine - down * self.sine),
        )
    }
}
