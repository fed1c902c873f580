//! Sokoban's commands, flags and exit statuses, apart from those that need a terminal.

use super::inputs::{self, BOARD};

#[test]
fn exit_statuses() {
    let folder = inputs::folder();
    folder.write("one-bad.sok", format!("{BOARD}\n#####\n#@$ #\n#####\n"));
    for (status, arguments) in [
        (0, ""),
        (0, "-V"),
        (0, "--version"),
        (0, "-h"),
        (0, "--help"),
        (0, "list"),
        (0, "list two.sok --level 2"),
        (0, "verify"),
        (0, "verify two.sok"),
        (0, "verify board.xsb solves.txt"),
        (0, "verify two.sok illegal.txt --level 2"),
        (1, "verify board.xsb short.txt"),
        (1, "verify board.xsb illegal.txt"),
        (0, "show"),
        (0, "show two.sok --level 2 --step 1"),
        (0, "show board.xsb solves.txt"),
        (1, "show board.xsb illegal.txt"),
        (0, "convert --to sok --level 1"),
        (1, "convert board.xsb illegal.txt --to lurd"),
        (0, "solve --level 1"),
        (0, "solve two.sok --optimal --time-limit 600.5 --memory-limit 512 --threads 2"),
        (1, "solve stuck.xsb"),
        (2, "solve pushers.xsb"),
        (2, "list one-bad.sok"),
        (2, "list bad.txt"),
        (2, "list missing.txt"),
        (2, "list two.sok --level 0"),
        (2, "list two.sok --level 3"),
        (2, "verify board.xsb"),
        (2, "verify two.sok solves.txt"),
        (2, "convert board.xsb"),
        (2, "convert pushers.xsb --to slc"),
        (2, "play"),
        (2, "replay"),
        (2, "--no-such-flag"),
    ] {
        folder.exits(status, &format!("sokoban {arguments}"));
    }
    for command in ["play", "list", "replay", "verify", "show", "convert", "solve"] {
        assert!(folder.stdout(&format!("sokoban {command} --help")).contains("Usage"));
    }
}

#[test]
fn either_file_may_be_standard_input() {
    let folder = inputs::folder();
    assert_eq!(folder.pipe(BOARD, "sokoban verify - solves.txt").status, 0);
    assert_eq!(folder.pipe("rR", "sokoban verify board.xsb -").status, 0);
}

#[test]
fn board_and_prefix_say_what_integers_mean() {
    let folder = inputs::folder();
    folder.write("rle.txt", "6#|#@-$.#|6#");
    // As a run-length board, this has two boxes for its one goal.
    folder.write("numbered.txt", "######\n#@ 2$.#\n######\n");
    for command in [
        "list FILE",
        "verify FILE solves.txt",
        "show FILE",
        "solve FILE",
        "convert FILE --to quoted",
    ] {
        for (kind, other) in [("rle", "numbered"), ("numbered", "rle")] {
            let command = command.replace("FILE", &format!("{kind}.txt"));
            folder.exits(0, &format!("sokoban {command} --board {kind}"));
            folder.exits(2, &format!("sokoban {command} --board {other}"));
        }
    }
    for command in ["verify", "show", "convert --to lurd"] {
        let line = format!("sokoban {command} board.xsb two-right.txt --prefix");
        folder.exits(0, &format!("{line} repeat"));
        folder.exits(1, &format!("{line} pusher"));
    }
}

#[test]
fn convert_prints_each_format() {
    let folder = inputs::folder();
    for (format, board) in [
        ("sok", BOARD),
        ("xsb", BOARD),
        ("rle", "6#|#@-$.#|6#"),
        ("slc", "<L>#@ $.#</L>"),
        ("numbered", "#1@ 1$.#"),
        ("quoted", "\"#@ $.#\""),
    ] {
        let converted = folder.stdout(&format!("sokoban convert board.xsb --to {format}"));
        assert!(converted.contains(board), "--to {format}\n{converted}");
        assert_eq!(folder.pipe(&converted, "sokoban verify - solves.txt").status, 0);
    }
    assert_eq!(folder.stdout("sokoban convert board.xsb two-right.txt --to lurd"), "rR\n");
    assert_eq!(folder.stdout("sokoban convert two.sok --to lurd"), "rR\nrRR\n");
    assert_eq!(folder.stdout("sokoban convert two.sok --to lurd --level 2"), "rRR\n");
}

#[test]
fn show_writes_each_format_and_replaces_a_file_only_by_force() {
    let folder = inputs::folder();
    let formats: [(&str, &[u8]); 3] =
        [("x.png", b"\x89PNG"), ("x.gif", b"GIF89a"), ("x.html", b"<!")];
    for (name, signature) in formats {
        let show = format!("sokoban show board.xsb solves.txt --out {name}");
        folder.exits(0, &show);
        folder.exits(2, &show);
        folder.exits(0, &format!("{show} --force"));
        assert!(folder.read(name).starts_with(signature), "{show}");
    }
}
