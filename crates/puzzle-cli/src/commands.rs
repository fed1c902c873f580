//! What each subcommand does.

use std::{process::ExitCode, time::Instant};

use crate::{
    Answers, Explain, Failure, Parts, Puzzle, Request, Show, Status, Task,
    arguments::{self, Arguments, Command, Generate, Solve},
    console, finish, progress, random,
};

/// A puzzle that has every subcommand.
pub trait Complete: Explain + Show {}

impl<P: Explain + Show> Complete for P {}

/// The whole of a puzzle's binary.
pub fn main<P: Complete>() -> ExitCode {
    let arguments = Arguments::<P>::from_environment();
    finish(match arguments.command {
        None => solve(arguments.solve),
        Some(Command::Explain(request)) => explain(request),
        Some(Command::Show(request)) => show(request),
        Some(Command::Generate(request)) => generate(&request),
        Some(Command::Check(request)) => request.run(),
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

fn explain<P: Complete>(request: arguments::Explain<P>) -> Result<Status, Failure> {
    #[derive(serde::Serialize)]
    struct Both<A, W> {
        #[serde(flatten)]
        answers: A,
        #[serde(flatten)]
        working: W,
    }

    let parts = Parts(request.subject.part);
    let (input, rules) = request.subject.open()?;
    let model = progress::watch("reading", |_| input.parse(P::parse))?;
    let (working, answers) = progress::watch("solving", |progress| {
        input.parse(|_| {
            Ok((
                P::explain(&model, &rules, parts, &request.focus, progress)?,
                P::solve(&model, &rules, parts, progress)?,
            ))
        })
    })?;
    if request.json {
        console::print_json(&Both { answers: answers.json(P::NAME, parts), working })?;
    } else {
        console::print(working)?;
    }
    remark_on(&answers);
    Ok(Status::Done)
}

fn show<P: Complete>(request: arguments::Show<P>) -> Result<Status, Failure> {
    let (parts, view) = (Parts(request.subject.part), request.view);
    let (input, rules) = request.subject.open()?;
    let model = progress::watch("reading", |_| input.parse(P::parse))?;
    request.picture.draw(|medium, progress| {
        let scene =
            input.parse(|_| P::scene(&model, &rules, Request { parts, view, medium }, progress))?;
        Ok(scene.of(input.short_name()))
    })?;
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
