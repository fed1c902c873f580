//! The features of a position, and the ways to rank positions by them.
//!
//! No one ranking suits every level, so different searches use different ones.

/// What is measured of a position. In each, less is better.
#[derive(Clone, Copy)]
pub(crate) struct Features {
    /// Boxes that the packing order would shut out, or that can no longer reach a target.
    pub(crate) out_of_plan: i16,
    /// Steps left in the packing order, or without one, targets left to fill.
    pub(crate) steps_left: i16,
    /// Regions that the floor is divided into, which FESS calls connectivity.
    pub(crate) regions: i16,
    /// Boxes in doorways and corridors.
    pub(crate) doors: i16,
    /// Pairs of boxes of which one blocks the other.
    pub(crate) conflicts: i16,
    /// The cells that the pusher can walk to, negated because more is better.
    pub(crate) negated_mobility: i16,
    /// An estimate of how far the boxes still have to go. An objective that scores cells puts the
    /// sum of the boxes' scores here instead.
    pub(crate) distance: i16,
}

impl Features {
    /// How much the boxes are in the way.
    fn obstruction(&self) -> i16 {
        self.doors.saturating_add(self.conflicts)
    }
}

/// Some features, from the most important down. Ratings compare in that order, and less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rating {
    /// Those that sort positions into feature cells.
    pub(crate) major: [i16; 3],
    pub(crate) minor: [i16; 4],
}

/// Fills the places in a [`Rating`] that a ranking has no feature for.
const UNUSED: i16 = 0;

/// Chooses the features that matter, and their order.
pub(crate) type Ranking = fn(&Features) -> Rating;

/// Shut no box out, then pack boxes, then keep the floor open.
pub(crate) fn packing_first(of: &Features) -> Rating {
    Rating {
        major: [of.out_of_plan, of.steps_left, of.regions],
        minor: [of.doors, of.conflicts, of.negated_mobility, of.distance],
    }
}

/// Like [`packing_first`], but keep the floor open before all else.
pub(crate) fn regions_first(of: &Features) -> Rating {
    Rating { major: [of.regions, of.out_of_plan, of.steps_left], ..packing_first(of) }
}

/// Like [`packing_first`], for an objective whose `distance` is how much the boxes crowd the targets.
/// That then matters more than their conflicts.
pub(crate) fn clearing(of: &Features) -> Rating {
    Rating {
        minor: [of.doors, of.distance, of.conflicts, of.negated_mobility],
        ..packing_first(of)
    }
}

/// Keep the floor open, and within that, head straight for the targets.
pub(crate) fn direct(of: &Features) -> Rating {
    Rating {
        major: [of.out_of_plan, of.regions, of.steps_left],
        minor: [of.distance, UNUSED, UNUSED, UNUSED],
    }
}

/// Like [`direct`], but rather leave a box out of the way than nearer.
pub(crate) fn direct_and_tidy(of: &Features) -> Rating {
    Rating { minor: [of.obstruction(), of.distance, UNUSED, UNUSED], ..direct(of) }
}

/// Like [`direct`], but rather give the pusher more floor than come nearer.
pub(crate) fn direct_and_roomy(of: &Features) -> Rating {
    Rating { minor: [of.negated_mobility, of.distance, UNUSED, UNUSED], ..direct(of) }
}

/// Like [`direct`], but count coming nearer as progress, rather than arriving.
pub(crate) fn gradual(of: &Features) -> Rating {
    const PUSHES_PER_FEATURE_CELL: i16 = 4;
    Rating {
        major: [of.out_of_plan, of.regions, of.distance / PUSHES_PER_FEATURE_CELL],
        minor: [of.distance, of.steps_left, UNUSED, UNUSED],
    }
}

/// Like [`direct`], but give up some open floor to pack a box.
pub(crate) fn balanced(of: &Features) -> Rating {
    let work_left = of.steps_left.saturating_add(of.regions).saturating_add(of.obstruction() / 2);
    Rating {
        major: [of.out_of_plan, work_left, UNUSED],
        minor: [of.regions, of.negated_mobility, of.distance, UNUSED],
    }
}

/// Open up the floor, then get the boxes out of the way, and care nothing for packing.
pub(crate) fn open_and_tidy(of: &Features) -> Rating {
    Rating {
        major: [of.regions, of.obstruction(), UNUSED],
        minor: [of.distance, UNUSED, UNUSED, UNUSED],
    }
}

/// Like [`open_and_tidy`], but a region counts for only two boxes in the way.
pub(crate) fn unobstructed(of: &Features) -> Rating {
    let obstacles = of.obstruction().saturating_add(2 * of.regions);
    Rating { major: [obstacles, UNUSED, UNUSED], ..open_and_tidy(of) }
}

/// Give the pusher as much floor as possible.
pub(crate) fn roomy(of: &Features) -> Rating {
    const CELLS_PER_FEATURE_CELL: i16 = 4;
    let major = [of.negated_mobility / CELLS_PER_FEATURE_CELL, of.regions, UNUSED];
    Rating { major, ..open_and_tidy(of) }
}
