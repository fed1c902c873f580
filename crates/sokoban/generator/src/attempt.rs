//! One attempt at a level: carve a room, put goals in it, and pull the boxes off them.

use std::time::Duration;

use itertools::Itertools;
use puzzle_parse::{Error, Result};
use sokoban_rules::{Level, Piece, Square, symbol};
use sokoban_solver::{Solver, Verdict};

use crate::{
    Generated,
    draft::Draft,
    lone_boxes::LoneBoxes,
    pulls::{Position, Push},
    random::Random,
    request::Request,
    room::{Cell, Cells, Room, each, has, only},
};

const MIN_FLOOR_PER_BOX: usize = 5;
/// More floor than this makes a level no longer, as the boxes then pass each other easily.
const MAX_FLOOR_PER_BOX: usize = 8;
/// A start is chosen from among this many positions, of the last layers.
const CANDIDATES: usize = 24;
const CANDIDATES_PER_LAYER: usize = 6;
/// With no `max_pushes`, each box is pulled this many times more than `min_pushes` needs.
const PULLS_PER_BOX: usize = 8;
/// A beam's start is only proved if the pushes that are wanted are at most this many times its
/// lower bound. The proof is slow, and would seldom find more.
const MAX_PUSHES_PER_BOUND: usize = 2;
/// A proof counts as this many positions, doubled for each box. The solver's own count may change.
const EFFORT_PER_PROOF: usize = 4000;

/// Which of the possible levels an attempt looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selection {
    /// It takes the room's best start, and walls up useless floor.
    Best,
    /// It takes any start in any room, which allows many more levels on a small board.
    Any,
}

pub(crate) struct Attempt {
    pub(crate) found: Option<Generated>,
    /// Whether its boxes get in each other's way.
    pub(crate) boxes_interact: bool,
    /// The positions that were searched.
    pub(crate) effort: usize,
}

impl Attempt {
    fn failed(effort: usize) -> Self {
        Self { found: None, boxes_interact: false, effort }
    }
}

/// The attempt with this `number`. It depends on nothing else, and may miss the request's pushes.
pub(crate) fn attempt(request: &Request, number: u64, selection: Selection) -> Result<Attempt> {
    let random = &mut Random::new(request.seed, number);
    let floor = match selection {
        Selection::Best => usual_floor(request, random),
        Selection::Any => random.between(request.inner_cells() / 2, request.inner_cells()),
    };
    let room = Room::carve(request, floor, selection == Selection::Any, random);
    let Some(goals) = goals(&room, request.boxes, random) else {
        return Ok(Attempt::failed(0));
    };
    let least = request.least_pushes();
    let most_pulls = match request.max_pushes {
        Some(most) => random.between(least, most),
        None => least + PULLS_PER_BOX * request.boxes,
    };
    let mut effort = 0;
    let draft = Draft::new(room, goals, most_pulls).deepened(least, random, &mut effort);
    let start = match selection {
        Selection::Best => best_start(&draft, least),
        Selection::Any => any_start(&draft, least, random),
    };
    let Some((layer, index)) = start else {
        return Ok(Attempt::failed(effort));
    };

    let Draft { mut room, goals, pulls, .. } = draft;
    let Position { boxes, region, .. } = pulls.positions[index];
    // Many programs have no symbol for a pusher on a goal.
    let places = if region & !goals == 0 { region } else { region & !goals };
    let pusher = random.pick(&each(places).collect_vec());
    let (mut solution, used) = play(&room, pusher, boxes, &pulls.solution(index));
    if selection == Selection::Best {
        // Less floor allows no shorter solution, and this one still works.
        room.trim(used | boxes | goals);
    }
    let board = draw(request, &room, pusher, boxes, goals);

    let bound = LoneBoxes::new(&room, goals).lower_bound(boxes, pusher);
    let mut fewest_pushes = layer;
    if layer >= pulls.exact_layers {
        if least > MAX_PUSHES_PER_BOUND * bound {
            return Ok(Attempt::failed(effort));
        }
        let replay = solve_exactly(&board.parse()?)?;
        fewest_pushes = replay.pushes();
        solution = replay.lurd();
        effort += EFFORT_PER_PROOF << request.boxes;
    }
    let boxes_interact = fewest_pushes > bound;
    Ok(Attempt {
        found: Some(Generated { board, fewest_pushes, solution }),
        boxes_interact,
        effort,
    })
}

