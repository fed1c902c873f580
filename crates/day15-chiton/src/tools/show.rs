//! A heat map of risk, which lights up as the search spreads, and then the path across it.

use std::rc::Rc;

use puzzle_core::{Part, Parts, Progress, Puzzle};
use puzzle_draw::{
    MAX_SIDE, Request, Scene, Show, Tile,
    colour::{self, Rgb},
};
use puzzle_parse::{Grid, Result, count};

use crate::{Cave, Chiton, fast, puzzle::Rules};

/// The most steps that the search takes to spread, and the path to be traced.
const SPREAD_STEPS: usize = 120;
const TRACE_STEPS: usize = 30;
/// The path is drawn one cell wider for each this many cells of the cave's longer side.
const CELLS_PER_PEN_WIDTH: usize = 250;
/// Up to this side, which takes in the official part 2, only the path's own cells are marked.
const MAX_SIDE_FOR_THIN_PEN: usize = 500;
/// How much lighter than the background an unreached cell is, and again for each step of risk.
const DIM_PERCENT: u32 = 25;
const DIM_STEP_PERCENT: u32 = 5;
/// In a terminal, a cave up to this wide gets two characters a cell, so its path keeps its digits.
const MAX_ROOMY_WIDTH: usize = 38;
/// The part that is not drawn is solved too if it has at most this many cells.
const MAX_CELLS_FOR_BOTH_PARTS: usize = 25_000_000;

/// Risks 1 to 9. Each is lighter than the last, so the order shows without colour vision.
const HEAT: [Rgb; 9] = [
    [34, 48, 112],
    [62, 46, 130],
    [90, 44, 134],
    [118, 44, 128],
    [146, 48, 116],
    [174, 56, 100],
    [200, 72, 80],
    [222, 98, 56],
    [240, 132, 36],
];
/// Where each kind of tile starts. Each kind has one for each risk.
const REACHED: usize = 0;
const UNREACHED: usize = HEAT.len();
const FRONTIER: usize = 2 * HEAT.len();
const PATH: usize = 3 * HEAT.len();

impl Show for Chiton {
    type View = ();

    fn scene<'a>(
        cave: &'a Cave,
        rules: &'a Rules,
        request: Request<()>,
        progress: &Progress,
    ) -> Result<Scene<'a>> {
        let part = request.parts.0.unwrap_or(Part::One);
        let area = rules.area(cave, part)?.traceable()?;
        // Totals are kept no finer than a picture can show them.
        let scale = area.height.max(area.width).div_ceil(MAX_SIDE);
        let mut totals =
            Grid::from_fn(area.height.div_ceil(scale), area.width.div_ceil(scale), |_, _| u64::MAX);
        let mut answer = 0;
        let mut path =
            fast::safest_path(area, &|done| progress.set(done), |(row, column), total| {
                totals[(row / scale, column / scale)] = total;
                answer = total;
            });
        let totals = Rc::new(totals);
        let known_totals = Rc::clone(&totals);
        let ending = format!(
            "Part {part}: {answer}, the total risk of the safest path, which has {}.{}",
            count(path.len() - 1, "step"),
            other_part(cave, rules, request.parts).unwrap_or_default()
        );
        thin_out(&mut path, scale);

        let spread = SPREAD_STEPS.min(answer as usize).max(1);
        let trace = TRACE_STEPS.min(path.len());
        // A line one cell wide would be lost in a large picture.
        let pen = if request.medium.is_text || area.height.max(area.width) <= MAX_SIDE_FOR_THIN_PEN
        {
            1
        } else {
            area.height.max(area.width) / CELLS_PER_PEN_WIDTH + 1
        };
        let title = format!("Chiton, part {part}");
        let size = (area.height, area.width);
        let scene = Scene::new(
            &title,
            size,
            tiles(request.medium.has_steps, area.width <= MAX_ROOMY_WIDTH),
            spread + trace,
            move |step, canvas| {
                let reach = |step: usize| answer * step as u64 / spread as u64;
                let settled = reach(step.saturating_sub(1));
                let front = reach(step);
                canvas.paint(|row, column| {
                    let risk = usize::from(cave.risk(row, column) - 1);
                    let total = totals[(row / scale, column / scale)];
                    if step > spread {
                        REACHED + risk
                    } else if total > front {
                        UNREACHED + risk
                    } else if total > settled || step == 0 {
                        FRONTIER + risk
                    } else {
                        REACHED + risk
                    }
                });
                if step <= spread {
                    return format!(
                        "The search has reached every cell with a total of up to {front}"
                    );
                }
                let traced = &path[path.len() - path.len() * (step - spread) / trace..];
                for (&(row, column), down, right) in
                    itertools::iproduct!(traced, pen_offsets(pen, scale), pen_offsets(pen, scale))
                {
                    let row = (row + down).saturating_sub(pen / 2);
                    let column = (column + right).saturating_sub(pen / 2);
                    canvas.mark((row, column), PATH + usize::from(cave.risk(row, column) - 1));
                }
                if step < spread + trace {
                    return "The safest path is traced back from the exit".to_owned();
                }
                ending.clone()
            },
        );
        let scene = scene.shrinking().with_rulers();
        if scale > 1 {
            return Ok(scene);
        }
        // The search stops at the exit, so the cells beyond its reach have no total.
        let total =
            move |row, column| Some(known_totals[(row, column)]).filter(|&total| total <= answer);
        Ok(scene.with_values("least total from the start", total))
    }
}

