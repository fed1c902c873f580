//! The verdict in words. It opens with the user's own input, and ends with what to act on, so that
//! this is on the last screen however long the evidence is.

use std::{fs, path::Path, rc::Rc};

use itertools::Itertools;
use puzzle_core::{Cases, Part, Parts, Variety, high_or_low, table};
use puzzle_parse::{Result, count, printable};

use crate::{
    file_style::FileStyle,
    process::MAX_OUTPUT,
    project::Project,
    refusals::{WAYS_IN, quotation},
    runner::Runner,
    test_run::{Fault, TestRun},
    verdict::{Finding, Verdict},
};

/// The most lines of an input that are printed. A longer one is better read in an editor.
pub(crate) const PRINTED_LINES: usize = 40;
const PRINTED_WIDTH: usize = 120;
/// The most lines of our working that are printed. `explain` has the rest.
const WORKING_LINES: usize = 40;

pub(crate) struct Report<'a, P: Cases> {
    pub(crate) runner: &'a Runner<P>,
    pub(crate) verdict: &'a Verdict<P>,
    /// Where the user's input was found, and how ours reaches the program.
    pub(crate) setup: Option<String>,
    /// The file that holds the failing input.
    pub(crate) saved_to: Option<String>,
    pub(crate) is_input_given: bool,
}

/// Says where the user's input was `found`, and what is done with it.
pub(crate) fn setup(project: &Project, found: &Path, was_copied: bool, is_in_copy: bool) -> String {
    let name = |path: &Path| printable(&project.relative(path).display().to_string());
    let mut text = format!("Found your input in {}.", name(found));
    if is_in_copy {
        text += " Ours take its place, in a private copy of your project.";
        if !project.is_whole() {
            text += "\nThe copy leaves out the largest and farthest files.";
        }
    } else if was_copied {
        text += " Your program cannot start in a copy of your project, so it\nruns where it is, \
                 with ours on standard input.";
    }
    let contents = |path: &Path| fs::read(path).ok();
    if let Some(other) = project.input_files.iter().find(|path| contents(path) != contents(found)) {
        text += &format!(
            "\nAnother real input is in {}. If that is yours, name it with --input.",
            name(other)
        );
    }
    text
}

pub(crate) fn is_printable(input: &[u8]) -> bool {
    let text = puzzle_parse::decode(input).unwrap_or_default();
    text.lines().count() <= PRINTED_LINES && text.lines().all(|line| line.len() <= PRINTED_WIDTH)
}

pub(crate) fn is_own_input<P: Cases>(verdict: &Verdict<P>, finding: &Finding<P>) -> bool {
    verdict.own.as_ref().is_some_and(|own| Rc::ptr_eq(&own.case, &finding.run.case))
}

