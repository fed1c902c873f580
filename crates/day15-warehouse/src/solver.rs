//! Runs a whole list of moves, as fast as the processor can be kept from guessing wrong.
//!
//! Moves are random, so every branch on what lies ahead is a coin toss that costs more than the
//! work. Floor and wall are told apart by a conditional move, and only a box takes a branch. Short
//! pushes, which are nearly all of them, then finish without another. The two parts run in one
//! loop, each filling the time that the other spends waiting for memory.

use std::hint::select_unpredictable as select;

use puzzle_parse::{Error, Result, grouped};

use crate::{
    Move, Warehouse,
    warehouse::{BOX, FLOOR, RIGHT_HALF, WALL},
};

/// Boxes that long pushes may touch in all.
const MAX_EFFORT: u64 = 1_000_000_000;

/// The warehouse after all `moves`.
pub(crate) fn run(warehouse: Warehouse, moves: &[Move]) -> Result<Warehouse> {
    run_within(warehouse, moves, MAX_EFFORT)
}

pub(crate) fn run_within(warehouse: Warehouse, moves: &[Move], effort: u64) -> Result<Warehouse> {
    let (mut robot, wide) = (warehouse.robot, warehouse.is_wide());
    let mut run = Run::new(warehouse, effort);
    for &step in moves {
        robot = if wide { run.step::<true>(robot, step) } else { run.step::<false>(robot, step) };
    }
    run.finish(robot)
}

/// A narrow warehouse and its widened twin after all `moves`.
#[cfg(feature = "cli")]
pub(crate) fn run_both(narrow: &Warehouse, moves: &[Move]) -> Result<[Warehouse; 2]> {
    let mut wide = Run::new(narrow.widened(), MAX_EFFORT);
    let mut narrow = Run::new(narrow.clone(), MAX_EFFORT);
    let mut robots = (narrow.warehouse.robot, wide.warehouse.robot);
    for &step in moves {
        robots = (narrow.step::<false>(robots.0, step), wide.step::<true>(robots.1, step));
    }
    Ok([narrow.finish(robots.0)?, wide.finish(robots.1)?])
}

struct Run {
    warehouse: Warehouse,
    offsets: [isize; 4],
    load: Vec<usize>,
    /// Counts pushes that moved something.
    pushes: usize,
    /// The last long push that failed. It fails again until something moves.
    jam: Option<(usize, Move, usize)>,
    effort: u64,
    max_effort: u64,
}

impl Run {
    fn new(warehouse: Warehouse, max_effort: u64) -> Self {
        let offsets = Move::ALL.map(|step| warehouse.offset(step));
        Self { warehouse, offsets, load: Vec::new(), pushes: 0, jam: None, effort: 0, max_effort }
    }

    fn finish(mut self, robot: usize) -> Result<Warehouse> {
        if self.effort > self.max_effort {
            let limit = grouped(self.max_effort.into());
            return Err(Error::new(format!(
                "the pushes touch more boxes than the effort limit of {limit}"
            )));
        }
        self.warehouse.robot = robot;
        Ok(self.warehouse)
    }

    /// Where the robot is after trying `step`.
    #[inline(always)]
    fn step<const WIDE: bool>(&mut self, robot: usize, step: Move) -> usize {
        let offset = self.offsets[step as usize];
        let next = robot.wrapping_add_signed(offset);
        let cells = &mut self.warehouse.cells[..];
        let ahead = cells[next];
        if ahead & BOX == 0 {
            return select(ahead == FLOOR, next, robot);
        }
        let short = match (WIDE, step.is_vertical()) {
            (false, _) => push_narrow(cells, next, offset),
            (true, false) => push_sideways(cells, next, step),
            (true, true) => push_one_wide(cells, next, offset),
        };
        let moved = short.unwrap_or_else(|| self.push_long(next, step));
        self.pushes += usize::from(moved);
        select(moved, next, robot)
    }

    #[inline(never)]
    fn push_long(&mut self, next: usize, step: Move) -> bool {
        let attempt = Some((next, step, self.pushes));
        if self.jam == attempt || self.effort > self.max_effort {
            return false;
        }
        let moved = self.warehouse.push(next, step, &mut self.load).is_ok();
        self.effort += self.load.len() as u64;
        self.jam = attempt;
        moved
    }
}

/// Pushes a line of up to four narrow boxes, which amounts to moving the first behind the last.
#[inline(always)]
fn push_narrow(cells: &mut [u8], first: usize, offset: isize) -> Option<bool> {
    let at = |distance: u32| first.wrapping_add_signed(offset * distance as isize);
    let line =
        u32::from_le_bytes([1, 2, 3, 4].map(|distance| *cells.get(at(distance)).unwrap_or(&WALL)));
    let stops = !line & u32::from_le_bytes([BOX; 4]);
    if stops == 0 {
        return None;
    }
    let further = stops.trailing_zeros() / 8;
    let moved = (line >> (8 * further)) as u8 == FLOOR;
    cells[at(further + 1)] = select(moved, BOX, WALL);
    cells[first] = select(moved, FLOOR, BOX);
    Some(moved)
}

/// Pushes up to three wide boxes along a row, by shifting eight cells as one integer.
#[inline(always)]
fn push_sideways(cells: &mut [u8], first: usize, step: Move) -> Option<bool> {
    let leftward = step == Move::Left;
    let window =
        cells.get_mut(first.wrapping_sub(7 * usize::from(leftward))..)?.first_chunk_mut()?;
    let nearest_first = |line: u64| select(leftward, line.swap_bytes(), line);
    let line = nearest_first(u64::from_le_bytes(*window));
    let stops = !line & u64::from_le_bytes([BOX; 8]);
    if stops == 0 {
        return None;
    }
    let length = stops.trailing_zeros() / 8 * 8;
    let moved = (line >> length) as u8 == FLOOR;
    let boxes = line & ((1 << length) - 1);
    *window = nearest_first(select(moved, line ^ boxes | boxes << 8, line)).to_le_bytes();
    Some(moved)
}

/// Pushes a wide box up or down, unless it would press on others.
#[inline(always)]
fn push_one_wide(cells: &mut [u8], touched: usize, offset: isize) -> Option<bool> {
    let left = touched - usize::from(cells[touched] == RIGHT_HALF);
    let ahead = left.wrapping_add_signed(offset);
    let obstacles = cells[ahead] | cells[ahead + 1];
    if obstacles & (BOX | WALL) == BOX {
        return None;
    }
    let moved = obstacles == FLOOR;
    let to = select(moved, ahead, left);
    cells[left..left + 2].fill(FLOOR);
    cells[to..to + 2].copy_from_slice(&[BOX, RIGHT_HALF]);
    Some(moved)
}
