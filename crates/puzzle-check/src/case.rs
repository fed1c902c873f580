//! The inputs that a program is run on.

use puzzle_core::{Answers, Cases, Parts, Progress, Realism, random};
use puzzle_parse::Result;

/// A valid input, and our answers to it.
pub(crate) struct Case<P: Cases> {
    pub(crate) text: Vec<u8>,
    pub(crate) model: P::Model,
    pub(crate) ours: Answers,
    pub(crate) realism: Realism,
}

impl<P: Cases> Case<P> {
    pub(crate) fn new(text: Vec<u8>) -> Result<Self> {
        let model = P::parse(&text)?;
        let ours = P::solve(&model, &P::Rules::default(), Parts::BOTH, &Progress::default())?;
        Ok(Self { realism: P::realism(&model), text, model, ours })
    }

    /// The case, if it is valid, has only one pair of right answers, and has this realism or more.
    pub(crate) fn fair(text: impl Into<Vec<u8>>, least: Realism) -> Option<Self> {
        let case = Self::new(text.into()).ok()?;
        (case.realism >= least && case.ours.warnings.is_empty()).then_some(case)
    }

    pub(crate) fn edge_cases(least: Realism) -> impl Iterator<Item = Self> {
        let cases = P::EDGE_CASES.iter().filter_map(|&text| Self::fair(text, Realism::Wild));
        let judged = cases.map(|case| match case.model.to_string().as_bytes() == case.text {
            true => case,
            // The official inputs are written just as we write them.
            false => Self { realism: Realism::Wild, ..case },
        });
        judged.filter(move |case| case.realism >= least)
    }

    /// Inputs of each of `sizes` in turn, the same for a seed however many others were drawn.
    pub(crate) fn drawn(
        seed: u64,
        sizes: Vec<Option<usize>>,
        least: Realism,
    ) -> impl Iterator<Item = Self> {
        const DRAWS: usize = 10_000;
        let mut random = random(seed ^ (sizes[0].unwrap_or(0) as u64) << 48);
        sizes.into_iter().cycle().take(DRAWS).enumerate().filter_map(move |(index, size)| {
            let wild = least == Realism::Wild && index % 3 > 0;
            Self::fair(P::draw(&mut random, size, wild).ok()?, least)
        })
    }

    /// Inputs of mixed sizes, as small as this realism allows.
    pub(crate) fn assorted(seed: u64, least: Realism) -> impl Iterator<Item = Self> {
        let sizes = match least {
            Realism::Official => vec![None],
            _ => P::SIZES.iter().copied().map(Some).collect(),
        };
        Self::drawn(seed, sizes, least)
    }
}
