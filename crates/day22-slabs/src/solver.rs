//! Drops the bricks from the lowest up, onto whichever terrain suits them.

use crate::{
    Brick,
    brick::Z,
    dominators::{Dominators, Tally},
    footprints::Footprints,
    height_map::HeightMap,
};

/// A brick's place in the order of landing, from 1.
pub(crate) type Rank = u32;
/// Stands in for a brick below those that rest on nothing.
pub(crate) const GROUND: Rank = 0;

/// Why bricks could not be settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// These two, by their place in the input, share a cube.
    Overlap(usize, usize),
    /// Their footprints cross more often than this limit.
    Crossings(u64),
}

/// The bricks that have landed so far, as seen from above.
pub(crate) trait Terrain {
    /// Lands the brick at `index` and returns the height of its lowest cubes.
    ///
    /// `rests_on` is told each of its supporters at least once, or else the ground.
    fn land(
        &mut self,
        index: usize,
        rank: Rank,
        rests_on: impl FnMut(Rank),
    ) -> Result<i64, Trouble>;
}

/// Both answers.
pub(crate) fn tally(bricks: &[Brick]) -> Result<Tally, Trouble> {
    let order = landing_order(bricks);
    match HeightMap::new(bricks, &order) {
        Some(terrain) => tally_on(terrain, &order),
        None => tally_on(Footprints::new(bricks, &order), &order),
    }
}

pub(crate) fn tally_on(mut terrain: impl Terrain, order: &[u32]) -> Result<Tally, Trouble> {
    let mut tree = Dominators::with_capacity(order.len());
    for (rank, &index) in (1..).zip(order) {
        let mut dominator = None;
        terrain.land(index as usize, rank, |supporter| {
            dominator = Some(dominator.map_or(supporter, |other| tree.meet(other, supporter)));
        })?;
        tree.add(dominator.unwrap_or(GROUND));
    }
    Ok(tree.tally())
}

/// The bricks' indices from the lowest up. Ties keep the order of the input.
pub(crate) fn landing_order(bricks: &[Brick]) -> Vec<u32> {
    let bottom = |index: u32| bricks[index as usize].low[Z];
    let mut order: Vec<u32> = (0..bricks.len() as u32).collect();
    let highest = bricks.iter().map(|brick| brick.low[Z]).max().unwrap_or(0);
    if highest > 4 * bricks.len() as i64 {
        order.sort_by_cached_key(|&index| bottom(index));
        return order;
    }

    // Heights are dense, so counting sorts them.
    let mut starts = vec![0u32; highest as usize + 1];
    bricks.iter().for_each(|brick| starts[brick.low[Z] as usize] += 1);
    let mut lower = 0;
    for start in &mut starts {
        (*start, lower) = (lower, lower + *start);
    }
    for index in 0..bricks.len() as u32 {
        let start = &mut starts[bottom(index) as usize];
        order[*start as usize] = index;
        *start += 1;
    }
    order
}
