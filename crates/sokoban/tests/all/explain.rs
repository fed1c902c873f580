//! `explain`, on levels, single solutions and files of answers.
#![cfg(feature = "cli")]

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::grading::{column, run};

/// `RRRurD` solves it in four pushes. The top row and both ends of each row are dead.
const ROOM: &str = "8#|#6-#|#@$4-#|#4-.-#|8#\n\n";
const FROZEN: &str = "8#|#-2$-2.#|#@5-#|8#\n\n";

fn explain(flags: &[&str], levels: &str) -> (i32, String, String) {
    run(&format!("explain levels.sok {}", flags.join(" ")), levels, "", "")
}

#[test]
fn a_level_gets_its_fewest_pushes_and_dead_squares_or_its_stuck_boxes() {
    let levels = [ROOM, FROZEN].concat();
    let (status, story, _) = explain(&[], &levels);
    assert_eq!(status, 0);
    assert_snapshot!(story);

    let (_, rows, _) = explain(&["--json"], &levels);
    assert_eq!(column(&rows, "solvable"), json!([true, false]));
    assert_eq!(column(&rows, "fewest_pushes"), json!([4, null]));
    assert_eq!(column(&rows, "lost_at"), json!([null, 0]));
    assert_eq!(column(&rows, "stuck_boxes"), json!([[], [[1, 2], [1, 3]]]));
    assert_eq!(column(&rows, "cause"), json!([null, "frozen"]));
}

#[test]
fn a_solution_is_told_where_it_was_lost_or_that_it_was_not() {
    let stories = ["RRRRdl", "RR", "RRuu", "RRRurD", "RRRurDldR"].map(|moves| {
        let (status, story, _) = explain(&["--moves", moves], ROOM);
        assert_eq!(status, 0);
        format!("{moves}\n{story}")
    });
    assert_snapshot!(stories.join("\n"));
}

const ANSWERS: &str = r#"{"level": 1, "solution": "RRRurD"}
{"level": 1, "solution": "<answer>Left || Right || Right || Right || Right</answer>", "model": "m"}
{"level": 1, "solution": "R"}
{"level": 2, "solution": "r"}
{"level": 1, "solution": null}
"#;

#[test]
fn each_answer_gets_a_row_and_a_level_with_none_gets_none() {
    let levels = [ROOM, FROZEN, ROOM].concat();
    let (status, rows, _) =
        run("explain levels.sok answers.jsonl --lenient --json", &levels, ANSWERS, "");
    assert_eq!((status, column(&rows, "level")), (0, json!([1, 1, 1, 1, 2])));
    assert_eq!(column(&rows, "lost_at"), json!([null, 4, null, null, 0]));
    assert_eq!(column(&rows, "lost_at_step"), json!([null, 5, null, null, null]));
    assert_eq!(column(&rows, "pushes_left"), json!([0, null, 3, 4, null]));
    assert_eq!(column(&rows, "stuck_boxes")[1], json!([[2, 6]]));
    assert_eq!(
        column(&rows, "saving_push")[1],
        json!({ "row": 2, "column": 5, "direction": "down" })
    );
    assert_eq!(column(&rows, "model")[1], "m");

    assert_snapshot!(run("explain levels.sok answers.jsonl", &levels, ANSWERS, "").1);
}

#[test]
fn lines_may_bring_their_own_boards_and_a_bad_one_spoils_no_other() {
    let lines = [ROOM, "5#|#@$-#|5#"]
        .map(|board| json!({ "board": board, "solution": "RRRR" }).to_string());
    let (status, rows, _) = run("explain - --json", "", "", &lines.join("\n"));
    assert_eq!((status, column(&rows, "lost_at")), (2, json!([4, "unknown"])));
    assert!(column(&rows, "reason")[1].as_str().unwrap().contains("the board is bad"));
}

#[test]
fn a_search_that_meets_its_limit_claims_nothing() {
    // Its tables alone take more memory than this.
    const HALL: &str = "90#|#@$-.84-#|88(#88-#|)90#";
    let flags = ["--moves", "R", "--memory-limit", "1"];
    let (status, row, _) = explain(&[&flags[..], &["--json"]].concat(), HALL);
    let row: Value = serde_json::from_str(&row).unwrap();
    assert_eq!(status, 1);
    for key in ["solvable", "fewest_pushes", "lost_at", "pushes_left"] {
        assert_eq!(row[key], "unknown", "{key}");
    }
    assert_eq!(
        (&row["fewest_pushes_range"], &row["lost_at_range"]),
        (&json!([1, null]), &json!([0, null]))
    );
    assert!(explain(&flags, HALL).1.contains("is unknown, as a search met --memory-limit"));
}

#[test]
fn what_cannot_be_explained_is_refused_by_name() {
    for (flags, levels, reason) in [
        (&[][..], "6#|#@$.@#|6#", "2 pushers"),
        (&["--moves", "R?"], ROOM, "?"),
        (&["--moves", "R"], &[ROOM, FROZEN].concat(), "--level"),
        (&["--time-limit", "-1"], ROOM, "-1"),
    ] {
        let (status, out, errors) = explain(flags, levels);
        assert!(status == 2 && out.is_empty() && errors.contains(reason), "{errors}");
    }
}

#[test]
fn a_winning_answer_bounds_the_fewest_pushes_where_no_search_can() {
    let hall = "90#|#@$-.84-#|88(#88-#|)90#";
    let (_, row, _) = explain(&["--moves", "RR", "--memory-limit", "1", "--json"], hall);
    assert_eq!(column(&row, "solvable"), json!([true]));
    assert_eq!(column(&row, "fewest_pushes_range"), json!([[1, 2]]));
}

#[test]
fn a_stuck_box_on_a_goal_has_a_mark_of_its_own() {
    let (_, story, _) = explain(&[], "7#|#*3-@#|#-5#|#-$-.2#|7#");
    assert!(story.contains("#%   @#") && story.contains("# ! .##"), "{story}");
}
