//! Vicinity search: the shortest way along a stretch, among layouts like those on it.
//!
//! This is A* from the start of the stretch. Each node is classed by the waypoint that it is most
//! like, and by how many of its boxes are *displaced* from that waypoint's. Only so many nodes of
//! each class are expanded, as in a beam search, and A* comes to the cheapest of them first.

use super::{
    classes::{Class, Classes, Vicinity},
    stretch::{Stretch, Waypoint},
    work::Work,
};
use crate::{
    game::Move,
    solver::{
        budget::{Limit, bytes_of},
        deadlocks::freeze::{self, Freeze},
        maze::{Maze, PerCell, SearchDirection, WALL},
        move_graph::{
            cost::{Cost, Metric},
            layouts::Layouts,
            nodes::{Node, NodeId, Nodes},
            open_list::OpenList,
            pushes::{self, DEAD, Edge, Push, Shift},
            walks::Walks,
        },
    },
};

/// What a search of one stretch found.
pub(super) struct Finding {
    /// Moves that cost less than the stretch's.
    pub(super) shorter: Option<Vec<Move>>,
    /// Whether the vicinity held all that could have helped, so that nothing is shorter still.
    pub(super) is_exhaustive: bool,
    /// What ended the search early.
    pub(super) limit: Option<Limit>,
}

/// A push that is yet to be made. Most never are, so its layout is not built until then.
#[derive(Clone, Copy)]
struct Pending {
    parent: NodeId,
    push: Push,
    cost: Cost,
    class: Class,
}

/// The best way found to join the stretch.
struct Junction {
    node: NodeId,
    waypoint: usize,
}

struct Search<'a> {
    maze: &'a Maze,
    metric: Metric,
    waypoints: Vec<Waypoint>,
    /// The pushes from each cell to the nearest box of the stretch's last layout.
    distances: PerCell<u16>,
    is_live: PerCell<bool>,
    layouts: Layouts,
    /// The nodes that have been expanded.
    nodes: Nodes,
    classes: Classes,
    /// By cost so far plus a lower bound on the rest.
    open: OpenList<Pending>,
    /// The cost of the whole stretch by way of `junction`, or as it was if there is none.
    best: Cost,
    junction: Option<Junction>,
    is_exhaustive: bool,
    walks: Walks,
    freeze: Freeze,
    edges: Vec<Edge>,
}

pub(super) fn search(
    maze: &Maze,
    metric: Metric,
    stretch: &Stretch,
    vicinity: Vicinity,
    work: &mut Work,
) -> Finding {
    let mut search = Search::new(maze, metric, stretch, vicinity);
    let limit = search.run(stretch, work).err();
    let shorter = search.junction.map(|Junction { node, waypoint }| {
        stretch.joined_at(maze, &search.nodes.pushes_to(node), &search.waypoints[waypoint])
    });
    Finding { shorter, is_exhaustive: search.is_exhaustive && limit.is_none(), limit }
}

impl<'a> Search<'a> {
    fn new(maze: &'a Maze, metric: Metric, stretch: &Stretch, vicinity: Vicinity) -> Self {
        let mut layouts = Layouts::new(maze);
        let waypoints = stretch.waypoints(maze, metric, &mut layouts);
        let targets = stretch.end.boxes.iter().copied();
        let distances = pushes::distances_to(maze, SearchDirection::Forward, targets);
        Self {
            maze,
            metric,
            is_live: PerCell(distances.0.iter().map(|&distance| distance != DEAD).collect()),
            distances,
            layouts,
            nodes: Nodes::default(),
            classes: Classes::new(vicinity, waypoints.len()),
            open: OpenList::new(),
            best: metric.cost(stretch.moves.len(), waypoints.len() - 1),
            junction: None,
            is_exhaustive: true,
            walks: Walks::new(maze),
            freeze: Freeze::new(maze),
            edges: Vec::new(),
            waypoints,
        }
    }

