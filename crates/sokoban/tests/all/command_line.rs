//! The binary, as people and scripts use it.
#![cfg(feature = "cli")]

use std::{fs, process::Command};

use insta::assert_snapshot;
use puzzle_testing::{output, transcript};
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban");

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    output(Command::new(PROGRAM).args(arguments.split_whitespace()), input)
}

fn column(json: &str, key: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].clone()).collect()
}

#[test]
fn help() {
    let lines = [
        "",
        "play ",
        "list ",
        "replay ",
        "verify ",
        "show ",
        "convert ",
        "solve ",
        "optimize ",
        "explain ",
        "generate ",
    ]
    .map(|command| format!("{command}--help"));
    assert_snapshot!(transcript(PROGRAM, &lines.each_ref().map(String::as_str)));
}

#[test]
fn text_forms() {
    let example =
        |name| format!("play/assets/examples/{name}.txt play/assets/examples/{name}-sol.txt");
    assert_snapshot!(transcript(
        PROGRAM,
        &[
            "list",
            "verify --level 2",
            "verify --level 2 --json",
            "verify play/assets/examples/1-lurd.txt play/assets/examples/3-box-steps-sol.txt",
            "verify play/assets/examples/1-lurd.txt play/assets/examples/7-two-pushers-sol.txt --prefix pusher",
            "show --level 3",
            &format!("show {} --step 2", example("7-two-pushers")),
            &format!("convert {} --to lurd", example("4-rows-and-columns")),
            &format!("convert {} --to numbered", example("7-two-pushers")),
            "convert --level 1 --to sok",
            "convert --level 1 --to rle",
            "convert --level 1 --to slc",
            "convert --level 1 --to quoted",
            "convert play/assets/examples/3-box-steps.txt --to slc",
            "list --level 16",
            "play",
        ]
    ));
}

#[test]
fn refused_fixtures() {
    insta::glob!("../../../../fixtures/sokoban/refused", "*.*", |path| {
        let (status, listed, error) = output(
            Command::new(PROGRAM)
                .current_dir(path.parent().unwrap())
                .arg("list")
                .arg(path.file_name().unwrap()),
            "",
        );
        assert_eq!((status, listed.as_str()), (2, ""));
        assert_snapshot!(error);
    });
}

#[test]
fn off_a_terminal_the_default_is_to_list() {
    assert_eq!(run("", ""), run("list", ""));
}

#[test]
fn help_is_a_command_too() {
    assert_eq!(run("help", ""), run("--help", ""));
    assert_eq!(run("help solve", ""), run("solve --help", ""));
    assert_eq!([run("help", "").0, run("help nothing", "").0], [0, 2]);
}

#[test]
fn flags_may_come_before_a_file_but_not_before_a_command() {
    let level = "5#|#@$.#|5#";
    assert_eq!(run("--level 1 --json -", level), run("list - --level 1 --json", level));
    let (status, _, error) = run("--json solve", "");
    assert!(status == 2 && error.contains("unexpected argument '--json'"), "{error}");
}

#[test]
fn optimal_says_which_count_it_proved() {
    for (flags, count) in [("", "pushes"), ("--minimize moves", "moves")] {
        let command = format!("solve --level 1 --optimal {flags}");
        assert!(run(&command, "").1.contains(&format!("; proven the fewest {count}")));
        for more in ["--json", "--json --optimize"] {
            assert_eq!(column(&run(&format!("{command} {more}"), "").1, "proven_fewest"), [count]);
        }
    }
    assert!(!run("solve --level 1 --json", "").1.contains("proven"));
}

#[test]
fn optimal_finishes_one_lane_before_it_walks_to_the_next() {
    let lanes = "9#|#@6-#|4(#-)#|4(#$)#|19(4(#-)#|)4(#.)#|9#";
    let (_, json, _) = run("solve - --optimal --json", lanes);
    assert_eq!(column(&json, "pushes"), [80]);
    assert!(column(&json, "moves")[0].as_u64().unwrap() < 200, "{json}");
}

#[test]
fn more_threads_do_not_solve_fewer_levels() {
    // The set-up for this room takes more than a sixteenth of the memory.
    let levels = "42#|#@$.37-#|39(#40-#|)42#\n\n".repeat(16);
    for flags in ["", "--optimal"] {
        for threads in [1, 16] {
            let command = format!("solve - --json --memory-limit 2 --threads {threads} {flags}");
            assert_eq!(column(&run(&command, &levels).1, "status"), ["solved"; 16], "{command}");
        }
    }
}

#[test]
fn titles_and_solutions_survive_conversion() {
    let (_, original, _) = run("verify", "");
    for format in ["sok", "rle", "numbered"] {
        let (status, converted, notes) = run(&format!("convert --to {format}"), "");
        assert_eq!(
            (status, notes.as_str(), run("verify -", &converted).1),
            (0, "", original.clone())
        );
        assert_eq!(run(&format!("convert - --to {format}"), &converted).1, converted);
    }
}

#[test]
fn the_guess_about_integers_can_be_overridden() {
    let text = "#######\n#@2$..#\n#######";
    assert_eq!(run("list -", text).0, 2);
    assert_eq!(column(&run("list - --board rle --json", text).1, "boxes"), [2]);
}

#[test]
fn solve_reports_every_level_in_order_with_the_highest_status() {
    let good = "6#|#@$-.#|6#\n\n";
    let lost = "5#|#$@.#|5#\n\n";
    let bad = "5#|#@$$#|5#\n\n";
    let several = "6#|#@$.@#|6#\n\n";
    let (status, json, errors) =
        run("solve - --json --threads 3", &[good, bad, lost, several, good].concat());
    assert_eq!((status, column(&json, "level")), (2, [1, 3, 5].map(Value::from).to_vec()));
    assert_eq!(column(&json, "status"), ["solved", "unsolvable", "solved"]);
    assert_eq!(column(&json, "solution")[0], "RR");
    assert!(
        errors.contains("level 2: this board has 2 boxes")
            && errors.contains("level 4: it has 2 pushers")
    );
    assert_eq!([run("solve -", good).0, run("solve - --optimal", lost).0], [0, 1]);
}

#[test]
fn a_search_that_meets_its_limit_gives_up_and_the_next_starts() {
    let endless = "22#|#@19-#|8(#-9($-)-#|#20-#|)4(#-18.-#|)#20-#|22#\n\n5#|#@$.#|5#";
    let (status, json, _) = run("solve - --json --optimal --threads 1 --memory-limit 1", endless);
    assert_eq!(
        (status, column(&json, "status")),
        (1, ["gave-up", "solved"].map(Value::from).to_vec())
    );
}

#[test]
fn each_picture_is_written_once() {
    let folder = tempfile::tempdir().unwrap();
    for (name, signature) in [("a.png", &b"\x89PNG"[..]), ("a.gif", b"GIF89a"), ("a.html", b"<!")] {
        let show = || {
            output(Command::new(PROGRAM).current_dir(&folder).args(["show", "--out", name]), "").0
        };
        assert_eq!([show(), show()], [0, 2]);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(signature));
    }
}
