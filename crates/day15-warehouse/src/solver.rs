//! Runs a whole list of moves, as fast as the processor can be kept from guessing wrong.
//!
//! Moves are random, so every branch on what lies ahead is a coin toss that costs more than the
//! work. Floor and wall are told apart by arithmetic, and only a box takes a branch. Short
//! pushes, which are nearly all of them, then finish without another. The two parts run in one
//! loop, each filling the time that the other spends waiting for memory.

use puzzle_parse::{Error, Result, grouped};

use crate::{
    Move, Warehouse, short_push,
    straight_push::Pushed,
    warehouse::{BOX, FLOOR, WALL},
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
#[cfg(feature = "tools")]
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
    /// For each move, `BOX` under whether it is vertical or sideways.
    masks: [[u8; 2]; 4],
    load: Vec<u32>,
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
        let masks = Move::ALL.map(|step| if step.is_vertical() { [BOX, 0] } else { [0, BOX] });
        Self {
            warehouse,
            offsets,
            masks,
            load: Vec::new(),
            pushes: 0,
            jam: None,
            effort: 0,
            max_effort,
        }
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
        // One test for each kind of push: a box and then a direction would be two wrong guesses.
        let (ahead, [vertical, sideways]) = (cells[next], self.masks[step as usize]);
        let met = match WIDE {
            false if ahead == BOX => {
                let short = short_push::narrow(cells, next, offset);
                self.complete(short, next, step)
            }
            true if ahead & vertical != 0 => {
                let short = short_push::vertical(cells, next, offset);
                self.complete(short, next, step)
            }
            true if ahead & sideways != 0 => {
                let short = short_push::sideways(cells, next, step);
                self.complete(short, next, step)
            }
            _ => ahead,
        };
        // All ones for floor, and zero for a wall. Written as a choice, this would become a branch.
        robot.wrapping_add_signed(offset & (isize::from(met) - 1))
    }

    /// Makes a push that was too long to be `short`, and says whether it met floor or a wall.
    #[inline(always)]
    fn complete(&mut self, short: Option<bool>, next: usize, step: Move) -> u8 {
        let moved = short.unwrap_or_else(|| self.push_long(next, step));
        self.pushes += usize::from(moved);
        if moved { FLOOR } else { WALL }
    }

    #[inline(never)]
    fn push_long(&mut self, next: usize, step: Move) -> bool {
        let attempt = Some((next, step, self.pushes));
        if self.jam == attempt || self.effort > self.max_effort {
            return false;
        }
        let Pushed { moved, boxes } =
            self.warehouse.push_straight(next, step).unwrap_or_else(|| {
                let moved = self.warehouse.push(next, step, &mut self.load).is_ok();
                Pushed { moved, boxes: self.load.len() }
            });
        self.effort += boxes as u64;
        self.jam = attempt;
        moved
    }
}
