//! Snapshots for `check`: traps, random ones, and ways to simplify one.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use puzzle_core::{Cases, Mistake, Random, Variety, stretches, without};
use puzzle_parse::{Result, count};
use rand::RngExt;

use super::mistakes;
use crate::{
    Brick, Slabs, Snapshot,
    generate::{self, FLOOR},
    model::{X, Y, Z},
    puzzle::text,
};

/// The fewest bricks that count as the official size.
const MANY: usize = 1000;

impl Cases for Slabs {
    const DATE: (u16, u8) = (2023, 22);
    const SIZES: &[usize] = &[3, 5, 8, 12, 20, 40, 100];
    const EDGE_CASES: &[&str] = &[
        "0,0,1~1,0,1\n1,0,3~1,1,3\n",
        // Apart, at the far corner of the floor.
        "0,0,1~0,0,1\n9,9,7~9,9,7\n",
        // Out of order.
        "0,0,3~2,0,3\n0,0,1~0,2,1\n2,0,1~2,1,1\n",
        // Touching in two cells.
        "0,0,1~1,0,1\n0,0,2~1,0,2\n1,1,1~1,1,1\n",
        // On an upright brick and a flat one.
        "0,0,1~0,0,2\n1,0,1~1,1,1\n0,0,3~1,0,3\n",
        // On two bricks that fall together.
        "0,0,1~2,0,1\n0,0,2~0,2,2\n2,0,2~2,2,2\n0,2,3~2,2,3\n",
        "0,0,4~0,0,4\n",
        "0,0,1~1,1,1\n1,1,2~1,1,2\n",
        "2,0,1~0,0,1\n1,0,3~1,0,2\n",
        "-1,0,1~-1,0,1\n9,0,2~9,0,2\n10,0,1~12,0,1\n",
    ];
    const HAS_ODDITIES: bool = true;

    fn draw(random: &mut Random, count: Option<usize>, variety: Variety) -> Result<String> {
        let Some(count) = count else { return Ok(text(&generate::bricks(random, None)?)) };
        // A narrow floor makes a few bricks meet.
        let side = random.random_range(2..=FLOOR.min(2 + count as i64 / 3));
        let mut bricks = generate::over_floor(random, count, side);
        if variety == Variety::Wild {
            // Wider bricks, moved so that some lie off the official floor.
            let scale = random.random_range(1..=2);
            let shift = random.random_range(-3..=FLOOR);
            for (brick, axis) in iproduct!(0..count, [X, Y]) {
                let Brick { low, high } = &mut bricks[brick];
                low[axis] = low[axis] * scale + shift;
                high[axis] = (high[axis] + 1) * scale - 1 + shift;
            }
        }
        Ok(text(&bricks))
    }

    fn keeps_guarantees(snapshot: &Snapshot) -> bool {
        let is_usual = |brick: &Brick| {
            [X, Y, Z].into_iter().filter(|&axis| brick.length(axis) > 1).count() <= 1
                && [X, Y].into_iter().all(|axis| 0 <= brick.low[axis] && brick.high[axis] < FLOOR)
        };
        let bricks = snapshot.bricks();
        bricks.len() > 1 && bricks.iter().all(is_usual)
    }

    fn is_full_size(snapshot: &Snapshot) -> bool {
        snapshot.bricks().len() >= MANY
    }

    fn oddity(snapshot: &Snapshot) -> Option<&'static str> {
        let bricks = snapshot.bricks();
        let least = |axis| bricks.iter().map(|brick| brick.low[axis]).min();
        let most = |axis| bricks.iter().map(|brick| brick.high[axis]).max();
        if least(Z) != Some(1) {
            Some("no brick that starts on the ground")
        } else if least(X) != Some(0) || least(Y) != Some(0) || most(X) != most(Y) {
            Some("bricks that do not span a square floor from 0,0")
        } else {
            None
        }
    }

    fn measure(snapshot: &Snapshot) -> String {
        count(snapshot.bricks().len(), "brick")
    }

    fn simpler(snapshot: &Snapshot) -> impl Iterator<Item = String> {
        let bricks = snapshot.bricks();
        let sorted = bricks.iter().copied().sorted_by_key(|brick| brick.low[Z]).collect_vec();
        let settled_or_sorted = [snapshot.tower().bricks().to_vec(), sorted.clone()];
        // Bricks that matter to each other are near in height, wherever their lines are.
        let fewer = stretches(bricks.len()).map(move |cut| {
            let kept = without(&sorted, cut).into_iter().collect::<HashSet<_>>();
            bricks.iter().copied().filter(|brick| kept.contains(brick)).collect()
        });
        // Moves some bricks halfway to the origin, or to the ground.
        let nearer = iproduct!(stretches(bricks.len()), [Z, X, Y]).map(|(some, axis)| {
            let mut bricks = bricks.to_vec();
            let least = bricks[some.clone()].iter().map(|brick| brick.low[axis]).min().unwrap_or(0);
            let gap = least - i64::from(axis == Z);
            for brick in &mut bricks[some] {
                let step = gap - gap / 2;
                brick.low[axis] -= step;
                brick.high[axis] -= step;
            }
            bricks
        });
        let shorter =
            iproduct!(0..bricks.len(), [X, Y, Z], [false, true]).map(|(index, axis, at_start)| {
                let mut bricks = bricks.to_vec();
                let Brick { low, high } = &mut bricks[index];
                let loss = i64::from(low[axis] < high[axis]);
                if at_start {
                    low[axis] += loss;
                } else {
                    high[axis] -= loss;
                }
                bricks
            });
        settled_or_sorted
            .into_iter()
            .chain(fewer)
            .chain(nearer)
            .chain(shorter)
            .map(|bricks| text(&bricks))
    }

    fn mistakes() -> Vec<Mistake<Snapshot>> {
        mistakes::all()
    }
}
