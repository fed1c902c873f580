//! A pair of searches that never starts again, and so in the end settles any level.

use super::{
    pair::Pair,
    scheduler::{Member, Step},
    style::Style,
};
use crate::solver::{account::Account, maze::SearchDirection};

pub(super) struct NoRestarts<'a> {
    pair: Pair<'a>,
    /// The turns that the forward search gets for each of the backward one.
    forward_turns: usize,
    turn: usize,
}

impl<'a> NoRestarts<'a> {
    /// The `styles` are of the forward search and of the backward one.
    pub(super) fn new(mut pair: Pair<'a>, styles: [Style; 2], forward_turns: usize) -> Self {
        for direction in SearchDirection::BOTH {
            pair.start(direction, styles[direction as usize]);
        }
        Self { pair, forward_turns, turn: 0 }
    }
}

impl Member for NoRestarts<'_> {
    fn step(&mut self, account: &mut Account) -> Step {
        self.turn = (self.turn + 1) % (self.forward_turns + 1);
        let direction =
            if self.turn == 0 { SearchDirection::Backward } else { SearchDirection::Forward };
        self.pair.advance(direction, account)
    }
}
