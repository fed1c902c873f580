//! The settled bricks and their support graph: the working behind the answers.

use crate::{
    Brick,
    dominators::{Dominators, GROUND},
    footprints::Footprints,
};

/// Bricks at rest, numbered as in their [`Snapshot`](crate::Snapshot).
///
/// Methods that take a brick panic if there is none with that number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tower {
    bricks: Vec<Brick>,
    rests_on: Vec<Vec<usize>>,
    carries: Vec<Vec<usize>>,
    /// For each brick, the nearest one without which it falls.
    keystones: Vec<Option<usize>>,
    falls: Vec<usize>,
    /// The bricks in the order that they landed.
    pub(crate) order: Vec<usize>,
}

impl Tower {
    /// Settles `bricks`, which have settled before without trouble.
    pub(crate) fn new(bricks: &[Brick]) -> Self {
        let count = bricks.len();
        let mut tower = Self {
            bricks: bricks.to_vec(),
            rests_on: vec![Vec::new(); count],
            carries: vec![Vec::new(); count],
            keystones: vec![None; count],
            falls: vec![0; count],
            order: Vec::with_capacity(count),
        };
        let mut tree = Dominators::with_capacity(count);
        let settled = Footprints::new(bricks, u64::MAX).settle(|brick, bottom, supporters| {
            tower.order.push(brick);
            let keystone = Some(tree.add_on(supporters)).filter(|&rank| rank != GROUND);
            let with_rank = |rank| tower.order[rank as usize - 1];
            tower.bricks[brick] = bricks[brick].at_height(bottom);
            tower.keystones[brick] = keystone.map(with_rank);
            tower.rests_on[brick].extend(supporters.iter().copied().map(with_rank));
            tower.rests_on[brick].sort_unstable();
        });
        settled.expect("parsing settled these");
        for (brick, below) in tower.rests_on.iter().enumerate() {
            below.iter().for_each(|&supporter| tower.carries[supporter].push(brick));
        }
        for &brick in tower.order.iter().rev() {
            if let Some(keystone) = tower.keystones[brick] {
                tower.falls[keystone] += tower.falls[brick] + 1;
            }
        }
        tower
    }

    /// Where each brick would come to rest if `removed` were taken out. That one stays as it is.
    #[cfg(feature = "cli")]
    pub(crate) fn without(&self, removed: usize) -> Vec<Brick> {
        let mut others = self.bricks.clone();
        others.remove(removed);
        let mut landed = others.clone();
        if !others.is_empty() {
            let land =
                |brick: usize, bottom, _: &_| landed[brick] = others[brick].at_height(bottom);
            Footprints::new(&others, u64::MAX).settle(land).expect("these have settled before");
        }
        landed.insert(removed, self.bricks[removed]);
        landed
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
        self.falls[brick]
    }

    /// The others that would fall without this brick, each after all that it rests on.
    pub fn chain_reaction(&self, brick: usize) -> Vec<usize> {
        let mut gone = vec![false; self.bricks.len()];
        gone[brick] = true;
        let falls = |&other: &usize| {
            let falls = self.keystones[other].is_some_and(|keystone| gone[keystone]);
            gone[other] |= falls;
            falls
        };
        self.order.iter().copied().filter(falls).collect()
    }
}
