//! `play` and `replay`: the commands that take over the terminal.

mod argument_order;
mod board_view;
mod campaign;
mod coach;
mod menu;
mod page;
mod round;
mod terminal;
#[cfg(test)]
mod tests;
mod text_box;
mod viewer;
mod visualizer;

use std::path::PathBuf;

use puzzle_cli::{Failure, Status, console};

use super::{
    examples::Examples,
    saved::Saved,
    source::{LevelSource, SolutionSource, heading},
};

#[derive(clap::Args, Default)]
#[command(
    mut_arg("level", |arg| arg.help("Start at this level, counting from 1")),
    mut_arg("title", |arg| arg.help("Start at the level with this title"))
)]
pub(super) struct Play {
    #[command(flatten)]
    levels: LevelSource,
}

impl Play {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let levels = self.levels.open_all()?;
        terminal::require("play", "`sokoban show` draws a level anywhere")?;
        let name =
            self.levels.file.as_ref().map_or("Fifteen lessons", |_| levels.input.short_name());
        let mut campaign =
            campaign::Campaign::new(name, levels.good, Saved::of_user(), levels.first_picked);
        let outcome = terminal::run(&mut campaign);
        if let Some(trouble) = &campaign.saved.trouble {
            console::warning(trouble);
        }
        outcome.map(|()| levels.status)
    }
}

#[derive(clap::Args)]
// `mut_arg` moves an argument to the end of the list, so both positions are stated.
#[command(
    mut_arg("file", |arg| arg.index(1).help("A level file [default: choose from a menu of examples]")),
    mut_arg("solution", |arg| arg.index(2))
)]
pub(super) struct Replay {
    #[command(flatten)]
    levels: LevelSource,
    #[command(flatten)]
    solutions: SolutionSource,
    /// A folder of examples for the menu: NAME.txt with NAME-sol.txt [default: the built-in ones]
    #[arg(long, value_name = "DIR")]
    examples: Option<PathBuf>,
}

impl Replay {
    pub(super) fn run(mut self) -> Result<Status, Failure> {
        argument_order::correct(&mut self.levels, &mut self.solutions);
        let examples = Examples::find(self.examples.as_deref())?;
        let mut visualizer =
            visualizer::Visualizer::new(examples, self.levels.board, self.solutions.prefix);
        visualizer.encoding = self.levels.encoding;
        let mut status = Status::Done;
        if self.levels.file.is_some() || self.levels.picks_levels() {
            let levels = self.levels.open()?;
            let (number, level) = &levels.good[0];
            let solution = self.solutions.open(&levels, level)?.into_iter().next();
            let text = solution.map(|solution| solution.written.text).unwrap_or_default();
            visualizer.load(&heading(*number, level), level.clone(), &text);
            status = levels.status;
        }
        terminal::require("replay", "`sokoban verify` and `sokoban show` work anywhere")?;
        terminal::run(&mut visualizer).map(|()| status)
    }
}
