//! Finds a Rust that compiles to WebAssembly, or gets one.

use std::{env, iter, path::Path, process::Command};

use puzzle_cli::{Failure, console};
use puzzle_parse::Error;

pub(super) const TARGET: &str = "wasm32-unknown-unknown";
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// The usual cargo, if it has the target or rustup can add it. Otherwise one from conda-forge,
/// which is kept in `build_folder`.
pub(super) fn cargo_for_browser(build_folder: &Path) -> Result<Command, Failure> {
    let usual = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    if usual_rust_has_target() {
        return Ok(usual);
    }
    let prefix = build_folder.join(format!("rust-{OLDEST_RUST}"));
    // On Windows, conda keeps such programs one folder further down.
    let sysroot = if cfg!(windows) { prefix.join("Library") } else { prefix.clone() };
    if !is_installed(&sysroot) {
        if install(Command::new("rustup").args(["target", "add", TARGET]))
            && usual_rust_has_target()
        {
            return Ok(usual);
        }
        install_from_conda_forge(&prefix)?;
    }

    let programs = sysroot.join("bin");
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(programs.clone()).chain(env::split_paths(&inherited)))
        .map_err(|error| Failure::new(format!("cannot put the toolchain on the PATH: {error}")))?;
    let mut cargo = Command::new(programs.join("cargo"));
    cargo.env("PATH", path).env_remove("CARGO").env_remove("RUSTC");
    // Build scripts need a linker, and conda's Rust would look for one by conda's name for it.
    cargo.env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "cc");
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "cc");
    Ok(cargo)
}

fn usual_rust_has_target() -> bool {
    let answer = Command::new("rustc").args(["--print", "sysroot"]).output();
    answer.is_ok_and(|answer| has_target(String::from_utf8_lossy(&answer.stdout).trim().as_ref()))
}

fn has_target(sysroot: &Path) -> bool {
    sysroot.join("lib/rustlib").join(TARGET).is_dir()
}

/// An installation that was interrupted may have left only one of the two packages.
fn is_installed(sysroot: &Path) -> bool {
    let cargo = sysroot.join("bin/cargo").with_extension(env::consts::EXE_EXTENSION);
    cargo.is_file() && has_target(sysroot)
}

/// The target must match its compiler exactly, so both are fetched, at the oldest version we support.
fn install_from_conda_forge(prefix: &Path) -> Result<(), Failure> {
    let packages = [format!("rust={OLDEST_RUST}"), format!("rust-std-{TARGET}")];
    for installer in ["micromamba", "mamba", "conda"] {
        let mut create = Command::new(installer);
        create.args(["create", "--quiet", "--yes"]);
        // The target fits only conda-forge's own `rust`, so the user's other channels are left out.
        create.args(["--override-channels", "--channel", "conda-forge"]);
        if install(create.arg("--prefix").arg(prefix).args(&packages)) {
            return Ok(());
        }
    }
    let error = Error::new(format!("cannot get Rust's {TARGET} target"));
    Err(error.with_hint("it comes from rustup, or else from conda-forge through micromamba").into())
}

/// Runs an installer, and says whether it is there and succeeded.
fn install(installer: &mut Command) -> bool {
    console::aside(format_args!("Asking {} for {TARGET}.", installer.get_program().display()));
    installer.status().is_ok_and(|status| status.success())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn half_a_toolchain_is_not_taken_for_a_whole_one() {
        let folder = tempfile::tempdir().unwrap();
        let sysroot = folder.path();
        fs::create_dir_all(sysroot.join("lib/rustlib").join(TARGET)).unwrap();
        assert!(!is_installed(sysroot));

        fs::create_dir(sysroot.join("bin")).unwrap();
        fs::write(sysroot.join(format!("bin/cargo{}", env::consts::EXE_SUFFIX)), "").unwrap();
        assert!(is_installed(sysroot));
    }
}
