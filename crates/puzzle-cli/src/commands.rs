//! What each subcommand does.

use std::{process::ExitCode, time::Instant};

use crate::{
    Answers, Failure, Parts, Puzzle, Status,
    arguments::{Arguments, Command, Generate, Solve},
    console, finish, progress, random,
};

/// The whole of a puzzle's binary.
pub fn main<P: Puzzle>() -> ExitCode {
    let arguments = Arguments::<P>::from_environment();
    finish(match arguments.command {
        None => solve(arguments.solve),
        Some(Command::Generate(request)) => generate(&request),
    })
}

fn solve<P: Puzzle>(request: Solve<P>) -> Result<Status, Failure> {
    let parts = Parts(request.subject.part);
    let (input, rules) = request.subject.open()?;
    let (answers, elapsed) = progress::watch("solving", |progress| {
        let start = Instant::now();
        let answers = input.parse(|bytes| P::solve(&P::parse(bytes)?, &rules, parts, progress));
        answers.map(|answers| (answers, start.elapsed()))
    })?;

    match parts.0 {
        _ if request.json => console::print(format_args!("{}\n", answers.json(P::NAME, parts)))?,
        Some(part) => console::print(format_args!("{}\n", answers.text(part)))?,
        None => console::print(&answers)?,
    }
    remark_on(&answers);
    if request.time {
        console::aside(format_args!("parsed and solved in {}", console::duration(elapsed)));
    }
    Ok(Status::Done)
}

fn remark_on(answers: &Answers) {
    answers.notes.iter().for_each(console::note);
    answers.warnings.iter().for_each(console::warning);
}

fn generate<P: Puzzle>(request: &Generate<P>) -> Result<Status, Failure> {
    let make = || P::generate(&mut random(request.seed), request.size, &request.shape);
    console::print(progress::watch("generating", |_| make())?)?;
    Ok(Status::Done)
}
