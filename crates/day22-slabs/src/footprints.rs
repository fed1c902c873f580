//! Settles bricks of any size and spacing, with a tree of bounding boxes over their footprints.
//!
//! Each distinct footprint is a leaf, which remembers the last brick to land with it. Each branch
//! knows the bounds of its leaves and their greatest height. A falling brick skips the branches
//! that it misses, and those too low to matter, so the cost follows the crossings between
//! footprints and never the size of a coordinate.

use crate::{
    Brick,
    brick::{X, Y, Z},
    dominators::{GROUND, Rank},
    solver::Trouble,
};

/// Footprints looked at to choose how a branch divides.
const SAMPLE: usize = 16;

/// Least x and y, then greatest x and y.
type Rectangle = [i64; 4];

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
        let (Self { node, first, leaves }, half) = (self, self.leaves / 2);
        let lower = Self { node: node + 1, first, leaves: half };
        [lower, Self { node: node + 2 * half, first: first + half, leaves: leaves - half }]
    }
}

pub(crate) struct Footprints<'a> {
    bricks: &'a [Brick],
    /// The bricks from the lowest up. Ties keep the order of the input.
    order: Vec<u32>,
    nodes: Vec<Node>,
    /// Each brick's leaf, and each leaf's last brick.
    leaf_of: Vec<u32>,
    last: Vec<Rank>,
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
            alike.iter().for_each(|&(_, brick)| leaf_of[brick as usize] = alike[0].1);
        }
        sorted.dedup_by_key(|(footprint, _)| *footprint);

        let mut nodes = Vec::with_capacity(2 * sorted.len());
        grow(&mut nodes, &mut sorted);
        let mut places = vec![0; bricks.len()];
        (0..).zip(&sorted).for_each(|(place, &(_, brick))| places[brick as usize] = place);
        leaf_of.iter_mut().for_each(|leaf| *leaf = places[*leaf as usize]);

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
    ) -> Result<(), Trouble> {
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
    fn find_supporters(&mut self, index: usize) -> Result<i64, Trouble> {
        let (shadow, bottom) = (footprint(&self.bricks[index]), self.bricks[index].low[Z]);
        let mut height = 0;
        self.supporters.clear();
        self.pending.push(self.root());
        while let Some(branch) = self.pending.pop() {
            let node = &self.nodes[branch.node];
            let matters = node.top >= height.max(1) || node.reached >= bottom;
            if !matters || !cross(&node.bounds, &shadow) {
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
                return Err(Trouble::Overlap(self.order[rank as usize - 1] as usize, index));
            }
            if node.top > height {
                self.supporters.clear();
                height = node.top;
            }
            self.supporters.push(rank);
        }
        if self.crossings > self.max_crossings {
            return Err(Trouble::Crossings(self.max_crossings));
        }
        Ok(height)
    }

    /// Records the brick at `index` as resting at `height`.
    fn place(&mut self, index: usize, rank: Rank, height: i64) {
        let (brick, leaf) = (&self.bricks[index], self.leaf_of[index] as usize);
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
        let (side, half) = (best_side(leaves), leaves.len() / 2);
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
    (0..4).min_by_key(covered).unwrap_or(0)
}

fn footprint(brick: &Brick) -> Rectangle {
    [brick.low[X], brick.low[Y], brick.high[X], brick.high[Y]]
}

fn enclosing(a: Rectangle, b: Rectangle) -> Rectangle {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

fn cross(a: &Rectangle, b: &Rectangle) -> bool {
    a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]
}
