//! The keys that `--json` prints, and their types.

use serde_json::{Value, json};

use super::inputs;

/// In an expected value, these stand for any value of a type.
const STRING: &str = "<string>";
const INTEGER: &str = "<integer>";
const NUMBER: &str = "<number>";
const BOOLEAN: &str = "<boolean>";
/// An expected `[EACH, item]` stands for a list of one or more such items.
const EACH: &str = "<each>";

/// Whether `actual` has all that is `expected`. Its objects may have more keys.
fn keeps(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(key, expected)| actual.get(key).is_some_and(|actual| keeps(actual, expected))),
        (Value::Array(actual), Value::Array(expected)) => match expected.as_slice() {
            [marker, item] if marker == EACH => {
                !actual.is_empty() && actual.iter().all(|actual| keeps(actual, item))
            }
            _ => {
                actual.len() == expected.len()
                    && actual.iter().zip(expected).all(|(actual, expected)| keeps(actual, expected))
            }
        },
        _ if expected == STRING => actual.is_string(),
        _ if expected == INTEGER => actual.is_u64(),
        _ if expected == NUMBER => actual.is_number(),
        _ if expected == BOOLEAN => actual.is_boolean(),
        _ => actual == expected,
    }
}

/// Asserts that `output` is one JSON object a line, and that they keep what is `expected`.
#[track_caller]
fn assert_lines(output: &str, expected: &[Value]) {
    let actual: Value =
        output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    let expected = Value::from(expected);
    assert!(keeps(&actual, &expected), "expected {expected}\n   found {actual}");
}

/// Runs `line` with `--json`, and asserts its exit status and its objects.
#[track_caller]
fn assert_prints(status: i32, line: &str, expected: &[Value]) {
    assert_lines(&inputs::folder().exits(status, &format!("{line} --json")), expected);
}

#[test]
fn a_new_key_is_no_break_and_any_other_change_is() {
    let expected = json!({ "a": [EACH, INTEGER], "b": null });
    assert!(keeps(&json!({ "a": [1, 2], "b": null, "c": 3 }), &expected));
    for broken in [
        json!({ "a": [1] }),
        json!({ "a": [], "b": null }),
        json!({ "a": [1, "2"], "b": null }),
        json!({ "a": [1], "b": 0 }),
    ] {
        assert!(!keeps(&broken, &expected), "{broken}");
    }
}

#[test]
fn answers() {
    for program in crate::programs::GRID_PUZZLES {
        let both = [json!({ "puzzle": program, "part1": STRING, "part2": STRING })];
        assert_prints(0, &format!("{program} {program}.txt"), &both);
        assert_prints(0, &format!("{program} explain {program}.txt"), &both);
    }
    assert_prints(0, "day15-warehouse wide.txt", &[json!({ "part1": null, "part2": "104" })]);
    assert_prints(0, "day22-slabs day22-slabs.txt --part 2", &[json!({ "part2": "3" })]);
}

#[test]
fn chiton_working() {
    let entered = |step: u32, direction: &str, row: u32, column: u32| {
        json!({
            "step": step, "direction": direction, "row": row, "column": column,
            "risk": 1, "total": step,
        })
    };
    let path = [
        entered(1, "down", 1, 0),
        entered(2, "right", 1, 1),
        entered(3, "right", 1, 2),
        entered(4, "down", 2, 2),
    ];
    let route = |part: u32| json!({ "part": part, "total": 4, "down_and_right": 4, "path": path });
    let expected = json!({ "parts": [route(1), route(2)] });
    assert_prints(0, "day15-chiton explain day15-chiton.txt --tiles 1", &[expected]);
}

#[test]
fn warehouse_working() {
    let explain = "day15-warehouse explain day15-warehouse.txt";
    let end = json!({
        "part": 1, "moves": 2, "last_move": null, "map": ["#####", "#.@O#", "#####"],
        "boxes": [{ "row": 1, "column": 3, "score": 103 }], "score": "103",
    });
    assert_prints(0, explain, &[json!({ "parts": [end, { "part": 2, "score": "105" }] })]);

    let push = json!({
        "direction": ">", "outcome": STRING, "pushed": [[1, 2]], "blocked": false, "wall": null,
    });
    let blocked = json!({ "pushed": [], "blocked": true, "wall": [1, 4] });
    for (step, last_move) in [(1, push), (2, blocked)] {
        let expected = json!({ "parts": [{ "moves": step, "last_move": last_move }] });
        assert_prints(0, &format!("{explain} --part 1 --step {step}"), &[expected]);
    }

    let trace = json!([["#####", "#@O.#", "#####"], ["#####", "#.@O#", "#####"]]);
    let expected = json!({ "parts": [{ "trace": trace }] });
    assert_prints(0, &format!("{explain} --trace --step 1"), &[expected]);
}

