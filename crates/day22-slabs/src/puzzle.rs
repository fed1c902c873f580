//! The puzzle as the shared crates see it: text in, both answers out.

use puzzle_core::{Answers, Parts, Progress, Puzzle, Random};
use puzzle_parse::Result;

use crate::{Brick, Snapshot, generate, part1, part2, reference};

/// The puzzle, as the command line and the workspace's tools know it.
pub struct Slabs;

impl Puzzle for Slabs {
    const NAME: &str = crate::NAME;
    const SAMPLE: &str = include_str!("sample.txt");

    type Model = Snapshot;
    type Rules = ();
    type Shape = ();

    fn parse(input: &[u8]) -> Result<Snapshot> {
        crate::parse(input)
    }

    fn solve(snapshot: &Snapshot, (): &(), _: Parts, _: &Progress) -> Result<Answers> {
        Ok(Answers::both(part1(snapshot), part2(snapshot)))
    }

    fn reference(snapshot: &Snapshot) -> Answers {
        answers(&reference::falls(&reference::tower(snapshot.bricks())))
    }

    fn generate(random: &mut Random, size: Option<usize>, _: &()) -> Result<String> {
        generate::bricks(random, size).map(|bricks| text(&bricks))
    }
}

/// Both answers, from how many others fall without each brick.
pub(crate) fn answers(falls: &[usize]) -> Answers {
    let safe = falls.iter().filter(|&&others| others == 0).count();
    Answers::both(safe as u64, falls.iter().map(|&others| others as u64).sum::<u64>())
}

pub(crate) fn text(bricks: &[Brick]) -> String {
    bricks.iter().map(|brick| format!("{brick}\n")).collect()
}
