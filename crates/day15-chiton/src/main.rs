//! The `day15-chiton` command.

fn main() -> std::process::ExitCode {
    puzzle_cli::main::<day15_chiton::Chiton>()
}
