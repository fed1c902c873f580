//! The grid puzzles' commands, flags, answer lines and exit statuses.

use super::inputs::{self, CAVE};
use crate::programs::GRID_PUZZLES;

/// Each program's answers to its input in [`inputs::folder`].
const ANSWERS: [(&str, &str, &str); 4] = [
    ("day15-chiton", "4", "124"),
    ("day15-warehouse", "103", "105"),
    ("day20-jigsaw", "10", "3"),
    ("day22-slabs", "1", "3"),
];

#[test]
fn solving_prints_the_answer_lines() {
    let folder = inputs::folder();
    for (program, part1, part2) in ANSWERS {
        let run = |arguments: &str| folder.stdout(&format!("{program} {arguments}"));
        let both = format!("Part 1: {part1}\nPart 2: {part2}\n");
        assert_eq!(run(&format!("{program}.txt")), both);
        assert_eq!(run(&format!("--time {program}.txt")), both);
        assert_eq!(run(&format!("{program}.txt --part 1")), format!("{part1}\n"));
        assert_eq!(run(&format!("--part=2 {program}.txt")), format!("{part2}\n"));

        let input = String::from_utf8(folder.read(&format!("{program}.txt"))).unwrap();
        assert_eq!(folder.pipe(&input, program).stdout, both);
        assert_eq!(folder.pipe(&input, &format!("{program} -")).stdout, both);

        assert!(run("--sample").starts_with("Part 1: "));
        assert_eq!(run(""), run("--sample"));
    }
    assert_eq!(folder.stdout("day15-warehouse wide.txt"), "Part 1: n/a\nPart 2: 104\n");
    assert_eq!(folder.stdout("day15-warehouse wide.txt --part 1"), "n/a\n");
}

#[test]
fn every_command_has_help_and_the_program_has_a_version() {
    let folder = inputs::folder();
    for program in GRID_PUZZLES {
        for command in ["", "explain", "show", "generate", "check"] {
            for flag in ["-h", "--help"] {
                assert!(folder.stdout(&format!("{program} {command} {flag}")).contains("Usage"));
            }
        }
        for flag in ["-V", "--version"] {
            assert!(folder.stdout(&format!("{program} {flag}")).starts_with(program));
        }
    }
}

#[test]
fn bad_input_and_bad_usage_exit_with_2() {
    let folder = inputs::folder();
    for program in GRID_PUZZLES {
        for arguments in [
            "bad.txt",
            "missing.txt",
            "-",
            "--no-such-flag",
            "--sample --part 3",
            "explain bad.txt",
            "show bad.txt",
            "show --sample --out x.unknown",
            "show --sample --step 999999999",
            "generate --size 0",
            "check",
            "check -- no-such-program",
        ] {
            assert_eq!(folder.exits(2, &format!("{program} {arguments}")), "");
        }
    }
}

#[test]
fn explain_and_show_take_an_input_as_solving_does() {
    let folder = inputs::folder();
    for program in GRID_PUZZLES {
        let input = String::from_utf8(folder.read(&format!("{program}.txt"))).unwrap();
        for command in ["explain", "show"] {
            let run = |arguments: &str| folder.stdout(&format!("{program} {command} {arguments}"));
            assert_ne!(run(&format!("{program}.txt")), run("--sample"));
            assert_ne!(run("--sample --part 1"), "");
            assert_ne!(run("--sample --part 2"), "");
            assert_eq!(folder.pipe(&input, &format!("{program} {command} -")).status, 0);
        }
    }
}

