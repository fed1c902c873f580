//! Puts inputs to the program, keeps the time, and remembers what happened.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;
use puzzle_cli::{Failure, progress, signals::Interruption};
use puzzle_core::{Cases, Parts, Realism};
use puzzle_parse::Error;

use crate::{
    case::Case,
    invocation::Invocation,
    process::{self, Ending},
    test_run::TestRun,
};

/// Inputs up to this size are remembered, which is a few times the official ones.
const REMEMBERED_BYTES: usize = 64 << 10;
const REMEMBERED_RUNS: usize = 2000;

/// Why a stage of the work ended early.
pub(crate) enum Stop {
    OutOfTime,
    Interrupted,
    Failed(Failure),
}

pub(crate) struct Runner<P: Cases> {
    invocation: Invocation,
    interruption: Interruption,
    pub(crate) parts: Parts,
    pub(crate) seed: u64,
    /// No input of lower realism is used.
    pub(crate) least: Realism,
    pub(crate) timeout: Duration,
    pub(crate) budget: Duration,
    start: Instant,
    /// The longest run that ended by itself.
    slowest: Option<Duration>,
    pub(crate) runs: usize,
    pub(crate) history: Vec<Rc<TestRun<P>>>,
    pub(crate) bar: ProgressBar,
}

impl<P: Cases> Runner<P> {
    pub(crate) fn new(
        invocation: Invocation,
        parts: Parts,
        seed: u64,
        timeout: Duration,
        budget: Duration,
    ) -> Result<Self, Failure> {
        let interruption = Interruption::watch()
            .map_err(|error| Failure::new(format!("cannot watch for Ctrl-C: {error}")))?;
        Ok(Self {
            invocation,
            interruption,
            parts,
            seed,
            least: Realism::Typical,
            timeout,
            budget,
            start: Instant::now(),
            slowest: None,
            runs: 0,
            history: Vec::new(),
            bar: progress::bar(budget.as_millis() as u64),
        })
    }

    /// The share of the budget that is spent, from 0 to 1.
    pub(crate) fn spent(&self) -> f64 {
        self.start.elapsed().div_duration_f64(self.budget)
    }

    /// Stops the work on Ctrl-C, or once this `share` of the budget is spent.
    pub(crate) fn within(&self, share: f64) -> Result<(), Stop> {
        self.bar.set_position(self.start.elapsed().as_millis() as u64);
        match self.interruption.has_come() {
            true => Err(Stop::Interrupted),
            false if self.spent() > share => Err(Stop::OutOfTime),
            false => Ok(()),
        }
    }

    /// Runs the program with all the time that a run is allowed.
    pub(crate) fn run(&mut self, case: Case<P>) -> Result<Rc<TestRun<P>>, Stop> {
        self.run_for(case, self.timeout)
    }

    /// Gives up on a run that takes far longer than any before it, so that hangs cost little.
    pub(crate) fn run_briefly(&mut self, case: Case<P>) -> Result<Rc<TestRun<P>>, Stop> {
        let usual = self.slowest.map_or(self.timeout / 10, |slowest| 5 * slowest);
        let least = Duration::from_millis(250).max(self.timeout / 40);
        self.run_for(case, usual.max(least).min(self.timeout))
    }

    fn run_for(&mut self, case: Case<P>, limit: Duration) -> Result<Rc<TestRun<P>>, Stop> {
        self.within(1.0)?;
        let start = Instant::now();
        let is_over = || start.elapsed() > limit || self.within(1.0).is_err();
        let output =
            self.invocation.command(&case.text).and_then(|command| process::run(command, is_over));
        let output = output.map_err(|error| {
            let error = Error::new(format!("cannot run {}: {error}", self.invocation.program()));
            let hint = "no shell is used: give the program and each argument as a word of its own";
            Stop::Failed(error.with_hint(hint).into())
        })?;
        // The program may have got the same Ctrl-C, so how it ended says nothing about it.
        if self.interruption.has_come() {
            return Err(Stop::Interrupted);
        }
        match output.ending {
            Ending::Exited(_) => self.slowest = self.slowest.max(Some(start.elapsed())),
            Ending::Ended if start.elapsed() <= limit => self.within(1.0)?,
            _ => {}
        }
        self.runs += 1;
        let run = TestRun::new(case, &output, self.parts);
        if run.case.text.len() <= REMEMBERED_BYTES && self.history.len() < REMEMBERED_RUNS {
            self.history.push(Rc::clone(&run));
        }
        Ok(run)
    }
}
