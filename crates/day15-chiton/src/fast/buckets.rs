//! A bucket queue: a ring of lists, one for each key. It is monotone, which means that no key may
//! be pushed below the last one popped.

/// How far above the current key a new one may lie.
pub(crate) const REACH: u64 = RING as u64 - 1;
const RING: usize = 32;

pub(crate) struct Buckets<T> {
    ring: [Vec<T>; RING],
    key: u64,
}

impl<T> Buckets<T> {
    pub(crate) fn new(key: u64, first: T) -> Self {
        let mut buckets = Self { ring: std::array::from_fn(|_| Vec::new()), key };
        buckets.push(key, first);
        buckets
    }

    /// Adds `item`, whose `key` is from the last one popped to [`REACH`] above it.
    #[inline]
    pub(crate) fn push(&mut self, key: u64, item: T) {
        debug_assert!((self.key..=self.key + REACH).contains(&key));
        self.ring[key as usize % RING].push(item);
    }

    /// Takes an item with the least key.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u64, T)> {
        for _ in 0..RING {
            if let Some(item) = self.ring[self.key as usize % RING].pop() {
                return Some((self.key, item));
            }
            self.key += 1;
        }
        None
    }
}
