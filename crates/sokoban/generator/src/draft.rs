//! A room with goals in it, and how it is reworked until it has a start that takes enough pushes.

use itertools::Itertools;

use crate::{
    lone_boxes::LoneBoxes,
    pulls::Pulls,
    random::Random,
    room::{Cells, Room, each, only},
};

/// A draft is given up after this many changes in a row that do not lengthen it.
const PATIENCE: usize = 60;

pub(crate) struct Draft {
    pub(crate) room: Room,
    pub(crate) goals: Cells,
    pub(crate) lone_boxes: LoneBoxes,
    pub(crate) pulls: Pulls,
    most_pulls: usize,
}

impl Draft {
    pub(crate) fn new(room: Room, goals: Cells, most_pulls: usize) -> Self {
        let lone_boxes = LoneBoxes::new(&room, goals);
        let pulls = Pulls::new(&room, goals, most_pulls, |cell| lone_boxes.pushes_to_goal(cell));
        Self { room, goals, lone_boxes, pulls, most_pulls }
    }

    /// The positions of a `layer` that have no box on a goal, each as its layer and its index.
    pub(crate) fn starts_in(&self, layer: usize) -> impl Iterator<Item = (usize, usize)> {
        let is_unpacked = |&index: &usize| self.pulls.positions[index].boxes & self.goals == 0;
        self.pulls.layers[layer].clone().filter(is_unpacked).map(move |index| (layer, index))
    }

    /// The last layer that has a start, or 0.
    fn depth(&self) -> usize {
        (0..self.pulls.layers.len())
            .rfind(|&layer| self.starts_in(layer).next().is_some())
            .unwrap_or(0)
    }

    /// Hill climbing: keeps each small change that loses no depth, until there is the depth `wanted`.
    ///
    /// Few random rooms have a long solution, so this is far quicker than trying more of them.
    pub(crate) fn deepened(
        mut self,
        wanted: usize,
        random: &mut Random,
        effort: &mut usize,
    ) -> Self {
        *effort += self.pulls.positions.len();
        let mut failures = 0;
        // A beam's depth says little, and a room with no start at all is better replaced.
        while (1..wanted).contains(&self.depth()) && self.pulls.is_exact() && failures < PATIENCE {
            let changed = self.changed(random);
            *effort += changed.pulls.positions.len();
            let is_exact = changed.pulls.is_exact();
            failures = if is_exact && changed.depth() > self.depth() { 0 } else { failures + 1 };
            if is_exact && changed.depth() >= self.depth() {
                self = changed;
            }
        }
        self
    }

    /// With one goal moved, or one cell of the room walled up or opened again.
    fn changed(&self, random: &mut Random) -> Self {
        let mut room = self.room.clone();
        let mut goals = self.goals;
        let is_goal_moved = random.pick(&[true, false]);
        let carved = only(room.places.len()) - 1;
        let mut any_of = |cells: Cells| only(random.pick(&each(cells).collect_vec()));
        if is_goal_moved {
            goals ^= any_of(goals) | any_of(room.floor & !goals);
        } else {
            room.floor ^= any_of(carved & !goals);
        }
        Self::new(room, goals, self.most_pulls)
    }
}