/// About a third of the board, or more if the boxes or the pushes need it.
fn usual_floor(request: &Request, random: &mut Random) -> usize {
    let share = request.inner_cells() * random.between(28, 36) / 100;
    let for_pushes = request.min_pushes.min(MAX_FLOOR_PER_BOX * request.boxes);
    share.max(MIN_FLOOR_PER_BOX * request.boxes).max(for_pushes) + random.between(1, 7)
}

/// Random cells from which a box could be pulled, if there are enough.
fn goals(room: &Room, count: usize, random: &mut Random) -> Option<Cells> {
    let can_pull =
        |&cell: &Cell| (0..4).any(|side| has(room.floor, room.next(room.next(cell, side), side)));
    let mut cells = each(room.floor).filter(can_pull).collect_vec();
    // One cell more leaves room to move a goal later.
    if cells.len() <= count {
        return None;
    }
    Some((0..count).map(|_| only(cells.swap_remove(random.between(0, cells.len() - 1)))).sum())
}

fn any_start(draft: &Draft, least_pushes: usize, random: &mut Random) -> Option<(usize, usize)> {
    let layers = least_pushes..draft.pulls.layers.len();
    let starts = layers.flat_map(|layer| draft.starts_in(layer)).collect_vec();
    (!starts.is_empty()).then(|| random.pick(&starts))
}

/// The start that makes the best puzzle.
fn best_start(draft: &Draft, least_pushes: usize) -> Option<(usize, usize)> {
    let Draft { pulls, lone_boxes, .. } = draft;
    let candidates_in = |layer| draft.starts_in(layer).take(CANDIDATES_PER_LAYER);
    let merit = |&(layer, index): &(usize, usize)| {
        let Position { boxes, region, .. } = pulls.positions[index];
        let bound = lone_boxes.lower_bound(boxes, region.trailing_zeros() as Cell);
        // Pushes that only make way count double. In a beam they may be needless, and do not count.
        if layer < pulls.exact_layers { layer + (layer - bound) } else { bound }
    };
    (least_pushes..pulls.layers.len())
        .rev()
        .flat_map(candidates_in)
        .take(CANDIDATES)
        .max_by_key(merit)
}

/// The `pushes` and the walks between them in LURD, and the cells that the pusher steps on.
fn play(room: &Room, mut pusher: Cell, mut boxes: Cells, pushes: &[Push]) -> (String, Cells) {
    const LETTERS: [char; 4] = ['l', 'u', 'r', 'd'];
    let letter = |from: Cell, to: Cell| {
        LETTERS[(0..4).position(|side| room.next(from, side) == to).expect("they are neighbours")]
    };
    let mut lurd = String::new();
    let mut used = 0;
    for &(cell, side) in pushes {
        let behind = room.next(cell, side);
        let walk = room.walk(pusher, behind, boxes);
        lurd.extend(walk.iter().tuple_windows().map(|(&from, &to)| letter(from, to)));
        lurd.push(letter(behind, cell).to_ascii_uppercase());
        let ahead = room.next(cell, (side + 2) % 4);
        used = walk.into_iter().chain([cell, ahead]).fold(used, |used, cell| used | only(cell));
        boxes ^= only(cell) ^ only(ahead);
        pusher = cell;
    }
    (lurd, used)
}

/// The board in XSB symbols, at its full size.
fn draw(request: &Request, room: &Room, pusher: Cell, boxes: Cells, goals: Cells) -> String {
    let mut symbols = vec![symbol(Square::Wall, None); request.rows * request.columns];
    for cell in each(room.floor) {
        let square = if has(goals, cell) { Square::Goal } else { Square::Floor };
        let piece =
            has(boxes, cell).then_some(Piece::Box).or((cell == pusher).then_some(Piece::Pusher));
        symbols[room.places[cell]] = symbol(square, piece);
    }
    symbols.chunks(request.columns).map(String::from_iter).join("\n")
}

/// There is no time limit, and a level that is too hard is an error. Leaving it out would let the
/// machine or the solver choose the levels.
fn solve_exactly(level: &Level) -> Result<sokoban_rules::Replay> {
    match Solver::new().optimal(true).time_limit(Duration::MAX).solve(level) {
        Verdict::Solved(replay) => Ok(replay),
        Verdict::Unsolvable => unreachable!("pulls led here:\n{level}"),
        Verdict::GaveUp(_) => {
            let error = Error::limit(
                "the solver ran out of memory while it proved a level's fewest pushes",
            );
            Err(error.with_hint("ask for fewer boxes or a smaller size"))
        }
    }
}