#[test]
fn jigsaw_working() {
    let expected = json!({
        "tiles": [EACH, [EACH, { "id": INTEGER, "mirrored": BOOLEAN, "degrees": INTEGER }]],
        "corners": [INTEGER, INTEGER],
        "image": [EACH, STRING],
        "monsters": [EACH, [INTEGER, INTEGER]],
        "covered": 3,
        "roughness": 0,
    });
    assert_prints(0, "day20-jigsaw explain day20-jigsaw.txt --pattern dot.txt", &[expected]);
}

#[test]
fn slabs_working() {
    let expected = json!({
        "brick": 1,
        "chain_reaction": [2, 3],
        "bricks": [
            { "line": 1, "label": "A", "rests_on": [], "safe": false, "falls": 2 },
            {
                "line": 2, "label": null, "start": "1,0,5~1,2,5", "landed": "1,0,2~1,2,2",
                "rests_on": [1], "carries": [3], "safe": false, "falls": 1,
            },
            { "line": 3, "carries": [], "safe": true, "falls": 0 },
        ],
    });
    assert_prints(0, "day22-slabs explain day22-slabs.txt --brick A", &[expected]);
}

#[test]
fn sokoban_list_and_verify() {
    let near = json!({ "level": 1, "title": "Near", "boxes": 1 });
    let far = json!({ "level": 2, "title": "Far", "boxes": 1 });
    assert_prints(0, "sokoban list two.sok", &[near, far]);
    assert_prints(0, "sokoban list board.xsb", &[json!({ "title": null })]);

    let solved = json!({ "level": 2, "solved": true, "moves": 3, "pushes": 2 });
    assert_prints(0, "sokoban verify two.sok --level 2", &[solved]);
    let illegal = json!({
        "level": 1, "solved": false, "moves": 2, "pushes": 1,
        "illegal": { "line": 1, "column": 3, "reason": STRING, "board": "######\n#  @*#\n######\n" },
    });
    assert_prints(1, "sokoban verify board.xsb illegal.txt", &[illegal]);
}

#[test]
fn sokoban_solve() {
    let solved = json!({
        "level": 1, "status": "solved", "solution": STRING, "moves": INTEGER, "pushes": 1,
        "seconds": NUMBER,
    });
    assert_prints(0, "sokoban solve board.xsb", &[solved]);

    let unsolved = |status: &str| {
        json!({
            "level": 1, "status": status, "solution": null, "moves": null, "pushes": null,
            "seconds": NUMBER,
        })
    };
    assert_prints(1, "sokoban solve stuck.xsb", &[unsolved("unsolvable")]);

    // A hall of 200 × 200 cells is past the solver's limits on both size and memory.
    let wall = "202#|";
    let hall = format!("{wall}#@$197-.#|{}{wall}", "#200-#|".repeat(199));
    let outcome = inputs::folder().pipe(&hall, "sokoban solve - --memory-limit 1 --json");
    assert_eq!(outcome.status, 1, "{outcome:?}");
    assert_lines(&outcome.stdout, &[unsolved("gave-up")]);
}

#[test]
fn run_all() {
    let folder = inputs::folder();
    folder.write("all/day22-slabs/a.txt", inputs::BRICKS);
    folder.write("all/day22-slabs/b.txt", "?");
    folder.write("all/sokoban/c.sok", format!("{}\nSolution: rR\n", inputs::BOARD));
    let unchecked = json!({
        "puzzle": "day22-slabs", "input": STRING, "part1": "1", "part2": "3", "time_us": INTEGER,
        "result": "unchecked", "detail": null,
    });
    let error = json!({ "part1": null, "part2": null, "result": "error", "detail": STRING });
    let replay =
        json!({ "puzzle": "sokoban", "result": "match", "level": 1, "moves": 2, "pushes": 1 });
    assert_lines(&folder.exits(2, "xtask run-all all --json"), &[unchecked, error, replay]);
}
