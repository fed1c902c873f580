//! The pushes that each box would need if it were alone in the room.
//!
//! If a level takes more pushes than those add up to, its boxes get in each other's way.

use pathfinding::prelude::{Matrix, kuhn_munkres_min};

use crate::{
    pulls::{Position, Pulls},
    room::{Cell, Cells, Room, each, has, only},
};

pub(crate) struct LoneBoxes {
    /// For each cell: a goal's index, the pusher's region, and the pushes to that goal from there.
    ways: Vec<Vec<(usize, Cells, usize)>>,
}

impl LoneBoxes {
    pub(crate) fn new(room: &Room, goals: Cells) -> Self {
        let mut ways = vec![Vec::new(); room.places.len()];
        for (index, goal) in each(goals).enumerate() {
            let pulls = Pulls::new(room, only(goal), usize::MAX, |_| 0);
            for (pushes, layer) in pulls.layers.iter().enumerate() {
                for Position { boxes, region, .. } in &pulls.positions[layer.clone()] {
                    ways[boxes.trailing_zeros() as usize].push((index, *region, pushes));
                }
            }
        }
        Self { ways }
    }

    /// The fewest pushes from `cell` to any goal.
    pub(crate) fn pushes_to_goal(&self, cell: Cell) -> usize {
        self.ways[cell].iter().map(|&(.., pushes)| pushes).min().unwrap_or(0)
    }

    /// The fewest pushes in all, if the boxes could pass through each other.
    pub(crate) fn lower_bound(&self, boxes: Cells, pusher: Cell) -> usize {
        /// More than any way takes.
        const NO_WAY: i32 = 1 << 20;
        let count = boxes.count_ones() as usize;
        let mut pushes = Matrix::new(count, count, NO_WAY);
        for (row, cell) in each(boxes).enumerate() {
            for &(goal, _, way) in
                self.ways[cell].iter().filter(|&&(_, region, _)| has(region, pusher))
            {
                pushes[(row, goal)] = way as i32;
            }
        }
        kuhn_munkres_min(&pushes).0 as usize
    }
}
