//! Solvers that are wrong on purpose, in the ways that people's often are. All are right in part 1.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use puzzle_core::{Mistake, Part};

use crate::{Move, Plan, Warehouse, part1, solver};

type Point = (isize, isize);

/// A load that lists boxes twice doubles with each row, so it is cut off here.
const MAX_LOAD: usize = 2000;

#[derive(Clone, Copy)]
enum Flaw {
    /// Each branch moves as soon as it is found to be free.
    Hasty { right_first: bool, walls_first: bool, tries_both: bool },
    /// A box that is pushed on both halves is moved twice, or erased the second time.
    Twice { vanishes: bool, even_if_aligned: bool },
    /// One half of a box is never tested for a wall, and may wipe the wall out.
    Blind { half: isize, erases: bool },
}

pub(super) fn all() -> Vec<Mistake<Plan>> {
    let either = [false, true];
    let hasty = iproduct!(either, either, either).map(|(right_first, walls_first, tries_both)| {
        let description = "moves one branch of a vertical push though another branch is blocked";
        (description, Flaw::Hasty { right_first, walls_first, tries_both })
    });
    let twice = iproduct!(either, either).map(|(vanishes, even_if_aligned)| {
        (
            "moves a box twice when both its halves are pushed",
            Flaw::Twice { vanishes, even_if_aligned },
        )
    });
    let blind = iproduct!([1, 0], either).map(|(half, erases)| {
        ("misses a wall that blocks only one half of a wide box", Flaw::Blind { half, erases })
    });
    let pushing = hasty.chain(twice).chain(blind).map(|(description, flaw)| {
        in_part_two(description, move |plan| {
            Floor::new(&plan.warehouse.widened(), flaw).score_after(&plan.moves)
        })
    });

    // Each scores a box from its distances to the top, bottom, left and right of the map.
    let scores: [fn([usize; 4]) -> usize; 3] = [
        |[top, _, left, right]| 100 * top + left.min(right),
        |[top, bottom, left, right]| 100 * top.min(bottom) + left.min(right),
        |[top, _, left, right]| 100 * top + left + usize::from(right < left),
    ];
    let scoring = scores.map(|score| {
        in_part_two(
            "scores a wide box from its nearest edge, where it should always use the left",
            move |plan| {
                let Ok(end) = solver::run(plan.warehouse.widened(), &plan.moves) else { return 0 };
                let distances =
                    |(row, column)| [row, end.height() - 1 - row, column, end.width() - 2 - column];
                end.boxes().map(distances).map(score).sum::<usize>() as u64
            },
        )
    });
    pushing.chain(scoring).collect()
}

fn in_part_two(description: &'static str, solve: impl Fn(&Plan) -> u64 + 'static) -> Mistake<Plan> {
    Mistake::new(description, move |plan, part| match part {
        Part::One => part1(plan).ok().flatten().unwrap_or(0),
        Part::Two => solve(plan),
    })
}

/// A wide warehouse whose vertical pushes have a flaw.
struct Floor {
    flaw: Flaw,
    /// The cells that are not wall.
    room: BTreeSet<Point>,
    /// The left half of each box.
    boxes: BTreeSet<Point>,
    robot: Point,
}

impl Floor {
    fn new(warehouse: &Warehouse, flaw: Flaw) -> Self {
        let point = |(row, column): (usize, usize)| (row as isize, column as isize);
        let cells = iproduct!(0..warehouse.height(), 0..warehouse.width());
        Self {
            flaw,
            room: cells
                .filter(|&(row, column)| warehouse.symbol(row, column) != b'#')
                .map(point)
                .collect(),
            boxes: warehouse.boxes().map(point).collect(),
            robot: point(warehouse.robot()),
        }
    }

    fn score_after(mut self, moves: &[Move]) -> u64 {
        for &step in moves {
            let ahead = shifted(self.robot, step, 1);
            let is_free = self.room.contains(&ahead)
                && self.box_at(ahead).is_none_or(|first| match self.flaw {
                    Flaw::Hasty { .. } if step.is_vertical() => self.push_hastily(first, step),
                    _ => self.push(first, step),
                });
            self.robot = if is_free { ahead } else { self.robot };
        }
        self.boxes.iter().map(|(row, column)| 100 * row + column).sum::<isize>().unsigned_abs()
            as u64
    }

    fn box_at(&self, (row, column): Point) -> Option<Point> {
        self.boxes.range((row, column - 1)..=(row, column)).next_back().copied()
    }

    fn push(&mut self, first: Point, step: Move) -> bool {
        let (mut load, mut done) = (vec![first], 0);
        while let Some(&left) = load.get(done).filter(|_| done < MAX_LOAD) {
            let ahead = halves(shifted(left, step, 1));
            let is_seen = |half| !matches!(self.flaw, Flaw::Blind { half: blind, .. } if blind == half && step.is_vertical());
            if (0..).zip(ahead).any(|(half, cell)| is_seen(half) && !self.room.contains(&cell)) {
                return false;
            }
            let met = ahead
                .into_iter()
                .filter_map(|cell| self.box_at(cell))
                .filter(|&other| other != left);
            match self.flaw {
                Flaw::Twice { even_if_aligned: true, .. } => load.extend(met),
                _ => load.extend(met.dedup()),
            }
            done += 1;
        }
        load.iter().for_each(|left| _ = self.boxes.remove(left));
        for (left, listings) in load.into_iter().counts() {
            let distance = match self.flaw {
                Flaw::Twice { vanishes: true, .. } if listings > 1 => continue,
                Flaw::Twice { .. } => listings as isize,
                _ => 1,
            };
            self.boxes.insert(shifted(left, step, distance));
            if let Flaw::Blind { erases: true, .. } = self.flaw {
                self.room.extend(halves(shifted(left, step, 1)));
            }
        }
        true
    }

    fn push_hastily(&mut self, left: Point, step: Move) -> bool {
        let Flaw::Hasty { right_first, walls_first, tries_both } = self.flaw else { return false };
        let mut ahead = halves(shifted(left, step, 1));
        ahead.rotate_left(right_first.into());
        if walls_first && ahead.iter().any(|cell| !self.room.contains(cell)) {
            return false;
        }
        let mut is_free = true;
        for cell in ahead {
            if is_free || tries_both {
                is_free &= self.room.contains(&cell)
                    && self.box_at(cell).is_none_or(|next| self.push_hastily(next, step));
            }
        }
        is_free && self.boxes.remove(&left) && self.boxes.insert(shifted(left, step, 1))
    }
}

fn shifted((row, column): Point, step: Move, distance: isize) -> Point {
    (row + distance * step.delta().0, column + distance * step.delta().1)
}

fn halves((row, column): Point) -> [Point; 2] {
    [(row, column), (row, column + 1)]
}
