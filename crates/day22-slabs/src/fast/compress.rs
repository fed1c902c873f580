//! Brings long, distant and negative bricks onto the flat height map, by coordinate compression.
//!
//! Only the order of the bricks' sides decides which lie over which. So the floor is cut just where
//! some brick starts or ends, and each piece becomes one column, however large it is.
//!
//! ```text
//!   x     -5 ......... 20 ...... 900 ..... 4000        column   0   1   2
//!          AAAAAAAAAAAAAAAAAAAAAA                               A   A
//!                      BBBBBBBBBBBBBBBBBBBB                         B   B
//! ```

use fearless_simd::Level;

use super::height_map::{Declined, Falling, HeightMap, is_low_enough};
use crate::model::{Brick, Tally, X, Y, Z};

/// With more columns than this under the average brick, a tree of footprints is quicker.
const MAX_MEAN_AREA: u64 = 256;

/// Both answers, unless two bricks overlap or even the compressed floor is too large.
pub(crate) fn tally(bricks: &[Brick]) -> Result<Tally, Declined> {
    if !is_low_enough(bricks) {
        return Err(Declined::Unsuitable);
    }
    let x_cuts = cuts(bricks, X);
    let y_cuts = cuts(bricks, Y);
    let mut map = HeightMap::new(x_cuts.len() - 1, y_cuts.len() - 1, bricks.len())?;

    let mut falling = Vec::with_capacity(bricks.len());
    let mut area = 0;
    for brick in bricks {
        let (x, across) = columns(&x_cuts, brick, X);
        let (y, along) = columns(&y_cuts, brick, Y);
        let low = brick.low[Z] as u64;
        let high = brick.high[Z] as u64;
        falling.push(Falling { x, y, across, along, low, high });
        area += (across as u64 + 1) * (along as u64 + 1);
    }
    if area > MAX_MEAN_AREA * bricks.len() as u64 {
        return Err(Declined::Unsuitable);
    }
    falling.sort_unstable_by_key(|brick| brick.low);
    map.land_all(Level::new(), &falling, |&brick| brick)?;
    Ok(map.tally())
}

/// Each place along `axis` where a brick starts, or that is just past the end of one, in order.
fn cuts(bricks: &[Brick], axis: usize) -> Vec<i64> {
    let mut cuts: Vec<_> =
        bricks.iter().flat_map(|brick| [brick.low[axis], brick.high[axis] + 1]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    cuts.shrink_to_fit();
    cuts
}

/// The first column under `brick` along `axis`, and how many more it covers.
fn columns(cuts: &[i64], brick: &Brick, axis: usize) -> (usize, usize) {
    let column = |place: i64| cuts.partition_point(|&cut| cut <= place) - 1;
    let first = column(brick.low[axis]);
    (first, column(brick.high[axis]) - first)
}
