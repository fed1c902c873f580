//! The tables for one run, and for two.

use itertools::Itertools;
use puzzle_core::table;

use super::run::{Attempt, Length, Run};

/// The totals are over the levels that were solved, since the others only measure the time limit.
pub(super) fn summary(run: &Run) -> String {
    let solved = run.0.values().filter(|attempt| attempt.solution.is_some()).collect_vec();
    let slowest = solved.iter().map(|attempt| attempt.seconds).fold(0.0, f64::max);
    let [seconds, moves, pushes] = totals(&solved);
    let solved = format!("{} of {}", solved.len(), run.0.len());
    let row = [solved, seconds, format!("{slowest:.2}"), moves, pushes];
    let unsolved = run.0.iter().filter(|(_, attempt)| attempt.solution.is_none());
    table(["solved", ">seconds", ">slowest", ">moves", ">pushes"], [row])
        + &list("not solved", unsolved.map(|(&level, _)| level))
}

/// The summary, and then both runs on the levels that both solved.
pub(super) fn comparison(run: &Run, earlier: &Run) -> String {
    let mut pairs = Vec::new();
    let mut lengths = Vec::new();
    let mut gained = Vec::new();
    let mut lost = Vec::new();
    for (&level, attempt) in &run.0 {
        let Some(other) = earlier.0.get(&level) else { continue };
        match (attempt.solution, other.solution) {
            (Some(new), Some(old)) => {
                pairs.push((attempt, other));
                lengths.push((new, old));
            }
            (Some(_), None) => gained.push(level),
            (None, Some(_)) => lost.push(level),
            (None, None) => {}
        }
    }
    let mut report = summary(run)
        + &list("solved only in this run", gained.into_iter())
        + &list("solved only in the other", lost.into_iter());
    if pairs.is_empty() {
        return report + "no level is solved in both\n";
    }

    let is_counted = pairs.iter().all(|(new, old)| new.positions.min(old.positions) > 0);
    let ratios = pairs.iter().map(|(new, old)| new.positions as f64 / old.positions as f64);
    let work = is_counted.then(|| geometric_mean(ratios));
    let (new, old): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let ratio = |count: fn(&Length) -> u64| {
        // A level that starts solved takes no moves, and counts as a tie.
        let of = |length| count(length).max(1) as f64;
        format!("{:.3}", geometric_mean(lengths.iter().map(|(new, old)| of(new) / of(old))))
    };
    let time = format!("{:.3}", seconds(&new) / seconds(&old));
    let row = |name: &str, [seconds, moves, pushes]: [String; 3]| {
        [name.to_owned(), seconds, moves, pushes]
    };
    let rows = [
        row("this run", totals(&new)),
        row("the other", totals(&old)),
        row("ratio", [time, ratio(|length| length.moves), ratio(|length| length.pushes)]),
    ];
    report += "\n";
    report +=
        &table([&format!("{} solved in both", new.len()), ">seconds", ">moves", ">pushes"], rows);
    report += "the ratios of moves and pushes are geometric means over the levels\n";
    report
        + &work.map_or_else(String::new, |ratio| {
            format!("by that mean, this run examines {ratio:.3} of the positions\n")
        })
}

fn seconds(attempts: &[&Attempt]) -> f64 {
    // The sum of no floats is negative zero.
    attempts.iter().fold(0.0, |total, attempt| total + attempt.seconds)
}

/// The seconds, the moves and the pushes.
fn totals(attempts: &[&Attempt]) -> [String; 3] {
    let lengths = || attempts.iter().filter_map(|attempt| attempt.solution);
    [
        format!("{:.2}", seconds(attempts)),
        lengths().map(|length| u128::from(length.moves)).sum::<u128>().to_string(),
        lengths().map(|length| u128::from(length.pushes)).sum::<u128>().to_string(),
    ]
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// A line that names these `levels`, if there are any.
fn list(label: &str, mut levels: impl Iterator<Item = u64>) -> String {
    let numbers = levels.join(", ");
    if numbers.is_empty() { numbers } else { format!("{label}: {numbers}\n") }
}

#[cfg(test)]
mod tests {
    use puzzle_cli::Input;
    use serde_json::json;

    use super::*;

    /// A run whose levels take a second each. No moves stand for no solution.
    fn run(moves: &[u64]) -> Run {
        let row = |(&moves, level)| {
            let status = if moves > 0 { "solved" } else { "gave-up" };
            json!({ "level": level, "status": status, "moves": moves, "pushes": 2, "seconds": 1, "positions": moves * moves })
        };
        Run::read(&Input::built_in("run", &moves.iter().zip(1..).map(row).join("\n"))).unwrap()
    }

    #[test]
    fn two_runs_are_compared_on_the_levels_that_both_solve() {
        let report = comparison(&run(&[10, 5, 7, 0, 0]), &run(&[10, 20, 0, 9, 0]));
        let lines = report.lines().map(|line| line.split_whitespace().join(" ")).collect_vec();
        for expected in [
            "3 of 5 3.00 1.00 22 6",
            "not solved: 4, 5",
            "solved only in this run: 3",
            "solved only in the other: 4",
            "this run 2.00 15 4",
            "the other 2.00 30 4",
            "ratio 1.000 0.500 1.000",
            "by that mean, this run examines 0.250 of the positions",
        ] {
            assert!(lines.iter().any(|line| line == expected), "{expected} in\n{report}");
        }
    }

    #[test]
    fn what_is_not_a_run_is_refused() {
        let row = r#"{"level":1,"status":"gave-up","seconds":1}"#;
        for (text, reason) in
            [("", "no results"), ("{}", "line 1"), (&[row, row].join("\n"), "second")]
        {
            let failure = Run::read(&Input::built_in("run", text)).err().unwrap();
            assert!(failure.message().contains(reason), "{failure}");
        }
    }
}
