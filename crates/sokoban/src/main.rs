//! The `sokoban` command.

fn main() -> std::process::ExitCode {
    sokoban::command_line()
}
