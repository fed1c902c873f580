//! Runs every command of the five programs that the README and `docs/` show.

mod example;
mod files;
mod markdown;
mod run;

use std::{fs, path::PathBuf};

use crate::programs::root;

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![root().join("README.md")];
    let mut folders = vec![root().join("docs")];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages.sort();
    pages
}

#[test]
fn every_command_in_the_manual_works() {
    let mut examples = Vec::new();
    for page in pages() {
        let name = page.file_stem().unwrap().to_str().unwrap();
        for code in markdown::code(&fs::read_to_string(&page).unwrap()) {
            for example in example::read(name, &code) {
                if !examples.contains(&example) {
                    // The output of a failed test then ends with the command that failed.
                    println!("{name}.md: {example}");
                    run::assert_works(&example);
                    examples.push(example);
                }
            }
        }
    }
    // This also fails if the manual is written in some way that hides its commands from us.
    for program in example::programs() {
        let is_shown = |example: &example::Example| example.stages[0][0] == program;
        assert!(examples.iter().any(is_shown), "no command of {program} was found");
    }
}
