//! One run of the program on one input, and what was wrong with it.

use std::{process::ExitStatus, rc::Rc, time::Duration};

use anstream::adapter::strip_bytes;
use itertools::Itertools;
use puzzle_core::{Cases, Part};
use puzzle_parse::printable;

use crate::{
    answers::{Layout, Printed},
    aocd,
    case::Case,
    process::{Ending, Output},
};

/// How much of the end of a stream is kept to be shown.
const TAIL_LINES: usize = 10;
const TAIL_BYTES: usize = 1500;
/// How much of standard error is searched for why the program failed. Stack traces can be long.
const SEARCHED_BYTES: usize = 20_000;

/// What interpreters, compilers and shells say when a program's own code or files are missing.
const CANNOT_START: [&str; 22] = [
    "no such file",
    "file not found",
    "filenotfound",
    "nosuchfile",
    "enoent",
    "cannot find the file",
    "cannot find the path",
    "can't open",
    "cannot open",
    "no module named",
    "importerror",
    "cannot find module",
    "module_not_found",
    "could not find",
    "noclassdeffound",
    "loaderror",
    "can't locate",
    ": not found",
    "command not found",
    "syntaxerror",
    "could not compile",
    "compilation failed",
];

/// A kind of failure. Shrinking keeps to one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fault {
    Wrong(Part),
    NoAnswer(Part),
    /// Holds the first word of the last line of standard error, which usually names the exception.
    Crash(ExitStatus, String),
    Timeout,
    Flood,
}

pub(crate) struct TestRun<P: Cases> {
    pub(crate) case: Rc<Case<P>>,
    pub(crate) printed: Printed,
    pub(crate) duration: Duration,
    /// Why it did not reach its end, if it did not.
    pub(crate) breakdown: Option<Fault>,
    /// Whether it crashed for lack of a module, a class or a file.
    pub(crate) lacks_something: bool,
    pub(crate) fails_an_assertion: bool,
    /// The last lines of each stream, safe to print.
    pub(crate) stdout: Vec<String>,
    pub(crate) stderr: Vec<String>,
}

impl<P: Cases> TestRun<P> {
    pub(crate) fn new(case: Rc<Case<P>>, output: &Output, duration: Duration) -> Self {
        let stdout = tail(&output.stdout);
        let stderr = tail(&output.stderr);
        let breakdown = match output.ending {
            Ending::Exited(status) if status.success() => None,
            Ending::Exited(status) => {
                let last_line = stderr.last().map_or("", |line| line.trim_start());
                let word = last_line.chars().take_while(|c| c.is_alphabetic()).collect();
                Some(Fault::Crash(status, word))
            }
            Ending::Flooded => Some(Fault::Flood),
            Ending::Ended => Some(Fault::Timeout),
        };

        let mut printed = Printed::new(&aocd::with_submissions_labelled(&output.stdout));
        if breakdown.is_none() && printed.values().next().is_none() {
            // Go's `println` and most loggers write there.
            printed = Printed::new(&output.stderr);
        }
        let has_crashed = matches!(breakdown, Some(Fault::Crash(..)));
        let complaint = [&output.stderr, &output.stdout].map(|stream| end(stream, SEARCHED_BYTES));
        let complaint = String::from_utf8_lossy(&complaint.concat()).to_lowercase();
        Self {
            lacks_something: has_crashed
                && CANNOT_START.iter().any(|sign| complaint.contains(sign)),
            fails_an_assertion: has_crashed && complaint.contains("assert"),
            case,
            printed,
            duration,
            breakdown,
            stdout,
            stderr,
        }
    }

    pub(crate) fn answer(&self, layout: &Layout, part: Part) -> Option<&str> {
        layout.answer(&self.printed, &self.case.ours, part)
    }

    pub(crate) fn is_right(&self, layout: &Layout, part: Part) -> bool {
        self.answer(layout, part) == Some(&self.case.ours.text(part))
    }

    /// Whether it printed every answer that is judged, and then exited with a status other than 0.
    pub(crate) fn exits_with_answers(&self, layout: &Layout) -> bool {
        matches!(self.breakdown, Some(Fault::Crash(status, _)) if status.code().is_some())
            && layout.parts().next().is_some()
            && layout.parts().all(|part| self.answer(layout, part).is_some())
    }

    /// The first thing that was wrong.
    pub(crate) fn fault(&self, layout: &Layout) -> Option<Fault> {
        if self.breakdown.is_some() {
            return self.breakdown.clone();
        }
        layout.parts().find_map(|part| self.fault_in(layout, part))
    }

    fn fault_in(&self, layout: &Layout, part: Part) -> Option<Fault> {
        let ours = self.case.ours.get(part)?.to_string();
        match self.answer(layout, part) {
            None => Some(Fault::NoAnswer(part)),
            Some(theirs) if theirs != ours => Some(Fault::Wrong(part)),
            Some(_) => None,
        }
    }

    pub(crate) fn shows(&self, layout: &Layout, fault: &Fault) -> bool {
        match (fault, &self.breakdown) {
            (Fault::Wrong(part) | Fault::NoAnswer(part), None) => {
                self.fault_in(layout, *part).as_ref() == Some(fault)
            }
            (_, breakdown) => breakdown.as_ref() == Some(fault),
        }
    }

    /// Whether it got safely past the point where `fault` arises.
    pub(crate) fn is_clear_of(&self, layout: &Layout, fault: &Fault) -> bool {
        match *fault {
            Fault::Wrong(part) => self.is_right(layout, part),
            Fault::NoAnswer(part) => self.answer(layout, part).is_some(),
            _ => self.breakdown.is_none(),
        }
    }
}

fn end(stream: &[u8], bytes: usize) -> &[u8] {
    &stream[stream.len().saturating_sub(bytes)..]
}

fn tail(stream: &[u8]) -> Vec<String> {
    let plain = strip_bytes(end(stream, TAIL_BYTES)).into_vec();
    let lines = String::from_utf8_lossy(&plain).replace('\t', "    ");
    lines.trim_end().lines().map(printable).tail(TAIL_LINES).collect()
}
