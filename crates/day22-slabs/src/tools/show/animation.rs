//! Where each brick is at each step, what it is marked as, and what the caption says.

use itertools::Itertools;
use puzzle_parse::count;

use super::tiles::Role;
use crate::{Brick, Snapshot, model::Z, part1, part2, tools::naming::name, tower::Landing};

/// The most bricks drawn.
const MAX_DRAWN: usize = 10_000;
/// The most steps for a fall, for a pause, and for a chain reaction to spread.
const FALL: i64 = 30;
const PAUSE: usize = 8;
const SPREAD: usize = 20;
/// The place in a chain reaction of a brick that is not in it.
const STAYS: u32 = u32::MAX;

/// One step of the animation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    /// The bricks that have not landed have dropped this far.
    Falling(i64),
    AtRest,
    /// This many of the bricks that would fall without the chosen one are marked.
    Spreading(usize),
    /// The chosen brick is gone, and those that have not landed again have dropped this far.
    Collapsing(i64),
}

pub(super) struct Animation<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) landing: Landing,
    pub(super) moments: Vec<Moment>,
    /// One brick in this many is drawn.
    pub(super) stride: usize,
    chosen: usize,
    /// Whether the user named the chosen brick, which is then marked from the start.
    is_asked_for: bool,
    /// Each brick's place in the chosen one's chain reaction.
    places: Vec<u32>,
    /// The bottom of each brick once the chosen one is gone.
    collapsed: Vec<i64>,
}

impl<'a> Animation<'a> {
    /// Unless one is `asked` for, the chosen brick is the one that brings down the most.
    pub(super) fn new(
        snapshot: &'a Snapshot,
        asked: Option<usize>,
        shows_reaction: bool,
        has_steps: bool,
    ) -> Self {
        let bricks = snapshot.bricks();
        let landing = Landing::new(bricks, |_, _| ());
        let chosen =
            asked.or((0..bricks.len()).max_by_key(|&brick| landing.falls(brick))).unwrap_or(0);
        let collapsed = landing.bottoms_without(bricks, chosen);
        let mut places = vec![STAYS; bricks.len()];
        for (place, brick) in landing.chain_reaction(chosen).into_iter().enumerate() {
            places[brick] = place as u32;
        }
        let mut animation = Self {
            snapshot,
            landing,
            moments: Vec::new(),
            stride: bricks.len().div_ceil(MAX_DRAWN),
            chosen,
            is_asked_for: asked.is_some(),
            places,
            collapsed,
        };
        animation.moments = if has_steps {
            animation.every_moment(shows_reaction)
        } else if shows_reaction {
            vec![Moment::Spreading(animation.landing.falls(chosen))]
        } else {
            vec![Moment::AtRest]
        };
        animation
    }

    fn every_moment(&self, shows_reaction: bool) -> Vec<Moment> {
        let settled = &self.landing.bottoms;
        let starts = self.snapshot.bricks().iter().map(|brick| brick.low[Z]);
        let mut moments: Vec<_> = drops(starts, settled).map(Moment::Falling).collect();
        moments.push(Moment::AtRest);
        if shows_reaction {
            moments.extend([Moment::AtRest; PAUSE - 1]);
            let falling = self.landing.falls(self.chosen);
            let steps = falling.clamp(1, SPREAD);
            moments.extend((0..=steps).map(|step| Moment::Spreading(falling * step / steps)));
            moments.extend(drops(settled.iter().copied(), &self.collapsed).map(Moment::Collapsing));
            moments.push(Moment::Collapsing(i64::MAX));
        }
        moments
    }

    /// The bricks that are drawn, in order. The chosen one is always among them.
    pub(super) fn drawn(&self) -> impl Iterator<Item = usize> + use<> {
        (self.chosen % self.stride..self.places.len()).step_by(self.stride)
    }

    /// The chosen brick, if it is to stand out at this moment.
    pub(super) fn marked(&self, moment: Moment) -> Option<usize> {
        match moment {
            Moment::Falling(_) | Moment::AtRest if !self.is_asked_for => None,
            _ => Some(self.chosen),
        }
    }

    pub(super) fn is_shown(&self, brick: usize, moment: Moment) -> bool {
        brick != self.chosen || !matches!(moment, Moment::Collapsing(_))
    }

    /// All bricks fall alike until they land, so none passes through another.
    pub(super) fn position(&self, brick: usize, moment: Moment) -> Brick {
        let start = self.snapshot.bricks()[brick];
        let settled = self.landing.bottoms[brick];
        start.at_height(match moment {
            Moment::Falling(drop) => settled.max(start.low[Z] - drop),
            Moment::Collapsing(drop) => self.collapsed[brick].max(settled - drop),
            Moment::AtRest | Moment::Spreading(_) => settled,
        })
    }

    pub(super) fn role(&self, brick: usize, moment: Moment) -> Role {
        match moment {
            _ if self.marked(moment) == Some(brick) => Role::Chosen,
            Moment::Falling(_) | Moment::AtRest if self.landing.falls(brick) == 0 => Role::Safe,
            Moment::Falling(_) | Moment::AtRest => Role::Bearing,
            Moment::Spreading(marked) if (self.places[brick] as usize) < marked => Role::WouldFall,
            Moment::Collapsing(_) if self.places[brick] != STAYS => Role::WouldFall,
            _ => Role::Other,
        }
    }

    /// Any step can be made a still, so each has both answers. They come first, where a long name
    /// cannot push them out of the picture.
    pub(super) fn caption(&self, moment: Moment) -> String {
        let safe = part1(self.snapshot);
        let falls = part2(self.snapshot);
        let bricks = count(self.places.len(), "brick");
        let falling = self.landing.falls(self.chosen);
        let event = match moment {
            Moment::AtRest => {
                return format!(
                    "Part 1: it is safe to remove {safe} of {bricks}. Part 2: {falls} would fall in all"
                );
            }
            Moment::Falling(0) => "Before the fall".to_owned(),
            Moment::Falling(_) => {
                let has_landed = |&brick: &usize| {
                    self.position(brick, moment).low[Z] == self.landing.bottoms[brick]
                };
                let landed = (0..self.places.len()).filter(has_landed).count();
                format!("Landed so far: {landed} of {bricks}")
            }
            Moment::Spreading(marked) if marked < falling => {
                format!("{} ({marked} marked so far)", self.without(self.chosen))
            }
            Moment::Spreading(_) => self.without(self.chosen),
            Moment::Collapsing(_) => format!(
                "Brick {} is taken out, and brings down {}",
                name(self.snapshot, self.chosen),
                count(falling, "other")
            ),
        };
        format!("Part 1: {safe}. Part 2: {falls}. {event}")
    }

    /// Says how many others would fall without `brick`.
    pub(super) fn without(&self, brick: usize) -> String {
        let others = count(self.landing.falls(brick), "other");
        format!("Without brick {}, {others} would fall", name(self.snapshot, brick))
    }
}

/// How far bricks have dropped at each step of a fall, for as long as any is in the air.
fn drops(from: impl Iterator<Item = i64>, to: &[i64]) -> impl Iterator<Item = i64> {
    let farthest = from.zip(to).map(|(from, to)| from - to).max().unwrap_or(0);
    let steps = farthest.saturating_mul(2).min(FALL);
    // As under gravity, the distance grows with the square of the time.
    let drop = move |step: i64| {
        (i128::from(farthest) * i128::from(step * step) / i128::from(steps * steps)) as i64
    };
    (0..steps).map(drop).dedup()
}
