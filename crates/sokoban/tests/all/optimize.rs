//! `optimize`, and `solve` for the shortest solutions, through the binary.
#![cfg(feature = "cli")]

use std::{fs, process::Command};

use puzzle_testing::output;
use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban");

/// Its best solution is `rR`.
const ROOM: &str = "######\n#    #\n#@ $.#\n######\n";
/// Easy to solve, with far too many layouts for any solution to be proven the shortest.
#[cfg(unix)]
const HALL: &str = "27#|#@24-#|#12($-)-#|#12(.-)-#|#25-#|3(#-11(*-)--#|#25-#|)27#\n";

fn run_in(folder: &TempDir, arguments: &str, input: &str) -> (i32, String, String) {
    output(Command::new(PROGRAM).current_dir(folder).args(arguments.split_whitespace()), input)
}

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    run_in(&tempfile::tempdir().unwrap(), arguments, input)
}

fn rows(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_solution_file_is_shortened_and_reported_with_the_keys_of_solve() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.txt"), "urrldR").unwrap();
    let (status, text, _) = run_in(&folder, "optimize - mine.txt", ROOM);
    assert_eq!(status, 0);
    assert!(text.starts_with("Level 1: solved in 2 moves, 1 push; was 6 moves, 1 push; proven"));
    assert!(text.ends_with("\nrR\n"), "{text}");

    let optimized = &rows(&run_in(&folder, "optimize - mine.txt --json", ROOM).1)[0];
    let solved = &rows(&run("solve - --json", ROOM).1)[0];
    for (key, value) in solved.as_object().unwrap().iter().filter(|(key, _)| *key != "positions") {
        assert!(optimized[key] == *value || key == "seconds" && optimized[key].is_f64(), "{key}");
    }
    assert_eq!([&optimized["original_moves"], &optimized["optimal"]], [&json!(6), &json!(true)]);
}

#[test]
fn every_way_to_the_shortest_solution_agrees() {
    // On this level the fewest moves take more than the fewest pushes.
    let counts = |arguments: &str| {
        let row = &rows(&run(&format!("{arguments} --level 11 --json --time-limit 600"), "").1)[0];
        [row["moves"].as_u64().unwrap(), row["pushes"].as_u64().unwrap()]
    };
    let by_moves = counts("solve --optimal --minimize moves");
    assert_eq!(counts("optimize"), by_moves);
    assert_eq!(counts("solve --optimize"), by_moves);
    let by_pushes = counts("optimize --minimize pushes");
    assert_eq!(counts("solve --optimize --minimize pushes"), by_pushes);
    assert_eq!(counts("solve --optimal --optimize"), by_pushes);
    assert_eq!(counts("solve --optimal")[1], by_pushes[1]);
    assert!(by_moves[0] < by_pushes[0] && by_moves[1] > by_pushes[1]);
    assert_eq!(run("solve --minimize moves", "").0, 2);
}

#[test]
fn the_best_stored_solution_is_taken_and_those_that_fail_are_named() {
    let levels =
        ["Solution: urrldR\nSolution: urdR\nSaveGame: u\n", "Solution: l\n", "Solution: u\n", ""];
    let file = levels.map(|solutions| format!("{ROOM}{solutions}\n")).concat();
    let (status, json, errors) = run("optimize - --json", &file);
    let rows = rows(&json);
    assert_eq!((status, rows.len(), &rows[0]["original_moves"]), (1, 1, &json!(4)));
    for words in ["step 1 is illegal", "level 3: the solution leaves it unsolved", "1 level"] {
        assert!(errors.contains(words), "{errors}");
    }
    let (status, _, errors) = run("optimize -", ROOM);
    assert!(status == 2 && errors.contains("no solution is stored here"), "{errors}");
}

#[test]
fn a_file_of_answers_is_shortened_level_by_level() {
    let folder = tempfile::tempdir().unwrap();
    let levels = format!("{ROOM}\n{ROOM}\n{ROOM}Title: Last\n");
    fs::write(folder.path().join("in.sok"), levels).unwrap();
    let answers = [
        json!({ "title": "Last", "solution": "urdR" }),
        json!({ "level": 2, "status": "gave-up", "solution": null }),
        json!({ "level": 1, "solution": "urrldR" }),
    ];
    let answers = answers.map(|answer| format!("{answer}\n")).concat();
    let (status, text, notes) = run_in(&folder, "optimize in.sok - --json", &answers);
    let found = |row: &Value| json!([row["level"], row["original_moves"], row["solution"]]);
    let found: Vec<Value> = rows(&text).iter().map(found).collect();
    assert_eq!((status, found), (0, vec![json!([1, 6, "rR"]), json!([3, 4, "rR"])]));
    assert!(notes.contains("with no solution: 1 level"), "{notes}");

    let (status, text, errors) = run_in(&folder, "optimize in.sok - --json", &(answers + "{"));
    assert!(status == 2 && rows(&text).len() == 2 && errors.contains("answer 4"), "{errors}");
}

