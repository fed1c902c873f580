//! The stages of a check, in order: find a failure, see how far it reaches, shrink it, name it.

use std::rc::Rc;

use itertools::Itertools;
use puzzle_cli::Failure;
use puzzle_core::{Cases, Realism};
use puzzle_parse::{Error, count};

use crate::{
    case::Case,
    find_failure::{self, Reach},
    match_mistake, report,
    runner::{Runner, Stop},
    shrink,
    test_run::{Fault, TestRun},
    verdict::{Finding, Verdict},
};

pub(crate) fn run_all<P: Cases>(
    runner: &mut Runner<P>,
    own: Option<Case<P>>,
) -> Result<Verdict<P>, Failure> {
    let mut verdict = Verdict {
        finding: None,
        origin: String::new(),
        is_on_own_input: own.is_some(),
        reach: Reach::Some,
        mistake: None,
        cut_short: None,
    };
    let stop = verdict.work_out(runner, own).err();
    let is_undecided = verdict.finding.is_none();
    verdict.cut_short = match stop {
        Some(Stop::Failed(failure)) => return Err(failure),
        Some(Stop::Interrupted) if is_undecided => {
            let runs = count(runner.runs, "run");
            return Err(Failure::new(format!("interrupted after {runs}, with no failure found")));
        }
        Some(Stop::OutOfTime) if runner.runs == 0 => {
            let error = Error::new("the time budget ran out before the first run ended");
            return Err(error.with_hint("--budget gives it more").into());
        }
        Some(Stop::Interrupted) => Some("The check was interrupted"),
        Some(Stop::OutOfTime) => Some("The time budget ran out"),
        None => None,
    };
    if runner.runs > 2 && find_failure::never_changes(runner) {
        return Err(report::ignores_input(runner));
    }
    if !is_undecided
        && runner.history.iter().map(|run| &run.outcome).all_equal_value().ok()
            == Some(&Err(Fault::NoAnswer))
    {
        return Err(report::unreadable(runner));
    }
    Ok(verdict)
}

impl<P: Cases> Verdict<P> {
    fn work_out(&mut self, runner: &mut Runner<P>, own: Option<Case<P>>) -> Result<(), Stop> {
        let failure = match own {
            Some(own) => try_own(runner, own)?,
            None => find_failure::first_failure(runner)?,
        };
        let Some(fault) = self.record(failure) else { return Ok(()) };
        self.reach = find_failure::reach(runner, &fault)?;
        let is_official = self
            .finding
            .as_ref()
            .is_some_and(|finding| finding.run.case.realism == Realism::Official);
        match self.reach {
            Reach::AllSmall if is_official => runner.least = Realism::Official,
            Reach::AllSmall if !self.is_on_own_input => {
                (runner.least, self.finding) = (Realism::Official, None);
                self.record(find_failure::first_failure(runner)?);
            }
            // There is nothing to learn from the input if nothing in it matters.
            Reach::All if find_failure::never_changes(runner) => return Ok(()),
            Reach::All if !matches!(fault, Fault::Wrong(_) | Fault::Crash(..)) => return Ok(()),
            _ => {}
        }

        let Some(finding) = &mut self.finding else { return Ok(()) };
        let shrunk = shrink::shrink(runner, finding);
        if let (Fault::Wrong(part), Ok(()) | Err(Stop::OutOfTime)) = (&finding.fault, &shrunk)
            && !finding.is_in_the_writing
        {
            self.mistake = match_mistake::likely_mistake(runner, *part)?;
        }
        shrunk
    }

    fn record(&mut self, failure: Option<Rc<TestRun<P>>>) -> Option<Fault> {
        let (fault, run) = (failure.as_ref()?.fault()?, failure?);
        self.origin = P::measure(&run.case.model);
        self.finding = Some(Finding { run, fault: fault.clone(), is_in_the_writing: false });
        Some(fault)
    }
}

fn try_own<P: Cases>(runner: &mut Runner<P>, own: Case<P>) -> Result<Option<Rc<TestRun<P>>>, Stop> {
    runner.least = runner.least.min(own.realism);
    runner.bar.set_message("trying your input");
    let run = runner.run(own)?;
    if run.fault().is_some() {
        return Ok(Some(run));
    }
    // It would also agree if it read its own copy of this input, and not ours.
    for case in Case::assorted(runner.seed, Realism::Typical).take(3) {
        runner.run_briefly(case)?;
    }
    Ok(None)
}
