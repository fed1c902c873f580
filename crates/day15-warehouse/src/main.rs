//! The `day15-warehouse` command.

fn main() -> std::process::ExitCode {
    puzzle_cli::main::<day15_warehouse::WarehouseWoes>()
}
