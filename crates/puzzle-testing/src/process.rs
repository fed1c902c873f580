//! Runs one of our binaries as a user would.

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// The exit status, standard output and standard error of `command`, given `input` through a pipe.
pub fn output(command: &mut Command, input: &str) -> (i32, String, String) {
    command.env_remove("CLICOLOR_FORCE");
    let pipes = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = pipes.spawn().unwrap();
    // A usage error ends the program before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// What a terminal would show after each of `lines` was typed after `program`, for a snapshot.
pub fn transcript(program: &str, lines: &[&str]) -> String {
    let typed = |line: &&str| {
        let (status, stdout, stderr) = output(Command::new(program).args(line.split(' ')), "");
        format!("$ {line}\n{stdout}{stderr}[exit {status}]\n\n")
    };
    lines.iter().map(typed).collect()
}
