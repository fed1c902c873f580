//! The `day22-slabs` command.

fn main() -> std::process::ExitCode {
    puzzle_cli::main::<day22_slabs::Slabs>()
}
