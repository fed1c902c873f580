//! Chooses the quickest exact method that suits a cave.

use fearless_simd::Level;

use crate::{astar, flood, sweep, tiled::Tiled};

/// Is told, now and then, what fraction of the work is done.
pub(crate) type Report<'a> = &'a dyn Fn(f64);

/// Each method gives the exact answer or gives up early. The last never gives up.
pub(crate) fn least_risk(area: Tiled, report: Report) -> u64 {
    sweep::least_risk(Level::new(), area)
        .or_else(|| astar::least_risk(area))
        .unwrap_or_else(|| flood::least_risk(area, report))
}
