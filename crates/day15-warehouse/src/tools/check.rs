//! Plans for `check`: traps, random ones, and ways to simplify one.

use std::{collections::HashMap, iter};

use itertools::{Itertools, iproduct};
use puzzle_core::{Cases, Mistake, Parts, Random, Variety, stretches, without};
use puzzle_parse::{Grid, Result, count};
use rand::RngExt;

use super::{last_move, mistakes, moves_per_line};
use crate::{
    Move, Plan, Step, Warehouse, WarehouseWoes,
    generate::{self, OFFICIAL_SIDE},
    solver,
};

/// The most moves in a small random plan, for each cell of its map.
const MAX_MOVES_PER_CELL: usize = 6;
/// The most times that such a plan repeats a move on purpose.
const MAX_REPEATS: usize = 3;
/// Up to this many rows or columns, shrinking tries to remove each of them.
const SMALL_SIDE: usize = 12;

impl Cases for WarehouseWoes {
    const DATE: (u16, u8) = (2024, 15);
    const SIZES: &[usize] = &[5, 6, 7, 8, 9, 10, 14];
    const EDGE_CASES: &[&str] = &[
        // A push to the wall, and a chain.
        "#####\n#@O.#\n#...#\n#...#\n#####\n\n>>>>>\n",
        "######\n#.OO@#\n#....#\n#....#\n#....#\n######\n\n<<<\n",
        // A wall under the right half of a box, and under the left.
        "#####\n#...#\n#.O@#\n#.#.#\n#####\n\n<^<v\n",
        "#####\n#...#\n#.O@#\n##..#\n#####\n\n<^<v\n",
        // Two branches, of which the right is blocked, and then the left.
        "######\n#...##\n#..OO#\n#.@O.#\n#....#\n######\n\n>>v>^\n",
        "######\n#..#.#\n#..OO#\n#.@O.#\n#....#\n######\n\n>>v>^\n",
        // One box squarely on another, and two branches that join again.
        "######\n#....#\n#.O..#\n#.O..#\n#.@..#\n######\n\n^\n",
        "#######\n#.....#\n#.O...#\n#.O.O@#\n#.O...#\n#.....#\n#######\n\n<<<vv<<^\n",
        "@O.\n\n>>>><^v\n",
        "#####\n#@O.#\n#####\n\n>\n",
    ];

    fn draw(random: &mut Random, side: Option<usize>, variety: Variety) -> Result<String> {
        let plan = generate::plan(random, side)?;
        let Some(side) = side else { return Ok(plan.to_string()) };
        let mut map = plan.warehouse.symbols();
        if variety == Variety::Wild {
            // Cutting off rows and columns takes some of the wall too.
            let height = random.random_range(side.div_ceil(2)..=side);
            let width = random.random_range(side.div_ceil(2)..=side);
            map = Grid::from_fn(height, width, |row, column| map[(row, column)]);
        }
        // Runs of one move push boxes together. Independent moves would hardly leave the spot.
        let length = random.random_range(side..=MAX_MOVES_PER_CELL * side * side);
        let run = |&step| iter::repeat_n(step, random.random_range(1..=MAX_REPEATS));
        Ok(text(&map, &plan.moves.iter().flat_map(run).take(length).collect_vec()))
    }

    fn keeps_guarantees(plan: &Plan) -> bool {
        let warehouse = &plan.warehouse;
        let side = warehouse.width();
        let is_walled = || {
            let mut border =
                iproduct!(0..side, [0, side - 1]).flat_map(|(i, end)| [(i, end), (end, i)]);
            border.all(|(row, column)| warehouse.symbol(row, column) == b'#')
        };
        let has_narrow_boxes = !warehouse.is_wide() && warehouse.boxes().next().is_some();
        warehouse.height() == side && has_narrow_boxes && is_walled()
    }

    fn is_full_size(Plan { warehouse, .. }: &Plan) -> bool {
        let middle = (OFFICIAL_SIDE - 1) / 2;
        let size = (warehouse.height(), warehouse.width());
        size == (OFFICIAL_SIDE, OFFICIAL_SIDE) && warehouse.robot() == (middle, middle)
    }

    fn working(plan: &Plan, parts: Parts) -> Result<String> {
        last_move::describe(plan, parts)
    }

