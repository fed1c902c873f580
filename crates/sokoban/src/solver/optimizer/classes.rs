//! Sorts nodes by the waypoint that they are most like, and keeps count of each class.

use super::stretch::Waypoint;
use crate::solver::{
    budget::bytes_of,
    move_graph::{
        layouts::{Layout, Layouts},
        pushes::Shift,
    },
};

/// How far a search may stray from a stretch.
#[derive(Debug, Clone, Copy)]
pub(super) struct Vicinity {
    /// The most boxes that may be displaced at once.
    pub(super) boxes: usize,
    /// The most nodes to expand in each class.
    pub(super) width: u32,
}

/// A waypoint, and how many boxes of some layout are *displaced*: on cells where it has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Class {
    pub(super) waypoint: u32,
    pub(super) displaced: u16,
}

pub(super) struct Classes {
    vicinity: Vicinity,
    /// How many nodes of each class have been expanded.
    expanded: Vec<u32>,
    /// The waypoints that are most like the node being expanded, or next most like it. One push
    /// cannot bring any other closer than these.
    pub(super) nearby: Vec<Class>,
}

impl Classes {
    pub(super) fn new(vicinity: Vicinity, waypoints: usize) -> Self {
        Self { vicinity, expanded: vec![0; waypoints * (vicinity.boxes + 1)], nearby: Vec::new() }
    }

    fn slot(&self, class: Class) -> usize {
        class.waypoint as usize * (self.vicinity.boxes + 1) + usize::from(class.displaced)
    }

    /// The stretch's own layouts always have room, so that a gain is carried to its end.
    pub(super) fn has_room(&self, class: Class) -> bool {
        class.displaced == 0
            || usize::from(class.displaced) <= self.vicinity.boxes
                && self.expanded[self.slot(class)] < self.vicinity.width
    }

    /// Counts a node of this `class` as expanded, and finds the waypoints near its `layout`.
    pub(super) fn enter(
        &mut self,
        class: Class,
        layout: Layout,
        waypoints: &[Waypoint],
        layouts: &Layouts,
    ) {
        let slot = self.slot(class);
        self.expanded[slot] += 1;
        let most = usize::from(class.displaced) + 1;
        self.nearby.clear();
        let mut index = 0;
        while let Some(waypoint) = waypoints.get(index) {
            let displaced = layout.displaced_from(layouts.get(waypoint.layout));
            if displaced <= most {
                self.nearby.push(Class { waypoint: index as u32, displaced: displaced as u16 });
            }
            // One waypoint differs from the next by one box, so those after a far one are far too.
            index += displaced.saturating_sub(most).max(1);
        }
    }

    /// The class that `shift` leads to from the node being expanded. The latest waypoint wins a tie.
    pub(super) fn after(&self, shift: Shift, waypoints: &[Waypoint], layouts: &Layouts) -> Class {
        let mut best = Class { waypoint: 0, displaced: u16::MAX };
        for class in &self.nearby {
            let layout = layouts.get(waypoints[class.waypoint as usize].layout);
            let displaced = class.displaced + u16::from(layout.has(shift.from))
                - u16::from(layout.has(shift.to));
            if displaced <= best.displaced {
                best = Class { waypoint: class.waypoint, displaced };
            }
        }
        best
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.expanded)
    }
}
