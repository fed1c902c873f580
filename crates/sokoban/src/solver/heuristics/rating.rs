//! The features that make one position look better than another to FESS.

/// Less is better. Ratings compare field by field, so the most important feature comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rating {
    /// Boxes that the packing order would shut out.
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
    /// An estimate of the pushes still to go.
    pub(crate) distance: i16,
}
