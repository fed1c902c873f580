//! Programs that get their input from [aocd](https://github.com/wimglenn/advent-of-code-data).
//!
//! aocd keeps inputs in a cache, and submits answers with the user's token. Each run gets a scratch
//! cache that holds our input, and a token that belongs to nobody. The cache also says that both
//! parts are solved, so aocd submits nothing. It prints the answer that it was given, as part of
//! saying why, and we read it there.

use std::{
    borrow::Cow,
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use itertools::Itertools;
use regex_lite::Regex;

/// Both the token and the user's id, since old versions name the cache's folder after the token.
const NOBODY: &str = "puzzleworks-check";
/// Nothing can listen on port 0, so a connection through this proxy fails at once.
const DEAD_PROXY: &str = "http://127.0.0.1:0";
/// Stand in for each part's accepted answer. They have no digits, so they are never read as one.
const ACCEPTED: [&str; 2] = ["accepted-one", "accepted-two"];

/// A year and a day of December.
type Date = (u16, u8);

pub(crate) struct Cache {
    folder: PathBuf,
    pub(crate) input_file: PathBuf,
    /// Whether the program is known to use aocd. Others may need the network to build.
    is_offline: bool,
}

impl Cache {
    pub(crate) fn new(folder: PathBuf, date: Date, is_offline: bool) -> io::Result<Self> {
        let file = |ending: &str| folder.join(NOBODY).join(file_name(date, ending));
        fs::create_dir_all(folder.join(NOBODY))?;
        fs::write(folder.join("token"), NOBODY)?;
        fs::write(folder.join("token2id.json"), format!(r#"{{"{NOBODY}": "{NOBODY}"}}"#))?;
        let mut posts = Vec::new();
        for (part, value) in ["a", "b"].into_iter().zip(ACCEPTED) {
            fs::write(file(&format!("{part}_answer.txt")), value)?;
            let reply = r#""when": "an earlier time", "message": "That's the right answer""#;
            posts.push(format!(r#"{{"part": "{part}", "value": "{value}", {reply}}}"#));
        }
        fs::write(file("_post.json"), format!("[{}]", posts.join(", ")))?;
        Ok(Self { input_file: file("_input.txt"), folder, is_offline })
    }

    /// Makes `command` use this cache in place of the user's.
    pub(crate) fn impose(&self, command: &mut Command) {
        command.env("AOCD_DIR", &self.folder).env("AOCD_CONFIG_DIR", &self.folder);
        command.env("AOC_SESSION", NOBODY);
        if self.is_offline {
            // A program may bring a token of its own, so the site is put out of its reach too.
            for name in ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"] {
                command.env(name, DEAD_PROXY);
            }
            command.env_remove("no_proxy").env_remove("NO_PROXY");
        }
    }
}

fn file_name((year, day): Date, ending: &str) -> String {
    format!("{year}_{day:02}{ending}")
}

/// The inputs for this puzzle in the user's own cache, one for each of their accounts.
pub(crate) fn cached_inputs(date: Date) -> Vec<PathBuf> {
    let usual = || Some(env::home_dir()?.join(Path::new(".config/aocd")));
    let Some(cache) = env::var_os("AOCD_DIR").map(PathBuf::from).or_else(usual) else {
        return Vec::new();
    };
    let accounts = cache.read_dir().into_iter().flatten().flatten();
    let inputs = accounts.map(|account| account.path().join(file_name(date, "_input.txt")));
    inputs.filter(|input| input.is_file()).sorted().collect()
}

/// `output`, with each answer that aocd declined to submit written as `Part one: 512`.
pub(crate) fn with_submissions_labelled(output: &[u8]) -> Cow<'_, [u8]> {
    static DECLINED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"It is certain that '([^']*)' is incorrect, .* != 'accepted-(one|two)'")
            .expect("the pattern is fixed")
    });
    match str::from_utf8(output) {
        Ok(text) if text.contains("aocd will not submit") => {
            Cow::Owned(DECLINED.replace_all(text, "Part $2: $1").into_owned().into_bytes())
        }
        _ => Cow::Borrowed(output),
    }
}
