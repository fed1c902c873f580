//! How a command ends: its exit status, and the report of what stopped it.

use std::{fmt, io, process::ExitCode};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::adapter::strip_str;
use itertools::Itertools;
use puzzle_parse::{Error, printable};

use crate::console;

/// An exit status. A run over many inputs ends with the highest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It went well, if perhaps with a warning.
    #[default]
    Done,
    /// Something was judged and found wanting.
    Wanting,
    /// Bad input, bad usage or a limit.
    Refused,
}

impl Status {
    /// The status after judging something.
    pub fn of(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Wanting }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// Bad input, bad usage or a limit.
    Refused {
        /// The cause.
        error: Error,
        /// The name of the file that it is in, safe to print.
        file: Option<String>,
    },
    /// Whoever was reading the output has had enough.
    ClosedPipe,
}

impl Failure {
    /// A refusal that is about no file.
    pub fn new(message: impl Into<String>) -> Self {
        Error::new(message).into()
    }

    /// A refusal of the contents of `file`.
    pub fn in_file(error: Error, file: &str) -> Self {
        Self::Refused { error, file: Some(printable(file)) }
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        match self {
            Self::Refused { error, .. } => error.message(),
            Self::ClosedPipe => "the output was closed",
        }
    }

    /// The full report, with colour codes.
    pub fn report(&self) -> String {
        let Self::Refused { error, file } = self else { return String::new() };
        let mut group = Group::with_title(Level::ERROR.primary_title(error.message()));
        if let Some(file) = file {
            let origin = Origin::path(file);
            group = group.element(match error.places().first() {
                Some(place) => origin.line(place.line).char_column(place.column),
                None => origin,
            });
        }
        for (index, place) in error.places().iter().enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let line = Snippet::source(&place.excerpt).line_start(place.line);
            group = group.element(line.annotation(kind.span(place.span.clone())));
        }
        let hint = error.hint().map(|hint| Level::HELP.with_name("hint").message(hint));
        let report = Renderer::styled().render(&[group.elements(hint)]);
        // The true column is in the origin. Each excerpt would get an empty origin of its own.
        report.lines().filter(|line| strip_str(line).to_string().trim() != ":::").join("\n")
    }
}

/// The report without colour.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        strip_str(&self.report()).fmt(f)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused { error, file: None }
    }
}

/// For writes to standard output. Files name themselves in their own errors.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}

/// Reports a failure, and turns a command's outcome into the process's exit code.
pub fn finish(outcome: Result<Status, Failure>) -> ExitCode {
    let status = match outcome {
        Ok(status) => status,
        Err(Failure::ClosedPipe) => Status::Done,
        Err(failure) => {
            console::aside(failure.report());
            Status::Refused
        }
    };
    ExitCode::from(status as u8)
}
