//! Runs one of our binaries with little memory.

use std::process::Command;

/// The [`output`](crate::output) of `program` when its address space is limited to `mebibytes`.
///
/// Only Linux enforces the limit, and an emulator's own memory would count against it.
pub fn within_memory(
    mebibytes: usize,
    program: &str,
    arguments: &[&str],
    input: &str,
) -> (i32, String, String) {
    // With no `exec`, the shell turns an abort into an exit status.
    let script = format!(r#"ulimit -v {} && "$0" "$@"; exit $?"#, mebibytes * 1024);
    let mut command = Command::new("sh");
    // Otherwise glibc sets 64 MiB of addresses aside for each thread.
    command.env("MALLOC_ARENA_MAX", "1");
    crate::output(command.args(["-c", &script, program]).args(arguments), input)
}

/// What `program` prints when `line` is typed after it. It must succeed within `mebibytes`.
pub fn printed(mebibytes: usize, program: &str, line: &str, input: &str) -> String {
    let arguments: Vec<_> = line.split(' ').collect();
    let (status, output, errors) = within_memory(mebibytes, program, &arguments, input);
    assert_eq!(status, 0, "{line}: {errors}");
    output
}
