//! How far some long work has come.

use std::sync::atomic::{AtomicU64, Ordering};

/// Work sets it now and then, and another thread may read it to draw a bar.
#[derive(Debug, Default)]
pub struct Progress(AtomicU64);

impl Progress {
    /// Records that `fraction` of the work, from 0 to 1, is done.
    pub fn set(&self, fraction: f64) {
        self.0.store(fraction.to_bits(), Ordering::Relaxed);
    }

    /// The fraction that is done. It stays 0 for work that cannot tell.
    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }
}
