//! This puzzle's side of the shared command line.

mod check;
mod explain;
mod generate;
mod isometric;
mod mistakes;
mod naming;
pub(crate) mod pile;
mod show;

use puzzle_cli::{Answers, NoFlags, Parts, Progress, Puzzle, Random};
use puzzle_parse::Result;

use crate::{Brick, Snapshot, part1, part2, reference};

/// The puzzle, as the command line and the workspace's tools know it.
pub struct Slabs;

impl Puzzle for Slabs {
    const NAME: &str = crate::NAME;
    const ABOUT: &str = "Falling bricks, and what holds them up (Advent of Code 2023, day 22)";
    const SAMPLE: &str = include_str!("sample.txt");
    const SIZE: &str = "The number of bricks";

    type Model = Snapshot;
    type Flags = NoFlags;
    type Rules = ();
    type Shape = NoFlags;
    type Check = puzzle_check::Check<Self>;

    fn parse(input: &[u8]) -> Result<Snapshot> {
        crate::parse(input)
    }

    fn solve(snapshot: &Snapshot, (): &(), _: Parts, _: &Progress) -> Result<Answers> {
        Ok(Answers::both(part1(snapshot), part2(snapshot)))
    }

    fn reference(snapshot: &Snapshot) -> Answers {
        answers(&reference::falls(&reference::tower(snapshot.bricks())))
    }

    fn generate(random: &mut Random, size: Option<usize>, _: &NoFlags) -> Result<String> {
        generate::bricks(random, size).map(|bricks| text(&bricks))
    }
}

/// Both answers, from how many others fall without each brick.
fn answers(falls: &[usize]) -> Answers {
    let safe = falls.iter().filter(|&&others| others == 0).count();
    Answers::both(safe as u64, falls.iter().map(|&others| others as u64).sum::<u64>())
}

pub(crate) fn text(bricks: &[Brick]) -> String {
    bricks.iter().map(|brick| format!("{brick}\n")).collect()
}
