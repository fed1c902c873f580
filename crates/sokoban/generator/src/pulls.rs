//! Breadth-first search backward from the goals, by pulling boxes.
//!
//! Every position that it reaches can be solved, by undoing the pulls. And since the search goes
//! layer by layer, a position's layer is its fewest pushes.
//!
//! With many boxes the layers grow too large. Only the positions farthest from the goals are then
//! kept, which is *beam search*. Those can still be solved, but perhaps in fewer pushes.

use std::{cmp::Reverse, ops::Range};

use rustc_hash::FxHashMap;

use crate::room::{Cell, Cells, Room, each, has, only};

/// The most positions in a layer.
const BEAM_WIDTH: usize = 1500;

#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) boxes: Cells,
    /// Where the pusher can walk.
    pub(crate) region: Cells,
    /// The pull that first led here: the position before it, the box's cell after it, and the side
    /// that it was pulled to. In the first layer these mean nothing.
    parent: u32,
    pulled: u8,
    side: u8,
}

/// A box's cell, and the side of it that the pusher stands on.
pub(crate) type Push = (Cell, usize);

pub(crate) struct Pulls {
    pub(crate) positions: Vec<Position>,
    /// The positions that take each number of pulls.
    pub(crate) layers: Vec<Range<usize>>,
    /// How many layers the beam has not narrowed. In those, the pulls are the fewest pushes.
    pub(crate) exact_layers: usize,
}

impl Pulls {
    /// Makes up to `most_pulls`. In a beam, the boxes' cells are scored by their `pushes_to_goal`.
    pub(crate) fn new(
        room: &Room,
        goals: Cells,
        most_pulls: usize,
        pushes_to_goal: impl Fn(Cell) -> usize,
    ) -> Self {
        let mut positions = Vec::new();
        // The pusher may finish in any region.
        let mut rest = room.floor & !goals;
        while let Some(cell) = each(rest).next() {
            let region = room.region(cell, goals);
            positions.push(Position { boxes: goals, region, parent: 0, pulled: 0, side: 0 });
            rest &= !region;
        }
        // For each layout of boxes, the cells that the pusher has been able to reach. A pull that
        // ends on one of those is nothing new, which is known without a flood fill.
        let mut seen = FxHashMap::from_iter([(goals, room.floor)]);
        let mut layers = Vec::new();
        let mut exact_layers = usize::MAX;
        let mut layer = 0..positions.len();
        while !layer.is_empty() {
            layers.push(layer.clone());
            if layers.len() > most_pulls {
                break;
            }
            for parent in layer.clone() {
                add_pulls(room, parent, &mut positions, &mut seen);
            }
            if positions.len() - layer.end > BEAM_WIDTH {
                let score =
                    |position: &Position| each(position.boxes).map(&pushes_to_goal).sum::<usize>();
                positions[layer.end..].sort_by_cached_key(|position| Reverse(score(position)));
                positions.truncate(layer.end + BEAM_WIDTH);
                // What is left of this layer is still exact.
                exact_layers = exact_layers.min(layers.len() + 1);
            }
            layer = layer.end..positions.len();
        }
        Self { positions, layers, exact_layers }
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.layers.len() <= self.exact_layers
    }

    /// The pushes that solve the position with this `index`.
    pub(crate) fn solution(&self, mut index: usize) -> Vec<Push> {
        let mut pushes = Vec::new();
        while !self.layers[0].contains(&index) {
            let Position { parent, pulled, side, .. } = self.positions[index];
            pushes.push((pulled.into(), side.into()));
            index = parent as usize;
        }
        pushes
    }
}

/// Adds each position that is one pull from the `parent`, and has not been `seen`.
fn add_pulls(
    room: &Room,
    parent: usize,
    positions: &mut Vec<Position>,
    seen: &mut FxHashMap<Cells, Cells>,
) {
    let Position { boxes, region, .. } = positions[parent];
    for from in each(boxes) {
        for side in 0..4 {
            let to = room.next(from, side);
            let pusher = room.next(to, side);
            if !(has(region, to) && has(region, pusher)) {
                continue;
            }
            let boxes = boxes ^ only(from) ^ only(to);
            let reached = seen.entry(boxes).or_default();
            if !has(*reached, pusher) {
                let region = room.region(pusher, boxes);
                *reached |= region;
                let (parent, pulled, side) = (parent as u32, to as u8, side as u8);
                positions.push(Position { boxes, region, parent, pulled, side });
            }
        }
    }
}