    fn run(&mut self, stretch: &Stretch, work: &mut Work) -> Result<(), Limit> {
        work.begin_search(self.bytes())?;
        let layout = self.waypoints[0].layout;
        let start =
            Node { layout, pusher: stretch.start.pusher, cost: Cost::default(), parent: None };
        self.visit(start, Class::default());
        while let Some((estimate, Pending { parent, push, cost, class })) = self.open.pop() {
            if estimate >= self.best {
                break;
            }
            if !self.classes.has_room(class) {
                self.is_exhaustive = false;
                continue;
            }
            let shift = push.shift(self.maze, SearchDirection::Forward);
            let layout = self.layouts.after(self.nodes.get(parent).layout, shift.from, shift.to);
            let node = Node { layout, pusher: shift.pusher, cost, parent: Some((parent, push)) };
            if !self.nodes.has_as_good_as(&node) && !self.is_freeze_deadlock(&node, shift) {
                work.spend(self.bytes())?;
                self.visit(node, class);
            }
        }
        Ok(())
    }

    fn is_freeze_deadlock(&mut self, node: &Node, shift: Shift) -> bool {
        let layout = self.layouts.get(node.layout);
        let forward = SearchDirection::Forward;
        let is_free = |cell| cell != WALL && !layout.has(cell);
        // A box that can move at once holds no other in place.
        if freeze::can_move(self.maze, forward, &self.is_live, shift.to, is_free) {
            return false;
        }
        let frozen = self.freeze.frozen_boxes(self.maze, forward, &self.is_live, layout.boxes());
        frozen.iter().any(|&cell| self.distances[cell] > 0)
    }

    fn visit(&mut self, node: Node, class: Class) {
        let layout = self.layouts.get(node.layout);
        self.walks.explore(self.maze, layout.boxes(), node.pusher);
        let id = self.nodes.add(node);
        if !self.nodes.is_dominated(id, self.metric, &self.walks) {
            self.classes.enter(class, layout, &self.waypoints, &self.layouts);
            self.join_stretch(id, &node);
            self.expand(id, &node);
        }
    }

    /// Keeps the way through `node` if its layout is on the stretch, and it is the best so far.
    fn join_stretch(&mut self, id: NodeId, node: &Node) {
        for class in self.classes.nearby.iter().filter(|class| class.displaced == 0) {
            let waypoint = &self.waypoints[class.waypoint as usize];
            let stance = waypoint.stance.unwrap_or(node.pusher);
            let Some(steps) = self.walks.steps_to(stance) else { continue };
            let total = node.cost + self.metric.of_walk(steps) + waypoint.rest;
            if total < self.best {
                self.best = total;
                self.junction = Some(Junction { node: id, waypoint: class.waypoint as usize });
            }
        }
    }

    /// Queues each push from `node` that stays in the vicinity.
    fn expand(&mut self, parent: NodeId, node: &Node) {
        let layout = self.layouts.get(node.layout);
        let distance = |cell| usize::from(self.distances[cell]);
        let bound: usize = layout.boxes().map(distance).sum();
        pushes::find_edges(
            self.maze,
            SearchDirection::Forward,
            layout,
            &self.walks,
            &mut self.edges,
        );
        for &Edge { push, shift, steps } in &self.edges {
            if !self.is_live[shift.to] {
                continue;
            }
            let cost = node.cost + self.metric.of_walk(steps) + self.metric.of_pushes(1);
            let rest = bound + distance(shift.to) - distance(shift.from);
            let estimate = cost + self.metric.of_pushes(rest);
            if estimate >= self.best {
                continue;
            }
            let class = self.classes.after(shift, &self.waypoints, &self.layouts);
            if self.classes.has_room(class) {
                self.open.push(estimate, Pending { parent, push, cost, class });
            } else {
                self.is_exhaustive = false;
            }
        }
    }

    fn bytes(&self) -> usize {
        let fixed = bytes_of(&self.waypoints) + self.classes.bytes();
        fixed + self.layouts.bytes() + self.nodes.bytes() + self.open.bytes()
    }
}
