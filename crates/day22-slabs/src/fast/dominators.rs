//! The dominator tree, grown a leaf at a time.
//!
//! Most lowest common ancestors are a few steps away, but twin towers joined by many bridges would
//! make stepping quadratic. So once the steps add up, each node gets one jump pointer to a farther
//! ancestor (Myers, "An applicative random-access stack", 1983). Jump lengths follow the
//! skew-binary numbers (1, 1, 3, 1, 1, 3, 7, ...), which puts any ancestor a logarithmic number of
//! hops away.

use crate::model::Tally;

/// A brick's place in the order of landing, from 1.
pub(crate) type Rank = u32;
/// Stands in for a brick below those that rest on nothing.
pub(crate) const GROUND: Rank = 0;

/// Single steps allowed, on average, for each brick.
const MAX_STEPS_PER_BRICK: usize = 8;

#[derive(Debug, Clone, Copy, Default)]
struct Node {
    parent: Rank,
    jump: Rank,
    depth: u32,
}

/// Nodes are ranks. The root is the ground.
#[derive(Debug, Clone)]
pub(crate) struct Dominators {
    /// Each node's immediate dominator.
    parents: Vec<Rank>,
    /// The nodes that have been given jumps so far.
    nodes: Vec<Node>,
    steps_left: usize,
}

impl Dominators {
    pub(crate) fn with_capacity(bricks: usize) -> Self {
        let mut parents = Vec::with_capacity(bricks + 1);
        parents.push(GROUND);
        Self { parents, nodes: vec![Node::default()], steps_left: MAX_STEPS_PER_BRICK * bricks }
    }

    /// Adds the next brick to land, as a child of `parent`, and returns its rank.
    #[inline(always)]
    pub(crate) fn add(&mut self, parent: Rank) -> Rank {
        let rank = self.parents.len() as Rank;
        self.parents.push(parent);
        rank
    }

    /// Adds the next brick to land, given the bricks that it rests on, and returns its parent.
    pub(crate) fn add_on(&mut self, supporters: &[Rank]) -> Rank {
        let parent = supporters
            .iter()
            .copied()
            .reduce(|a, b| self.lowest_common_ancestor(a, b))
            .unwrap_or(GROUND);
        self.add(parent);
        parent
    }

    /// The lowest common ancestor of two nodes.
    #[inline(always)]
    pub(crate) fn lowest_common_ancestor(&mut self, mut one: Rank, mut other: Rank) -> Rank {
        // Whichever landed later cannot be the other's ancestor.
        while one != other {
            let Some(left) = self.steps_left.checked_sub(1) else {
                return self.ancestor_by_jumps(one, other);
            };
            self.steps_left = left;
            // Branchless: which of the two is later is close to random.
            let later = one.max(other);
            other = one.min(other);
            one = self.parents[later as usize];
        }
        one
    }

    #[inline(never)]
    fn ancestor_by_jumps(&mut self, one: Rank, other: Rank) -> Rank {
        while self.nodes.len() <= one.max(other) as usize {
            self.add_jump();
        }
        // Bring both to one depth, then climb together, jumping whenever that keeps them apart.
        let is_deeper = self.node(one).depth > self.node(other).depth;
        let (mut deep, mut shallow) = if is_deeper { (one, other) } else { (other, one) };
        let depth = self.node(shallow).depth;
        while self.node(deep).depth > depth {
            let Node { parent, jump, .. } = self.node(deep);
            deep = if self.node(jump).depth >= depth { jump } else { parent };
        }
        while deep != shallow {
            let (a, b) = (self.node(deep), self.node(shallow));
            (deep, shallow) =
                if a.jump == b.jump { (a.parent, b.parent) } else { (a.jump, b.jump) };
        }
        deep
    }

    fn add_jump(&mut self) {
        let parent = self.parents[self.nodes.len()];
        let above = self.node(parent);
        let next = self.node(above.jump);
        // Two jumps of one length in a row merge, with the step to the parent, into a longer one.
        let merges = above.depth - next.depth == next.depth - self.node(next.jump).depth;
        let jump = std::hint::select_unpredictable(merges, next.jump, parent);
        self.nodes.push(Node { parent, jump, depth: above.depth + 1 });
    }

    fn node(&self, rank: Rank) -> Node {
        self.nodes[rank as usize]
    }

    /// A brick falls without any one of its ancestors, so the falls add up to the bricks' depths.
    pub(crate) fn tally(self) -> Tally {
        // To save memory, each node's parent is replaced by the number of bricks on its way to the
        // ground, itself included. A parent comes before its children, so it has that by then.
        let mut nodes = self.parents;
        let mut is_leaf = vec![true; nodes.len()];
        let mut falls = 0;
        for brick in 1..nodes.len() {
            let parent = nodes[brick] as usize;
            let ancestors = nodes[parent];
            is_leaf[parent] = false;
            falls += u64::from(ancestors);
            nodes[brick] = ancestors + 1;
        }
        let safe: u32 = is_leaf[1..].iter().map(|&is_leaf| u32::from(is_leaf)).sum();
        Tally { safe: safe.into(), falls }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use puzzle_testing::seeded;

    use super::*;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn jumps_and_steps_meet_at_the_same_node(backs in prop::collection::vec(0..4u32, 1..80)) {
            let mut tree = Dominators::with_capacity(1 << 16);
            for (last, &back) in (0u32..).zip(&backs) {
                tree.add(last.saturating_sub(back));
            }
            for (one, other) in itertools::iproduct!(0..=backs.len() as Rank, 0..=backs.len() as Rank) {
                prop_assert_eq!(tree.ancestor_by_jumps(one, other), tree.lowest_common_ancestor(one, other));
            }
        }
    }
}
