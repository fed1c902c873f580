//! Quicker ways to the answers of `grammar.rs` and `solver.rs`. Tests check that they agree.
//!
//! | File | Speeds up | By |
//! |---|---|---|
//! | `reader.rs` | parsing | copying whole rows, and checking them afterwards |
//! | `sweep.rs` | most caves | relaxing a whole anti-diagonal at once with SIMD |
//! | `diagonals.rs` | the sweeps | storing each anti-diagonal's risks side by side |
//! | `astar.rs` | small mazes | A* search |
//! | `buckets.rs` | A* | a bucket queue |
//! | `dijkstra.rs` | all other caves, and tracing a path | a branchless form of Dial's algorithm |
//! | `chunks.rs` | that search | keeping only the risks near its frontier |

pub(crate) mod astar;
mod buckets;
mod chunks;
mod diagonals;
pub(crate) mod dijkstra;
mod reader;
pub(crate) mod sweep;

pub(crate) use dijkstra::safest_path;
use fearless_simd::Level;
pub(crate) use reader::read;

use crate::{model::Tiled, solver};

/// A cave of up to this many cells is too small to be worth setting up the sweeps for.
const MAX_PLAIN_CELLS: usize = 36;

/// The least total risk, by the first method that suits the cave. Each is exact or gives up early.
pub(crate) fn least_risk(area: Tiled, report: dijkstra::Report) -> u64 {
    if area.cells() <= MAX_PLAIN_CELLS {
        return solver::least_risk(area);
    }
    if let Some(total) = sweep::least_risk(Level::new(), area) {
        return total;
    }
    if let Some(total) = astar::least_risk(area) {
        return total;
    }
    dijkstra::least_risk(area, report)
}
