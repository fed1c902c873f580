//! What a leg of an attempt may aim at, and how it ranks positions. Each is picked at random,
//! since each solves levels that the others do not.

use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;

use crate::{
    heuristics::rating::{
        Ranking, balanced, clearing, direct, direct_and_roomy, direct_and_tidy, gradual,
        open_and_tidy, packing_first, regions_first, roomy, unobstructed,
    },
    maze::SearchDirection::{self, Backward, Forward},
    search::{fess::Policy, guide::Advisors},
};

/// One FESS, which runs until it stalls.
#[derive(Debug, Clone, Copy)]
pub(super) struct Leg {
    pub(super) direction: SearchDirection,
    pub(super) aim: Aim,
    pub(super) ranking: Ranking,
    pub(super) policy: Policy,
    /// Whether it goes on from the best position so far. It then proves nothing by running out.
    pub(super) starts_midway: bool,
}

/// The kind of `Objective` to give a search.
#[derive(Debug, Clone, Copy)]
pub(super) enum Aim {
    Targets,
    /// The targets, in a packing order.
    Plan,
    /// The same, with the other boxes kept away from the targets until their turn.
    ClearAndPlan,
    /// Far from where the boxes start.
    Scatter,
    /// The best position of the opposite search.
    Meet,
}

/// Chooses the first leg of an attempt.
pub(super) type Opening = fn(&mut Pcg32) -> Leg;

impl Leg {
    /// An opening that makes room, mostly by pulling the boxes away from the goals.
    pub(super) fn scatter(random: &mut Pcg32) -> Self {
        let direction = pick(random, &[Backward, Backward, Forward]);
        let aim = pick(random, &[Aim::Scatter, Aim::Scatter, Aim::Scatter, Aim::Targets]);
        Self::new(direction, aim, &[open_and_tidy, unobstructed, roomy], random)
    }

    /// An opening that follows a packing order, mostly by pushing.
    pub(super) fn plan(random: &mut Pcg32) -> Self {
        let direction = pick(random, &[Forward, Forward, Forward, Backward]);
        let rankings = [packing_first, packing_first, packing_first, regions_first, balanced];
        let advisors = pick(random, &[Advisors::EachFeature, Advisors::EachFeatureAtAnyCost]);
        let policy = Policy { advisors, is_greedy: random.random_ratio(3, 4) };
        Self { policy, ..Self::new(direction, Aim::Plan, &rankings, random) }
    }

    /// An opening for a goal room whose way in is soon jammed by the boxes that wait there.
    pub(super) fn clear_and_plan(random: &mut Pcg32) -> Self {
        let policy = Policy {
            advisors: Advisors::EachFeatureAtAnyCost,
            is_greedy: random.random_ratio(3, 4),
        };
        Self { policy, ..Self::new(Forward, Aim::ClearAndPlan, &[clearing], random) }
    }

    /// The leg that comes from the other end, after this many legs of an attempt have `ended`.
    pub(super) fn next(self, ended: u32, random: &mut Pcg32) -> Self {
        let rankings =
            [direct, direct_and_tidy, direct_and_roomy, gradual, balanced, regions_first];
        let leg = Self::new(self.direction.reversed(), Aim::Meet, &rankings, random);
        let starts_midway = match ended {
            // This direction has no best position yet.
            1 => false,
            2 => random.random(),
            _ => true,
        };
        Self { starts_midway, policy: Policy { is_greedy: true, ..leg.policy }, ..leg }
    }

    fn new(direction: SearchDirection, aim: Aim, rankings: &[Ranking], random: &mut Pcg32) -> Self {
        let all_advisors = [Advisors::One, Advisors::EachFeature, Advisors::EachFeatureAtAnyCost];
        let policy = Policy { advisors: pick(random, &all_advisors), is_greedy: random.random() };
        Self { direction, aim, ranking: pick(random, rankings), policy, starts_midway: false }
    }
}

fn pick<T: Copy>(random: &mut Pcg32, options: &[T]) -> T {
    *options.choose(random).expect("there are options")
}
