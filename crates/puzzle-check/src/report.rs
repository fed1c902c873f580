//! The verdict in words.

use itertools::Itertools;
use puzzle_cli::{Failure, console};
use puzzle_core::{Cases, Parts, Progress, Realism, table};
use puzzle_parse::{Error, count, printable};

use crate::{
    find_failure::Reach,
    process::MAX_OUTPUT,
    runner::Runner,
    test_run::{Fault, TestRun},
    verdict::{Finding, Verdict},
};

/// The most lines of an input that are printed. An official one fits.
const PRINTED_LINES: usize = 2000;

const WAYS_IN: &str = "the input goes to standard input, to a path put in place of \"{}\", \
    or with `--input-name input.txt` to a file of that name";

pub(crate) fn print<P: Cases>(runner: &Runner<P>, verdict: &Verdict<P>) -> Result<(), Failure> {
    let mut paragraphs = Vec::new();
    if verdict.reach == Reach::AllSmall && runner.least == Realism::Official {
        paragraphs.push(
            "Your program fails on every small input but works at full size, so it probably \
             hard-codes\nthe official dimensions. Only inputs of those dimensions were judged."
                .to_owned(),
        );
    }
    match &verdict.finding {
        None => paragraphs.push(agreement(runner, verdict)),
        Some(finding) => {
            paragraphs.extend(evidence(runner, finding)?);
            paragraphs.extend(diagnosis(verdict, finding));
            paragraphs.push(provenance(runner, verdict, finding));
        }
    }
    Ok(console::print(format_args!(
        "{}\n",
        paragraphs.iter().map(|text| text.trim_end()).join("\n\n")
    ))?)
}

fn agreement<P: Cases>(runner: &Runner<P>, verdict: &Verdict<P>) -> String {
    if verdict.is_on_own_input {
        return "Your program agrees with ours on your input. Without --input it is tried on many."
            .to_owned();
    }
    let judged = || runner.history.iter().filter(|run| run.case.realism >= runner.least);
    let largest = judged().max_by_key(|run| run.case.text.len());
    let largest = largest.map(|run| format!(", up to {}", P::measure(&run.case.model)));
    let (inputs, seed) = (count(judged().count(), "input"), runner.seed);
    let agreed = format!(
        "Your program agrees with ours on {inputs}{} (seed {seed}).",
        largest.unwrap_or_default()
    );
    [agreed]
        .into_iter()
        .chain(verdict.cut_short.map(|why| format!("{why}, so some sizes were not tried.")))
        .join("\n")
}

/// The input, what each side made of it, and our working.
fn evidence<P: Cases>(runner: &Runner<P>, finding: &Finding<P>) -> Result<Vec<String>, Failure> {
    let TestRun { case, stdout, stderr, .. } = &*finding.run;
    let what = match &finding.fault {
        Fault::Wrong(part) => format!("gets part {part} wrong"),
        Fault::Crash(status, _) => format!("crashes ({status})"),
        Fault::Timeout => format!("times out after {:?}", runner.timeout),
        Fault::Flood => format!("floods its output ({} MiB)", MAX_OUTPUT >> 20),
        Fault::NoAnswer => "prints no answer".to_owned(),
    };
    let mut paragraphs = vec![
        format!("Your program {what} on this input of {}:", P::measure(&case.model)),
        input(&case.text),
    ];
    let row = |part| {
        let theirs = finding.run.answer(part).unwrap_or("none").to_owned();
        [format!("Part {part}"), theirs, case.ours.text(part)]
    };
    paragraphs.push(table(["", ">yours", ">ours"], runner.parts.iter().map(row)));

    let parts = match finding.fault {
        Fault::Wrong(part) => Parts(Some(part)),
        _ => runner.parts,
    };
    let (rules, focus) = Default::default();
    let working = P::explain(&case.model, &rules, parts, &focus, &Progress::default())?;
    paragraphs.push(format!("Our working:\n{}", indented(working.to_string().lines())));
    if matches!(finding.fault, Fault::NoAnswer | Fault::Flood) {
        paragraphs.extend(quotation("output", stdout));
    }
    if !matches!(finding.fault, Fault::Wrong(_)) {
        paragraphs.extend(quotation("standard error", stderr));
    }
    Ok(paragraphs)
}

