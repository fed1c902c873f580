//! Runs the program on inputs, keeps the time, and remembers what happened.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;
use puzzle_cli::{Failure, progress, signals::Interruption};
use puzzle_core::{Cases, Parts};
use puzzle_parse::Error;

use crate::{
    answers::Layout,
    case::{Case, Scope},
    file_style::FileStyle,
    invocation::Invocation,
    process::{self, Ending, Output},
    test_run::{Fault, TestRun},
};

/// Inputs up to this size are remembered, which is a few times the official ones.
const REMEMBERED_BYTES: usize = 64 << 10;
const REMEMBERED_RUNS: usize = 2000;
/// A brief run may take this many times as long as the slowest so far.
const BRIEF_FACTOR: u32 = 5;
/// It always gets this long, and this share of the time-out, since any machine can stall.
const BRIEF_LEAST: Duration = Duration::from_millis(250);
const BRIEF_LEAST_SHARE: u32 = 40;

/// Why a stage of the work ended early.
pub(crate) enum Stop {
    OutOfTime,
    Interrupted,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// What the user chose.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) parts: Parts,
    pub(crate) seed: u64,
    pub(crate) is_wild: bool,
    pub(crate) timeout: Duration,
    pub(crate) budget: Duration,
}

pub(crate) struct Runner<P: Cases> {
    pub(crate) invocation: Invocation,
    pub(crate) settings: Settings,
    /// Which inputs are used, how they are saved, and where the answers are. Each is learned.
    pub(crate) scope: Scope,
    pub(crate) style: FileStyle,
    pub(crate) layout: Layout,
    pub(crate) ignores_exit_status: bool,
    pub(crate) runs: usize,
    pub(crate) history: Vec<Rc<TestRun<P>>>,
    pub(crate) bar: ProgressBar,
    interruption: Interruption,
    start: Instant,
    /// The longest run that ended by itself, apart from the first, which may include a build.
    slowest: Option<Duration>,
}

impl<P: Cases> Runner<P> {
    pub(crate) fn new(
        invocation: Invocation,
        settings: Settings,
        interruption: Interruption,
    ) -> Self {
        Self {
            invocation,
            settings,
            scope: Scope::REALISTIC,
            style: FileStyle::default(),
            layout: Layout::default(),
            ignores_exit_status: false,
            runs: 0,
            history: Vec::new(),
            bar: progress::bar(settings.budget.as_millis() as u64),
            interruption,
            start: Instant::now(),
            slowest: None,
        }
    }

    /// The share of the budget that is spent, from 0 to 1.
    pub(crate) fn spent(&self) -> f64 {
        self.start.elapsed().div_duration_f64(self.settings.budget)
    }

    /// Stops the work on Ctrl-C, or once this `share` of the budget is spent.
    pub(crate) fn within(&self, share: f64) -> Result<(), Stop> {
        self.bar.set_position(self.start.elapsed().as_millis() as u64);
        if self.interruption.has_come() {
            Err(Stop::Interrupted)
        } else if self.spent() > share {
            Err(Stop::OutOfTime)
        } else {
            Ok(())
        }
    }

    pub(crate) fn fault(&self, run: &TestRun<P>) -> Option<Fault> {
        run.fault(&self.layout)
    }

    /// Many people assert the answer to their `own` input once they know it.
    pub(crate) fn only_passes_assertions_on(&self, own: &TestRun<P>) -> bool {
        let mut others = self.history.iter().filter(|run| !Rc::ptr_eq(&run.case, &own.case));
        !own.fails_an_assertion
            && others.clone().any(|run| run.case.is_full_size)
            && others.all(|run| run.fails_an_assertion)
    }

    /// Runs the program with all the time that a run is allowed.
    pub(crate) fn run(&mut self, case: &Rc<Case<P>>) -> Result<Rc<TestRun<P>>, Stop> {
        self.run_for(case, self.settings.timeout)
    }

    /// Gives up on a run that takes far longer than any before it, so that hangs cost little.
    pub(crate) fn run_briefly(&mut self, case: &Rc<Case<P>>) -> Result<Rc<TestRun<P>>, Stop> {
        let timeout = self.settings.timeout;
        let usual = self.slowest.map_or(timeout, |slowest| BRIEF_FACTOR * slowest);
        let least = BRIEF_LEAST.max(timeout / BRIEF_LEAST_SHARE);
        self.run_for(case, usual.max(least).min(timeout))
    }

    pub(crate) fn run_for(
        &mut self,
        case: &Rc<Case<P>>,
        limit: Duration,
    ) -> Result<Rc<TestRun<P>>, Stop> {
        let input = case.text.saved(self.style);
        let start = Instant::now();
        let output = self.execute(&input, limit)?;
        let mut run = TestRun::new(Rc::clone(case), &output, start.elapsed());
        if self.ignores_exit_status && run.exits_with_answers(&self.layout) {
            run.breakdown = None;
            run.fails_an_assertion = false;
        }
        for line in &mut run.stderr {
            *line = self.invocation.with_original_paths(line);
        }
        let run = Rc::new(run);
        if matches!(output.ending, Ending::Exited(_)) && self.runs > 0 {
            self.slowest = self.slowest.max(Some(run.duration));
        }
        self.runs += 1;
        if input.len() <= REMEMBERED_BYTES && self.history.len() < REMEMBERED_RUNS {
            self.history.push(Rc::clone(&run));
        }
        Ok(run)
    }

    /// Runs the program on any bytes, and keeps no record.
    pub(crate) fn execute(&self, input: &[u8], limit: Duration) -> Result<Output, Stop> {
        self.within(1.0)?;
        let start = Instant::now();
        let is_over = || start.elapsed() > limit || self.within(1.0).is_err();
        let output = self.invocation.command(input).and_then(|start| process::run(start, is_over));
        let output = output.map_err(|error| {
            let error = Error::new(format!("cannot run {}: {error}", self.invocation.program()));
            let hint = "no shell is used: give the program and each argument as a word of its own";
            Stop::Failed(error.with_hint(hint).into())
        })?;
        // The program may have got the same Ctrl-C, so how it ended says nothing about it.
        if self.interruption.has_come() {
            return Err(Stop::Interrupted);
        }
        // A run that the budget cut short did not time out.
        if matches!(output.ending, Ending::Ended) && start.elapsed() <= limit {
            return Err(Stop::OutOfTime);
        }
        Ok(output)
    }
}
