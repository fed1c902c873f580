//! This puzzle's own flags, on the command line that all the puzzles share.

use puzzle_cli::{CommandLine, Failure, Flags, NoFlags};

use crate::{Slabs, tools::naming::Choice};

impl CommandLine for Slabs {
    const ABOUT: &str = "Falling bricks, and what holds them up (Advent of Code 2023, day 22)";
    const SIZE: &str = "The number of bricks";

    type RuleFlags = NoFlags;
    type GenerateFlags = NoFlags;
    type ExplainFlags = BrickFlags;
    type ShowFlags = BrickFlags;
    type Check = puzzle_check::Check<Self>;
}

#[derive(clap::Args)]
pub struct BrickFlags {
    /// Follow the chain reaction of the brick on this line, or with this label
    #[arg(long, value_name = "N")]
    brick: Option<String>,
}

impl Flags<Choice> for BrickFlags {
    fn options(self) -> Result<Choice, Failure> {
        Ok(Choice { brick: self.brick })
    }
}
