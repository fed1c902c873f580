//! What a puzzle provides to be checked: inputs, ways to simplify them, and known mistakes.

use std::fmt::Display;

use puzzle_cli::{Answers, Explain, Part, Parts, Progress, Random, random};
use puzzle_parse::Result;

/// A puzzle that can put someone's solver to the test.
pub trait Cases: Explain<Model: Display> + Sized {
    /// The sizes to draw on the way up to the official one, in the units of `generate --size`.
    const SIZES: &[usize];
    /// Inputs that each set one trap. Those that break a guarantee are used only with `--wild`.
    const EDGE_CASES: &[&str];

    /// An input that is rich in traps, and without a `size` of the official size.
    fn draw(random: &mut Random, size: Option<usize>, wild: bool) -> Result<String>;

    fn standing(model: &Self::Model) -> Standing;

    /// How large it is, in words: `3 bricks`.
    fn measure(model: &Self::Model) -> String;

    /// Inputs a step simpler than this one, boldest first. Some may be invalid.
    fn simpler(model: &Self::Model) -> impl Iterator<Item = String>;

    /// The first that fits is named, so those that allow several answers come last.
    fn mistakes() -> Vec<Mistake<Self::Model>>;
}

/// How much an input is like the official ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It is valid, but a solver of the official inputs need not cope with it.
    Wild,
    /// It keeps every guarantee but the size.
    Tame,
    /// It has the official dimensions too.
    Official,
}

impl Standing {
    pub fn of(keeps_guarantees: bool, has_official_size: bool) -> Self {
        match (keeps_guarantees, has_official_size) {
            (false, _) => Self::Wild,
            (true, false) => Self::Tame,
            (true, true) => Self::Official,
        }
    }
}

type WrongSolver<Model> = dyn Fn(&Model, Part) -> Vec<u64>;

/// A solver that is wrong on purpose.
pub struct Mistake<Model> {
    /// Finishes the sentence "Likely mistake: your program".
    pub(crate) description: &'static str,
    pub(crate) answers: Box<WrongSolver<Model>>,
}

impl<Model> Mistake<Model> {
    pub fn new(description: &'static str, solve: impl Fn(&Model, Part) -> u64 + 'static) -> Self {
        Self::any_of(description, move |model, part| vec![solve(model, part)])
    }

    /// For a mistake whose answer depends on details, such as how ties are broken.
    pub fn any_of(
        description: &'static str,
        answers: impl Fn(&Model, Part) -> Vec<u64> + 'static,
    ) -> Self {
        Self { description, answers: Box::new(answers) }
    }
}

/// A valid input, and our answers to it.
pub(crate) struct Case<P: Cases> {
    pub(crate) text: Vec<u8>,
    pub(crate) model: P::Model,
    pub(crate) ours: Answers,
    pub(crate) standing: Standing,
}

impl<P: Cases> Case<P> {
    pub(crate) fn new(text: Vec<u8>) -> Result<Self> {
        let model = P::parse(&text)?;
        let ours = P::solve(&model, &P::Rules::default(), Parts::BOTH, &Progress::default())?;
        Ok(Self { standing: P::standing(&model), text, model, ours })
    }

    /// The case, if it is valid, has only one pair of right answers, and has this standing or more.
    pub(crate) fn fair(text: impl Into<Vec<u8>>, least: Standing) -> Option<Self> {
        let case = Self::new(text.into()).ok()?;
        (case.standing >= least && case.ours.warnings.is_empty()).then_some(case)
    }

    pub(crate) fn edge_cases(least: Standing) -> impl Iterator<Item = Self> {
        let cases = P::EDGE_CASES.iter().filter_map(|&text| Self::fair(text, Standing::Wild));
        let judged = cases.map(|case| match case.model.to_string().as_bytes() == case.text {
            true => case,
            // The official inputs are written just as we write them.
            false => Self { standing: Standing::Wild, ..case },
        });
        judged.filter(move |case| case.standing >= least)
    }

    /// Inputs of each of `sizes` in turn, the same for a seed however many others were drawn.
    pub(crate) fn drawn(
        seed: u64,
        sizes: Vec<Option<usize>>,
        least: Standing,
    ) -> impl Iterator<Item = Self> {
        const DRAWS: usize = 10_000;
        let mut random = random(seed ^ (sizes[0].unwrap_or(0) as u64) << 48);
        sizes.into_iter().cycle().take(DRAWS).enumerate().filter_map(move |(index, size)| {
            let wild = least == Standing::Wild && index % 3 > 0;
            Self::fair(P::draw(&mut random, size, wild).ok()?, least)
        })
    }

    /// Inputs of mixed sizes, as small as this standing allows.
    pub(crate) fn assorted(seed: u64, least: Standing) -> impl Iterator<Item = Self> {
        let sizes = match least {
            Standing::Official => vec![None],
            _ => P::SIZES.iter().copied().map(Some).collect(),
        };
        Self::drawn(seed, sizes, least)
    }
}
