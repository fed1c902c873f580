//! Names the known mistake that explains every answer that a program gave, if one does.

use itertools::Itertools;
use puzzle_core::{Cases, Mistake, Part};

use crate::{
    answers::Layout,
    case::Case,
    runner::{Runner, Stop},
    test_run::TestRun,
};

/// Fresh inputs on which the program must go wrong just as the mistake does.
const WITNESSES: usize = 6;
/// Fresh inputs taken as they come, to show up any other fault.
const UNCHOSEN: usize = 16;
/// The most inputs that are searched for witnesses, and the most that are run.
const MAX_SEARCHED: usize = 3000;
const MAX_RUNS: usize = 80;

/// The description of the mistake in `part`.
pub(crate) fn likely_mistake<P: Cases>(
    runner: &mut Runner<P>,
    part: Part,
) -> Result<Option<&'static str>, Stop> {
    runner.bar.set_message("comparing with known mistakes");
    for mistake in P::mistakes() {
        if fits_history(runner, &mistake, part)? && fits_fresh_inputs(runner, &mistake, part)? {
            return Ok(Some(mistake.description));
        }
    }
    Ok(None)
}

/// The mistakes that give exactly the answer to `part` that `run` printed.
pub(crate) fn explaining<P: Cases>(
    run: &TestRun<P>,
    layout: &Layout,
    part: Part,
) -> Vec<Mistake<P::Model>> {
    P::mistakes().into_iter().filter(|mistake| explains(mistake, run, layout, part)).collect()
}

pub(crate) fn explains<P: Cases>(
    mistake: &Mistake<P::Model>,
    run: &TestRun<P>,
    layout: &Layout,
    part: Part,
) -> bool {
    !contradicts(run, layout, part, &mistake.answers(&run.case.model, part))
}

fn fits_history<P: Cases>(
    runner: &Runner<P>,
    mistake: &Mistake<P::Model>,
    part: Part,
) -> Result<bool, Stop> {
    // Small failures rule out most mistakes, and are the quickest to try.
    let runs = runner.history.iter().filter(|run| runner.scope.allows(&run.case));
    let (right, wrong): (Vec<_>, Vec<_>) = runs
        .sorted_by_key(|run| run.case.text.bytes().len())
        .partition(|run| run.is_right(&runner.layout, part));
    // The first run may be on the user's own input, which a name must explain above all.
    let first = runner.history.first().filter(|run| runner.scope.allows(&run.case));
    for run in wrong.into_iter().take(MAX_RUNS).chain(right.into_iter().take(MAX_RUNS)).chain(first)
    {
        runner.within(1.0)?;
        if contradicts(run, &runner.layout, part, &mistake.answers(&run.case.model, part)) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn fits_fresh_inputs<P: Cases>(
    runner: &mut Runner<P>,
    mistake: &Mistake<P::Model>,
    part: Part,
) -> Result<bool, Stop> {
    let mut witnesses = 0;
    let mut runs = 0;
    let fresh = Case::<P>::assorted(runner.settings.seed.wrapping_add(1), runner.scope);
    for case in fresh.take(MAX_SEARCHED) {
        runner.within(1.0)?;
        let expected = mistake.answers(&case.model, part);
        let is_harmless = expected.iter().all(|&answer| case.ours.get(part) == Some(answer.into()));
        if runs >= UNCHOSEN && is_harmless {
            continue;
        }
        let run = runner.run_briefly(&case)?;
        runs += 1;
        if contradicts(&run, &runner.layout, part, &expected) || runs > MAX_RUNS {
            break;
        }
        let has_answered = answer(&run, &runner.layout, part).is_some();
        if has_answered && !run.is_right(&runner.layout, part) {
            witnesses += 1;
        }
        if runs >= UNCHOSEN && witnesses >= WITNESSES {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A run with no answer tells nothing.
fn contradicts<P: Cases>(run: &TestRun<P>, layout: &Layout, part: Part, expected: &[u64]) -> bool {
    let Some(theirs) = answer(run, layout, part) else { return false };
    !theirs.parse().is_ok_and(|theirs| expected.contains(&theirs))
}

/// What the program printed, or what follows from that if it gave up a search.
fn answer<P: Cases>(run: &TestRun<P>, layout: &Layout, part: Part) -> Option<String> {
    let printed = run.answer(layout, part);
    let has_given_up = run.breakdown.is_none()
        && matches!(printed, None | Some("0" | "-1"))
        && !run.is_right(layout, part);
    match P::answer_if_nothing_is_found(&run.case.model, part) {
        Some(answer) if has_given_up => Some(answer.to_string()),
        _ => printed.map(str::to_owned),
    }
}
