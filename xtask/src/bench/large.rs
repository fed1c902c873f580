//! Times large and hostile inputs as a user meets them: a whole process, from a file.

use std::{env, fs, path::Path, process::Command, time::Duration};

use itertools::Itertools;
use puzzle_cli::{Failure, Input, Status, console, progress};
use puzzle_core::table;
use serde_json::{Value, json};

use super::{
    generating, grading,
    shapes::{ORDINARY, SHAPES, Shape},
    timing::{median, timed},
};
use crate::inputs::{root, shown};

/// Each input is run this often, or until the runs have taken `ENOUGH`.
const RUNS: usize = 9;
const ENOUGH: Duration = Duration::from_secs(3);

pub(super) fn run(only: &str, json: bool) -> Result<Status, Failure> {
    let is_wanted = |names: [&str; 2]| names.iter().any(|name| name.contains(only));
    let mut rows: Vec<Value> = Vec::new();
    for shape in SHAPES.iter().filter(|shape| is_wanted([shape.puzzle, shape.name])) {
        let mut smaller = None;
        for &size in shape.sizes {
            let mut row = progress::watch(shape.name, |_| measure(shape, size))?;
            let time = row["median_us"].as_f64();
            let ratio_to =
                |other: Option<f64>| json!(time.zip(other).map(|(time, other)| time / other));
            let ordinary = rows.iter().find(|other| {
                other["puzzle"] == shape.puzzle
                    && other["shape"] == ORDINARY
                    && other["size"] == size
            });
            row["growth"] = ratio_to(smaller);
            row["to_random"] = ratio_to(ordinary.and_then(|other| other["median_us"].as_f64()));
            smaller = time;
            rows.push(row);
        }
    }
    for notation in &grading::NOTATIONS {
        if is_wanted(["sokoban", notation.name]) {
            rows.push(progress::watch(notation.name, |_| grading::measure(notation))?);
        }
    }
    if is_wanted(["sokoban", grading::ROUND_TRIP]) {
        rows.push(progress::watch(grading::ROUND_TRIP, |_| grading::measure_round_trip())?);
    }
    for job in generating::JOBS.iter().filter(|job| is_wanted(["sokoban", job.name])) {
        rows.push(progress::watch(job.name, |_| job.row())?);
    }
    if rows.is_empty() {
        return Err(Failure::new("no puzzle or shape has such a name"));
    }
    let header =
        ["puzzle", "shape", ">size", ">median", ">growth", ">to random", ">peak MiB", "outcome"];
    let lines = || rows.iter().map(|row| format!("{row}\n")).collect();
    console::print(if json { lines() } else { table(header, rows.iter().map(cells)) })?;
    Ok(Status::of(rows.iter().all(|row| row["right"] != false)))
}

fn measure(shape: &Shape, size: usize) -> Result<Value, Failure> {
    let folder = root().join("target").join("bench").join(shape.puzzle);
    let path = folder.join(format!("{}-{size}.txt", shape.name.replace(' ', "-")));
    let cannot = |error| Failure::new(format!("cannot write or run {}: {error}", shown(&path)));
    let text = (shape.make)(size)?;
    fs::create_dir_all(&folder).and_then(|()| fs::write(&path, text)).map_err(cannot)?;

    let mut child = Command::new(env::current_exe().map_err(cannot)?);
    child.args(["measure", shape.puzzle, shape.name]).arg(&path);
    let mut times = Vec::new();
    let mut report = Value::Null;
    while times.len() < RUNS && times.iter().sum::<Duration>() < ENOUGH {
        let (output, elapsed) = timed(|| child.output());
        report = serde_json::from_slice(&output.map_err(cannot)?.stdout)
            .map_err(|_| Failure::new(format!("the solver crashed on {}", shown(&path))))?;
        times.push(elapsed);
    }
    Ok(json!({
        "puzzle": shape.puzzle,
        "shape": shape.name,
        "size": size,
        "median_us": median(times).unwrap_or_default().as_micros() as u64,
        "peak_mib": report["peak_mib"],
        "outcome": report["outcome"],
        "right": shape.answers.map(|answers| report["outcome"] == answers(size as u64).iter().join(" ")),
    }))
}

/// The child's side: solves `path`, and prints the outcome and its own peak memory.
pub(crate) fn measure_this_process(
    puzzle: &str,
    shape: &str,
    path: &Path,
) -> Result<Status, Failure> {
    let shape = SHAPES
        .iter()
        .find(|known| known.puzzle == puzzle && known.name == shape)
        .ok_or_else(|| Failure::new("no puzzle has a shape of that name"))?;
    let outcome = match Input::open(path)?.parse(shape.solve) {
        Ok(answers) => puzzle_core::Parts::BOTH.iter().map(|part| answers.text(part)).join(" "),
        Err(refusal) => refusal.message().to_owned(),
    };
    console::print(json!({ "outcome": outcome, "peak_mib": peak_mebibytes() }))?;
    Ok(Status::Done)
}

/// Only Linux tells this through a file.
fn peak_mebibytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kibibytes.trim().strip_suffix(" kB")?.parse::<u64>().ok()?.div_ceil(1024))
}

fn cells(row: &Value) -> [String; 8] {
    let ratio =
        |key: &str| row[key].as_f64().map(|ratio| format!("{ratio:.1}×")).unwrap_or_default();
    let text = |key: &str| row[key].as_str().unwrap_or_default().to_owned();
    [
        text("puzzle"),
        text("shape"),
        row["size"].to_string(),
        console::duration(Duration::from_micros(row["median_us"].as_u64().unwrap_or(0))),
        ratio("growth"),
        ratio("to_random"),
        row["peak_mib"].as_u64().map_or_else(|| "-".to_owned(), |peak| peak.to_string()),
        text("outcome") + if row["right"] == false { " (wrong)" } else { "" },
    ]
}
