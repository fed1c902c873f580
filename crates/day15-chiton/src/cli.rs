//! This puzzle's own flags, on the command line that all the puzzles share.

use puzzle_cli::{CommandLine, Failure, Flags, NoFlags};

use crate::{Chiton, TILES, puzzle::Rules};

impl CommandLine for Chiton {
    const ABOUT: &str = "The safest path through a cave (Advent of Code 2021, day 15)";
    const SIZE: &str = "The side of the cave";

    type RuleFlags = RuleFlags;
    type GenerateFlags = NoFlags;
    type ExplainFlags = NoFlags;
    type ShowFlags = NoFlags;
    type Check = puzzle_check::Check<Self>;
}

#[derive(clap::Args)]
pub struct RuleFlags {
    /// How often part 2 repeats the cave in each direction
    #[arg(long, value_name = "N", default_value_t = TILES)]
    tiles: usize,
}

impl Flags<Rules> for RuleFlags {
    fn options(self) -> Result<Rules, Failure> {
        Ok(Rules { tiles: self.tiles })
    }
}
