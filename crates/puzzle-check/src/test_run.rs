//! One run of the program on one input, and what was wrong with it.

use std::{process::ExitStatus, rc::Rc};

use anstream::adapter::strip_bytes;
use itertools::Itertools;
use puzzle_core::{Cases, Part, Parts};
use puzzle_parse::printable;

use crate::{
    case::Case,
    process::{Ending, Output},
    read_answers::{self, Theirs},
};

/// How much of the end of a stream is kept to be shown.
const TAIL_LINES: usize = 10;
const TAIL_BYTES: usize = 1500;

/// A kind of failure. Shrinking keeps to one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fault {
    Wrong(Part),
    /// Holds the first word of the last line of standard error, which usually names the exception.
    Crash(ExitStatus, String),
    Timeout,
    Flood,
    NoAnswer,
}

pub(crate) struct TestRun<P: Cases> {
    pub(crate) case: Case<P>,
    /// The answers, or the fault that there were none.
    pub(crate) outcome: Result<Theirs, Fault>,
    parts: Parts,
    /// The last lines of each stream, safe to print.
    pub(crate) stdout: Vec<String>,
    pub(crate) stderr: Vec<String>,
}

impl<P: Cases> TestRun<P> {
    pub(crate) fn new(case: Case<P>, output: &Output, parts: Parts) -> Rc<Self> {
        let (stdout, stderr) = (tail(&output.stdout), tail(&output.stderr));
        let outcome = match output.ending {
            Ending::Exited(status) if status.success() => {
                read_answers::answers(&output.stdout, parts, &case.ours.text(Part::Two))
                    .ok_or(Fault::NoAnswer)
            }
            Ending::Exited(status) => {
                let last_line = stderr.last().map_or("", |line| line.trim_start());
                Err(Fault::Crash(
                    status,
                    last_line.chars().take_while(|c| c.is_alphabetic()).collect(),
                ))
            }
            Ending::Flooded => Err(Fault::Flood),
            Ending::Ended => Err(Fault::Timeout),
        };
        Rc::new(Self { case, outcome, parts, stdout, stderr })
    }

    pub(crate) fn answer(&self, part: Part) -> Option<&str> {
        self.outcome.as_ref().ok()?[part as usize].as_deref()
    }

    pub(crate) fn is_right(&self, part: Part) -> bool {
        self.answer(part) == Some(&self.case.ours.text(part))
    }

    /// The first thing that was wrong.
    pub(crate) fn fault(&self) -> Option<Fault> {
        match &self.outcome {
            Ok(_) => self.parts.iter().find(|&part| !self.is_right(part)).map(Fault::Wrong),
            Err(fault) => Some(fault.clone()),
        }
    }

    pub(crate) fn shows(&self, fault: &Fault) -> bool {
        match (fault, &self.outcome) {
            (&Fault::Wrong(part), Ok(_)) => !self.is_right(part),
            (_, outcome) => outcome.as_ref().err() == Some(fault),
        }
    }

    /// Whether it got safely past the point where `fault` arises.
    pub(crate) fn is_clear_of(&self, fault: &Fault) -> bool {
        match *fault {
            Fault::Wrong(part) => self.is_right(part),
            _ => self.outcome.is_ok(),
        }
    }
}

fn tail(stream: &[u8]) -> Vec<String> {
    let end = strip_bytes(&stream[stream.len().saturating_sub(TAIL_BYTES)..]).into_vec();
    let lines = String::from_utf8_lossy(&end).replace('\t', "    ");
    lines.trim_end().lines().map(printable).tail(TAIL_LINES).collect()
}
