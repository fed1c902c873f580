//! Makes caves like the official ones.

use puzzle_core::{Random, within_size};
use puzzle_parse::{Grid, Result};
use rand::{RngExt, seq::IndexedRandom};

use crate::model::Cave;

pub(crate) const OFFICIAL_SIDE: usize = 100;
const MAX_SIDE: usize = 12_000;
/// Steps on the scale from the gentlest cave to the harshest.
const MAX_HARSHNESS: usize = 10;

/// How common each risk from 1 to 9 is in the gentlest official caves, and in the harshest.
const GENTLE: [usize; 9] = [25, 14, 11, 9, 8, 7, 7, 8, 11];
const HARSH: [usize; 9] = [9, 6, 6, 7, 8, 9, 12, 16, 27];

pub(crate) fn cave(random: &mut Random, side: Option<usize>) -> Result<Cave> {
    let side = within_size(side.unwrap_or(OFFICIAL_SIDE), 1..=MAX_SIDE)?;
    let harshness = random.random_range(0..=MAX_HARSHNESS);
    let weight =
        |index: usize| GENTLE[index] * (MAX_HARSHNESS - harshness) + HARSH[index] * harshness;
    // Each risk is in the urn as often as its weight, so a uniform draw follows the weights.
    let urn: Vec<u8> =
        (0..GENTLE.len()).flat_map(|index| vec![index as u8 + 1; weight(index)]).collect();
    let risks = Grid::from_fn(side, side, |_, _| *urn.choose(random).expect("the urn is full"));
    Ok(Cave { risks })
}