#[test]
fn out_adds_solutions_and_keeps_every_byte_of_a_text_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = |first: &str, last: &str| {
        let text = format!(
            "Caf? levels\n\nOne\n\n{ROOM}Author:  Me\nSolution: urdR\n{first}\nBad\n\n#####\n#@$$#\n\
             #####\nA note\n\nNot picked\n\n{ROOM}\nLast\n\n5#|#@$.#|5#\n{last}"
        );
        // Windows-1252, with the line ends of Windows.
        let bytes = text.replace('\n', "\r\n").into_bytes();
        bytes.into_iter().map(|byte| if byte == b'?' { 0xE9 } else { byte }).collect::<Vec<u8>>()
    };
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("in.sok"), file("", "")).unwrap();

    assert_eq!(run_in(&folder, "solve in.sok --level 1,4 --out solved.sok", "").0, 0);
    assert_eq!(read("solved.sok"), file("Solution: rR\n", "Solution: R\n"));
    // The bad level shows in the status, and is kept all the same.
    assert_eq!(run_in(&folder, "optimize in.sok --out short.sok", "").0, 2);
    assert_eq!(read("short.sok"), file("Solution: rR\n", ""));
    // A solution that is there already is not added again.
    run_in(&folder, "optimize solved.sok --out again.sok", "");
    assert_eq!(read("again.sok"), read("solved.sok"));
}

#[test]
fn out_converts_other_formats_unless_a_level_would_be_lost() {
    let folder = tempfile::tempdir().unwrap();
    let slc = |second_row: &str| {
        let level =
            |id, row| format!("<Level Id='{id}'><L>#####</L><L>{row}</L><L>#####</L></Level>");
        let levels = level("First", "#@$.#") + &level("Second", second_row);
        format!("<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>")
    };
    let (status, printed, errors) = run_in(&folder, "solve - --out a.sok", &slc("#@$$#"));
    assert!(status == 2 && printed.is_empty() && errors.contains("would lose level 2"), "{errors}");
    assert!(!folder.path().join("a.sok").exists());

    assert_eq!(run_in(&folder, "solve - --level 2 --out a.sok", &slc("#.$@#")).0, 0);
    assert_eq!(
        fs::read_to_string(folder.path().join("a.sok")).unwrap(),
        "#####\n#@$.#\n#####\nTitle: First\n\n#####\n#.$@#\n#####\nTitle: Second\nSolution: L\n"
    );
}

#[test]
fn out_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let stored = format!("{ROOM}Solution: urdR\n");
    fs::write(folder.path().join("in.sok"), &stored).unwrap();
    fs::write(folder.path().join("old.sok"), "mine").unwrap();
    for command in ["solve", "optimize"] {
        for (out, reason) in [
            ("old.sok", "already exists"),
            ("in.sok --force", "this command's input"),
            ("missing/new.sok", "cannot write"),
            ("new.slc", "kept in SOK"),
        ] {
            let (status, printed, errors) =
                run_in(&folder, &format!("{command} in.sok --out {out}"), "");
            assert!(status == 2 && printed.is_empty() && errors.contains(reason), "{errors}");
        }
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("in.sok"), read("old.sok")], [stored.as_str(), "mine"]);
    assert_eq!(run_in(&folder, "optimize in.sok --out old.sok --force", "").0, 0);
    assert_eq!(read("old.sok"), stored + "Solution: rR\n");
}

#[cfg(unix)]
mod on_a_terminal {
    use puzzle_testing::terminal::{Signal, Terminal};

    use super::*;

    fn start(folder: &TempDir, levels: &str, arguments: &str) -> Terminal {
        fs::write(folder.path().join("in.sok"), levels).unwrap();
        let line = format!(r#"exec "$0" {arguments} --threads 1 --time-limit 600 --json > rows"#);
        Terminal::start(Command::new("sh").args(["-c", &line, PROGRAM]).current_dir(folder))
    }

    fn printed(folder: &TempDir, key: &str) -> Vec<Value> {
        let json = fs::read_to_string(folder.path().join("rows")).unwrap();
        rows(&json).iter().map(|row| row[key].clone()).collect()
    }

    #[test]
    fn ctrl_c_keeps_the_best_so_far_and_the_solutions_that_were_waiting() {
        let folder = tempfile::tempdir().unwrap();
        let levels = format!("{HALL}Solution: rl11(Durr)D\n\n{ROOM}Solution: urdR\n");
        let mut terminal = start(&folder, &levels, "optimize in.sok --out out.sok");
        terminal.wait_for("level 1: down to 45 moves, 12 pushes");
        terminal.signal(Signal::INT);
        assert!(terminal.wait_for_exit().success());
        assert_eq!(printed(&folder, "moves"), [45, 4]);
        let kept = rows(&run_in(&folder, "verify out.sok --json", "").1);
        assert_eq!(kept.iter().map(|row| row["moves"].clone()).collect::<Vec<_>>(), [47, 45, 4]);
    }

    #[test]
    fn a_search_shows_its_bound_and_ctrl_c_still_writes_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let levels = format!("{ROOM}\n{HALL}\n{ROOM}");
        let arguments = "solve in.sok --optimal --minimize moves --out out.sok";
        let mut terminal = start(&folder, &levels, arguments);
        terminal.wait_for("level 2: at least");
        terminal.signal(Signal::INT);
        assert_eq!(terminal.wait_for_exit().code(), Some(1));
        assert_eq!(printed(&folder, "status"), ["solved", "gave-up", "gave-up"]);
        let written = fs::read_to_string(folder.path().join("out.sok")).unwrap();
        assert_eq!(written, format!("{ROOM}Solution: rR\n\n{HALL}\n{ROOM}"));
    }
}
