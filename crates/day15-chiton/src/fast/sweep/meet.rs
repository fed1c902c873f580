//! Bidirectional search: a front from each corner, on a thread each.
//!
//! Both pass the middle diagonal, and go on a little further:
//!
//! ```text
//! start ----------------------------------> far
//!                   near      middle
//!                   near <---------------------------------- exit
//! ```
//!
//! Adding the two totals of a cell in the middle gives a path through it. The best of these is the
//! best of all paths, except any that get as far as `far` and then come back to `near`. Such a path
//! costs at least the least total on `far` plus the least on `near`. That sum pays for the overlap
//! twice, so it is seldom the smaller, and the answer is proved. Otherwise the front from the start
//! goes on to the exit alone.

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering},
    thread::{self, ScopedJoinHandle},
};

use fearless_simd::Level;

use super::{
    Limits,
    diagonals::{Diagonals, Skewed},
    front::Front,
};
use crate::{fast::Report, model::Tiled};

/// The part of the progress bar that is filled when the fronts meet.
const MET: f64 = 0.9;

/// What a front knows once it has passed the middle.
struct Half {
    /// The totals of the middle diagonal, in order of the front's own lanes.
    middle: Vec<u64>,
    /// The least total at the end of the overlap.
    least_beyond: u64,
}

impl Half {
    fn of(front: &Front, middle: usize, overlap: usize) -> Option<Self> {
        let least_beyond = front.totals(middle + overlap).into_iter().min()?;
        Some(Self { middle: front.totals(middle), least_beyond })
    }
}

/// The least total risk, unless the cave is too winding.
pub(crate) fn least_risk(level: Level, area: Tiled, limits: Limits, report: Report) -> Option<u64> {
    least_risk_with(thread::Builder::new(), level, area, limits, report)
}

/// The same, where the front from the exit runs on `second_thread`.
pub(super) fn least_risk_with(
    second_thread: thread::Builder,
    level: Level,
    area: Tiled,
    limits: Limits,
    report: Report,
) -> Option<u64> {
    let skewed = Skewed::new(area);
    let last = area.diagonals() - 1;
    let middle = last / 2;
    let mut forward = Front::new(level, Diagonals::from_start(&skewed), middle, limits);
    let Some(overlap) = limits.overlap else {
        return finish(&mut forward, last, report);
    };

    let is_over = AtomicBool::new(false);
    let sweep_from_exit = || {
        let goal = last - middle;
        let mut backward = Front::new(level, Diagonals::from_exit(&skewed), goal, limits);
        while !backward.has_passed(goal + overlap) {
            if is_over.load(Ordering::Relaxed) {
                return None;
            }
            backward.advance_towards(goal + overlap)?;
        }
        Half::of(&backward, goal, overlap)
    };
    let mut sweep_from_start = |worker: ScopedJoinHandle<Option<Half>>| {
        while !forward.has_passed(middle + overlap) {
            report(MET * forward.advance_towards(middle + overlap)?);
        }
        // The front has come half of the way to the exit, and the bar must not go back to that.
        let report: Report = &|way| report(MET + (1.0 - MET) * way);
        let from_start = Half::of(&forward, middle, overlap)?;
        // A maze can be much slower to sweep from the exit, so go on rather than wait.
        while limits.may_overtake && !worker.is_finished() {
            if forward.has_passed(last) {
                return finish(&mut forward, last, report);
            }
            report(forward.advance_towards(last)?);
        }
        if let Some(from_exit) = worker.join().expect("no front panics")
            && let Some(total) = join(area, middle, &from_start, &from_exit)
        {
            return Some(total);
        }
        finish(&mut forward, last, report)
    };
    let outcome = thread::scope(|scope| -> io::Result<_> {
        let worker = second_thread.spawn_scoped(scope, sweep_from_exit)?;
        let total = sweep_from_start(worker);
        is_over.store(true, Ordering::Relaxed);
        Ok(total)
    });
    // Where no thread can be started, the front from the start does it all.
    outcome.unwrap_or_else(|_| finish(&mut forward, last, report))
}

/// Takes `front` on to the exit, which is the only cell of diagonal `last`, and returns its total.
fn finish(front: &mut Front, last: usize, report: Report) -> Option<u64> {
    while !front.has_passed(last) {
        report(front.advance_towards(last)?);
    }
    Some(front.totals(last)[0])
}

/// The least total of a path through the `middle` diagonal, if the halves prove it the best.
fn join(area: Tiled, middle: usize, from_start: &Half, from_exit: &Half) -> Option<u64> {
    let risk = |(row, column)| u64::from(area.cave.risk(row, column));
    let mut best = u64::MAX;
    // The middle diagonal crosses every lane, and the two fronts count lanes from opposite ends.
    let totals = from_start.middle.iter().zip(from_exit.middle.iter().rev());
    let is_wide = area.height <= area.width;
    for (lane, (there, back)) in totals.enumerate() {
        let cell = if is_wide { (lane, middle - lane) } else { (middle - lane, lane) };
        // Both totals include the cell where they meet.
        best = best.min(there + back - risk(cell));
    }
    if from_start.least_beyond + from_exit.least_beyond < best {
        return None;
    }
    // A front does not pay for the corner where it starts, but a path pays for the exit.
    Some(best + risk(area.exit()))
}
