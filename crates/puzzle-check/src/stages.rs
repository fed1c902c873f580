//! The stages of a check, in order: get to know the program, find a failure, make sure of it,
//! shrink it, and name it.

use std::{mem, rc::Rc};

use puzzle_cli::Failure;
use puzzle_core::{Cases, Variety};
use puzzle_parse::{Error, count};

use crate::{
    case::Case,
    file_style::FileStyle,
    find_failure::{self, Found, has_any_fault},
    first_runs, match_mistake, refusals,
    runner::{Runner, Stop},
    shrink,
    test_run::{Fault, TestRun},
    verdict::{Finding, Verdict},
};

/// Shrinking a full-size input takes about this many runs.
const RUNS_TO_SHRINK_FULL_SIZE: u32 = 300;

/// The user's own input.
pub(crate) struct Own<P: Cases> {
    pub(crate) case: Rc<Case<P>>,
    /// Whether `--input` named it, so that no other input is judged.
    pub(crate) is_given: bool,
}

pub(crate) fn run_all<P: Cases>(
    runner: &mut Runner<P>,
    own: Option<&Own<P>>,
) -> Result<Verdict<P>, Failure> {
    let mut verdict = Verdict {
        own: None,
        finding: None,
        better_style: None,
        is_too_slow_for_more: false,
        cut_short: None,
    };
    let stop = work_out(&mut verdict, runner, own).err();
    let has_judged = verdict.finding.is_some() || runner.layout.parts().next().is_some();
    verdict.cut_short = match stop {
        None => None,
        Some(Stop::Failed(failure)) => return Err(failure),
        Some(Stop::Interrupted) if verdict.finding.is_none() => {
            let runs = count(runner.runs, "run");
            return Err(Failure::new(format!("interrupted after {runs}, with no failure found")));
        }
        Some(Stop::Interrupted) => Some("The check was interrupted"),
        Some(Stop::OutOfTime) if !has_judged || !has_got_past_first_runs(&verdict, runner) => {
            let error = Error::new("the time budget ran out before your program could be judged");
            return Err(error.with_hint("--budget gives it more").into());
        }
        Some(Stop::OutOfTime) => Some("The time budget ran out"),
    };
    Ok(verdict)
}

/// Running out of time is no agreement while a failure is waiting to be looked into.
fn has_got_past_first_runs<P: Cases>(verdict: &Verdict<P>, runner: &Runner<P>) -> bool {
    let mut judged = runner.history.iter().filter(|run| runner.scope.allows(&run.case));
    verdict.finding.is_some() || judged.all(|run| runner.fault(run).is_none())
}

/// Leaves the best so far in `verdict`, however it ends.
fn work_out<P: Cases>(
    verdict: &mut Verdict<P>,
    runner: &mut Runner<P>,
    own: Option<&Own<P>>,
) -> Result<(), Stop> {
    let first = first_runs::make(runner, own.map(|own| &own.case))?;
    verdict.own = first.own.clone();
    verdict.better_style = first.better_style;
    if let Some(own) = first.own.as_ref().filter(|own| has_any_fault(runner, own)) {
        // Whatever their failing input has is realistic for them.
        runner.scope.variety = own.case.variety;
    }
    if runner.settings.is_wild {
        runner.scope.variety = Variety::Wild;
    }

    let is_given = own.is_some_and(|own| own.is_given);
    match first.own {
        Some(run) if has_any_fault(runner, &run) => {
            from_own_input(verdict, runner, &run, is_given)?;
        }
        Some(_) if is_given => {}
        _ => search(verdict, runner)?,
    }

    let Some(finding) = &mut verdict.finding else { return Ok(()) };
    let is_only_slow = finding.fault == Fault::Timeout && finding.run.case.is_full_size;
    if is_only_slow || runner.only_passes_assertions_on(&finding.run) {
        return Ok(());
    }
    // An erratic program cannot be shrunk, since a smaller input may pass by chance.
    let shrunk = if finding.repeat.is_none() { shrink::shrink(runner, finding) } else { Ok(()) };
    if matches!(shrunk, Ok(()) | Err(Stop::OutOfTime)) {
        if !Rc::ptr_eq(&finding.run, &finding.origin) {
            confirm(runner, finding)?;
        }
        if let Fault::Wrong(part) | Fault::NoAnswer(part) = finding.fault
            && !finding.is_in_the_writing
        {
            finding.mistake = match_mistake::likely_mistake(runner, part)?;
        }
    }
    shrunk
}

