//! This puzzle's own flags, on the command line that all the puzzles share.

use std::path::PathBuf;

use puzzle_cli::{CommandLine, Failure, Flags, Input, NoFlags};

use crate::{
    JurassicJigsaw, Pattern,
    generate::{OFFICIAL_SIDE, Shape},
    puzzle::Rules,
};

impl CommandLine for JurassicJigsaw {
    const ABOUT: &str = "A jigsaw with sea monsters in it (Advent of Code 2020, day 20)";
    const SIZE: &str = "The tiles along a side";

    type RuleFlags = RuleFlags;
    type GenerateFlags = GenerateFlags;
    type ExplainFlags = NoFlags;
    type ShowFlags = NoFlags;
    type Check = puzzle_check::Check<Self>;
}

#[derive(clap::Args)]
pub struct RuleFlags {
    /// Look for the shape drawn in this file, in place of the sea monster
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
}

impl Flags<Rules> for RuleFlags {
    fn options(self) -> Result<Rules, Failure> {
        let Some(path) = self.pattern else { return Ok(Rules::default()) };
        let pattern = Input::open(&path)?.parse(|bytes| Pattern::parse(bytes))?;
        Ok(Rules(Some(pattern)))
    }
}

#[derive(clap::Args)]
pub struct GenerateFlags {
    /// The side of a tile
    #[arg(long, value_name = "N", default_value_t = OFFICIAL_SIDE)]
    tile_size: usize,
}

impl Flags<Shape> for GenerateFlags {
    fn options(self) -> Result<Shape, Failure> {
        Ok(self.tile_size.into())
    }
}
