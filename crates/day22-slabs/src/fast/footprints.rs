//! Settles bricks of any size and spacing, with a bounding volume hierarchy: a binary tree of
//! bounding boxes over their footprints, which are their outlines as seen from above.
//!
//! Each distinct footprint is a leaf, which remembers the last brick to land with it. Each branch
//! knows the bounds of its leaves and their greatest height. A falling brick skips the branches
//! that it misses, and those too low to matter, so the cost follows the crossings between
//! footprints and never the size of a coordinate.

use super::dominators::{GROUND, Rank};
use crate::model::{Brick, X, Y, Z};

/// Why bricks could not be settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SettleError {
    /// These two, by their place in the input, share a cube.
    Overlap(usize, usize),
    /// Their footprints cross more often than this limit.
    Crossings(u64),
}

/// Footprints looked at to choose how a branch divides.
const SAMPLE: usize = 16;

/// The four sides of a rectangle. It is an array so that a branch can choose a side to sort by.
type Rectangle = [i64; 4];
const LOW_X: usize = 0;
const LOW_Y: usize = 1;
const HIGH_X: usize = 2;
const HIGH_Y: usize = 3;

#[derive(Clone, Copy, Default)]
struct Node {
    bounds: Rectangle,
    /// The greatest height of a landed brick.
    top: i64,
    /// The greatest height that one of them reached before it fell.
    reached: i64,
}

/// A run of leaves. Its node comes first, then its lower half's nodes, then its upper half's.
#[derive(Clone, Copy)]
struct Branch {
    node: usize,
    first: usize,
    leaves: usize,
}

impl Branch {
    fn halves(self) -> [Self; 2] {
        let Self { node, first, leaves } = self;
        let half = leaves / 2;
        // A tree over `half` leaves has `2 * half - 1` nodes.
        let lower = Self { node: node + 1, first, leaves: half };
        [lower, Self { node: node + 2 * half, first: first + half, leaves: leaves - half }]
    }
}

pub(crate) struct Footprints<'a> {
    bricks: &'a [Brick],
    /// The bricks from the lowest up. Ties keep the order of the input.
    order: Vec<u32>,
    nodes: Vec<Node>,
    /// Each brick's leaf.
    leaf_of: Vec<u32>,
    /// The last brick to land on each leaf.
    last: Vec<Rank>,
    /// The stack of the depth-first search, kept to reuse its memory.
    pending: Vec<Branch>,
    supporters: Vec<Rank>,
    crossings: u64,
    max_crossings: u64,
}

impl<'a> Footprints<'a> {
    pub(crate) fn new(bricks: &'a [Brick], max_crossings: u64) -> Self {
        let mut order: Vec<u32> = (0..bricks.len() as u32).collect();
        order.sort_by_cached_key(|&index| bricks[index as usize].low[Z]);
        let mut sorted: Vec<_> = bricks.iter().map(footprint).zip(0u32..).collect();
        sorted.sort_unstable();
        // A leaf starts as a footprint, and the first brick that has it.
        let mut leaf_of = vec![0; bricks.len()];
        for alike in sorted.chunk_by(|one, other| one.0 == other.0) {
            let (_, first_brick) = alike[0];
            for &(_, brick) in alike {
                leaf_of[brick as usize] = first_brick;
            }
        }
        sorted.dedup_by_key(|(footprint, _)| *footprint);

        let mut nodes = Vec::with_capacity(2 * sorted.len());
        grow(&mut nodes, &mut sorted);
        // Growing the tree reordered the leaves, so name each by its final place.
        let mut places = vec![0; bricks.len()];
        for (place, &(_, brick)) in (0..).zip(&sorted) {
            places[brick as usize] = place;
        }
        for leaf in &mut leaf_of {
            *leaf = places[*leaf as usize];
        }

        Self {
            bricks,
            order,
            nodes,
            leaf_of,
            last: vec![GROUND; sorted.len()],
            pending: Vec::new(),
            supporters: Vec::new(),
            crossings: 0,
            max_crossings,
        }
    }

    /// Leaves out the brick at index `removed`.
    #[cfg(feature = "tools")]
    pub(crate) fn without(mut self, removed: usize) -> Self {
        self.order.retain(|&index| index as usize != removed);
        self
    }

    /// Lands every brick. `landed` is told each one's index, its new bottom and its supporters.
    pub(crate) fn settle(
        mut self,
        mut landed: impl FnMut(usize, i64, &[Rank]),
    ) -> Result<(), SettleError> {
        for rank in 1..=self.order.len() {
            let index = self.order[rank - 1] as usize;
            let height = self.find_supporters(index)?;
            self.place(index, rank as Rank, height);
            landed(index, height + 1, &self.supporters);
        }
        Ok(())
    }

