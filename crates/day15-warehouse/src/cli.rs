//! This puzzle's own flags, on the command line that all the puzzles share.

use puzzle_cli::{CommandLine, Failure, Flags, NoFlags};

use crate::{WarehouseWoes, tools::explain::Focus};

impl CommandLine for WarehouseWoes {
    const ABOUT: &str = "A robot that pushes boxes (Advent of Code 2024, day 15)";
    const SIZE: &str = "The side of the map";

    type RuleFlags = NoFlags;
    type GenerateFlags = NoFlags;
    type ExplainFlags = ExplainFlags;
    type ShowFlags = NoFlags;
    type Check = puzzle_check::Check<Self>;
}

#[derive(clap::Args)]
pub struct ExplainFlags {
    /// Stop after move N, and say what it did
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Print the map after every move, for part 1 unless --part says otherwise
    #[arg(long)]
    trace: bool,
    /// Number the moves of the trace, as --step counts them
    #[arg(long, requires = "trace")]
    numbered: bool,
}

impl Flags<Focus> for ExplainFlags {
    fn options(self) -> Result<Focus, Failure> {
        Ok(Focus { step: self.step, trace: self.trace, numbered: self.numbered })
    }
}
