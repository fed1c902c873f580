//! The puzzle as the shared crates see it: text in, both answers out.

use puzzle_core::{Answers, Part, Parts, Progress, Puzzle, Random};
use puzzle_parse::Result;

use crate::{
    TILES, fast, generate,
    model::{Cave, Tiled},
    reference,
};

/// The puzzle, as the command line and the workspace's tools know it.
pub struct Chiton;

pub struct Rules {
    /// How often part 2 repeats the cave in each direction.
    pub(crate) tiles: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self { tiles: TILES }
    }
}

impl Rules {
    pub(crate) fn area<'a>(&self, cave: &'a Cave, part: Part) -> Result<Tiled<'a>> {
        Tiled::new(cave, if part == Part::One { 1 } else { self.tiles })
    }
}

impl Puzzle for Chiton {
    const NAME: &str = crate::NAME;
    const SAMPLE: &str = include_str!("sample.txt");

    type Model = Cave;
    type Rules = Rules;
    type Shape = ();

    fn parse(input: &[u8]) -> Result<Cave> {
        crate::parse(input)
    }

    fn solve(cave: &Cave, rules: &Rules, parts: Parts, progress: &Progress) -> Result<Answers> {
        // Both areas come first, so that a limit is reported before any long work.
        let area = |part| {
            if parts.has(part) { rules.area(cave, part).map(Some) } else { Ok(None) }
        };
        let area1 = area(Part::One)?;
        let area2 = area(Part::Two)?;
        let solve = |area| fast::least_risk(area, &|done| progress.set(done)).into();
        Ok(Answers::new(area1.map(solve), area2.map(solve)))
    }

    fn reference(cave: &Cave) -> Answers {
        Answers::both(reference::least_risk(cave, 1), reference::least_risk(cave, TILES))
    }

    fn generate(random: &mut Random, size: Option<usize>, _: &()) -> Result<String> {
        generate::cave(random, size).map(|cave| cave.to_string())
    }
}