    fn measure(Plan { warehouse, moves }: &Plan) -> String {
        let boxes = count(warehouse.boxes().count(), "box");
        let moves = count(moves.len(), "move");
        format!("{} × {} cells, {boxes} and {moves}", warehouse.height(), warehouse.width())
    }

    fn simpler(plan: &Plan) -> impl Iterator<Item = String> {
        let moves = &plan.moves;
        let map = plan.warehouse.symbols();
        let halvings = || {
            iter::successors(Some(moves.len() / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 0)
        };
        let ending_sooner = halvings().map(|cut| moves[..moves.len() - cut].to_vec());
        let direct = [plan.warehouse.widened(), plan.warehouse.clone()]
            .into_iter()
            .map(|start| without_detours(start, moves));
        let starting_later = halvings().map(|cut| {
            let warehouse = solver::run(plan.warehouse.clone(), &moves[..cut]);
            text(&warehouse.symbols(), &moves[cut..])
        });
        // Every pair too, since a step and its undoing can only go together.
        let pairs = (2..=moves.len()).rev().map(|end| end - 2..end);
        let fewer = stretches(moves.len()).chain(pairs).map(|cut| without(moves, cut));

        let on_map = |map: Grid<u8>| move |moves: Vec<Move>| text(&map, &moves);
        let simpler_maps = simpler_maps(map.clone()).map(|map| text(&map, moves));
        ending_sooner
            .chain(direct)
            .map(on_map(map.clone()))
            .chain(starting_later)
            .chain(simpler_maps.interleave(fewer.map(on_map(map))))
    }

    fn mistakes() -> Vec<Mistake<Plan>> {
        mistakes::all()
    }
}

fn text(map: &Grid<u8>, moves: &[Move]) -> String {
    let moves =
        moves.chunks(moves_per_line(moves.len())).map(|line| line.iter().join("")).join("\n");
    format!("{}\n{moves}\n", map.to_text(|&symbol| char::from(symbol)))
}

/// `moves` without any stretch that pushes nothing and ends where it began.
fn without_detours(mut warehouse: Warehouse, moves: &[Move]) -> Vec<Move> {
    let mut kept = Vec::new();
    // How many moves were kept on reaching each place since the last push.
    let mut visits = HashMap::from([(warehouse.robot(), 0)]);
    for &step in moves {
        kept.push(step);
        if matches!(warehouse.step(step), Step::Pushed(_)) {
            visits.clear();
        }
        let length = *visits.entry(warehouse.robot()).or_insert(kept.len());
        if length < kept.len() {
            kept.truncate(length);
            visits.retain(|_, &mut visit| visit <= length);
        }
    }
    // The last move may be one that should have done nothing.
    if let Some(&last) = moves.last()
        && kept.last() != Some(&last)
    {
        kept.push(last);
    }
    kept
}

/// Maps with fewer rows and columns, or fewer boxes and walls.
fn simpler_maps(map: Grid<u8>) -> impl Iterator<Item = Grid<u8>> {
    let (height, width) = (map.height(), map.width);
    let inside = iproduct!(1..height - 1, 1..width - 1);
    let things = inside.filter(|&cell| b"#O[]".contains(&map[cell])).collect_vec();
    let source = map.clone();
    let cleared = stretches(things.len()).map(move |some| {
        let mut map = source.clone();
        things[some].iter().for_each(|&cell| map[cell] = b'.');
        map
    });
    // The robot is usually far from the walls, so most cuts are next to them.
    let cuts = |length: usize| {
        let mut cuts = vec![Some(1), Some(length.saturating_sub(2))];
        if length <= SMALL_SIDE {
            cuts.extend((0..length).map(Some));
        }
        // `None` removes nothing along this axis.
        cuts.push(None);
        cuts
    };
    let smaller = iproduct!(cuts(height), cuts(width)).filter_map(move |(row, column)| {
        let kept = |length, cut| (0..length).filter(|&index| Some(index) != cut).collect_vec();
        let rows = kept(height, row);
        let columns = kept(width, column);
        if columns.is_empty() {
            return None;
        }
        let cell = |row: usize, column: usize| map[(rows[row], columns[column])];
        Some(Grid::from_fn(rows.len(), columns.len(), cell))
    });
    smaller.interleave(cleared)
}