/// Follows up a failure on the user's own input, which matters more than any other.
fn from_own_input<P: Cases>(
    verdict: &mut Verdict<P>,
    runner: &mut Runner<P>,
    run: &Rc<TestRun<P>>,
    is_given: bool,
) -> Result<(), Stop> {
    let Some(fault) = runner.fault(run) else { return Ok(()) };
    let finding = verdict.finding.insert(Finding::new(Rc::clone(run), fault.clone()));
    // A time-out there has had several time-outs' worth already.
    if fault != Fault::Timeout {
        confirm(runner, finding)?;
    }
    if finding.repeat.is_some() || verdict.better_style.is_some() {
        return Ok(());
    }
    if run.breakdown.is_none() {
        runner.scope.is_full_size_only = find_failure::fails_only_when_small(runner)?;
    }
    if is_given || runner.only_passes_assertions_on(run) {
        return Ok(());
    }

    // A small input is quicker to shrink, but it must show the same bug. If a known mistake gives
    // their wrong answer, it can tell. Otherwise only a slow program has to make do with one.
    let suspects = match fault {
        Fault::Wrong(part) => match_mistake::explaining(run, &runner.layout, part),
        _ => Vec::new(),
    };
    let is_slow = run.duration * RUNS_TO_SHRINK_FULL_SIZE > runner.settings.budget;
    if suspects.is_empty() && !is_slow {
        return Ok(());
    }
    let is_alike = |runner: &Runner<P>, small: &TestRun<P>| match fault {
        Fault::Timeout => has_any_fault(runner, small),
        _ if !small.shows(&runner.layout, &fault) => false,
        Fault::Wrong(part) if !suspects.is_empty() => suspects
            .iter()
            .any(|mistake| match_mistake::explains(mistake, small, &runner.layout, part)),
        _ => true,
    };
    if let Some(small) = find_failure::among_small(runner, &is_alike)? {
        let fault = match runner.fault(&small) {
            Some(other) if fault == Fault::Timeout => other,
            _ => fault,
        };
        confirm(runner, verdict.finding.insert(Finding::new(small, fault)))?;
    }
    Ok(())
}

/// Looks for a failure among realistic inputs, and then among those that only the rules allow.
fn search<P: Cases>(verdict: &mut Verdict<P>, runner: &mut Runner<P>) -> Result<(), Stop> {
    runner.scope.is_full_size_only = find_failure::fails_only_when_small(runner)?;
    if let Some(own) = &verdict.own
        && runner.only_passes_assertions_on(own)
        && let Some(other) = runner.history.last()
    {
        return Err(refusals::always_fails_an_assertion(other, true).into());
    }

    let mut may_adapt_style = verdict.own.is_none();
    while let Some(run) = next_failure(verdict, runner)? {
        let Some(fault) = runner.fault(&run) else { break };
        let finding = verdict.finding.insert(Finding::new(Rc::clone(&run), fault.clone()));
        if fault != Fault::Timeout {
            confirm(runner, finding)?;
        }
        if finding.repeat.is_some() {
            break;
        }
        if let Some(style) = style_that_clears(runner, &run, &fault)? {
            if !mem::take(&mut may_adapt_style) {
                // Their own file is saved like this one, so the fault may strike there one day.
                verdict.better_style = Some(style);
                break;
            }
            runner.style = style;
            runner.history.clear();
        } else if !run.case.is_full_size && find_failure::has_hard_coded_size(runner, &fault)? {
            runner.scope.is_full_size_only = true;
        } else {
            break;
        }
        verdict.finding = None;
    }
    Ok(())
}

fn next_failure<P: Cases>(verdict: &mut Verdict<P>, runner: &mut Runner<P>) -> Found<P> {
    if let Some(run) = find_failure::among_small(runner, &has_any_fault)? {
        return Ok(Some(run));
    }
    let own_was_slow =
        verdict.own.as_ref().is_some_and(|own| 2 * own.duration > runner.settings.timeout);
    // Their own input shows that it finishes at full size, so a near miss would be unfair blame.
    if own_was_slow && !runner.scope.is_full_size_only {
        verdict.is_too_slow_for_more = true;
    } else if let Some(run) = find_failure::among_full_size(runner)? {
        if !(own_was_slow && run.breakdown == Some(Fault::Timeout)) {
            return Ok(Some(run));
        }
        verdict.is_too_slow_for_more = true;
    }
    if runner.scope.variety == Variety::Realistic && P::HAS_ODDITIES {
        runner.scope.variety = Variety::Unusual;
        return find_failure::among_small(runner, &has_any_fault);
    }
    Ok(None)
}

/// Runs the failing input again, and records the new run if it ends in any other way.
fn confirm<P: Cases>(runner: &mut Runner<P>, finding: &mut Finding<P>) -> Result<(), Stop> {
    runner.bar.set_message("repeating a failure");
    let again = runner.run(&finding.run.case)?;
    let layout = &runner.layout;
    let is_same = match finding.fault {
        Fault::Wrong(part) => again.answer(layout, part) == finding.run.answer(layout, part),
        _ => again.shows(layout, &finding.fault),
    };
    // A first run may have been given more time than this one.
    if !is_same && again.breakdown != Some(Fault::Timeout) {
        finding.repeat = Some(again);
    }
    Ok(())
}

/// Another usual way of saving the input of `run`, with which the program is clear of `fault`.
fn style_that_clears<P: Cases>(
    runner: &mut Runner<P>,
    run: &TestRun<P>,
    fault: &Fault,
) -> Result<Option<FileStyle>, Stop> {
    if *fault == Fault::Timeout {
        return Ok(None);
    }
    let tried = runner.style;
    let remembered = runner.history.len();
    for style in FileStyle::usual(P::SAMPLE).filter(|&style| style != tried) {
        runner.style = style;
        let again = runner.run_briefly(&run.case);
        runner.style = tried;
        runner.history.truncate(remembered);
        if again?.is_clear_of(&runner.layout, fault) {
            return Ok(Some(style));
        }
    }
    Ok(None)
}
