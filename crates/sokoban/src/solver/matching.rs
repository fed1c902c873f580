//! The lower bound: the cheapest way to give each box a target of its own.
//!
//! This is the Hungarian method. Each target has a price, and each box holds a target for which
//! distance plus price is least. A new box takes the cheapest chain of exchanges that ends at a free
//! target, and the prices along the way rise so that everyone is still content.

use super::distances::FAR;

#[derive(Clone, Default)]
pub(super) struct Matching {
    prices: Vec<i32>,
    /// The box that holds each target.
    owners: Vec<Option<u16>>,
    /// For each target: the cost of the cheapest chain to it, the target before it in that chain,
    /// and whether that is final.
    chains: Vec<(i32, Option<u16>, bool)>,
}

impl Matching {
    /// The least total of `rows`, which give each box's distances, if every box can have a target.
    pub(super) fn solve(&mut self, rows: &[&[u16]]) -> Option<u32> {
        self.prices.clear();
        self.prices.resize(rows.len(), 0);
        self.owners.clear();
        self.owners.resize(rows.len(), None);
        (0..rows.len()).try_for_each(|newcomer| self.admit(rows, newcomer))?;
        Some(self.total(rows))
    }

    /// The same, much faster, when only the row of box `moved` is not what it was for `solved`.
    pub(super) fn adjust(&mut self, solved: &Self, rows: &[&[u16]], moved: usize) -> Option<u32> {
        self.prices.clone_from(&solved.prices);
        self.owners.clear();
        self.owners.extend(
            solved.owners.iter().map(|owner| owner.filter(|&owner| usize::from(owner) != moved)),
        );
        self.admit(rows, moved)?;
        Some(self.total(rows))
    }

    /// What a box with these distances would pay for the target that suits it best.
    pub(super) fn best_offer(&self, row: &[u16]) -> i32 {
        row.iter()
            .zip(&self.prices)
            .map(|(&distance, price)| i32::from(distance) + price)
            .min()
            .unwrap_or(0)
    }

    fn total(&self, rows: &[&[u16]]) -> u32 {
        let owners = self.owners.iter().flatten().enumerate();
        owners.map(|(target, &owner)| u32::from(rows[usize::from(owner)][target])).sum()
    }

    fn admit(&mut self, rows: &[&[u16]], newcomer: usize) -> Option<()> {
        self.chains.clear();
        self.chains.resize(rows.len(), (i32::MAX, None, false));
        let (mut row, mut base, mut through) = (rows[newcomer], 0, None);
        let (mut target, cost) = loop {
            let mut cheapest = (i32::MAX, 0);
            for (target, ((chain, &distance), price)) in
                self.chains.iter_mut().zip(row).zip(&self.prices).enumerate()
            {
                let cost =
                    if distance == FAR { i32::MAX } else { base + i32::from(distance) + price };
                if !chain.2 {
                    *chain = if cost < chain.0 { (cost, through, false) } else { *chain };
                    cheapest = if chain.0 < cheapest.0 { (chain.0, target) } else { cheapest };
                }
            }
            let (cost, target) = Some(cheapest).filter(|&(cost, _)| cost < i32::MAX)?;
            let Some(owner) = self.owners[target] else { break (target, cost) };
            self.chains[target].2 = true;
            (row, through) = (rows[usize::from(owner)], Some(target as u16));
            base = cost - i32::from(row[target]) - self.prices[target];
        };
        for (price, chain) in self.prices.iter_mut().zip(&self.chains).filter(|(_, chain)| chain.2)
        {
            *price += cost - chain.0;
        }
        while let Some(previous) = self.chains[target].1.map(usize::from) {
            self.owners[target] = self.owners[previous];
            target = previous;
        }
        self.owners[target] = Some(newcomer as u16);
        Some(())
    }
}
