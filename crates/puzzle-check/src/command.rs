//! The `check` subcommand: its flags, and its course from start to end.

use std::{
    ffi::OsString,
    io::Write,
    marker::PhantomData,
    path::{Path, PathBuf},
    rc::Rc,
    str::FromStr,
    time::Duration,
};

use puzzle_cli::{
    Failure, Input, Output, Status, Task, console, part_parser, seconds, signals::Interruption,
};
use puzzle_core::{Answers, Cases, Guess, Part, Parts};
use puzzle_parse::{Error, printable};

use crate::{
    aocd,
    case::{Case, Text},
    file_style::FileStyle,
    guess,
    invocation::{Delivery, Invocation, has_placeholder},
    project::{Project, is_real_input},
    report::{self, Report},
    runner::{Runner, Settings},
    stages::{self, Own},
};

const EXAMPLES: &str = "\
Examples:
  check -- python3 mine.py
      Type this where you always run it. Your input file is found, and ours take its place in a copy
  check -- cargo run --release
      An input that is compiled in works too, if the command builds it
  check --save small.txt -- node mine.js \"{}\"
      Pass the input's path, and keep the input that it fails on
  check --input input.txt --part 2 --answer 512
      Learn whether one number is right, too high or too low, with no program and no spoiler";

/// The `check` subcommand of the puzzle `P`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check<P: Cases> {
    /// Expect only this part's answer
    #[arg(long, value_parser = part_parser())]
    part: Option<Part>,
    /// Judge it only on this input, and shrink that
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Judge this answer to --input, and run no program
    #[arg(long, value_name = "NUMBER", value_parser = Guess::from_str)]
    #[arg(allow_negative_numbers = true, requires_all = ["input", "part"])]
    #[arg(conflicts_with_all = ["command", "save", "input_name"])]
    answer: Option<Guess>,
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
    /// Your program, as you always run it. "{}" stands for the path of the input
    #[arg(last = true, required_unless_present_any = ["as_mistake", "answer"])]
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
        let given = self.input.as_deref().map(own_case::<P>).transpose()?;
        if let (Some(given), Some(part)) = (&given, self.part) {
            if given.ours.get(part).is_none() {
                return Err(Failure::new(format!("part {part} does not apply to this input")));
            }
            if let Some(answer) = &self.answer {
                return guess::judge(given, part, answer);
            }
        }
        self.check_program(given)
    }
}

impl<P: Cases> Check<P> {
    fn check_program(&self, given: Option<Rc<Case<P>>>) -> Result<Status, Failure> {
        // From here on Ctrl-C must wait for the scratch folder to be removed.
        let interruption = Interruption::watch()
            .map_err(|error| Failure::new(format!("cannot watch for Ctrl-C: {error}")))?;
        let project =
            Project::find::<P>(&self.command, given.as_ref().map(|case| case.text.bytes()));
        let uses_aocd = project.as_ref().is_some_and(Project::imports_aocd);
        let delivery = self.delivery(project.as_ref());
        let found = real_input::<P>(project.as_ref(), uses_aocd);
        let own = match (given, &found) {
            (Some(case), _) => Some(Own { case, is_given: true }),
            // One that cannot judge a program still shows where the program reads.
            (None, Some(path)) => own_case(path).ok().map(|case| Own { case, is_given: false }),
            (None, None) => None,
        };
        let save = self.save.as_ref().map(|path| self.output(path)).transpose()?;

        let invocation = Invocation::new(&self.command, delivery, P::DATE, uses_aocd)?;
        let mut runner = Runner::new(invocation, self.settings(own.as_ref()), interruption);
        if let Some(Own { case, .. }) = &own {
            runner.style = FileStyle::of(case.text.bytes(), &case.model.to_string());
        }
        let verdict = stages::run_all(&mut runner, own.as_ref());
        runner.bar.finish_and_clear();
        let was_copied = matches!(delivery, Delivery::InCopy(_));
        let setup = project.as_ref().zip(found).map(|(project, path)| {
            report::setup(project, &path, was_copied, runner.invocation.is_in_copy())
        });
        let verdict = verdict.inspect_err(|_| setup.iter().for_each(console::note))?;

        let saved = match &verdict.finding {
            Some(finding) if save.is_some() || !report::is_own_input(&verdict, finding) => {
                self.save(save.as_ref(), &finding.run.case.text.saved(runner.style))
            }
            _ => Ok(None),
        };
        let report = Report {
            runner: &runner,
            verdict: &verdict,
            setup,
            saved_to: saved.as_ref().ok().cloned().flatten(),
            is_input_given: self.input.is_some(),
        };
        let printed = console::print(report.text()?).map_err(Failure::from);
        saved?;
        match printed {
            // The verdict stands, whether or not anyone read all of it.
            Ok(()) | Err(Failure::ClosedPipe) => Ok(Status::of(verdict.finding.is_none())),
            Err(failure) => Err(failure),
        }
    }

    fn delivery<'a>(&'a self, project: Option<&'a Project>) -> Delivery<'a> {
        match (&self.input_name, project) {
            (Some(name), _) => Delivery::Named(name),
            _ if has_placeholder(&self.command) => Delivery::InPlace,
            (None, Some(project)) if !project.input_files.is_empty() => Delivery::InCopy(project),
            _ => Delivery::InPlace,
        }
    }

    fn settings(&self, own: Option<&Own<P>>) -> Settings {
        let has_no_part_one = own.is_some_and(|own| own.case.ours.get(Part::One).is_none());
        Settings {
            parts: Parts(if has_no_part_one { Some(Part::Two) } else { self.part }),
            seed: self.seed,
            is_wild: self.wild,
            timeout: self.timeout,
            budget: self.budget,
        }
    }

    /// Writes the failing input where `--save` says, or to a new file if it is too long to print.
    fn save(&self, output: Option<&Output>, input: &[u8]) -> Result<Option<String>, Failure> {
        let path = match (output, &self.save) {
            (Some(output), Some(path)) => output.write(input).map(|()| path.clone())?,
            _ if report::is_printable(input) => return Ok(None),
            _ => keep_in_temporary_file(P::NAME, input)
                .map_err(|error| Failure::new(format!("cannot keep the failing input: {error}")))?,
        };
        Ok(Some(printable(&path.display().to_string())))
    }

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

fn keep_in_temporary_file(puzzle: &str, input: &[u8]) -> std::io::Result<PathBuf> {
    let mut file =
        tempfile::Builder::new().prefix(&format!("{puzzle}-")).suffix(".txt").tempfile()?;
    file.write_all(input)?;
    Ok(file.into_temp_path().keep()?)
}

/// The file that holds the user's real input.
fn real_input<P: Cases>(project: Option<&Project>, uses_aocd: bool) -> Option<PathBuf> {
    let in_project = project?.input_files.first().cloned();
    if in_project.is_some() || !uses_aocd {
        return in_project;
    }
    let is_real =
        |path: &PathBuf| Input::open(path).is_ok_and(|file| is_real_input::<P>(&file.bytes));
    aocd::cached_inputs(P::DATE).into_iter().find(is_real)
}

fn own_case<P: Cases>(path: &Path) -> Result<Rc<Case<P>>, Failure> {
    let case = Input::open(path)?.parse(|bytes| Case::<P>::new(Text::Verbatim(bytes.to_vec())))?;
    match case.ours.warnings.first() {
        Some(doubt) => Err(Failure::new(format!("this input cannot judge a program: {doubt}"))),
        None => Ok(Rc::new(case)),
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
