//! The command line.

mod answers;
mod bad_bytes;
mod choices;
mod convert;
mod examples;
mod explain;
mod file_first;
mod generate;
mod grading;
mod import;
mod level_index;
mod list;
mod optimize;
mod outcome;
mod results;
mod saved;
mod screens;
mod selection;
mod show;
mod solve;
mod solved_file;
mod source;
mod symbols;
mod verify;
mod workers;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

/// Sokoban: play, check, explain, generate, convert, draw and solve levels
#[derive(Parser)]
#[command(name = "sokoban", bin_name = "sokoban", version)]
#[command(override_usage = "sokoban [COMMAND]\n       sokoban [OPTIONS] FILE")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal [the default on a terminal]
    Play(screens::Play),
    /// List the levels of a collection [the default elsewhere]
    List(list::List),
    /// Step through a solution in the terminal, and edit it
    Replay(screens::Replay),
    /// Check solutions, or grade a file of answers
    Verify(verify::Verify),
    /// Say if a level can be solved, or where a solution lost it
    Explain(explain::Explain),
    /// Make new levels, each with its fewest pushes
    Generate(generate::Generate),
    /// Draw a level and its solution, in the terminal or to a file
    Show(show::Show),
    /// Print levels in another format, or a solution as plain LURD
    Convert(convert::Convert),
    /// Find solutions, for levels with one pusher
    Solve(solve::Solve),
    /// Shorten solutions
    Optimize(optimize::Optimize),
}

/// The whole of the binary.
pub(crate) fn command_line() -> ExitCode {
    let default_command = if io::stdout().is_terminal() { "play" } else { "list" };
    puzzle_cli::finish(match file_first::parse::<Arguments>(default_command).command {
        None if io::stdin().is_terminal() && io::stdout().is_terminal() => {
            screens::Play::default().run()
        }
        None => list::List::default().run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::List(command)) => command.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Verify(command)) => command.run(),
        Some(Command::Explain(command)) => command.run(),
        Some(Command::Generate(command)) => command.run(),
        Some(Command::Show(command)) => command.run(),
        Some(Command::Convert(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Optimize(command)) => command.run(),
    })
}
