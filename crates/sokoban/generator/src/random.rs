//! Random choices that are the same on every platform and in every release.
//!
//! `rand` may change how it picks from a range, so only the raw numbers are taken from a library.

use rand::Rng;
use rand_pcg::Pcg64;

pub(crate) struct Random(Pcg64);

impl Random {
    /// Each attempt has numbers of its own, so attempts can be made on any thread and in any order.
    pub(crate) fn new(seed: u64, attempt: u64) -> Self {
        Self(Pcg64::new(u128::from(seed) << u64::BITS | u128::from(attempt), 0))
    }

    /// A number from `least` to `most`, both included.
    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + (self.0.next_u64() % (most - least + 1) as u64) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.between(0, options.len() - 1)]
    }
}