fn diagnosis<P: Cases>(verdict: &Verdict<P>, finding: &Finding<P>) -> Option<String> {
    Some(match (verdict.mistake, &finding.fault, verdict.reach) {
        (Some(mistake), ..) => format!("Likely mistake: your program {mistake}."),
        _ if finding.is_in_the_writing => {
            "It copes with the same input written plainly, so look at how it reads:\n\
            line ends, the encoding, spaces, labels and the order of numbers."
                .to_owned()
        }
        (_, Fault::Crash(..), Reach::All) => {
            format!("It failed on every input. If it cannot find one:\n{WAYS_IN}.")
        }
        (_, Fault::Timeout, Reach::All) => {
            "It finished no input. If it compiles first, build it beforehand.".to_owned()
        }
        (_, Fault::Timeout, _) => {
            "If it is only slow, --timeout and --budget give it longer.".to_owned()
        }
        _ => return None,
    })
}

fn provenance<P: Cases>(runner: &Runner<P>, verdict: &Verdict<P>, finding: &Finding<P>) -> String {
    let source = if verdict.is_on_own_input { "your input of " } else { "" };
    let is_shrunk = verdict.origin != P::measure(&finding.run.case.model);
    let shrunk = is_shrunk.then(|| format!(", shrunk from {source}{}", verdict.origin));
    let found = format!(
        "Seed {}, {}{}.",
        runner.seed,
        count(runner.runs, "run"),
        shrunk.unwrap_or_default()
    );
    let wild = (finding.run.case.realism == Realism::Wild)
        .then(|| "This input lacks a guarantee that the official ones keep.".to_owned());
    let unfinished =
        verdict.cut_short.map(|why| format!("{why}, so this is the best found so far."));
    [found].into_iter().chain(wild).chain(unfinished).join("\n")
}

fn input(text: &[u8]) -> String {
    let text = puzzle_parse::decode(text).unwrap_or_default();
    let more = text.lines().count().saturating_sub(PRINTED_LINES);
    let more =
        (more > 0).then(|| format!("and {}, which --save FILE writes", count(more, "more line")));
    text.lines().take(PRINTED_LINES).map(printable).chain(more).join("\n")
}

fn quotation(stream: &str, lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| {
        format!("The end of its {stream}:\n{}", indented(lines.iter().map(String::as_str)))
    })
}

fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("{}\n", format!("  {line}").trim_end())).collect()
}

/// For a program whose answers never change.
pub(crate) fn ignores_input<P: Cases>(runner: &Runner<P>) -> Failure {
    let answers =
        runner.parts.iter().filter_map(|part| runner.history[0].answer(part)).join(" and ");
    let runs = count(runner.runs, "input");
    let message =
        format!("your program is not reading our input: it answered {answers} to each of {runs}");
    Error::new(message).with_hint(WAYS_IN).into()
}

/// For a program in whose output no answers were ever found. Shows that output first.
pub(crate) fn unreadable<P: Cases>(runner: &Runner<P>) -> Failure {
    let TestRun { stdout, stderr, .. } = &*runner.history[0];
    console::aside(
        quotation("output", stdout)
            .unwrap_or_else(|| "Its standard output was empty.\n".to_owned()),
    );
    quotation("standard error", stderr).into_iter().for_each(console::aside);
    let (what, hint) = match runner.parts.0 {
        Some(part) => (format!("an answer to part {part}"), format!("we look for a number after a label such as `Part {part}:`, or else for the last number")),
        None => ("two answers".to_owned(), "we look for numbers after labels such as `Part 1:` and `Part 2:`, or else for the last two numbers; if it solves one part, say which with --part".to_owned()),
    };
    Error::new(format!("cannot find {what} in your program's output")).with_hint(hint).into()
}