    fn root(&self) -> Branch {
        Branch { node: 0, first: 0, leaves: self.last.len() }
    }

    /// Finds the highest bricks below the one at `index`, and returns their height.
    fn find_supporters(&mut self, index: usize) -> Result<i64, SettleError> {
        let outline = footprint(&self.bricks[index]);
        let bottom = self.bricks[index].low[Z];
        let mut height = 0;
        self.supporters.clear();
        self.pending.push(self.root());
        while let Some(branch) = self.pending.pop() {
            let node = &self.nodes[branch.node];
            // A branch matters if it may hold a supporter, or a brick that this one overlaps.
            let matters = node.top >= height.max(1) || node.reached >= bottom;
            if !matters || !cross(&node.bounds, &outline) {
                continue;
            }
            self.crossings += 1;
            if branch.leaves > 1 {
                // The taller half goes first, so that the other can often be skipped.
                let [a, b] = branch.halves();
                let a_is_taller = self.nodes[a.node].top > self.nodes[b.node].top;
                self.pending.extend(if a_is_taller { [b, a] } else { [a, b] });
                continue;
            }
            let rank = self.last[branch.first];
            if node.reached >= bottom {
                return Err(SettleError::Overlap(self.order[rank as usize - 1] as usize, index));
            }
            if node.top > height {
                self.supporters.clear();
                height = node.top;
            }
            self.supporters.push(rank);
        }
        if self.crossings > self.max_crossings {
            return Err(SettleError::Crossings(self.max_crossings));
        }
        Ok(height)
    }

    /// Records the brick at `index` as resting at `height`.
    fn place(&mut self, index: usize, rank: Rank, height: i64) {
        let brick = &self.bricks[index];
        let leaf = self.leaf_of[index] as usize;
        self.last[leaf] = rank;
        let mut branch = self.root();
        loop {
            let node = &mut self.nodes[branch.node];
            node.top = node.top.max(height + brick.length(Z));
            node.reached = node.reached.max(brick.high[Z]);
            if branch.leaves == 1 {
                return;
            }
            let halves = branch.halves();
            branch = halves[usize::from(leaf >= halves[1].first)];
        }
    }
}

/// Appends the nodes over `leaves`, which it reorders, and returns their bounds.
fn grow(nodes: &mut Vec<Node>, leaves: &mut [(Rectangle, u32)]) -> Rectangle {
    let node = nodes.len();
    nodes.push(Node { bounds: leaves[0].0, ..Node::default() });
    if leaves.len() > 1 {
        let side = best_side(leaves);
        let half = leaves.len() / 2;
        leaves.select_nth_unstable_by_key(half, |(footprint, _)| footprint[side]);
        let (lower, upper) = leaves.split_at_mut(half);
        nodes[node].bounds = enclosing(grow(nodes, lower), grow(nodes, upper));
    }
    nodes[node].bounds
}

/// The side of a rectangle to sort by, so that the two halves cover the least area.
fn best_side(leaves: &[(Rectangle, u32)]) -> usize {
    let size = leaves.len().min(SAMPLE);
    let mut sample: [Rectangle; SAMPLE] =
        std::array::from_fn(|i| leaves[i % size * leaves.len() / size].0);
    let area = |half: &[Rectangle]| {
        let [x, y, far_x, far_y] = half.iter().copied().fold(half[0], enclosing);
        i128::from(far_x - x + 1) * i128::from(far_y - y + 1)
    };
    let covered = |&side: &usize| {
        sample[..size].select_nth_unstable_by_key(size / 2, |footprint| footprint[side]);
        area(&sample[..size / 2]) + area(&sample[size / 2..size])
    };
    (LOW_X..HIGH_Y + 1).min_by_key(covered).unwrap_or(LOW_X)
}

fn footprint(brick: &Brick) -> Rectangle {
    [brick.low[X], brick.low[Y], brick.high[X], brick.high[Y]]
}

fn enclosing(a: Rectangle, b: Rectangle) -> Rectangle {
    [
        a[LOW_X].min(b[LOW_X]),
        a[LOW_Y].min(b[LOW_Y]),
        a[HIGH_X].max(b[HIGH_X]),
        a[HIGH_Y].max(b[HIGH_Y]),
    ]
}

fn cross(a: &Rectangle, b: &Rectangle) -> bool {
    a[LOW_X] <= b[HIGH_X] && b[LOW_X] <= a[HIGH_X] && a[LOW_Y] <= b[HIGH_Y] && b[LOW_Y] <= a[HIGH_Y]
}
