//! What stands beside a label such as `Solution` or `SaveGame` in a level file.
#![cfg(feature = "cli")]

use std::process::Command;

use puzzle_testing::output;

/// Converts a level that is followed by `notes`. Gives standard output and standard error.
fn convert(notes: &str, format: &str) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban"));
    let level = format!("6#|#@-$.#|6#\n{notes}\n");
    let (status, converted, errors) =
        output(command.args(["convert", "-", "--to", format]), &level);
    assert_eq!(status, 0, "{errors}");
    (converted, errors)
}

#[test]
fn moves_with_a_typo_are_kept_as_a_note_with_a_warning() {
    for (notes, line) in [
        ("Solution: rlxrR", 2),
        ("Best solution (moves): rl.rR % short", 2),
        ("SaveGame: right, right", 2),
        ("\nSolution/Moves 4/1\nrl?rR", 4),
    ] {
        let (converted, errors) = convert(notes, "sok");
        assert!(errors.contains(&format!("line {line}: this looks like moves")), "{notes}");
        assert!(converted.contains(notes.lines().last().unwrap()), "{converted}");
    }
    for notes in ["Solution: unknown", "Solution time: 3m", "Solution\nDate: 2020\nrR"] {
        assert_eq!(convert(notes, "sok").1, "", "{notes}");
    }
}

#[test]
fn the_author_of_a_saved_game_is_not_the_level_s() {
    for notes in ["SaveGame\nAuthor: Player\nr", "SaveGame: r\nAuthor: Player"] {
        assert!(!convert(notes, "slc").0.contains("Player"), "{notes}");
        let (converted, _) = convert(notes, "sok");
        assert!(converted.find("SaveGame").unwrap() < converted.find("Author: Player").unwrap());
    }
    for notes in ["Author: Maker\nSaveGame\nr", "Solution time: 3m\nAuthor: Maker\nrR"] {
        assert!(convert(notes, "slc").0.contains("Maker"), "{notes}");
    }
}
