//! What a puzzle provides to get its command line.

use std::ops::RangeInclusive;

use puzzle_parse::{Error, Result, grouped};
use rand::SeedableRng;

use crate::{Answers, Failure, Parts, Progress, Status};

/// The source of all randomness. A seed gives the same numbers on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// For a puzzle with no flags of its own.
#[derive(Debug, Default, clap::Args)]
#[group(skip)]
pub struct NoFlags {}

/// A subcommand that another crate provides.
pub trait Task: clap::Args {
    fn run(self) -> Result<Status, Failure>;
}

/// A grid puzzle in two parts.
pub trait Puzzle {
    /// The name of its package, folder and binary.
    const NAME: &str;
    /// One line for `--help`.
    const ABOUT: &str;
    /// The built-in input.
    const SAMPLE: &str;
    /// What `generate --size` counts, for `--help`.
    const SIZE: &str;

    /// A validated input.
    type Model;
    /// Flags that vary the rules, such as `--tiles`.
    type Flags: clap::Args;
    /// The rules in force. The default is the official ones.
    type Rules: Default;
    /// Flags of `generate` beyond the size.
    type Shape: clap::Args + Default;
    /// `puzzle_check::Check<Self>`, which builds on this crate.
    type Check: Task;

    /// The rules that `flags` ask for.
    fn rules(_flags: Self::Flags) -> Result<Self::Rules, Failure> {
        Ok(Self::Rules::default())
    }

    fn parse(input: &[u8]) -> Result<Self::Model>;

    /// Answers at least `parts`.
    fn solve(
        model: &Self::Model,
        rules: &Self::Rules,
        parts: Parts,
        progress: &Progress,
    ) -> Result<Answers>;

    /// Both answers under the official rules, from the slow solver that can be checked by eye.
    fn reference(model: &Self::Model) -> Answers;

    /// An input with the official guarantees, and without a `size` of the official size too.
    fn generate(random: &mut Random, size: Option<usize>, shape: &Self::Shape) -> Result<String>;
}

/// Text to both answers, under the official rules.
pub fn solve<P: Puzzle>(input: &[u8]) -> Result<Answers> {
    P::solve(&P::parse(input)?, &P::Rules::default(), Parts::BOTH, &Progress::default())
}

/// What `generate --seed SEED [--size SIZE]` prints.
pub fn generate<P: Puzzle>(seed: u64, size: Option<usize>) -> Result<String> {
    P::generate(&mut random(seed), size, &P::Shape::default())
}

/// Refuses a `--size` outside `allowed`.
pub fn within_size(size: usize, allowed: RangeInclusive<usize>) -> Result<usize> {
    if allowed.contains(&size) {
        return Ok(size);
    }
    let (least, most) = (allowed.start(), grouped(*allowed.end() as u128));
    Err(Error::new(format!("--size {size} is outside the limits of {least} to {most}")))
}
