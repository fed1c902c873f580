//! For each layout, the fewest pushes that could part it from the goals and from the start.

use itertools::Itertools;

use crate::solver::{
    budget::{bytes_of, make_room},
    deadlocks::freeze::{self, Freeze},
    heuristics::{distances::UNREACHABLE, matching::Matching},
    maze::{Cell, Maze, PerCell, SearchDirection, WALL},
    move_graph::{
        layouts::{Layout, LayoutId, Layouts},
        pushes::{self, DEAD, Shift},
    },
};

/// Lower bounds on the shifts from a layout to the targets of each [`SearchDirection`].
pub(super) type Bound = [u32; 2];

/// The bounds do not depend on where the pusher is, so each layout's are worked out once.
pub(super) struct Bounds<'a> {
    maze: &'a Maze,
    directions: [Targets; 2],
    /// By layout. A deadlock has none.
    known: Vec<Option<Bound>>,
    /// The layout that the matchings in `directions` are for, and its boxes.
    matched: Option<LayoutId>,
    boxes: Vec<Cell>,
    scratch: Matching,
    freeze: Freeze,
}

/// What is known of the way to one direction's targets.
struct Targets {
    /// From each cell, the distance to each target.
    distances: PerCell<Vec<u16>>,
    is_live: PerCell<bool>,
    is_target: PerCell<bool>,
    matching: Matching,
}

impl Targets {
    fn new(maze: &Maze, direction: SearchDirection) -> Self {
        let targets = maze.targets(direction);
        let mut distances = maze.table(vec![UNREACHABLE; targets.len()]);
        let mut is_live = maze.table(false);
        for (index, &target) in targets.iter().enumerate() {
            let to_target = pushes::distances_to(maze, direction, [target]);
            for cell in maze.cells().filter(|&cell| to_target[cell] != DEAD) {
                distances[cell][index] = to_target[cell];
                is_live[cell] = true;
            }
        }
        Self { distances, is_live, is_target: maze.set(targets), matching: Matching::default() }
    }

    /// Finds the minimum-cost matching for these `boxes`, and its cost.
    fn match_boxes(&mut self, boxes: &[Cell]) -> Option<u32> {
        self.matching.solve(&boxes.iter().map(|&cell| &self.distances[cell][..]).collect_vec())
    }
}

impl<'a> Bounds<'a> {
    /// The bytes of the tables of distances.
    pub(super) fn set_up_bytes(maze: &Maze) -> usize {
        let rows = maze.table_bytes::<Vec<u16>>() + maze.table_bytes::<u16>() * maze.boxes.len();
        SearchDirection::BOTH.len() * rows
    }

    pub(super) fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            directions: SearchDirection::BOTH.map(|direction| Targets::new(maze, direction)),
            known: Vec::new(),
            matched: None,
            boxes: Vec::new(),
            scratch: Matching::default(),
            freeze: Freeze::new(maze),
        }
    }

    pub(super) fn is_live(&self, direction: SearchDirection, cell: Cell) -> bool {
        self.directions[direction as usize].is_live[cell]
    }

    /// The bounds of the layout `id`, where a search begins.
    pub(super) fn of_first(&mut self, layouts: &Layouts, id: LayoutId) -> Option<Bound> {
        let bound = self.match_layout(layouts, id);
        self.known.push(bound);
        bound
    }

    /// The bounds of the layout `id`, which `shift` makes of `parent`. A deadlock has none.
    pub(super) fn after(
        &mut self,
        layouts: &Layouts,
        direction: SearchDirection,
        parent: LayoutId,
        shift: Shift,
        id: LayoutId,
    ) -> Option<Bound> {
        if let Some(&known) = self.known.get(id as usize) {
            return known;
        }
        let mut bound = None;
        if !self.is_freeze_deadlock(direction, layouts.get(id), shift.to) {
            if self.matched != Some(parent) {
                self.match_layout(layouts, parent);
            }
            bound = self.adjusted(shift);
        }
        make_room(&mut self.known, 1);
        self.known.push(bound);
        bound
    }

    fn match_layout(&mut self, layouts: &Layouts, id: LayoutId) -> Option<Bound> {
        self.matched = Some(id);
        self.boxes.clear();
        self.boxes.extend(layouts.get(id).boxes());
        let [forward, backward] = &mut self.directions;
        Some([forward.match_boxes(&self.boxes)?, backward.match_boxes(&self.boxes)?])
    }

    /// The bounds after `shift`, from the matchings of the layout before it.
    fn adjusted(&mut self, shift: Shift) -> Option<Bound> {
        let moved = self.boxes.partition_point(|&cell| cell < shift.from);
        let mut bound = Bound::default();
        let mut rows = Vec::with_capacity(self.boxes.len());
        for (targets, bound) in self.directions.iter().zip(&mut bound) {
            rows.clear();
            rows.extend(self.boxes.iter().map(|&cell| &targets.distances[cell][..]));
            rows[moved] = &targets.distances[shift.to];
            *bound = self.scratch.adjust(&targets.matching, &rows, moved)?;
        }
        Some(bound)
    }

    fn is_freeze_deadlock(
        &mut self,
        direction: SearchDirection,
        layout: Layout,
        moved: Cell,
    ) -> bool {
        let Targets { is_live, is_target, .. } = &self.directions[direction as usize];
        let is_free = |cell| cell != WALL && !layout.has(cell);
        // A box that can move at once holds no other in place.
        if freeze::can_move(self.maze, direction, is_live, moved, is_free) {
            return false;
        }
        let frozen = self.freeze.frozen_boxes(self.maze, direction, is_live, layout.boxes());
        frozen.iter().any(|&cell| !is_target[cell])
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.known)
    }
}
