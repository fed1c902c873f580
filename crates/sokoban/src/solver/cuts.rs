//! Tells, for a box on any cell at once, which of its sides the pusher can walk between.
//!
//! One depth-first search splits the floor into *blocks*, within which no single cell can cut any
//! two others apart. Two sides of a cell stay connected just if the steps to them lie in one block.

use super::maze::{Cell, Maze, PerCell, SIDES, Side, WALL};

#[derive(Clone, Copy, Default)]
struct Visit {
    /// When it was reached, from 1, and the last such time of any cell reached through it.
    time: u16,
    last: u16,
    /// The earliest time of any cell next to one of those.
    low: u16,
    parent: Cell,
    /// The first cell of the block that the step from the parent lies in.
    block: Cell,
}

#[derive(Clone)]
pub(super) struct Cuts {
    visits: PerCell<Visit>,
    order: Vec<Cell>,
    stack: Vec<(Cell, Cell)>,
}

impl Cuts {
    pub(super) fn new(maze: &Maze) -> Self {
        Self {
            visits: maze.table(Visit::default()),
            order: Vec::new(),
            stack: vec![(WALL, WALL); 4 * maze.cells().len() + 2],
        }
    }

    /// For each cell: its visit, its place in the order, and a step to each side on the stack.
    pub(super) fn bytes(maze: &Maze) -> usize {
        maze.table_bytes::<(Visit, Cell, [(Cell, Cell); SIDES.len()])>()
    }

    /// Analyses the floor that can be reached from `roots`.
    pub(super) fn survey(
        &mut self,
        maze: &Maze,
        roots: impl IntoIterator<Item = Cell>,
        is_free: impl Fn(Cell) -> bool,
    ) {
        let Self { visits, order, stack } = self;
        order.drain(..).for_each(|cell| visits[cell].time = 0);
        for root in roots.into_iter().filter(|&root| is_free(root)) {
            let mut height = 1;
            stack[0] = (root, WALL);
            while height > 0 {
                height -= 1;
                let (cell, parent) = stack[height];
                if visits[cell].time > 0 {
                    continue;
                }
                order.push(cell);
                let (time, mut low) = (order.len() as u16, u16::MAX);
                for next in maze.next[cell] {
                    let seen = visits[next].time;
                    // An unseen cell's 0 wraps round, and so lowers nothing.
                    low = low.min(seen.wrapping_sub(1));
                    stack[height] = (next, cell);
                    height += usize::from((seen == 0) & is_free(next));
                }
                visits[cell] =
                    Visit { time, last: time, low: low.saturating_add(1), parent, block: cell };
            }
        }
        for &cell in order.iter().rev() {
            let child = visits[cell];
            let parent = &mut visits[child.parent];
            (parent.low, parent.last) = (parent.low.min(child.low), parent.last.max(child.last));
        }
        for &cell in order.iter() {
            let parent = visits[visits[cell].parent];
            visits[cell].block = if visits[cell].low < parent.time { parent.block } else { cell };
        }
    }

    pub(super) fn has(&self, cell: Cell) -> bool {
        self.visits[cell].time > 0
    }

    /// A name for the floor on each side of a box on `cell`, or [`WALL`] where there is none.
    #[inline(always)]
    pub(super) fn parts(&self, maze: &Maze, cell: Cell) -> [Cell; 4] {
        let own = self.visits[cell];
        maze.next[cell].map(|next| {
            let other = self.visits[next];
            let block = if other.time > own.time { other.block } else { own.block };
            if other.time == 0 { WALL } else { block }
        })
    }

    /// How many cells the pusher has on this `side` of a box on `cell`, in a survey from one root.
    pub(super) fn room(&self, maze: &Maze, cell: Cell, side: Side) -> u16 {
        let (parts, size) = (self.parts(maze, cell), |first: Cell| {
            self.visits[first].last - self.visits[first].time + 1
        });
        if parts[side] != self.visits[cell].block {
            return size(parts[side]);
        }
        let cut_off =
            maze.next[cell].into_iter().filter(|&next| self.starts_block_below(next, cell));
        self.order.len() as u16 - 1 - cut_off.map(size).sum::<u16>()
    }

    /// A side of a box on `cell` that `pusher` can walk to. Both must be in one survey's region.
    pub(super) fn facing(&self, maze: &Maze, cell: Cell, pusher: Cell) -> Option<Side> {
        let leads_to_pusher = |first: Cell| {
            (self.visits[first].time..=self.visits[first].last).contains(&self.visits[pusher].time)
        };
        let next = maze.next[cell];
        let below = SIDES
            .into_iter()
            .find(|&side| self.starts_block_below(next[side], cell) && leads_to_pusher(next[side]));
        below.or_else(|| {
            SIDES
                .into_iter()
                .find(|&side| next[side] != WALL && next[side] == self.visits[cell].parent)
        })
    }

    fn starts_block_below(&self, cell: Cell, parent: Cell) -> bool {
        let visit = self.visits[cell];
        visit.time > 0 && visit.parent == parent && visit.block == cell
    }
}
