//! Corrals: floor that the pusher is fenced out of.
//!
//! Suppose that a corral still needs work, that its fence can only ever be pushed inward, and that
//! the pusher can make every such push now. One of those pushes must come sooner or later, and making
//! it first harms nothing outside. So no other push needs trying, even for the fewest pushes.

use super::{
    maze::{Cell, Maze, PerCell, SIDES, WALL},
    regions::{REACHED, Regions},
};

pub(super) struct Corrals {
    /// The floor and boxes of the corral being grown.
    is_member: PerCell<bool>,
    boxes: Vec<Cell>,
    has_empty_goal: bool,
    is_goal: PerCell<bool>,
}

impl Corrals {
    pub(super) fn new(maze: &Maze) -> Self {
        Self {
            is_member: maze.table(false),
            boxes: Vec::new(),
            has_empty_goal: false,
            is_goal: maze.set(&maze.goals),
        }
    }

    /// The only boxes worth pushing, if some corral says so. None at all is a deadlock.
    ///
    /// With `fills_goals`, an empty goal is work too. `regions` must be complete.
    pub(super) fn fence(
        &mut self,
        maze: &Maze,
        regions: &Regions,
        is_live: &PerCell<bool>,
        fills_goals: bool,
    ) -> Option<Vec<Cell>> {
        let fence = |region| {
            self.grow(maze, regions, is_live, region)?;
            let needs_work = fills_goals && self.has_empty_goal
                || self.boxes.iter().any(|&cell| !self.is_goal[cell]);
            let can_enter = |cell: Cell, side: usize| {
                let (behind, ahead) = (maze.next[cell][side], maze.next[cell][side ^ 2]);
                regions.is_reached(behind) && regions.is_free(ahead) && is_live[ahead]
            };
            let fence = self
                .boxes
                .iter()
                .copied()
                .filter(|&cell| SIDES.into_iter().any(|side| can_enter(cell, side)));
            needs_work.then(|| fence.collect::<Vec<_>>())
        };
        (REACHED + 1..=regions.count()).filter_map(fence).min_by_key(Vec::len)
    }

    /// Takes in whatever the fence's pushes depend on. Fails if one of them leads outward.
    fn grow(
        &mut self,
        maze: &Maze,
        regions: &Regions,
        is_live: &PerCell<bool>,
        region: u16,
    ) -> Option<()> {
        self.boxes.clear();
        self.is_member.0.fill(false);
        self.has_empty_goal = false;
        self.add(maze, regions, regions.cells(region)[0]);
        for index in 0.. {
            let Some(&cell) = self.boxes.get(index) else { break };
            for side in SIDES {
                let (behind, ahead) = (maze.next[cell][side], maze.next[cell][side ^ 2]);
                let is_barred = !is_live[ahead] || self.is_member[ahead] && !regions.is_free(ahead);
                if behind == WALL || self.is_member[behind] || is_barred {
                    continue;
                }
                match (regions.is_reached(behind), regions.is_reached(ahead)) {
                    (true, true) => return None,
                    (true, false) => self.add(maze, regions, ahead),
                    (false, _) => self.add(maze, regions, behind),
                }
            }
        }
        Some(())
    }

    /// Adds a box, or a whole region with the boxes around it.
    fn add(&mut self, maze: &Maze, regions: &Regions, cell: Cell) {
        if cell == WALL || self.is_member[cell] {
            return;
        } else if !regions.is_free(cell) {
            self.is_member[cell] = true;
            return self.boxes.push(cell);
        }
        for &cell in regions.cells(regions.label[cell]) {
            self.is_member[cell] = true;
            self.has_empty_goal |= self.is_goal[cell];
            for next in maze.next[cell] {
                if !regions.is_free(next) & (next != WALL) {
                    self.add(maze, regions, next);
                }
            }
        }
    }
}
