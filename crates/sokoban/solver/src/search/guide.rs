//! What [FESS](super::fess) needs to know about a game, and how it picks the moves to advise.

use itertools::Itertools;

use crate::{
    maze::{Cell, Maze},
    position::{MacroMove, Position},
};

/// The moves that an advisor picks, in case its first choices turn out to be deadlocks.
pub(crate) const ADVICE: usize = 3;

/// How good a position is. Less is better, in each feature and as a whole.
pub(crate) trait FeatureVector: Copy + Ord {
    /// The features that may have advisors, from the most important down.
    fn advised(&self) -> impl AsRef<[i16]>;

    fn feature_cell(&self) -> FeatureCell;
}

/// A point in feature space: the values of the three most important features.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FeatureCell(pub(crate) [i16; 3]);

impl FeatureCell {
    pub(crate) const WORST: Self = Self([i16::MAX; 3]);
}

/// A macro move, with the rating of the position that it leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice<R> {
    pub(crate) rating: R,
    /// Its pushes or pulls.
    pub(crate) shifts: u16,
    pub(crate) macro_move: MacroMove,
}

/// What a search knows about its game.
pub(crate) trait Guide {
    type Rating: FeatureVector;

    fn maze(&self) -> &Maze;

    /// Gives `position` the form that it is stored in.
    fn normalise(&mut self, position: &mut Position);

    /// Rates the position last normalised, unless it is a deadlock, and lists its moves box by box.
    ///
    /// `moved` is the box that has just moved, or `NO_CELL` if none has.
    fn rate(
        &mut self,
        position: &Position,
        moved: Cell,
        choices: &mut Vec<Choice<Self::Rating>>,
    ) -> Option<Self::Rating>;

    /// Where the pusher can walk in the position last rated, if this game rewards novelty.
    fn reached(&self) -> Option<&[Cell]> {
        None
    }
}

/// Who picks the moves that go first.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Advisors {
    /// One advisor, which improves the rating as a whole.
    One,
    /// One for each feature, which may not give up a more important feature.
    EachFeature,
    /// One for each feature, which may give up any other.
    EachFeatureAtAnyCost,
}

impl Advisors {
    /// The best few `choices` of each advisor that can improve on the rating `now`.
    pub(crate) fn advise<R: FeatureVector>(
        self,
        now: R,
        choices: &[Choice<R>],
    ) -> Vec<Vec<Choice<R>>> {
        let before = now.advised();
        let before = before.as_ref();
        let improves = |feature: usize, rating: R| {
            let after = rating.advised();
            let after = after.as_ref();
            match self {
                Self::One => rating < now,
                Self::EachFeature => {
                    after[feature] < before[feature] && after[..feature] <= before[..feature]
                }
                Self::EachFeatureAtAnyCost => after[feature] < before[feature],
            }
        };
        let best = |feature: usize| {
            let better = choices.iter().filter(|choice| improves(feature, choice.rating));
            better.copied().k_smallest(ADVICE).collect_vec()
        };
        let count = if matches!(self, Self::One) { 1 } else { before.len() };
        (0..count).map(best).filter(|advice| !advice.is_empty()).sorted().dedup().collect()
    }
}