impl<P: Cases> Report<'_, P> {
    pub(crate) fn text(&self) -> Result<String> {
        let mut paragraphs = vec![self.opening()];
        match &self.verdict.finding {
            None => paragraphs.push(self.agreement()),
            Some(finding) => {
                paragraphs.extend(self.evidence(finding)?);
                paragraphs.push(self.headline(finding));
                paragraphs.push(self.both_answers(finding));
                paragraphs.push(self.diagnosis(finding).join("\n"));
                paragraphs.push(self.provenance(finding));
            }
        }
        let paragraphs = paragraphs.iter().map(|text| text.trim_end());
        Ok(paragraphs.filter(|text| !text.is_empty()).join("\n\n") + "\n")
    }

    fn opening(&self) -> String {
        let Runner { layout, settings, style, scope, .. } = self.runner;
        let mut lines = Vec::new();
        lines.extend(self.verdict.own.as_ref().map(|own| self.on_own_input(own)));
        lines.extend(self.setup.clone());
        if self.verdict.own.is_none() && *style != FileStyle::default() {
            lines.push(format!("It needs inputs with {}, and gets them so.", style.describe()));
        }
        if layout.parts().next().is_some() {
            lines.push(format!("In your program's output, {}.", layout.describe()));
        }
        if let (Ok(only), None) = (layout.parts().exactly_one(), settings.parts.0) {
            let other = only.other();
            lines.push(if layout.is_guessed {
                format!(
                    "That number fits neither part, and is nearer to part {only}. \
                     If it is meant as part {other}, add --part {other}."
                )
            } else {
                format!("It seems to print only part {only}, so only that is judged.")
            });
            if let Some(place) = layout.describe_leftover().filter(|_| !layout.is_guessed) {
                lines.push(format!("If {place} is meant as part {other}, add --part {other}."));
            }
        }
        if self.runner.ignores_exit_status {
            lines.push("It always exits with a status other than 0, which is ignored.".to_owned());
        }
        if scope.is_full_size_only {
            lines.push(
                "It fails on small inputs but works at full size, so it probably hard-codes the \
                 official\ndimensions. Only inputs of those dimensions were judged."
                    .to_owned(),
            );
        }
        lines.join("\n")
    }

    fn on_own_input(&self, own: &TestRun<P>) -> String {
        let mut clauses = Vec::new();
        for part in self.runner.layout.parts() {
            match (own.answer(&self.runner.layout, part), own.case.ours.get(part)) {
                // What a run printed before it broke down may be a sample's answer.
                _ if own.breakdown.is_some() && !own.is_right(&self.runner.layout, part) => {}
                (Some(theirs), Some(ours)) => {
                    let verdict = high_or_low(theirs, ours);
                    clauses.push(format!("part {part} is {verdict}"));
                }
                _ => clauses.push(format!("part {part} has no answer")),
            }
        }
        if let Some(breakdown) = &own.breakdown {
            clauses.push(format!("your program {}", self.fails(own, breakdown)));
        }
        format!("On your input, {}.", clauses.join(", and "))
    }

    /// What the program does wrong, as a verb and what follows it.
    fn fails(&self, run: &TestRun<P>, fault: &Fault) -> String {
        match fault {
            Fault::Wrong(part) => format!("gets part {part} wrong"),
            Fault::NoAnswer(part) => format!("prints no answer to part {part}"),
            Fault::Crash(status, _) => format!("crashes ({status})"),
            Fault::Timeout
                if run.duration.as_secs() > self.runner.settings.timeout.as_secs() + 1 =>
            {
                format!("times out after {}s", run.duration.as_secs())
            }
            Fault::Timeout => format!("times out after {:?}", self.runner.settings.timeout),
            Fault::Flood => format!("floods its output ({} MiB)", MAX_OUTPUT >> 20),
        }
    }

    /// The different inputs that the program was judged on and got right.
    fn passed(&self) -> Vec<&Rc<TestRun<P>>> {
        let runs = self.runner.history.iter().filter(|run| self.runner.scope.allows(&run.case));
        let right = runs.filter(|run| self.runner.fault(run).is_none());
        right.unique_by(|run| run.case.text.bytes()).collect()
    }

    fn agreement(&self) -> String {
        if self.is_input_given {
            return "Your program agrees with ours on your input. Without --input it is tried on many."
                .to_owned();
        }
        let passed = self.passed();
        let mut text = format!("Your program agrees with ours on {}", count(passed.len(), "input"));
        if let Some(largest) = passed.iter().max_by_key(|run| run.case.text.bytes().len()) {
            text += &format!(", up to {}", P::measure(&largest.case.model));
        }
        text += &format!(" (seed {}).", self.runner.settings.seed);
        if self.verdict.is_too_slow_for_more {
            text += "\nYours took so long that no more of full size were judged. --timeout allows them.";
        }
        if let Some(why) = self.verdict.cut_short {
            text += &format!("\n{why}, so some sizes were not tried.");
        }
        text
    }

    /// The input, our working, and what the program said as it broke down.
    fn evidence(&self, finding: &Finding<P>) -> Result<Vec<String>> {
        let TestRun { case, stdout, stderr, .. } = &*finding.run;
        let mut paragraphs = Vec::new();
        let input = case.text.saved(self.runner.style);
        if is_printable(&input) {
            let text = puzzle_parse::decode(&input)?;
            paragraphs.push("The input that it fails on:".to_owned());
            paragraphs.push(text.lines().map(printable).join("\n"));
        }
        let parts = match finding.fault {
            Fault::Wrong(part) | Fault::NoAnswer(part) => Some(Parts(Some(part))),
            Fault::Crash(..) => Some(self.runner.settings.parts),
            Fault::Timeout | Fault::Flood => None,
        };
        if let Some(parts) = parts {
            let working = P::working(&case.model, parts)?;
            let mut lines = working.lines().take(WORKING_LINES).collect_vec();
            if working.lines().count() > WORKING_LINES {
                lines.push("(`explain` has the rest)");
            }
            let indent = |line: &&str| format!("  {line}").trim_end().to_owned();
            paragraphs.push(format!("Our working:\n{}", lines.iter().map(indent).join("\n")));
        }
        if matches!(finding.fault, Fault::NoAnswer(_) | Fault::Flood) {
            paragraphs.extend(quotation("output", stdout));
        }
        if !matches!(finding.fault, Fault::Wrong(_)) {
            paragraphs.extend(quotation("standard error", stderr));
        }
        Ok(paragraphs)
    }

    fn headline(&self, finding: &Finding<P>) -> String {
        let fails = self.fails(&finding.run, &finding.fault);
        let size = P::measure(&finding.run.case.model);
        let which = if is_own_input(self.verdict, finding) { "your" } else { "this" };
        let mut text = match finding.repeat {
            Some(_) => format!(
                "Your program is erratic. It {fails} on {which} input of {size},\nbut a second run on the same input ends otherwise."
            ),
            None => format!("Your program {fails} on {which} input of {size}."),
        };
        if let Some(file) = &self.saved_to {
            text += &format!("\nThe input is in {file}.");
        }
        text
    }

    fn both_answers(&self, finding: &Finding<P>) -> String {
        let layout = &self.runner.layout;
        let theirs = |run: &TestRun<P>, part| run.answer(layout, part).unwrap_or("none").to_owned();
        let name = |part: Part| format!("Part {part}");
        let ours = |part| finding.run.case.ours.text(part);
        // Ours would be a spoiler here, and would explain nothing.
        if layout.parts().next().is_none() || finding.fault == Fault::Timeout {
            return String::new();
        }
        match &finding.repeat {
            None => {
                let row = |part| [name(part), theirs(&finding.run, part), ours(part)];
                table(["", ">yours", ">ours"], layout.parts().map(row))
            }
            Some(repeat) => {
                let row = |part| {
                    [name(part), theirs(&finding.run, part), theirs(repeat, part), ours(part)]
                };
                table(["", ">yours", ">again", ">ours"], layout.parts().map(row))
            }
        }
    }

    fn diagnosis(&self, finding: &Finding<P>) -> Vec<String> {
        let mut lines = Vec::new();
        let case = &finding.run.case;
        let passed = self.passed();
        if let Some(mistake) = finding.mistake {
            lines.push(format!("Likely mistake: your program {mistake}."));
        } else if finding.repeat.is_some() {
            lines.push(
                "Look for the order of a set or a hash map, threads, or a value never set.".into(),
            );
        } else if let Some(better) = self.verdict.better_style {
            lines.push(format!(
                "Look at how it reads. Your file has {}, and it does better with {}.",
                self.runner.style.describe(),
                better.describe()
            ));
        } else if finding.is_in_the_writing {
            lines.push(
                "It copes with the same input written plainly, so look at how it reads:\n\
                 line breaks, spaces, labels and the order of numbers."
                    .into(),
            );
        } else if finding.fault == Fault::Timeout {
            let small = passed.iter().filter(|run| !run.case.is_full_size).count();
            if case.is_full_size && small > 0 {
                lines.push(format!("It agrees with ours on {}.", count(small, "small input")));
            }
            lines.push("If it is only slow, --timeout and --budget give it longer.".into());
        } else if self
            .verdict
            .own
            .as_ref()
            .is_some_and(|own| self.runner.only_passes_assertions_on(own))
        {
            lines.push(
                "It fails an assertion on every other input, so this one cannot be shrunk.\n\
                 If it asserts an answer to your input, take that out."
                    .into(),
            );
        } else if self.runner.history.iter().all(|run| run.printed.values().next().is_none()) {
            lines.push(format!("It failed on every input. If it cannot find one:\n{WAYS_IN}."));
        }

        let is_like_own = self.verdict.own.as_ref().is_some_and(|own| {
            own.case.variety >= case.variety && self.runner.fault(own).is_some()
        });
        if case.variety == Variety::Wild && !is_like_own {
            lines.push("This input lacks a guarantee that the official ones keep.".into());
        } else if let Some(oddity) = P::oddity(&case.model).filter(|_| !is_like_own) {
            lines.push(format!(
                "This input has {oddity}. The rules allow that, but real inputs lack it."
            ));
            let realistic = passed.iter().filter(|run| run.case.variety == Variety::Realistic);
            if !self.runner.settings.is_wild {
                let inputs = count(realistic.count(), "input");
                lines.push(format!("Your program failed only there: it agrees with ours on {inputs} like real ones."));
            }
        }
        lines
    }

    fn provenance(&self, finding: &Finding<P>) -> String {
        let Runner { settings, runs, .. } = self.runner;
        let mut text = format!("Seed {}, {}", settings.seed, count(*runs, "run"));
        let origin = P::measure(&finding.origin.case.model);
        if origin != P::measure(&finding.run.case.model) {
            let is_own =
                self.verdict.own.as_ref().is_some_and(|own| Rc::ptr_eq(own, &finding.origin));
            text +=
                &format!(", shrunk from {}{origin}", if is_own { "your input of " } else { "" });
        }
        text += ".";
        if let Some(why) = self.verdict.cut_short {
            text += &format!("\n{why}, so this is the best found so far.");
        }
        text
    }
}
