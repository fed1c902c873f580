//! This puzzle's side of the shared command line.

mod check;
mod explain;
mod generate;
mod mistakes;
mod show;

use puzzle_cli::{Answers, Failure, NoFlags, Part, Parts, Progress, Puzzle, Random};
use puzzle_parse::Result;

use crate::{Cave, TILES, reference, solver, tiled::Tiled};

/// The puzzle, as the command line and the workspace's tools know it.
pub struct Chiton;

#[derive(clap::Args)]
pub struct Rules {
    /// How often part 2 repeats the cave in each direction
    #[arg(long, value_name = "N", default_value_t = TILES)]
    tiles: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self { tiles: TILES }
    }
}

impl Rules {
    fn area<'a>(&self, cave: &'a Cave, part: Part) -> Result<Tiled<'a>> {
        Tiled::new(cave, if part == Part::One { 1 } else { self.tiles })
    }
}

impl Puzzle for Chiton {
    const NAME: &str = crate::NAME;
    const ABOUT: &str = "The safest path through a cave (Advent of Code 2021, day 15)";
    const SAMPLE: &str = include_str!("sample.txt");
    const SIZE: &str = "The side of the cave";

    type Model = Cave;
    type Flags = Rules;
    type Rules = Rules;
    type Shape = NoFlags;
    type Check = puzzle_check::Check<Self>;

    fn rules(flags: Rules) -> Result<Rules, Failure> {
        Ok(flags)
    }

    fn parse(input: &[u8]) -> Result<Cave> {
        crate::parse(input)
    }

    fn solve(cave: &Cave, rules: &Rules, parts: Parts, progress: &Progress) -> Result<Answers> {
        // Both areas come first, so that a limit is reported before any long work.
        let area = |part| parts.has(part).then(|| rules.area(cave, part)).transpose();
        let [part1, part2] = [area(Part::One)?, area(Part::Two)?]
            .map(|area| Some(solver::least_risk(area?, &|done| progress.set(done)).into()));
        Ok(Answers::new(part1, part2))
    }

    fn reference(cave: &Cave) -> Answers {
        Answers::both(reference::least_risk(cave, 1), reference::least_risk(cave, TILES))
    }

    fn generate(random: &mut Random, size: Option<usize>, _: &NoFlags) -> Result<String> {
        generate::cave(random, size).map(|cave| cave.to_string())
    }
}
