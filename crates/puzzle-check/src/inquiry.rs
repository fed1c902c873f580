//! The stages of a check, in order: find a failure, see how far it reaches, shrink it, name it.

use std::rc::Rc;

use itertools::Itertools;
use puzzle_cli::Failure;
use puzzle_parse::{Error, count};

use crate::{
    Cases, Standing,
    cases::Case,
    examiner::{Examiner, Stop},
    naming, report, shrink,
    survey::{self, Reach},
    trial::{Fault, Trial},
};

pub(crate) struct Finding<P: Cases> {
    /// The simplest run so far that shows the fault.
    pub(crate) trial: Rc<Trial<P>>,
    pub(crate) fault: Fault,
    /// Whether the program copes with the same input written plainly.
    pub(crate) is_in_the_writing: bool,
}

pub(crate) struct Verdict<P: Cases> {
    pub(crate) finding: Option<Finding<P>>,
    /// The size of the input that failed first.
    pub(crate) origin: String,
    pub(crate) is_on_own_input: bool,
    pub(crate) reach: Reach,
    pub(crate) mistake: Option<&'static str>,
    /// Why the work is unfinished.
    pub(crate) cut_short: Option<&'static str>,
}

pub(crate) fn conduct<P: Cases>(
    examiner: &mut Examiner<P>,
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
    let stop = verdict.pursue(examiner, own).err();
    let is_undecided = verdict.finding.is_none();
    verdict.cut_short = match stop {
        Some(Stop::Failed(failure)) => return Err(failure),
        Some(Stop::Interrupted) if is_undecided => {
            let runs = count(examiner.runs, "run");
            return Err(Failure::new(format!("interrupted after {runs}, with no failure found")));
        }
        Some(Stop::OutOfTime) if examiner.runs == 0 => {
            let error = Error::new("the time budget ran out before the first run ended");
            return Err(error.with_hint("--budget gives it more").into());
        }
        Some(Stop::Interrupted) => Some("The check was interrupted"),
        Some(Stop::OutOfTime) => Some("The time budget ran out"),
        None => None,
    };
    if examiner.runs > 2 && survey::never_changes(examiner) {
        return Err(report::deaf(examiner));
    }
    if !is_undecided
        && examiner.history.iter().map(|trial| &trial.outcome).all_equal_value().ok()
            == Some(&Err(Fault::NoAnswer))
    {
        return Err(report::unreadable(examiner));
    }
    Ok(verdict)
}

impl<P: Cases> Verdict<P> {
    fn pursue(&mut self, examiner: &mut Examiner<P>, own: Option<Case<P>>) -> Result<(), Stop> {
        let failure = match own {
            Some(own) => try_own(examiner, own)?,
            None => survey::first_failure(examiner)?,
        };
        let Some(fault) = self.record(failure) else { return Ok(()) };
        self.reach = survey::reach(examiner, &fault)?;
        let is_official = self
            .finding
            .as_ref()
            .is_some_and(|finding| finding.trial.case.standing == Standing::Official);
        match self.reach {
            Reach::AllSmall if is_official => examiner.least = Standing::Official,
            Reach::AllSmall if !self.is_on_own_input => {
                (examiner.least, self.finding) = (Standing::Official, None);
                self.record(survey::first_failure(examiner)?);
            }
            // There is nothing to learn from the input if nothing in it matters.
            Reach::All if survey::never_changes(examiner) => return Ok(()),
            Reach::All if !matches!(fault, Fault::Wrong(_) | Fault::Crash(..)) => return Ok(()),
            _ => {}
        }

        let Some(finding) = &mut self.finding else { return Ok(()) };
        let shrunk = shrink::shrink(examiner, finding);
        if let (Fault::Wrong(part), Ok(()) | Err(Stop::OutOfTime)) = (&finding.fault, &shrunk)
            && !finding.is_in_the_writing
        {
            self.mistake = naming::likely_mistake(examiner, *part)?;
        }
        shrunk
    }

    fn record(&mut self, failure: Option<Rc<Trial<P>>>) -> Option<Fault> {
        let (fault, trial) = (failure.as_ref()?.fault()?, failure?);
        self.origin = P::measure(&trial.case.model);
        self.finding = Some(Finding { trial, fault: fault.clone(), is_in_the_writing: false });
        Some(fault)
    }
}

fn try_own<P: Cases>(
    examiner: &mut Examiner<P>,
    own: Case<P>,
) -> Result<Option<Rc<Trial<P>>>, Stop> {
    examiner.least = examiner.least.min(own.standing);
    examiner.bar.set_message("trying your input");
    let trial = examiner.examine(own)?;
    if trial.fault().is_some() {
        return Ok(Some(trial));
    }
    // It would also agree if it read its own copy of this input, and not ours.
    for case in Case::assorted(examiner.seed, Standing::Tame).take(3) {
        examiner.examine_quickly(case)?;
    }
    Ok(None)
}
