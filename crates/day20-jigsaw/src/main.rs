//! The `day20-jigsaw` command.

fn main() -> std::process::ExitCode {
    puzzle_cli::main::<day20_jigsaw::JurassicJigsaw>()
}
