//! What users stored with the release still opens, whole.

use super::inputs::BRICKS;
use crate::scratch::Scratch;

/// The exit status of `run-all` on `input`, with these bytes in its `.answers` file.
fn run_all(puzzle: &str, input: &str, answers: &[u8]) -> i32 {
    let folder = Scratch::with(&[(&format!("all/{puzzle}/mine.txt"), input)]);
    folder.write(&format!("all/{puzzle}/mine.answers"), answers);
    let outcome = folder.pipe("", "xtask run-all all --json");
    assert!(!outcome.stdout.contains("unchecked"), "the file was ignored: {outcome:?}");
    outcome.status
}

#[test]
fn answers_files_match_as_any_shell_or_editor_saved_them() {
    let from_powershell: Vec<u8> =
        "\u{feff}Part 1: 1\r\nPart 2: 3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for answers in [
        "Part 1: 1\nPart 2: 3\n".as_bytes(),
        "\u{feff}Part 1: 1\r\nPart 2: 3".as_bytes(),
        "\n part 1 :1\n\nPART  2: 3 \n".as_bytes(),
        &from_powershell,
    ] {
        assert_eq!(run_all("day22-slabs", BRICKS, answers), 0, "{answers:?}");
    }
    assert_eq!(run_all("day15-warehouse", "@[].\n\n>\n", b"Part 1: n/a\nPart 2: 2\n"), 0);
}

#[test]
fn both_lines_of_an_answers_file_count() {
    assert_eq!(run_all("day22-slabs", BRICKS, b"Part 1: 2\nPart 2: 3\n"), 1);
    assert_eq!(run_all("day22-slabs", BRICKS, b"Part 1: 1\nPart 2: 4\n"), 1);
}
