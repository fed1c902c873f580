//! The dominator tree, grown a leaf at a time.
//!
//! Beside its parent each node keeps one jump to a farther ancestor. Jump lengths follow the
//! skew-binary numbers (1, 1, 3, 1, 1, 3, 7, ...), so any ancestor is a logarithmic number of hops
//! away. Without them, twin towers joined by many bridges would take quadratic time.

use std::hint::select_unpredictable as select;

use crate::solver::{GROUND, Rank};

/// The two answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) safe: u64,
    pub(crate) falls: u64,
}

#[derive(Debug, Clone, Copy, Default)]
struct Node {
    parent: Rank,
    jump: Rank,
    depth: u32,
    bears_load: bool,
}

/// Nodes are ranks. The root is the ground.
#[derive(Debug, Clone)]
pub(crate) struct Dominators(Vec<Node>);

impl Dominators {
    pub(crate) fn with_capacity(bricks: usize) -> Self {
        let mut nodes = Vec::with_capacity(bricks + 1);
        nodes.push(Node::default());
        Self(nodes)
    }

    /// Adds the next brick to land, below `parent`.
    #[inline(always)]
    pub(crate) fn add(&mut self, parent: Rank) {
        self.0[parent as usize].bears_load = true;
        let above = self.node(parent);
        let next = self.node(above.jump);
        let even = above.depth - next.depth == next.depth - self.node(next.jump).depth;
        let jump = select(even, next.jump, parent);
        self.0.push(Node { parent, jump, depth: above.depth + 1, bears_load: false });
    }

    /// The nearest common ancestor.
    #[inline(always)]
    pub(crate) fn meet(&self, one: Rank, other: Rank) -> Rank {
        let is_deeper = self.node(one).depth > self.node(other).depth;
        let (mut deep, mut shallow) = select(is_deeper, (one, other), (other, one));
        let depth = self.node(shallow).depth;
        while self.node(deep).depth > depth {
            let Node { parent, jump, .. } = self.node(deep);
            deep = select(self.node(jump).depth >= depth, jump, parent);
        }
        while deep != shallow {
            let (a, b) = (self.node(deep), self.node(shallow));
            (deep, shallow) = select(a.jump != b.jump, (a.jump, b.jump), (a.parent, b.parent));
        }
        deep
    }

    /// The nearest brick without which this one falls.
    pub(crate) fn parent(&self, rank: Rank) -> Option<Rank> {
        Some(self.node(rank).parent).filter(|&parent| parent != GROUND)
    }

    pub(crate) fn tally(&self) -> Tally {
        let bricks = &self.0[1..];
        Tally {
            safe: bricks.iter().map(|node| u64::from(!node.bears_load)).sum(),
            falls: bricks.iter().map(|node| u64::from(node.depth - 1)).sum(),
        }
    }

    #[inline(always)]
    fn node(&self, rank: Rank) -> Node {
        self.0[rank as usize]
    }
}
