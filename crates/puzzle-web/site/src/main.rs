//! The second half of `cargo xtask web`: gathers the page's files, and writes or serves them.

mod files;
mod server;

use std::{env, ffi::OsString, process::ExitCode};

use anyhow::{Result, bail};

fn main() -> ExitCode {
    match run(&env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[OsString]) -> Result<()> {
    match arguments {
        [compiled, verb, folder] if verb == "write" => {
            files::write(&files::gather(compiled.as_ref())?, folder.as_ref())
        }
        [compiled, verb, port] if verb == "serve" => {
            server::serve(&files::gather(compiled.as_ref())?, port.to_string_lossy().parse()?)
        }
        _ => bail!("run this through `cargo xtask web`"),
    }
}
