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

use std::thread;

use fearless_simd::Level;

use super::{
    Limits,
    diagonals::{Diagonals, Skewed},
    front::Front,
};
use crate::{fast::Report, model::Tiled};

/// What a front knows once it has passed the middle.
struct Half {
    /// The totals of the middle diagonal, in order of the front's own lanes.
    middle: Vec<u64>,
    /// The least total at the end of the overlap.
    least_beyond: u64,
}

/// The least total risk, unless the cave is too winding.
pub(crate) fn least_risk(level: Level, area: Tiled, limits: Limits, report: Report) -> Option<u64> {
    let skewed = Skewed::new(area);
    let last = area.diagonals() - 1;
    let middle = last / 2;
    let mut forward = Front::new(level, Diagonals::from_start(&skewed), middle, limits);

    if let Some(overlap) = limits.overlap {
        let (from_start, from_exit) = thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let goal = last - middle;
                let mut backward = Front::new(level, Diagonals::from_exit(&skewed), goal, limits);
                half(&mut backward, goal, overlap, &|_| ())
            });
            let from_start = half(&mut forward, middle, overlap, report);
            // Where there are no threads, the front from the start does it all.
            let from_exit = worker.ok().and_then(|worker| worker.join().expect("no front panics"));
            (from_start, from_exit)
        });
        let from_start = from_start?;
        if let Some(total) = from_exit.and_then(|other| join(area, middle, &from_start, &other)) {
            return Some(total);
        }
    }
    forward.pass(last, report)?;
    Some(forward.totals(last)[0])
}

fn half(front: &mut Front, middle: usize, overlap: usize, report: Report) -> Option<Half> {
    front.pass(middle + overlap, report)?;
    let least_beyond = front.totals(middle + overlap).into_iter().min()?;
    Some(Half { middle: front.totals(middle), least_beyond })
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
