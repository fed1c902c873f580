//! Relaxes whole anti-diagonals with vector minimums and additions, until nothing changes.
//!
//! The front advances a few diagonals, then sweeps back and forth until every total behind it is
//! the best that can be had without going past it. When the front reaches the exit, that is the
//! answer. Paths seldom double back far, so only a window of recent diagonals is kept, and it
//! stays in the processor's cache however large the cave is.
//!
//! Additions saturate, so a total is either exact or the lane's maximum.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x16, u32x8};

use crate::{
    diagonals::{Diagonals, RUN},
    solver::Report,
    tiled::Tiled,
};

/// Diagonals that the front advances at a time.
const STRIDE: usize = 8;
/// Diagonals kept. A path that doubles back further ends the sweeps.
const WINDOW: usize = 64;
/// Sweeps back and forth allowed for each advance.
const ROUNDS: usize = 32;

/// The least total risk, unless the cave is too winding or the total too large.
pub(crate) fn least_risk(level: Level, area: Tiled, report: Report) -> Option<u64> {
    let diagonals = &Diagonals::new(area);
    let count = area.diagonals();
    // Safe paths average a risk of about 3 a step.
    if count < usize::from(u16::MAX) / 4 {
        match dispatch!(level, simd => sweep::<_, u16x16<_>>(simd, diagonals, count, report))? {
            u16::MAX => {}
            total => return Some(total.into()),
        }
    }
    let total = dispatch!(level, simd => sweep::<_, u32x8<_>>(simd, diagonals, count, report))?;
    (total < u32::MAX).then_some(total.into())
}

#[inline(always)]
fn sweep<S: Simd, V: SimdInt<S, Element: From<u8>>>(
    simd: S,
    diagonals: &Diagonals,
    count: usize,
    report: Report,
) -> Option<V::Element> {
    let mut window = Window::<S, V>::new(simd, diagonals.lanes);
    window.open(diagonals, 0, 0..V::LEN);
    window.totals[RUN] = 0.into();
    let mut front = 0;
    while front + 1 < count {
        let behind = front;
        front = (front + STRIDE).min(count - 1);
        let lanes = |oldest: usize| {
            diagonals.span(oldest).start / V::LEN * V::LEN
                ..diagonals.span(front).end.next_multiple_of(V::LEN)
        };
        for diagonal in behind + 1..=front {
            window.open(diagonals, diagonal, lanes(behind));
        }
        for diagonal in behind + 1..=front {
            window.relax::<true>(diagonal, lanes(behind));
        }
        let mut oldest = behind + 1;
        for round in 0.. {
            if round == ROUNDS {
                return None;
            }
            let mut changed = None;
            for diagonal in (0..front).rev() {
                if front - diagonal >= WINDOW {
                    return None;
                }
                let span = diagonals.span(diagonal);
                if window.relax::<false>(
                    diagonal,
                    span.start / V::LEN * V::LEN..span.end.next_multiple_of(V::LEN),
                ) {
                    changed = Some(diagonal);
                } else if diagonal < oldest {
                    break;
                }
            }
            let Some(from) = changed else { break };
            changed = None;
            for diagonal in from + 1..=front {
                let span = diagonals.span(diagonal);
                if window.relax::<true>(
                    diagonal,
                    span.start / V::LEN * V::LEN..span.end.next_multiple_of(V::LEN),
                ) {
                    changed = changed.or(Some(diagonal));
                }
            }
            let Some(from) = changed else { break };
            oldest = from;
        }
        report(front as f64 / count as f64);
    }
    Some(window.totals[window.start(front) + diagonals.lanes - 1])
}

struct Window<S: Simd, V: SimdInt<S>> {
    rock: V,
    pitch: usize,
    risks: Vec<V::Element>,
    totals: Vec<V::Element>,
}

impl<S: Simd, V: SimdInt<S, Element: From<u8>>> Window<S, V> {
    #[inline(always)]
    fn new(simd: S, lanes: usize) -> Self {
        let rock = !V::splat(simd, 0.into());
        let pitch = lanes.next_multiple_of(RUN) + 3 * RUN;
        Self {
            rock,
            pitch,
            risks: vec![rock[0]; WINDOW * pitch],
            totals: vec![rock[0]; WINDOW * pitch],
        }
    }

    #[inline(always)]
    fn start(&self, diagonal: usize) -> usize {
        diagonal % WINDOW * self.pitch + RUN
    }

    #[inline(always)]
    fn open(&mut self, diagonals: &Diagonals, diagonal: usize, lanes: Range<usize>) {
        let start = self.start(diagonal);
        let span = diagonals.span(diagonal);
        diagonals.copy(diagonal, &mut self.risks[start..]);
        self.risks[start + lanes.start..start + span.start].fill(self.rock[0]);
        self.risks[start + span.end..start + lanes.end].fill(self.rock[0]);
        self.totals[start + lanes.start - 1..start + lanes.end + 1].fill(self.rock[0]);
    }

    #[inline(always)]
    fn relax<const FORWARD: bool>(&mut self, diagonal: usize, lanes: Range<usize>) -> bool {
        let simd = self.rock.token();
        let to = self.start(diagonal) + lanes.start;
        let from = lanes.start
            + if FORWARD { self.start(diagonal - 1) - 1 } else { self.start(diagonal + 1) };
        let [totals, neighbours] = self
            .totals
            .get_disjoint_mut([to..to + lanes.len(), from..from + lanes.len() + 1])
            .unwrap();
        let risks = &self.risks[to..to + lanes.len()];
        let mut changes = !self.rock;
        let pairs = neighbours[..lanes.len()]
            .chunks_exact(V::LEN)
            .zip(neighbours[1..].chunks_exact(V::LEN));
        for ((totals, risks), (one, other)) in
            totals.chunks_exact_mut(V::LEN).zip(risks.chunks_exact(V::LEN)).zip(pairs)
        {
            let old = V::from_slice(simd, totals);
            let nearest = V::from_slice(simd, one).min(V::from_slice(simd, other));
            let new = nearest.saturating_add(V::from_slice(simd, risks)).min(old);
            new.store_slice(totals);
            changes |= new ^ old;
        }
        changes.simd_eq(!self.rock).any_false()
    }
}
