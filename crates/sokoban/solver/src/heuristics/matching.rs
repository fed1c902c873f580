//! The lower bound: a minimum-cost perfect matching of boxes to targets.
//!
//! This is the Hungarian method (Kuhn, 1955), by shortest augmenting paths. Each target has a
//! *price*, its dual variable, and each box holds a target for which distance plus price is least.
//! A new box takes a target, whose owner takes another, and so on until a free one is taken.
//! Dijkstra's algorithm finds the cheapest such path, and then prices rise to keep that rule true.

use itertools::{Itertools, izip};

use super::distances::UNREACHABLE;
use crate::maze::Cell;

/// More than any path costs, with room to add to it.
const INFINITE: i32 = 1 << 28;
/// Where a path has no target before this one.
const NO_TARGET: i32 = -1;

/// The cheapest known alternating path from the new box to each target.
///
/// Each field is a list of its own, so that the compiler can work on several targets at once.
#[derive(Clone, Default)]
struct Paths {
    costs: Vec<i32>,
    /// The target whose owner would move to this one. With [`NO_TARGET`], the new box takes it.
    previous: Vec<i32>,
    /// [`INFINITE`] for a target to which no cheaper path can turn up, and otherwise 0.
    settled: Vec<i32>,
}

#[derive(Clone, Default)]
pub(crate) struct Matching {
    /// Whether each solution starts from the last one. That gives the same total, and for a similar
    /// position gives it sooner. But its prices are worse estimates, and it needs as many boxes as
    /// targets.
    pub(crate) is_incremental: bool,
    /// The cells of the boxes that were last matched.
    boxes: Vec<Cell>,
    prices: Vec<i32>,
    /// The box that holds each target.
    owners: Vec<Option<u16>>,
    /// These are kept between calls, to save allocating them.
    paths: Paths,
}

impl Matching {
    /// The least total of `rows`, which give the distances of each of `boxes`, if every box can
    /// have a target.
    pub(crate) fn solve(&mut self, boxes: &[Cell], rows: &[&[u16]]) -> Option<u32> {
        // Only the differences between prices matter. They must not grow from call to call.
        let (least, most) = self.prices.iter().copied().minmax().into_option().unwrap_or_default();
        if self.is_incremental && most - least < i32::from(UNREACHABLE) / 2 {
            self.prices.iter_mut().for_each(|price| *price -= least);
        } else {
            self.prices.clear();
            self.owners.clear();
        }
        let targets = rows.first().map_or(0, |row| row.len());
        self.prices.resize(targets, 0);
        self.owners.resize(targets, None);
        let mut is_matched = vec![false; rows.len()];
        for target in 0..self.owners.len() {
            // A box that has not moved keeps its target, if that is still a best choice for it.
            let cell = self.owners[target].map(|owner| self.boxes[usize::from(owner)]);
            let owner = cell.and_then(|cell| boxes.binary_search(&cell).ok()).filter(|&owner| {
                let distance = rows[owner][target];
                let cost = i32::from(distance) + self.prices[target];
                distance != UNREACHABLE && cost == self.least_priced_distance(rows[owner])
            });
            if let Some(owner) = owner {
                is_matched[owner] = true;
            }
            self.owners[target] = owner.map(|owner| owner as u16);
        }
        boxes.clone_into(&mut self.boxes);
        for newcomer in is_matched.into_iter().positions(|is_matched| !is_matched) {
            self.augment(rows, newcomer)?;
        }
        Some(self.total(rows))
    }

    /// The same, much faster, when only the row of box `moved` is not what it was for `solved`.
    pub(crate) fn adjust(&mut self, solved: &Self, rows: &[&[u16]], moved: usize) -> Option<u32> {
        self.prices.clone_from(&solved.prices);
        self.owners.clear();
        self.owners.extend(
            solved.owners.iter().map(|owner| owner.filter(|&owner| usize::from(owner) != moved)),
        );
        self.augment(rows, moved)?;
        Some(self.total(rows))
    }

    /// The least distance plus price for a box with this `row` of distances.
    ///
    /// How that changes when the box moves is a cheap estimate of how the total does.
    pub(crate) fn least_priced_distance(&self, row: &[u16]) -> i32 {
        row.iter()
            .zip(&self.prices)
            .map(|(&distance, price)| i32::from(distance) + price)
            .min()
            .unwrap_or(0)
    }

    /// Each target that is held, with its box.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let owners = self.owners.iter().enumerate();
        owners.filter_map(|(target, &owner)| Some((target, usize::from(owner?))))
    }

    fn total(&self, rows: &[&[u16]]) -> u32 {
        self.pairs().map(|(target, owner)| u32::from(rows[owner][target])).sum()
    }

    /// Matches the box `newcomer` by the shortest augmenting path, if there is one.
    fn augment(&mut self, rows: &[&[u16]], newcomer: usize) -> Option<()> {
        let (mut target, cost) = self.nearest_free_target(rows, newcomer)?;
        let Paths { costs, previous, settled } = &self.paths;
        for (price, &own_cost, &settled) in izip!(&mut self.prices, costs, settled) {
            *price += if settled == INFINITE { cost - own_cost } else { 0 };
        }
        while let Ok(before) = usize::try_from(previous[target]) {
            self.owners[target] = self.owners[before];
            target = before;
        }
        self.owners[target] = Some(newcomer as u16);
        Some(())
    }

    /// Fills in `paths` until one ends at a free target. Returns that target and the path's cost.
    #[inline]
    fn nearest_free_target(&mut self, rows: &[&[u16]], newcomer: usize) -> Option<(usize, i32)> {
        let Paths { costs, previous, settled } = &mut self.paths;
        for (list, value) in [(&mut *costs, INFINITE), (previous, NO_TARGET), (settled, 0)] {
            list.clear();
            list.resize(self.prices.len(), value);
        }
        // The box that needs a target: its distances, the cost so far, and the target that it lost.
        let mut row = rows[newcomer];
        let mut base = 0;
        let mut lost = NO_TARGET;
        loop {
            let least = relax(costs, previous, settled, &self.prices, row, base, lost);
            if least >= INFINITE {
                return None;
            }
            // Ties are common, and a free target among them ends the search at once.
            let mut nearest = 0;
            for target in
                (0..costs.len()).filter(|&target| costs[target] + settled[target] == least)
            {
                if self.owners[target].is_none() {
                    return Some((target, least));
                }
                nearest = target;
            }
            settled[nearest] = INFINITE;
            row = rows[usize::from(self.owners[nearest]?)];
            lost = nearest as i32;
            base = least - i32::from(row[nearest]) - self.prices[nearest];
        }
    }
}

/// Extends the paths by the box with this `row` of distances, which has `lost` its target at a cost
/// of `base`. Gives the least cost of a target that is not settled.
fn relax(
    costs: &mut [i32],
    previous: &mut [i32],
    settled: &[i32],
    prices: &[i32],
    row: &[u16],
    base: i32,
    lost: i32,
) -> i32 {
    let mut least = INFINITE;
    for (known, previous, settled, price, &distance) in izip!(costs, previous, settled, prices, row)
    {
        let cost =
            if distance == UNREACHABLE { INFINITE } else { base + i32::from(distance) + price };
        // A settled path is never improved, so that needs no test.
        *previous = if cost < *known { lost } else { *previous };
        *known = cost.min(*known);
        least = least.min(*known + settled);
    }
    least
}
