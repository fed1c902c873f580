//! The settled bricks and their support graph: the working behind the answers.

mod landing;

pub(crate) use landing::Landing;

use crate::model::Brick;

/// Bricks at rest, numbered as in their [`Snapshot`](crate::Snapshot).
///
/// Methods that take a brick panic if there is none with that number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tower {
    bricks: Vec<Brick>,
    rests_on: Vec<Vec<usize>>,
    carries: Vec<Vec<usize>>,
    pub(crate) landing: Landing,
}

impl Tower {
    /// Settles `bricks`, which have settled before without an error.
    pub(crate) fn new(bricks: &[Brick]) -> Self {
        let mut rests_on = vec![Vec::new(); bricks.len()];
        let mut carries = vec![Vec::new(); bricks.len()];
        let landing = Landing::new(bricks, |upper, lower| {
            rests_on[upper].push(lower);
            carries[lower].push(upper);
        });
        for neighbours in rests_on.iter_mut().chain(&mut carries) {
            neighbours.sort_unstable();
        }
        Self { bricks: landing.at_rest(bricks).collect(), rests_on, carries, landing }
    }

    /// Where each brick came to rest.
    pub fn bricks(&self) -> &[Brick] {
        &self.bricks
    }

    /// The bricks directly under this one, in order. One on the ground has none.
    pub fn rests_on(&self, brick: usize) -> &[usize] {
        &self.rests_on[brick]
    }

    /// The bricks directly on top of this one, in order.
    pub fn carries(&self, brick: usize) -> &[usize] {
        &self.carries[brick]
    }

    /// How many others would fall without this brick. It is safe to remove if none would.
    pub fn falls(&self, brick: usize) -> usize {
        self.landing.falls(brick)
    }

    /// The others that would fall without this brick, each after all that it rests on.
    pub fn chain_reaction(&self, brick: usize) -> Vec<usize> {
        self.landing.chain_reaction(brick)
    }
}
