//! The plain solver: sort the bricks, land them on a height map, and grow the dominator tree.

use std::collections::HashMap;

use itertools::iproduct;

use crate::model::{Brick, Tally, X, Y, Z};

/// The root of the tree. Bricks are the nodes from 1 on, in the order that they land.
const GROUND: usize = 0;

/// The top of the pile at one x and y.
#[derive(Clone, Copy)]
struct Column {
    height: i64,
    brick: usize,
    /// How high that brick reached before it fell. A later one that starts no higher overlaps it.
    reached: i64,
}

const BARE_GROUND: Column = Column { height: 0, brick: GROUND, reached: 0 };

/// Both answers, unless two bricks overlap in mid-air, which makes the input invalid.
pub(crate) fn tally(bricks: &[Brick]) -> Option<Tally> {
    let mut bricks = bricks.to_vec();
    bricks.sort_by_key(|brick| brick.low[Z]);

    let mut height_map = HashMap::new();
    // Each node's immediate dominator, which is its parent in the tree.
    let mut parents = vec![GROUND];
    for brick in &bricks {
        // The highest columns under the brick support it. `dominator` is the lowest common ancestor
        // of the supporters so far, and starts afresh at a higher column.
        let mut height = 0;
        let mut dominator = GROUND;
        for place in footprint(brick) {
            let column = *height_map.get(&place).unwrap_or(&BARE_GROUND);
            if column.reached >= brick.low[Z] {
                return None;
            }
            if column.height > height {
                height = column.height;
                dominator = column.brick;
            } else if column.height == height {
                dominator = lowest_common_ancestor(&parents, dominator, column.brick);
            }
        }

        let top = Column {
            height: height + brick.length(Z),
            brick: parents.len(),
            reached: brick.high[Z],
        };
        for place in footprint(brick) {
            height_map.insert(place, top);
        }
        parents.push(dominator);
    }
    Some(count_falls(&parents))
}

/// The x and y of each column under `brick`.
fn footprint(brick: &Brick) -> impl Iterator<Item = (i64, i64)> {
    iproduct!(brick.low[X]..=brick.high[X], brick.low[Y]..=brick.high[Y])
}

/// The node at which the ways from two nodes to the root join.
fn lowest_common_ancestor(parents: &[usize], mut one: usize, mut other: usize) -> usize {
    // Whichever landed later cannot be the other's ancestor, so it is the one to step.
    while one != other {
        if one > other {
            one = parents[one];
        } else {
            other = parents[other];
        }
    }
    one
}

/// Both answers from the tree, in which a brick's descendants are the others that fall without it.
fn count_falls(parents: &[usize]) -> Tally {
    let mut descendants = vec![0; parents.len()];
    let mut tally = Tally { safe: 0, falls: 0 };
    // Children land after their parents, so in reverse order each count is complete in time.
    for brick in (1..parents.len()).rev() {
        if descendants[brick] == 0 {
            tally.safe += 1;
        }
        tally.falls += descendants[brick];
        descendants[parents[brick]] += descendants[brick] + 1;
    }
    tally
}
