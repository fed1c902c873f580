//! Where the searches meet: a table for each direction, which every search fills and probes.
//!
//! A position that any forward search and any backward search have both reached gives a solution.
//! The tables outlive the searches, so even one that has started again is still of use.
//!
//! An entry is a hash, with the move that first led there. That is far smaller than a position, and
//! the way to it can still be rebuilt by making those moves again.

use std::{hash::BuildHasher, sync::Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{
    analysis::regions,
    budget::hash_table_bytes,
    maze::{Maze, SearchDirection},
    position::{MacroMove, Position},
    search::transposition_table::{Id, TranspositionTable},
};

/// A hash table doubles as it grows, and for a moment holds its old half too.
const ROOM_PER_BYTE: usize = 3;

/// How a position was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    parent_hash: u64,
    macro_move: MacroMove,
}

pub(super) struct MeetingTables {
    /// This and `arrivals` have one entry for each direction.
    starts: [Vec<Position>; 2],
    arrivals: [Mutex<FxHashMap<u64, Arrival>>; 2],
    /// The bytes that each table may fill. After that it is only probed.
    room: usize,
}

impl MeetingTables {
    /// The two tables take at most `bytes`.
    pub(super) fn new(maze: &Maze, bytes: usize) -> Self {
        Self {
            starts: SearchDirection::BOTH.map(|direction| regions::starts(maze, direction)),
            arrivals: Default::default(),
            room: bytes / ROOM_PER_BYTE / SearchDirection::BOTH.len(),
        }
    }

    /// Notes that a search has reached the position `id` of its `table`. Gives a solution, if the
    /// opposite direction has been there.
    pub(super) fn visit(
        &self,
        direction: SearchDirection,
        table: &TranspositionTable,
        id: Id,
    ) -> Option<Vec<Position>> {
        let position = table.get(id);
        if let Some(parent) = table.parents[id as usize] {
            self.record(direction, &table.get(parent), &position);
        }
        let way_on = self.way_to(direction.reversed(), &position)?;
        let mut path: Vec<_> = way_on.into_iter().chain(table.path_back(id).skip(1)).collect();
        // This search may have started midway, from a position that an earlier one reached.
        let way_there = self.way_to(direction, path.last()?)?;
        path.extend(way_there.into_iter().rev().skip(1));
        // It now runs from the opposite end to this search's own.
        if direction == SearchDirection::Forward {
            path.reverse();
        }
        Some(path)
    }

    fn record(&self, direction: SearchDirection, parent: &Position, position: &Position) {
        let arrival = Arrival { parent_hash: hash(parent), macro_move: parent.move_to(position) };
        let mut arrivals = self.arrivals[direction as usize].lock().expect("no search panics");
        if hash_table_bytes::<(u64, Arrival)>(arrivals.len()) < self.room {
            // A parent is visited before its children, and only the first arrival is kept. So no
            // chain of parents can go round in a circle.
            arrivals.entry(hash(position)).or_insert(arrival);
        }
    }

    /// The positions from a start of `direction` to `end`, if some search has been there.
    ///
    /// A start itself is never missed, which is why a search that runs out has a proof.
    fn way_to(&self, direction: SearchDirection, end: &Position) -> Option<Vec<Position>> {
        let starts = &self.starts[direction as usize];
        if starts.contains(end) {
            return Some(vec![end.clone()]);
        }
        let arrivals = self.arrivals[direction as usize].lock().expect("no search panics");
        let mut steps = vec![*arrivals.get(&hash(end))?];
        let start = loop {
            let parent_hash = steps[steps.len() - 1].parent_hash;
            match starts.iter().find(|start| hash(start) == parent_hash) {
                Some(start) => break start,
                None => steps.push(*arrivals.get(&parent_hash)?),
            }
        };
        // Two positions can share a hash, so every step is checked.
        let mut path = vec![start.clone()];
        for step in steps.iter().rev() {
            let before = path.last().filter(|&before| hash(before) == step.parent_hash)?;
            path.push(before.after(step.macro_move));
        }
        (path.last() == Some(end)).then_some(path)
    }
}

fn hash(position: &Position) -> u64 {
    FxBuildHasher.hash_one(position)
}
