//! The first few runs, which judge nothing. They show whether the program can be checked at all,
//! how it wants its input saved, and where it prints its answers.

use std::{rc::Rc, time::Duration};

use itertools::Itertools;
use puzzle_core::{Cases, Parts};

use crate::{
    answers::{Layout, Printed, Sample},
    case::Case,
    file_style::FileStyle,
    process::Ending,
    refusals,
    runner::{Runner, Stop},
    test_run::{Fault, TestRun},
};

const SMALL_INPUTS: usize = 6;
/// A slow program gets fewer, once they have taken this share of the budget.
const FEWEST_SMALL_INPUTS: usize = 2;
const SHARE: f64 = 0.1;
/// The very first run may include a build, so it gets this many time-outs, within half the budget.
const FIRST_RUN_TIMEOUTS: u32 = 3;
const STUCK_FACTOR: u32 = 3;

type Runs<P> = Vec<Rc<TestRun<P>>>;

pub(crate) struct FirstRuns<P: Cases> {
    /// The run on the user's own input.
    pub(crate) own: Option<Rc<TestRun<P>>>,
    /// A style that the program copes with, if it fails on every input in the style of its user's.
    pub(crate) better_style: Option<FileStyle>,
}

/// Settles the runner's style and layout, or refuses a program that cannot be checked.
pub(crate) fn make<P: Cases>(
    runner: &mut Runner<P>,
    own: Option<&Rc<Case<P>>>,
) -> Result<FirstRuns<P>, Stop> {
    runner.bar.set_message("starting your program");
    let mut runs = sample(runner, own)?;
    let cannot_start = |runs: &Runs<P>| runs.iter().all(|run| run.lacks_something);
    if cannot_start(&runs) && runner.invocation.leave_copy() {
        // It needs something that the copy lacks. If it reads standard input, it needs no copy.
        runner.history.clear();
        runs = sample(runner, own)?;
    }
    if cannot_start(&runs) {
        return Err(refusals::cannot_start(&runs[0]).into());
    }
    if only_exit_status_is_amiss(runner, &runs) {
        runner.ignores_exit_status = true;
        runner.history.clear();
        runs = sample(runner, own)?;
    }
    refuse_if_it_ignores_the_input(runner, &runs)?;

    let mut better_style = None;
    if score(runner, &runs).right == 0 && runs.iter().all(|run| !has_timed_out(run)) {
        let theirs = (runner.style, runner.layout.clone(), runner.history.clone());
        match in_a_better_style(runner, &runs)? {
            Some(better) if own.is_none() => runs = better,
            better => {
                better_style = better.map(|_| runner.style);
                (runner.style, runner.layout, runner.history) = theirs;
            }
        }
    }
    refuse_if_it_ignores_the_input(runner, &runs)?;
    if better_style.is_none() && runs.iter().all(|run| run.fails_an_assertion) {
        return Err(refusals::always_fails_an_assertion(&runs[0], false).into());
    }
    let dies_silently = |run: &Rc<TestRun<P>>| {
        matches!(run.breakdown, Some(Fault::Crash(..)))
            && run.stdout.is_empty()
            && run.stderr.is_empty()
    };
    if better_style.is_none() && runs.iter().all(dies_silently) {
        return Err(refusals::dies_silently().into());
    }
    if runs.iter().all(|run| has_timed_out(run)) {
        // A program that reads our input has nothing to do when that is empty.
        let idle = runner.execute(b"", runner.settings.timeout)?;
        if matches!(idle.ending, Ending::Ended) {
            return Err(refusals::never_finishes().into());
        }
    }
    if let Some(finished) = runs.iter().find(|run| run.breakdown.is_none())
        && runner.layout.parts().next().is_none()
    {
        return Err(refusals::unreadable(finished, runner.settings.parts).into());
    }
    Ok(FirstRuns { own: own.map(|_| Rc::clone(&runs[0])), better_style })
}

/// Runs the user's input and a few small ones, and a full-size one if those leave a doubt.
fn sample<P: Cases>(runner: &mut Runner<P>, own: Option<&Rc<Case<P>>>) -> Result<Runs<P>, Stop> {
    let settings = runner.settings;
    // The very smallest inputs have answers that could be anything, such as 0 and 1.
    let sizes = P::SIZES[P::SIZES.len() / 3..].iter().copied().map(Some).collect();
    let mut cases = own.cloned().into_iter().chain(Case::drawn(settings.seed, sizes, runner.scope));

    let first_limit = (FIRST_RUN_TIMEOUTS * settings.timeout).min(settings.budget / 2);
    let first = cases.next().expect("every puzzle can draw small inputs");
    let mut runs = vec![runner.run_for(&first, first_limit.max(settings.timeout))?];
    let limit = limit_for_small_inputs(&runs[0], settings.timeout);

    let end = runner.spent() + SHARE;
    for (index, case) in cases.take(SMALL_INPUTS).enumerate() {
        runs.push(runner.run_for(&case, limit)?);
        let is_slow = runs[index + 1].duration > settings.timeout;
        if is_slow || (index + 1 >= FEWEST_SMALL_INPUTS && runner.spent() > end) {
            break;
        }
    }
    settle_layout(runner, &runs);

    let judges_all = runner.layout.parts().eq(settings.parts.iter());
    let is_in_doubt = !judges_all || score(runner, &runs).right < runs.len();
    if is_in_doubt && !runs.iter().any(|run| run.case.is_full_size) {
        for case in Case::full_size(settings.seed, runner.scope).take(1) {
            runs.push(runner.run(&case)?);
        }
        settle_layout(runner, &runs);
    }
    Ok(runs)
}

