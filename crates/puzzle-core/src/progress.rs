//! How far some long work has come.

use std::sync::atomic::{AtomicU64, Ordering};

/// Work sets it now and then, and another thread may read it to draw a bar.
#[derive(Debug, Default)]
pub struct Progress {
    fraction: AtomicU64,
    listener: Option<fn(f64)>,
}

impl Progress {
    /// Also tells `listener` of each fraction, for a platform that has no other thread.
    pub fn with_listener(listener: fn(f64)) -> Self {
        Self { listener: Some(listener), ..Self::default() }
    }

    /// Records that `fraction` of the work, from 0 to 1, is done.
    pub fn set(&self, fraction: f64) {
        self.fraction.store(fraction.to_bits(), Ordering::Relaxed);
        if let Some(listener) = self.listener {
            listener(fraction);
        }
    }

    /// The fraction that is done. It stays 0 for work that cannot tell.
    pub fn get(&self) -> f64 {
        f64::from_bits(self.fraction.load(Ordering::Relaxed))
    }
}
