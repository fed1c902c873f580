//! A heat map of risk, which lights up as the search spreads, and then the path across it.

use puzzle_core::{Part, Progress};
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
/// How much lighter an unreached cell is for each step of risk, in percent.
const DIM_STEP: u32 = 5;

/// Risks 1 to 9. Each is lighter than the last, so the order shows without colour vision.
const HEAT: [Rgb; 9] = [
    [14, 18, 48],
    [32, 26, 80],
    [60, 30, 104],
    [92, 36, 112],
    [126, 42, 110],
    [160, 52, 100],
    [192, 68, 82],
    [218, 94, 58],
    [238, 128, 36],
];
/// Where each kind of tile starts. The first two kinds have one for each risk.
const REACHED: usize = 0;
const UNREACHED: usize = 9;
const FRONTIER: usize = 18;
const PATH: usize = 19;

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
        let length = path.len() - 1;
        thin_out(&mut path, scale);

        let spread = SPREAD_STEPS.min(answer as usize).max(1);
        let trace = TRACE_STEPS.min(path.len());
        // A line one cell wide would be lost in a large picture.
        let pen = if request.medium.is_text {
            1
        } else {
            area.height.max(area.width) / CELLS_PER_PEN_WIDTH + 1
        };
        let title = format!("Chiton, part {part}");
        let size = (area.height, area.width);
        let scene = Scene::new(
            &title,
            size,
            tiles(request.medium.has_steps),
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
                        FRONTIER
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
                    canvas.mark(
                        (
                            (row + down).saturating_sub(pen / 2),
                            (column + right).saturating_sub(pen / 2),
                        ),
                        PATH,
                    );
                }
                format!(
                    "The safest path has {}, and a total risk of {answer}",
                    count(length, "step")
                )
            },
        );
        Ok(scene.shrinking())
    }
}

/// Keeps one cell of `path` each time that it enters a square of `scale` cells a side.
fn thin_out(path: &mut Vec<(usize, usize)>, scale: usize) {
    path.dedup_by_key(|&mut (row, column)| (row / scale, column / scale));
}

/// The offsets to mark across a line `pen` cells wide: one for each cell of the picture.
fn pen_offsets(pen: usize, scale: usize) -> impl Iterator<Item = usize> + Clone {
    (0..pen).step_by(scale)
}

fn tiles(shows_search: bool) -> Vec<Tile> {
    let heat = (1..).zip(HEAT).map(|(risk, heat)| match (risk, Tile::flat(heat, risk)) {
        (1, tile) => tile.meaning("risk 1"),
        (5, tile) => tile.meaning("risk 5"),
        (9, tile) => tile.meaning("risk 9"),
        (_, tile) => tile,
    });
    let dim = (0..9)
        .map(|risk| Tile::flat(colour::mix(colour::NIGHT, colour::STONE, DIM_STEP * risk), '.'));
    let frontier = Tile::flat(colour::SKY, '+');
    let frontier = if shows_search { frontier.meaning("frontier") } else { frontier };
    heat.chain(dim).chain([frontier, Tile::flat(colour::WHITE, '#').meaning("path")]).collect()
}