fn limit_for_small_inputs<P: Cases>(first: &TestRun<P>, timeout: Duration) -> Duration {
    if has_timed_out(first) || !first.case.is_full_size {
        return timeout;
    }
    // A program that ignores our input takes as long again, and must finish for that to show. Any
    // other that takes far longer than it did at full size is stuck.
    let as_long_again = first.duration + first.duration / 4;
    (STUCK_FACTOR * first.duration).clamp(timeout / STUCK_FACTOR, timeout).max(as_long_again)
}

fn settle_layout<P: Cases>(runner: &mut Runner<P>, runs: &Runs<P>) {
    // What a program printed before it broke down counts only if there is nothing better.
    let any_finished = runs.iter().any(|run| run.breakdown.is_none());
    let telling = runs.iter().filter(|run| run.breakdown.is_none() || !any_finished);
    let samples = telling.map(|run| {
        let measure = Printed::new(P::measure(&run.case.model).as_bytes());
        let sizes = measure.values().flat_map(str::parse).collect();
        Sample { printed: &run.printed, ours: &run.case.ours, sizes }
    });
    runner.layout = Layout::settle(&samples.collect_vec(), runner.settings.parts);
}

/// How well some runs went. More right ones are better, and then more that reached their end.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    right: usize,
    finished: usize,
}

fn score<P: Cases>(runner: &Runner<P>, runs: &Runs<P>) -> Score {
    let has_answers = runner.layout.parts().next().is_some();
    Score {
        right: runs.iter().filter(|run| has_answers && runner.fault(run).is_none()).count(),
        finished: runs.iter().filter(|run| run.breakdown.is_none()).count(),
    }
}

/// Repeats `runs` in each usual style, and stops at one in which they go better.
fn in_a_better_style<P: Cases>(
    runner: &mut Runner<P>,
    runs: &Runs<P>,
) -> Result<Option<Runs<P>>, Stop> {
    let before = score(runner, runs);
    let tried = runner.style;
    let cases = runs.iter().filter_map(|run| run.case.rewritten()).collect_vec();
    for style in FileStyle::usual(P::SAMPLE).filter(|&style| style != tried) {
        runner.style = style;
        runner.history.clear();
        let end = runner.spent() + SHARE;
        let mut again = Vec::new();
        for case in &cases {
            if runner.spent() < end {
                again.push(runner.run(case)?);
            }
        }
        settle_layout(runner, &again);
        if score(runner, &again) > before {
            return Ok(Some(again));
        }
    }
    Ok(None)
}

fn has_timed_out<P: Cases>(run: &TestRun<P>) -> bool {
    run.breakdown == Some(Fault::Timeout)
}

/// As after C's `void main`, or in a program whose other part, not asked for, is unfinished.
fn only_exit_status_is_amiss<P: Cases>(runner: &Runner<P>, runs: &Runs<P>) -> bool {
    let is_one_part_asked = runner.settings.parts.0.is_some();
    runs.iter().all(|run| {
        run.exits_with_answers(&runner.layout) && (run.stderr.is_empty() || is_one_part_asked)
    })
}

/// It ignores the input if what it prints stays the same while our answers change.
fn refuse_if_it_ignores_the_input<P: Cases>(
    runner: &Runner<P>,
    runs: &Runs<P>,
) -> Result<(), Stop> {
    let layout = &runner.layout;
    let finished = runs.iter().filter(|run| run.breakdown.is_none()).collect_vec();
    let ours_change = Parts::BOTH
        .iter()
        .any(|part| !finished.iter().map(|run| run.case.ours.get(part)).all_equal());
    let answers = |run: &TestRun<P>| -> Vec<String> {
        let judged = layout.parts().filter_map(|part| run.answer(layout, part));
        let numbers = if layout.parts().next().is_some() {
            judged.collect_vec()
        } else {
            run.printed.values().tail(2).collect_vec()
        };
        numbers.into_iter().map(str::to_owned).collect()
    };
    // A program that knows only the official size may print 0 for every small input.
    let has_tried_both_sizes = !finished.iter().map(|run| run.case.is_full_size).all_equal();
    let is_conclusive = has_tried_both_sizes || finished.len() == runs.len();
    if let Ok(same) = finished.iter().map(|run| answers(run)).all_equal_value()
        && ours_change
        && is_conclusive
        && !same.is_empty()
    {
        return Err(refusals::ignores_input(&same, finished.len()).into());
    }
    Ok(())
}
