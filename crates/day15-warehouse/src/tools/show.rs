//! The robot at work, with the boxes that it has just pushed picked out.

use itertools::Itertools;
use puzzle_core::{Progress, Puzzle};
use puzzle_draw::{Art, Canvas, Request, Scene, Show, Tile, colour};
use puzzle_parse::{Error, Result, grouped};

use super::{advance, in_words, starts};
use crate::{
    Move, Plan, Warehouse, WarehouseWoes,
    model::warehouse::{BOX, RIGHT_HALF, WALL},
    solver::Outcome,
};

// Floor, walls and boxes use their cell's byte as their tile number. These take the numbers left.
const ROBOT: usize = 7;
const BLOCKING: usize = 3;
/// The left and right halves of a box that has just moved.
const PUSHED: [usize; 2] = [4, 5];

impl Show for WarehouseWoes {
    type View = ();

    fn scene<'a>(
        plan: &'a Plan,
        (): &'a (),
        request: Request<()>,
        progress: &Progress,
    ) -> Result<Scene<'a>> {
        let Some((part, mut warehouse)) = starts(plan, request.parts).next() else {
            return Err(Error::argument("part 1 does not apply: the map is already wide"));
        };
        let answers = Self::solve(plan, &(), request.parts, progress)?;
        let answer = |part| format!("Part {part}: {}.", answers.text(part));
        let ending = request.parts.iter().map(answer).join(" ");
        let size = (warehouse.height(), warehouse.width());
        let tiles = tiles(warehouse.is_wide());
        let mut made = 0;
        let title = format!("Warehouse, part {part}");
        let scene = Scene::new(&title, size, tiles, plan.moves.len(), move |step, canvas| {
            let last = advance(&mut warehouse, &plan.moves[made..step])
                .expect("the whole run was within the limit");
            made = step;
            paint(canvas, &warehouse, last.as_ref());
            let event = last.map_or("The start".to_owned(), |(direction, result)| {
                format!("Move {} is {direction}: {}", grouped(step as u128), in_words(&result))
            });
            if step == plan.moves.len() {
                format!("{event}. {ending}")
            } else {
                format!("{event}. The score is now {}.", warehouse.score())
            }
        });
        Ok(scene.with_rulers())
    }
}

fn tiles(wide: bool) -> Vec<Tile> {
    let (art, glyphs) = if wide { (Art::CHEST_LEFT, ['[', '{']) } else { (Art::CRATE, ['O', '*']) };
    let box_colour = colour::mix(colour::ORANGE, colour::NIGHT, 25);
    let right_half = |colour, glyph, meaning| {
        let tile =
            Tile::drawn(Art::CHEST_RIGHT, colour, glyph).described("the right half of a box");
        if wide { tile.meaning(meaning) } else { tile }
    };
    let mut tiles = vec![Tile::flat(colour::FLOOR, '.').meaning("floor"); ROBOT + 1];
    for (index, tile) in [
        (WALL.into(), Tile::drawn(Art::BRICKS, colour::STONE, '#').meaning("wall")),
        (BLOCKING, Tile::drawn(Art::BRICKS, colour::VERMILION, 'X').meaning("wall just met")),
        (BOX.into(), Tile::drawn(art, box_colour, glyphs[0]).meaning("box")),
        (RIGHT_HALF.into(), right_half(box_colour, ']', "box")),
        (PUSHED[0], Tile::drawn(art, colour::YELLOW, glyphs[1]).meaning("box just pushed")),
        (PUSHED[1], right_half(colour::YELLOW, '}', "box just pushed")),
        (ROBOT, Tile::drawn(Art::FIGURE, colour::SKY, '@').meaning("robot")),
    ] {
        tiles[index] = tile;
    }
    tiles
}

fn paint(canvas: &mut Canvas, warehouse: &Warehouse, last: Option<&(Move, Outcome)>) {
    canvas.paint(|row, column| warehouse.cells[(row + 1) * warehouse.stride + column].into());
    match last {
        Some((step, Outcome::Moved(load))) => {
            let (down, right) = step.delta();
            for ((row, column), half) in itertools::iproduct!(
                warehouse.positions(load),
                0..=usize::from(warehouse.is_wide())
            ) {
                canvas.mark(
                    (row.wrapping_add_signed(down), column.wrapping_add_signed(right) + half),
                    PUSHED[half],
                );
            }
        }
        Some(&(_, Outcome::Blocked(Some(wall)))) => canvas.mark(wall, BLOCKING),
        _ => {}
    }
    canvas.mark(warehouse.robot(), ROBOT);
}
