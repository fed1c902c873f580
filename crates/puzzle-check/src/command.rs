//! The `check` subcommand: its flags, and its course from start to end.

use std::{
    ffi::OsString,
    marker::PhantomData,
    path::{Path, PathBuf},
    time::Duration,
};

use puzzle_cli::{Failure, Input, Output, Status, Task, console, part_parser, seconds};
use puzzle_core::{Answers, Cases, Part, Parts, Realism};
use puzzle_parse::{Error, printable};

use crate::{case::Case, invocation::Invocation, report, runner::Runner, stages};

/// The `check` subcommand of the puzzle `P`.
#[derive(clap::Args)]
#[command(about = "Find the smallest input on which your own solver is wrong")]
pub struct Check<P: Cases> {
    /// Expect only this part's answer
    #[arg(long, value_parser = part_parser())]
    part: Option<Part>,
    /// Start from this input, and shrink it
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write the input that it fails on
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "save")]
    force: bool,
    /// Run it in a scratch folder, with the input in a file of this name
    #[arg(long, value_name = "NAME")]
    input_name: Option<PathBuf>,
    /// Also use inputs without the official guarantees
    #[arg(long)]
    wild: bool,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The time for one run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The time for the whole check
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    budget: Duration,
    /// Your program. The input goes to its standard input, or to a path put in place of "{}"
    #[arg(last = true, required_unless_present = "as_mistake")]
    command: Vec<OsString>,
    /// Lets the tests run a known mistake as a real program.
    #[arg(long, hide = true)]
    as_mistake: Option<usize>,
    #[arg(skip)]
    puzzle: PhantomData<P>,
}

impl<P: Cases> Task for Check<P> {
    fn run(self) -> Result<Status, Failure> {
        if let Some(index) = self.as_mistake {
            return answer_wrongly::<P>(index);
        }
        let own = self.input.as_ref().map(|path| own_case::<P>(&Input::open(path)?)).transpose()?;
        let save = self.save.as_ref().map(|path| self.output(path)).transpose()?;
        let parts = match (self.part, &own) {
            (Some(part), Some(own)) if own.ours.get(part).is_none() => {
                return Err(Failure::new(format!("part {part} does not apply to this input")));
            }
            (None, Some(own)) if own.ours.get(Part::One).is_none() => Parts(Some(Part::Two)),
            _ => Parts(self.part),
        };
        let invocation = Invocation::new(&self.command, self.input_name.as_deref())?;
        let mut runner = Runner::new(invocation, parts, self.seed, self.timeout, self.budget)?;
        if self.wild {
            runner.least = Realism::Wild;
        }

        let verdict = stages::run_all(&mut runner, own);
        runner.bar.finish_and_clear();
        let verdict = verdict?;
        let printed = report::print(&runner, &verdict);
        if let (Some(save), Some(finding)) = (save, &verdict.finding) {
            save.write(&finding.run.case.text)?;
        }
        match printed {
            // The verdict stands, whether or not anyone read all of it.
            Ok(()) | Err(Failure::ClosedPipe) => Ok(Status::of(verdict.finding.is_none())),
            Err(failure) => Err(failure),
        }
    }
}

impl<P: Cases> Check<P> {
    fn output(&self, path: &Path) -> Result<Output, Failure> {
        let is_same = |word: &OsString| {
            // Opening anything but an ordinary file to compare it could block.
            Path::new(word).is_file() && same_file::is_same_file(word, path).unwrap_or(false)
        };
        if path.is_file() && self.command.iter().any(is_same) {
            let name = printable(&path.display().to_string());
            let error = Error::new(format!("cannot write {name}: your command uses it"));
            return Err(error.with_hint("choose another name").into());
        }
        Output::new(path, self.force)
    }
}

fn own_case<P: Cases>(input: &Input) -> Result<Case<P>, Failure> {
    let case = input.parse(|bytes| Case::<P>::new(bytes.to_vec()))?;
    match case.ours.warnings.first() {
        Some(doubt) => Err(Failure::new(format!("this input cannot judge a program: {doubt}"))),
        None => Ok(case),
    }
}

fn answer_wrongly<P: Cases>(index: usize) -> Result<Status, Failure> {
    let mistakes = P::mistakes();
    let mistake = mistakes.get(index).ok_or_else(|| Failure::new("there is no such mistake"))?;
    let model = Input::open("-".as_ref())?.parse(P::parse)?;
    let answer = |part| mistake.answers(&model, part).first().map(|&answer| answer.into());
    console::print(Answers::new(answer(Part::One), answer(Part::Two)))?;
    console::aside(mistake.description);
    Ok(Status::Done)
}
