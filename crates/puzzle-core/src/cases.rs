//! What a puzzle provides to be checked: inputs, ways to simplify them, and known mistakes.

use std::{fmt::Display, iter, ops::Range};

use puzzle_parse::Result;

use crate::{Explain, Mistake, Random};

/// A puzzle that can put someone's solver to the test.
///
/// `check` draws inputs until the solver fails on one. Then it tries each [simpler](Self::simpler)
/// input, and moves on to the first that still fails. For a list, the simpler inputs are usually
/// the list [`without`] each of its [`stretches`]:
///
/// ```
/// use puzzle_core::{stretches, without};
///
/// fn simpler(moves: &[u8]) -> impl Iterator<Item = Vec<u8>> {
///     stretches(moves.len()).map(|cut| without(moves, cut))
/// }
///
/// let fails = |moves: &[u8]| moves.contains(&b'^') && moves.contains(&b'<');
/// let mut moves = b">>^v>v<>v".to_vec();
/// loop {
///     let Some(shorter) = simpler(&moves).find(|moves| fails(moves)) else { break };
///     moves = shorter;
/// }
/// assert_eq!(moves, b"^<");
/// ```
pub trait Cases: Explain<Model: Display> + Sized {
    /// The sizes to draw on the way up to the official one, in the units of `generate --size`.
    const SIZES: &[usize];
    /// Inputs that each set one trap. Those that break a guarantee are used only with `--wild`.
    const EDGE_CASES: &[&str];

    /// An input that is rich in traps, and without a `size` of the official size.
    fn draw(random: &mut Random, size: Option<usize>, wild: bool) -> Result<String>;

    /// How much it is like the official inputs.
    fn realism(model: &Self::Model) -> Realism;

    /// How large it is, in words: `3 bricks`.
    fn measure(model: &Self::Model) -> String;

    /// Inputs a step simpler than this one, boldest first. Some may be invalid.
    fn simpler(model: &Self::Model) -> impl Iterator<Item = String>;

    /// Solvers that are wrong on purpose. The first that fits is named,
    /// so those that allow several answers come last.
    fn mistakes() -> Vec<Mistake<Self::Model>>;
}

/// How much an input is like the official ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Realism {
    /// It is valid, but a solver of the official inputs need not cope with it.
    Wild,
    /// It keeps every guarantee but the size.
    Typical,
    /// It has the official dimensions too.
    Official,
}

impl Realism {
    /// The realism of an input with these properties.
    pub fn of(keeps_guarantees: bool, has_official_size: bool) -> Self {
        match (keeps_guarantees, has_official_size) {
            (false, _) => Self::Wild,
            (true, false) => Self::Typical,
            (true, true) => Self::Official,
        }
    }
}

/// Stretches of `length` items: all of them, then halves, quarters and so on, each from the end.
///
/// Cutting these out in turn is delta debugging (Zeller and Hildebrandt, 2002).
pub fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| start..length.min(start + size))
    })
}

/// `items` with the stretch `cut` taken out.
pub fn without<T: Clone>(items: &[T], cut: Range<usize>) -> Vec<T> {
    [&items[..cut.start], &items[cut.end..]].concat()
}
