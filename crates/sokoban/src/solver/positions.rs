//! Positions, each stored once, with the one that it was reached from.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{
    budget::{bytes_of, make_room},
    maze::Cell,
};

pub(super) type Id = u32;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// Once stored, the first cell that the pusher can walk to, as all those are alike.
    pub(super) pusher: Cell,
    /// Sorted.
    pub(super) boxes: Vec<Cell>,
}

impl Position {
    pub(super) fn apply(&mut self, haul: Haul) {
        self.boxes.retain(|&cell| cell != haul.from);
        self.boxes.insert(self.boxes.partition_point(|&cell| cell < haul.to), haul.to);
        self.pusher = haul.pusher;
    }

    pub(super) fn after(&self, haul: Haul) -> Self {
        let mut next = self.clone();
        next.apply(haul);
        next
    }
}

/// One box moved any distance, and where that leaves the pusher.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Haul {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) pusher: Cell,
}

/// Whole positions are compared, not just their hashes, so that an exhausted search is a proof.
pub(super) struct Positions {
    /// The pusher and then the boxes, for each in turn.
    cells: Vec<Cell>,
    stride: usize,
    ids: HashTable<Id>,
    pub(super) parents: Vec<Option<Id>>,
}

impl Positions {
    pub(super) fn new(boxes: usize) -> Self {
        Self { cells: Vec::new(), stride: boxes + 1, ids: HashTable::new(), parents: Vec::new() }
    }

    pub(super) fn find(&self, position: &Position) -> Option<Id> {
        let wanted = (position.pusher, &position.boxes[..]);
        self.ids
            .find(FxBuildHasher.hash_one(wanted), |&id| {
                stored(&self.cells, self.stride, id) == wanted
            })
            .copied()
    }

    /// Adds a position that is not there yet.
    pub(super) fn add(&mut self, position: &Position, parent: Option<Id>) -> Id {
        let id = self.parents.len() as Id;
        make_room(&mut self.parents, 1);
        make_room(&mut self.cells, self.stride);
        self.parents.push(parent);
        self.cells.push(position.pusher);
        self.cells.extend(&position.boxes);
        let hash = |&id: &Id| FxBuildHasher.hash_one(stored(&self.cells, self.stride, id));
        self.ids.insert_unique(hash(&id), id, hash);
        id
    }

    pub(super) fn get(&self, id: Id) -> Position {
        let (pusher, boxes) = stored(&self.cells, self.stride, id);
        Position { pusher, boxes: boxes.to_vec() }
    }

    /// This position, and each before it back to the start of the search.
    pub(super) fn ancestry(&self, id: Id) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(id), |&id| self.parents[id as usize]).map(|id| self.get(id))
    }

    /// The way from the start to the goals, through a position that both searches have.
    pub(super) fn joined(
        [forward, backward]: [&Self; 2],
        meeting: &Position,
    ) -> Option<Vec<Position>> {
        let mut path: Vec<_> = forward.ancestry(forward.find(meeting)?).collect();
        path.reverse();
        path.extend(backward.ancestry(backward.find(meeting)?).skip(1));
        Some(path)
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.cells) + bytes_of(&self.parents) + self.ids.allocation_size()
    }
}

fn stored(cells: &[Cell], stride: usize, id: Id) -> (Cell, &[Cell]) {
    let cells = &cells[id as usize * stride..][..stride];
    (cells[0], &cells[1..])
}