/// Part 2's answer, for a picture of part 1 that was asked for both.
fn other_part(cave: &Cave, rules: &Rules, parts: Parts) -> Option<String> {
    let area = rules.area(cave, Part::Two).ok()?;
    if parts != Parts::BOTH || area.cells() > MAX_CELLS_FOR_BOTH_PARTS {
        return None;
    }
    let answers = Chiton::solve(cave, rules, Parts(Some(Part::Two)), &Progress::default()).ok()?;
    Some(format!(" Part 2: {}.", answers.text(Part::Two)))
}

/// Keeps one cell of `path` each time that it enters a square of `scale` cells a side.
fn thin_out(path: &mut Vec<(usize, usize)>, scale: usize) {
    path.dedup_by_key(|&mut (row, column)| (row / scale, column / scale));
}

/// The offsets to mark across a line `pen` cells wide: one for each cell of the picture.
fn pen_offsets(pen: usize, scale: usize) -> impl Iterator<Item = usize> + Clone {
    (0..pen).step_by(scale)
}

fn tiles(shows_search: bool, is_roomy: bool) -> Vec<Tile> {
    let risks = || 1..=HEAT.len() as u32;
    let marked = |colour, mark: char, risk: u32| {
        let glyph = if is_roomy { format!("{mark}{risk}") } else { mark.to_string() };
        Tile::flat(colour, glyph).labelled(risk)
    };
    let while_searching =
        |tile: Tile, meaning| if shows_search { tile.meaning(meaning) } else { tile };
    // The legend shows the nine risks, and one tile of each other kind.
    let once = |tile: Tile, risk: u32, meaning| {
        let tile = tile.described(format!("risk {risk}, {meaning}"));
        if risk == 1 { while_searching(tile, meaning) } else { tile }
    };

    let mut tiles = Vec::new();
    for (risk, heat) in risks().zip(HEAT) {
        let tile = Tile::flat(heat, risk).labelled(risk);
        tiles.push(tile.meaning("risk").described(format!("risk {risk}")));
    }
    for risk in risks() {
        let grey = colour::mix(colour::NIGHT, colour::STONE, DIM_PERCENT + DIM_STEP_PERCENT * risk);
        tiles.push(once(marked(grey, '.', risk), risk, "not reached yet"));
    }
    for risk in risks() {
        tiles.push(once(marked(colour::SKY, '+', risk), risk, "just reached"));
    }
    for risk in risks() {
        let tile = marked(colour::WHITE, '#', risk).described(format!("risk {risk}, on the path"));
        tiles.push(if risk == 1 { tile.meaning("on the path") } else { tile });
    }
    tiles
}
