//! What holds for every puzzle in the list, over its fixtures.

use std::{fs, path::Path};

use itertools::Itertools;
use puzzle_cli::Failure;
use puzzle_core::Part;

use crate::{
    inputs,
    puzzles::{Entry, PUZZLES},
};

/// Snapshots `describe` of each input in this `folder` of each puzzle's fixtures.
fn snapshot_fixtures(kind: &str, folder: &str, describe: impl Fn(&Entry, &Path, &[u8]) -> String) {
    for puzzle in PUZZLES {
        let _bound = settings(puzzle).bind_to_scope();
        let fixtures = inputs::root().join("fixtures").join(puzzle.name);
        let files = inputs::find(&fixtures, folder).unwrap();
        assert!(!files.is_empty(), "{} has no {kind} fixtures", puzzle.name);
        let described = files.iter().map(|path| {
            let name = path.file_name().unwrap().display();
            format!("--- {name}\n{}\n", describe(puzzle, path, &fs::read(path).unwrap()).trim_end())
        });
        insta::assert_snapshot!(kind, described.collect::<String>());
    }
}

fn settings(puzzle: &Entry) -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new("../snapshots").join(puzzle.name));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings
}

#[test]
fn answers() {
    snapshot_fixtures("answers", "", |puzzle, _, input| {
        let answers = (puzzle.solve)(input).unwrap();
        format!("{answers}{}", answers.notes.iter().chain(&answers.warnings).join("\n"))
    });
}

#[test]
fn errors() {
    snapshot_fixtures("errors", "refused", |puzzle, path, input| {
        let name = path.file_name().unwrap().to_string_lossy();
        Failure::in_file((puzzle.solve)(input).unwrap_err(), &name).to_string()
    });
}

#[test]
fn help() {
    for puzzle in PUZZLES {
        let mut command = (puzzle.command)();
        command.build();
        let all = std::iter::once(&command).chain(command.get_subcommands());
        let help = all.map(|command| command.clone().render_long_help()).join("\n---\n");
        settings(puzzle).bind(|| insta::assert_snapshot!("help", help));
    }
}

#[test]
fn a_seed_always_generates_the_same_input() {
    for puzzle in PUZZLES {
        let official = (puzzle.solve)((puzzle.generate)(7, None).unwrap().as_bytes()).unwrap();
        let generated = format!(
            "{}\nAt the official size:\n{official}",
            (puzzle.generate)(7, Some(4)).unwrap()
        );
        settings(puzzle).bind(|| insta::assert_snapshot!("generated", generated));
    }
}

#[test]
fn samples_and_fixtures_agree_with_the_reference_and_their_records() {
    for puzzle in PUZZLES {
        let paths = inputs::find(&inputs::root().join("fixtures"), puzzle.name).unwrap();
        for path in &paths {
            let output = (puzzle.solve)(&fs::read(path).unwrap()).unwrap().to_string();
            let recorded = inputs::recorded(path).unwrap();
            assert!(recorded.is_none_or(|recorded| inputs::agrees(&recorded, &output)), "{path:?}");
        }
        for input in paths.iter().map(|path| fs::read(path).unwrap()).chain([puzzle.sample.into()])
        {
            let ours = (puzzle.solve)(&input).unwrap();
            let reference = (puzzle.reference)(&input).unwrap();
            // With a warning, several pairs of answers are right.
            let agree =
                [Part::One, Part::Two].iter().all(|&part| ours.get(part) == reference.get(part));
            assert!(agree || !ours.warnings.is_empty(), "{}", String::from_utf8_lossy(&input));
        }
    }
}