#[test]
fn show_writes_each_format_and_replaces_a_file_only_by_force() {
    let formats: [(&str, &[u8]); 5] = [
        ("png", b"\x89PNG"),
        ("PNG", b"\x89PNG"),
        ("gif", b"GIF89a"),
        ("html", b"<!"),
        ("htm", b"<!"),
    ];
    for program in GRID_PUZZLES {
        let folder = inputs::folder();
        let show = format!("{program} show {program}.txt");
        for (index, (extension, signature)) in formats.into_iter().enumerate() {
            let name = format!("{index}.{extension}");
            folder.stdout(&format!("{show} --out {name}"));
            assert!(folder.read(&name).starts_with(signature), "{show} --out {name}");
        }
        folder.write("old.png", "mine");
        folder.exits(2, &format!("{show} --out old.png"));
        assert_eq!(folder.read("old.png"), b"mine");
        folder.stdout(&format!("{show} --out old.png --step 0 --force"));
        assert!(folder.read("old.png").starts_with(b"\x89PNG"));
        assert_ne!(folder.stdout(&format!("{show} --step 0")), folder.stdout(&show));
    }
}

#[test]
fn each_puzzle_keeps_its_own_flags() {
    let folder = inputs::folder();
    assert_eq!(folder.stdout("day15-chiton day15-chiton.txt --part 2 --tiles 1"), "4\n");
    assert_eq!(folder.stdout("day20-jigsaw day20-jigsaw.txt --part 2 --pattern dot.txt"), "0\n");
    for (program, command, flag) in [
        ("day15-chiton", "explain", "--tiles 2"),
        ("day15-chiton", "show --part 2", "--tiles 2"),
        ("day15-warehouse", "explain", "--step 1"),
        ("day20-jigsaw", "explain", "--pattern dot.txt"),
        ("day20-jigsaw", "show", "--pattern dot.txt"),
        ("day22-slabs", "explain", "--brick 2"),
        ("day22-slabs", "explain", "--brick A"),
        ("day22-slabs", "show", "--brick 2"),
    ] {
        let plain = format!("{program} {command} {program}.txt");
        let flagged = format!("{plain} {flag}");
        assert_ne!(folder.stdout(&flagged), folder.stdout(&plain), "{flagged}");
    }
}

#[test]
fn a_trace_is_in_the_puzzles_notation() {
    let folder = inputs::folder();
    let trace = "day15-warehouse explain day15-warehouse.txt --trace";
    assert_eq!(
        folder.stdout(trace),
        "Initial state:\n#####\n#@O.#\n#####\n\
         \nMove >:\n#####\n#.@O#\n#####\n\
         \nMove >:\n#####\n#.@O#\n#####\n"
    );
    assert_eq!(
        folder.stdout(&format!("{trace} --part 2 --step 1")),
        "Initial state:\n##########\n##@.[]..##\n##########\n\
         \nMove >:\n##########\n##.@[]..##\n##########\n"
    );
}

/// A test may run on a slow machine, so no clock decides it.
const UNHURRIED: &str = "--timeout 600 --budget 6000.5";

#[test]
fn check_exits_with_0_for_a_right_program_however_it_reads() {
    let folder = inputs::folder();
    for program in GRID_PUZZLES {
        let check = format!("{program} check {UNHURRIED} --input {program}.txt --wild --seed 3");
        folder.stdout(&format!("{check} --save unused.txt --force -- {program}"));
        folder.stdout(&format!("{check} --part 1 -- {program} {{}} --part 1"));
        folder
            .stdout(&format!("{check} --part 2 --input-name in.txt -- {program} in.txt --part 2"));
    }
}

#[test]
fn check_exits_with_1_for_a_wrong_program_and_saves_the_input() {
    let folder = inputs::folder();
    let wrong = "day15-chiton --tiles 4";
    let check = format!("day15-chiton check {UNHURRIED} --save small.txt");
    folder.exits(1, &format!("{check} -- {wrong}"));
    assert_ne!(
        folder.stdout("day15-chiton small.txt"),
        folder.stdout(&format!("{wrong} small.txt"))
    );

    folder.write("small.txt", CAVE);
    folder.exits(2, &format!("{check} -- {wrong}"));
    assert_eq!(folder.read("small.txt"), CAVE.as_bytes());
    folder.exits(1, &format!("{check} --force -- {wrong}"));
    assert_ne!(folder.read("small.txt"), CAVE.as_bytes());
}
